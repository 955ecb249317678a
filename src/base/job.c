#include "base/job.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "base/process.h"

/* In bytes. A program that writes more than this has gone wrong. */
enum { OUTPUT_LIMIT = 256 << 20 };

enum { MILLISECONDS_BETWEEN_LOOKS = 2 };

static FILE *open_temporary(struct text contents)
{
	FILE *file = tmpfile();
	if (file && (fcntl(fileno(file), F_SETFD, FD_CLOEXEC) != 0 ||
		     fwrite(contents.at, 1, contents.length, file) != contents.length ||
		     fseek(file, 0, SEEK_SET) != 0)) {
		fclose(file);
		return NULL;
	}
	return file;
}

bool job_start(struct job *job, char *const argv[], struct text input, struct error *error)
{
	*job = (struct job){argv[0], .output = open_temporary(TEXT("")),
			    .remarks = open_temporary(TEXT(""))};
	FILE *in = job->output && job->remarks ? open_temporary(input) : NULL;
	if (!in)
		return error_set(error, "cannot make a temporary file for %s: %s", argv[0],
				 strerror(errno));
	pid_t process = process_start(argv, fileno(in), fileno(job->output), fileno(job->remarks));
	if (process >= 0)
		job->process = process;
	else if (errno == ENOENT)
		error_set(error, "%s is not installed", argv[0]);
	else
		error_set(error, "cannot run %s: %s", argv[0], strerror(errno));
	fclose(in);
	return process >= 0;
}

bool job_await(struct job *job, double seconds)
{
	double deadline = clock_now() + seconds;
	while (job->process != 0) {
		if (waitpid(job->process, &job->status, WNOHANG) != 0)
			job->process = 0;
		else if (clock_now() >= deadline)
			break;
		else
			poll(NULL, 0, MILLISECONDS_BETWEEN_LOOKS);
	}
	return job->process == 0;
}

static void add_contents(FILE *file, struct buffer *out)
{
	char block[1 << 14];
	rewind(file);
	for (size_t got = 0;
	     out->bytes.count < OUTPUT_LIMIT && (got = fread(block, 1, sizeof block, file)) > 0;)
		buffer_add(out, (struct text){block, got});
}

static struct text last_line(struct text rest)
{
	struct text last = TEXT("");
	while (rest.length > 0) {
		struct text line = text_trim(text_take_until(&rest, '\n'));
		last = line.length > 0 ? line : last;
	}
	return last;
}

bool job_result(struct job *job, struct buffer *output, struct error *error)
{
	enum { LONGEST_REMARK = 200 };
	if (WIFEXITED(job->status) && WEXITSTATUS(job->status) == 0) {
		if (output)
			add_contents(job->output, output);
		return true;
	}
	struct buffer remarks = {0};
	add_contents(job->remarks, &remarks);
	struct text said = last_line(buffer_text(&remarks));
	if (WIFSIGNALED(job->status))
		error_set(error, "%s was ended by signal %d", job->program, WTERMSIG(job->status));
	else if (said.length == 0)
		error_set(error, "%s exited with %d", job->program, WEXITSTATUS(job->status));
	else
		error_set(error, "%s%s%.*s", text_starts(said, job->program) ? "" : job->program,
			  text_starts(said, job->program) ? "" : ": ",
			  (int)MIN_OF(said.length, LONGEST_REMARK), said.at);
	buffer_free(&remarks);
	return false;
}

void job_end(struct job *job)
{
	if (job->process != 0) {
		kill(job->process, SIGKILL);
		process_succeeded(job->process);
	}
	if (job->output)
		fclose(job->output);
	if (job->remarks)
		fclose(job->remarks);
	*job = (struct job){0};
}
