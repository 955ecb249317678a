#include "record/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/pipe.h"
#include "base/process.h"
#include "record/procfs.h"

/* In seconds: how long to go on recording what outlives the command, such as a process that
 * compresses its output, and how long to wait after each signal. */
static const double time_to_finish = 1, time_to_end = 1;

struct supervisor {
	const struct supervisor_plan *plan;
	int children; /* a signalfd for SIGCHLD */
	int output;   /* -1 when there is no more */
};

/* With no controlling terminal, the command gets no ^C or ^Z from it, and cannot draw on it. */
static _Noreturn void become_command(const struct supervisor_plan *plan, int output)
{
	setsid();
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	if (plan->repeated || (plan->captures && isatty(STDIN_FILENO)))
		dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
	if (plan->captures)
		dup2(output, STDERR_FILENO);
	dup2(STDERR_FILENO, STDOUT_FILENO);
	char go = 0;
	if (read(plan->lifeline, &go, 1) == 1) {
		plan->shared->started = clock_now();
		execvp(plan->command[0], plan->command);
		plan->shared->cause = errno;
	}
	_exit(EXIT_FAILURE);
}

/* Returns whether any child is left. Orphans among the command's descendants are children too. */
static bool reap(struct supervisor *supervisor)
{
	struct supervision *shared = supervisor->plan->shared;
	int status = 0;
	pid_t pid = 0;
	while ((pid = waitpid(-1, &status, WNOHANG)) > 0) {
		if (pid == shared->command && shared->signal == 0) {
			shared->stopped = clock_now();
			shared->status = status;
			shared->ended = true;
		}
	}
	return pid == 0;
}

/* Waits for a child to end, for output, or for the lifeline to close, and tells whether that
 * did. */
static bool await(struct supervisor *supervisor, int lifeline, int timeout)
{
	struct pollfd fds[] = {
		{supervisor->children, POLLIN}, {supervisor->output, POLLIN}, {lifeline}};
	poll(fds, COUNT_OF(fds), timeout);
	struct signalfd_siginfo ignored;
	if (fds[0].revents && read(supervisor->children, &ignored, sizeof ignored) < 0)
		supervisor->children = -1;
	if (fds[1].revents &&
	    !output_tail_fill(&supervisor->plan->shared->output, supervisor->output))
		supervisor->output = -1;
	return fds[2].revents != 0;
}

static void await_until(struct supervisor *supervisor, bool (*is_done)(struct supervisor *),
			double seconds)
{
	double deadline = clock_now() + seconds;
	while (!is_done(supervisor) && clock_now() < deadline)
		await(supervisor, -1, clock_timeout(deadline));
}

static bool have_all_ended(struct supervisor *supervisor)
{
	return !reap(supervisor);
}

/* The command leads a process group, which has its id. */
static bool has_group_ended(struct supervisor *supervisor)
{
	return have_all_ended(supervisor) ||
	       (kill(-supervisor->plan->shared->command, 0) != 0 && errno == ESRCH);
}

/* A process that is stopped is continued, so that it can act on the signal. */
static void signal_group(struct supervisor *supervisor, int number)
{
	struct supervision *shared = supervisor->plan->shared;
	shared->signal = number;
	kill(-shared->command, number);
	kill(-shared->command, SIGCONT);
	await_until(supervisor, has_group_ended, time_to_end);
}

static size_t count_descendants(void)
{
	pid_t self = getpid();
	pid_list family = procfs_family(&(pid_list){&self, 1});
	size_t count = family.count - 1;
	array_free(&family);
	return count;
}

/* A process that goes on may still write to the pipe, and would die of SIGPIPE if nothing read it.
 * So the pipe is left to a `cat`, which ends with the last writer. */
static void finish_output(struct supervisor *supervisor)
{
	struct pollfd output = {.fd = supervisor->output};
	bool writers_have_gone = poll(&output, 1, 0) > 0;
	if (writers_have_gone) {
		while (output_tail_fill(&supervisor->plan->shared->output, supervisor->output))
			continue;
	} else if (supervisor->output >= 0 && chdir("/") == 0) {
		/* What has been written so far is still for the viewer. */
		await(supervisor, -1, 0);
		process_start((char *[]){"cat", NULL}, supervisor->output, -1, -1);
	}
}

static void supervise(struct supervisor *supervisor)
{
	const struct supervisor_plan *plan = supervisor->plan;
	struct supervision *shared = plan->shared;
	bool let_go = false;
	while (reap(supervisor) && !shared->ended && !let_go)
		let_go = await(supervisor, plan->lifeline, -1);
	if (shared->ended)
		await_until(supervisor, have_all_ended, time_to_finish);
	close(plan->news);
	if (!shared->ended && shared->command > 0) {
		signal_group(supervisor, SIGTERM);
		if (!has_group_ended(supervisor))
			signal_group(supervisor, SIGKILL);
	}
	shared->left_running = have_all_ended(supervisor) ? 0 : count_descendants();
	finish_output(supervisor);
}

/* What serac blocks or ignores for its own sake would stay so in the command. */
static void reset_signals(void)
{
	for (int number = 1; number < NSIG; number++)
		signal(number, SIG_DFL);
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
}

void supervisor_run(const struct supervisor_plan *plan)
{
	setsid();
	prctl(PR_SET_CHILD_SUBREAPER, 1);
	if (plan->repeated)
		reset_signals();
	signal(SIGCHLD, SIG_DFL);
	int output[2];
	pipe_open(output, 0);
	pid_t command = fork();
	if (command == 0)
		become_command(plan, output[1]);
	if (command < 0)
		plan->shared->cause = errno;
	plan->shared->command = command;
	close(output[1]);
	/* A program that feeds the command should notice when the command stops reading. */
	close(STDIN_FILENO);

	sigset_t signals;
	sigfillset(&signals);
	sigprocmask(SIG_SETMASK, &signals, NULL);
	sigemptyset(&signals);
	sigaddset(&signals, SIGCHLD);
	prctl(PR_SET_NAME, "serac-supervise");
	struct supervisor supervisor = {plan, signalfd(-1, &signals, 0), output[0]};
	wakeup_send(plan->news);
	supervise(&supervisor);
	_exit(EXIT_SUCCESS);
}
