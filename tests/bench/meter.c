/* Measures a whole process from outside.
 *
 *   meter run COMMAND...                     prints seconds and peak KiB
 *   meter keys STEP... -- COMMAND...         runs it on a 200x50 terminal
 *
 * A step is `LABEL=KEYS`, where the keys `resize`, `drag` and `idle` are special. For the first
 * screen and each step, it prints the label, the milliseconds until the last byte of output, and
 * the bytes. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "base/pipe.h"
#include "base/process.h"

/* Longer than the gap between two frames of progress. */
enum { QUIET_MILLISECONDS = 350, LONGEST_MILLISECONDS = 3000 };

static int measure_run(char **command)
{
	double began = clock_now();
	pid_t process = process_start(command, STDIN_FILENO, -1, -1);
	bool succeeded = process >= 0 && process_succeeded(process);
	double seconds = clock_now() - began;
	struct rusage usage;
	getrusage(RUSAGE_CHILDREN, &usage);
	printf("%.4f %ld\n", seconds, usage.ru_maxrss);
	return succeeded ? STATUS_OK : STATUS_FAILED;
}

static void set_size(int terminal, unsigned short rows)
{
	ioctl(terminal, TIOCSWINSZ, &(struct winsize){.ws_row = rows, .ws_col = 200});
}

/* A burst of resizes that ends at so many rows. */
static void drag(int terminal, unsigned short rows)
{
	for (int more = 20; more >= 0; more--) {
		set_size(terminal, (unsigned short)(rows + more));
		usleep(200);
	}
}

static pid_t start_on_terminal(int terminal, char **command)
{
	pid_t process = fork();
	if (process != 0)
		return process;
	setsid();
	int tty = open(ptsname(terminal), O_RDWR);
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		dup2(tty, fd);
	setenv("TERM", "xterm-256color", 1);
	execvp(command[0], command);
	_exit(STATUS_FAILED);
}

static void report_output(int terminal, struct text label, double began)
{
	char bytes[1 << 16];
	double ended = began;
	ssize_t total = 0;
	ssize_t got = 0;
	/* A slow step may be silent for longer than a finished one has to be. */
	int first_wait = text_is(label, "idle") ? QUIET_MILLISECONDS : LONGEST_MILLISECONDS;
	while (poll(&(struct pollfd){.fd = terminal, .events = POLLIN}, 1,
		    total > 0 ? QUIET_MILLISECONDS : first_wait) > 0 &&
	       (got = read(terminal, bytes, sizeof bytes)) > 0) {
		ended = clock_now();
		total += got;
	}
	printf("%.*s %.2f %zd\n", (int)label.length, label.at, (ended - began) * 1000, total);
}

static long times_woken(pid_t process)
{
	char *path = string_printf("/proc/%d/status", (int)process);
	FILE *status = fopen(path, "r");
	free(path);
	long count = -1;
	for (char line[256]; status && fgets(line, sizeof line, status);)
		if (text_starts(text_of(line), "voluntary_ctxt_switches:"))
			count = strtol(strchr(line, ':') + 1, NULL, 10);
	if (status)
		fclose(status);
	return count;
}

static int measure_keys(char **steps)
{
	char **command = steps;
	while (*command && strcmp(*command++, "--") != 0)
		continue;
	int terminal = posix_openpt(O_RDWR | O_NOCTTY);
	if (!*command || terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0)
		return STATUS_FAILED;
	unsigned short rows = 50;
	set_size(terminal, rows);
	double began = clock_now();
	pid_t process = start_on_terminal(terminal, command);
	report_output(terminal, TEXT("first-screen"), began);
	for (; steps + 1 < command; steps++) {
		struct text keys = text_of(*steps);
		struct text label = text_take_until(&keys, '=');
		long woken = times_woken(process);
		began = clock_now();
		if (text_is(keys, "resize"))
			set_size(terminal, rows ^= 1);
		else if (text_is(keys, "drag"))
			drag(terminal, rows ^= 1);
		else if (!text_is(keys, "idle"))
			write_all(terminal, keys);
		report_output(terminal, label, began);
		if (text_is(keys, "idle"))
			printf("idle-wake-ups %ld 0\n", times_woken(process) - woken);
	}
	kill(process, SIGTERM);
	process_succeeded(process);
	return STATUS_OK;
}

int main(int argc, char **argv)
{
	if (argc > 2 && strcmp(argv[1], "run") == 0)
		return measure_run(argv + 2);
	if (argc > 2 && strcmp(argv[1], "keys") == 0)
		return measure_keys(argv + 2);
	fputs("usage: meter run COMMAND... | keys STEP... -- COMMAND...\n", stderr);
	return STATUS_USAGE;
}
