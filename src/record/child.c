#include "record/child.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/pipe.h"
#include "base/process.h"
#include "record/refusal.h"
#include "record/supervisor.h"

struct child {
	const char *program;
	pid_t supervisor;
	int lifeline[2], news; /* the reading end stays open, so that no write raises SIGPIPE */
	struct supervision *shared;
};

struct child *child_prepare(const struct record_request *request, struct error *error)
{
	struct child *child = xcalloc(1, sizeof *child);
	void *shared = mmap(NULL, sizeof *child->shared, PROT_READ | PROT_WRITE,
			    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	child->shared = allocated(shared == MAP_FAILED ? NULL : shared);
	child->program = request->command[0];
	int news[2];
	pipe_open(news, 0);
	pipe_open(child->lifeline, 0);
	child->news = news[0];
	child->supervisor = fork();
	if (child->supervisor == 0) {
		close(child->lifeline[1]);
		supervisor_run(&(struct supervisor_plan){request->command, request->for_viewer,
							 request->repeated, child->lifeline[0],
							 news[1], child->shared});
	}
	if (child->supervisor < 0)
		child->shared->cause = errno;
	close(news[1]);
	char ready = 0;
	if (read(child->news, &ready, 1) == 1 && child->shared->command > 0)
		return child;
	error_set(error, "cannot start a process: %s; see `ulimit -u` and `ulimit -n`",
		  strerror(child->shared->cause));
	child_free(child);
	return NULL;
}

pid_t child_pid(const struct child *child)
{
	return child->shared->command;
}

void child_start(const struct child *child)
{
	wakeup_send(child->lifeline[1]);
}

int child_fd(const struct child *child)
{
	return child->news;
}

void child_output(const struct child *child, struct buffer *out)
{
	output_tail_copy(&child->shared->output, out);
}

void child_end(struct child *child)
{
	if (child->lifeline[1] < 0)
		return;
	close(child->lifeline[1]);
	child->lifeline[1] = -1;
	if (child->supervisor > 0)
		process_succeeded(child->supervisor);
}

bool child_finished(const struct child *child)
{
	return child->shared->ended;
}

double child_seconds(const struct child *child)
{
	return child->shared->ended ? child->shared->stopped - child->shared->started : 0;
}

void child_report(const struct child *child, struct reader *reader)
{
	const struct supervision *shared = child->shared;
	int status = shared->status;
	if (shared->cause != 0)
		refusal_of_command(&reader->error, shared->cause, child->program);
	else if (shared->signal != 0)
		reader_warn_as(reader, WARNING_LEFT_OUT,
			       "the command had not finished, so its process group was sent %s",
			       shared->signal == SIGTERM ? "SIGTERM" : "SIGTERM, and then SIGKILL");
	else if (WIFSIGNALED(status))
		reader_warn_as(reader, WARNING_COMMAND_FAILED,
			       "the command was killed by signal %d (%s)", WTERMSIG(status),
			       strsignal(WTERMSIG(status)));
	else if (WEXITSTATUS(status) != 0)
		reader_warn_as(reader, WARNING_COMMAND_FAILED, "the command failed with status %d",
			       WEXITSTATUS(status));
	if (shared->left_running > 0 && shared->signal != 0)
		reader_warn(reader, "processes that had left that group still run: %zu",
			    shared->left_running);
	else if (shared->left_running > 0)
		reader_warn_as(reader, WARNING_LEFT_OUT,
			       "processes that the command left running go on unrecorded: %zu; to "
			       "record them, have it wait for them, or use --pid",
			       shared->left_running);
}

void child_free(struct child *child)
{
	if (!child)
		return;
	child_end(child);
	close(child->lifeline[0]);
	close(child->news);
	munmap(child->shared, sizeof *child->shared);
	free(child);
}
