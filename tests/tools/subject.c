/* A program to record. Its tests and its benchmark build it, with the flags that they are about.
 *
 *   subject shares MS         runs `light` for so long, and `heavy` three times as long on a thread
 *   subject forever           runs `light` until it is killed
 *   subject later FILE LIB    waits for the file, then runs a thread, a child and a library's code
 *   subject idle THREADS      sleeps on so many threads
 *   subject deep KIB          runs `light` under so much stack
 *   subject work ROUNDS       does a fixed amount of work down many paths, and prints its seconds
 *   subject flow 0|1          stops or resumes output to the terminal on its standard input
 *   subject refuse ERRNO COMMAND...   runs a command whose perf_event_open fails
 */
#include <dlfcn.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#define APART __attribute__((noinline))

static volatile unsigned long sink;

static double seconds_on(clockid_t clock)
{
	struct timespec now;
	clock_gettime(clock, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Goes by the thread's own time, so that the shares do not depend on the machine's load. */
static inline __attribute__((always_inline)) void spin(long milliseconds)
{
	double end = seconds_on(CLOCK_THREAD_CPUTIME_ID) + (double)milliseconds / 1000;
	while (seconds_on(CLOCK_THREAD_CPUTIME_ID) < end)
		for (int i = 0; i < 200000; i++)
			sink++;
}

APART void light(long milliseconds)
{
	spin(milliseconds);
}

APART void *heavy(void *milliseconds)
{
	prctl(PR_SET_NAME, "worker");
	spin(3 * *(long *)milliseconds);
	return NULL;
}

APART void in_child(void)
{
	spin(100);
}

APART void in_library(void)
{
	spin(101);
}

APART static void run_shares(long milliseconds)
{
	pthread_t thread;
	pthread_create(&thread, NULL, heavy, &milliseconds);
	light(milliseconds);
	pthread_join(thread, NULL);
}

static void run_later(const char *file, const char *library)
{
	while (access(file, F_OK) != 0)
		light(10);
	run_shares(30);
	if (fork() == 0) {
		in_child();
		_exit(0);
	}
	wait(NULL);
	void (*function)(void) = NULL;
	*(void **)&function = dlsym(dlopen(library, RTLD_NOW), "in_library");
	function();
}

static void *sleep_on(void *unused)
{
	pause();
	return unused;
}

static void run_idle(long threads)
{
	pthread_t thread;
	for (long i = 1; i < threads; i++)
		pthread_create(&thread, NULL, sleep_on, NULL);
	puts("ready");
	fflush(stdout);
	pause();
}

/* NOLINTBEGIN(misc-no-recursion): deep and varied stacks are the point */
APART static void descend(long kibibytes)
{
	volatile char frame[1000] = {0};
	if (kibibytes > 0)
		descend(kibibytes - 1);
	else
		light(100);
	sink += (unsigned long)frame[0];
}

static void branch(unsigned long path, int depth);

APART static void go_left(unsigned long path, int depth)
{
	branch(path, depth);
	sink += 1;
}

APART static void go_right(unsigned long path, int depth)
{
	branch(path, depth);
	sink += 2;
}

/* The stacks are 40 calls and 20 KiB deep, and part in the last eight. */
APART static void branch(unsigned long path, int depth)
{
	volatile char frame[1000];
	frame[0] = 0;
	if (depth == 0)
		for (int i = 0; i < 20000; i++)
			path = path * path + 1;
	else if (depth > 8 || path >> depth & 1)
		go_left(path, depth - 1);
	else
		go_right(path, depth - 1);
	sink += path + (unsigned long)frame[0];
}
/* NOLINTEND(misc-no-recursion) */

static void run_work(long rounds)
{
	double wall = seconds_on(CLOCK_MONOTONIC);
	double own = seconds_on(CLOCK_THREAD_CPUTIME_ID);
	for (long i = 0; i < rounds; i++)
		branch((unsigned long)rand(), 20);
	printf("%.4f %.4f\n", seconds_on(CLOCK_MONOTONIC) - wall,
	       seconds_on(CLOCK_THREAD_CPUTIME_ID) - own);
}

static void run_refused(long cause, char **command)
{
	struct sock_filter steps[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_perf_event_open, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (unsigned)cause),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
	prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){4, steps});
	execvp(command[0], command);
}

int main(int argc, char **argv)
{
	const char *mode = argc > 1 ? argv[1] : "";
	long number = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
	if (strcmp(mode, "shares") == 0)
		run_shares(number);
	else if (strcmp(mode, "forever") == 0)
		light(3600000);
	else if (strcmp(mode, "later") == 0 && argc > 3)
		run_later(argv[2], argv[3]);
	else if (strcmp(mode, "idle") == 0)
		run_idle(number);
	else if (strcmp(mode, "deep") == 0)
		descend(number);
	else if (strcmp(mode, "work") == 0)
		run_work(number);
	else if (strcmp(mode, "flow") == 0)
		return tcflow(STDIN_FILENO, number ? TCOON : TCOOFF);
	else if (strcmp(mode, "refuse") == 0)
		run_refused(number, argv + 3);
	else
		return 2;
	return sink == 1;
}
