/* A program that waits in known places, for the tests and the benchmark of recording. It prints how
 * many seconds each of them took. usage: waiter WAY [NUMBER [IDLE-THREADS]] */
#include <alloca.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define APART __attribute__((noinline))

static volatile long sink;
static int requests[2], replies[2];

static double now(void)
{
	struct timespec time;
	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double timed(void (*step)(void))
{
	double start = now();
	step();
	return now() - start;
}

static void start_thread(void *(*run)(void *))
{
	pthread_t thread;
	pthread_attr_t small;
	pthread_attr_init(&small);
	pthread_attr_setstacksize(&small, 1 << 17);
	if (pthread_create(&thread, &small, run, NULL) != 0)
		exit(EXIT_FAILURE);
	pthread_detach(thread);
}

APART static void long_sleep(void)
{
	sink += usleep(60000);
}

APART static void short_naps(void)
{
	for (int i = 0; i < 300; i++)
		sink += usleep(100);
}

APART static void compute(void)
{
	for (double end = now() + 0.03; now() < end;)
		for (int i = 0; i < 10000; i++)
			sink++;
}

static void mix(long rounds)
{
	double spent[3] = {0};
	for (long i = 0; i < rounds; i++) {
		spent[0] += timed(long_sleep);
		spent[1] += timed(short_naps);
		spent[2] += timed(compute);
	}
	printf("long_sleep %f\nshort_naps %f\ncompute %f\nmain %f\n", spent[0], spent[1], spent[2],
	       spent[0] + spent[1] + spent[2]);
}

static void *answer(void *unused)
{
	for (char byte = 0; read(requests[0], &byte, 1) == 1;)
		sink += write(replies[1], &byte, 1);
	return unused;
}

APART static void ask(void)
{
	char byte = 0;
	sink += write(requests[1], &byte, 1);
	sink += read(replies[0], &byte, 1);
}

static void ping_pong(long turns)
{
	start_thread(answer);
	double start = now();
	for (long i = 0; i < turns; i++)
		ask();
	printf("main %f\n", now() - start);
}

static void *idle(void *unused)
{
	for (;;)
		pause();
	return unused;
}

static void *come_and_go(void *unused)
{
	usleep(300);
	return unused;
}

static void churn(long threads)
{
	for (long i = 0; i < threads; i++) {
		start_thread(come_and_go);
		if (i % 20 == 0 && fork() == 0)
			_exit(usleep(2000));
		usleep(200);
	}
}

/* The next two leave whole frames where the variables of a later function will lie, and among them
 * one that returns from that very function. */
APART static void stuck(useconds_t microseconds)
{
	char variables[2048];
	__asm__ volatile("" : : "r"(variables) : "memory");
	sink += usleep(microseconds);
}

APART static void earlier(void)
{
	char variables[256];
	__asm__ volatile("" : : "r"(variables) : "memory");
	stuck(0);
	sink++;
}

APART static void grown(size_t size)
{
	__asm__ volatile("" : : "r"(alloca(size)) : "memory");
	sink += usleep(300000);
}

APART static void later(void)
{
	stuck(300000);
	sink++;
	grown(100 + (size_t)sink % 2);
	sink++;
}

int main(int argc, char **argv)
{
	const char *way = argc > 1 ? argv[1] : "";
	long number = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
	if (pipe(requests) != 0 || pipe(replies) != 0)
		return EXIT_FAILURE;
	for (long i = argc > 3 ? strtol(argv[3], NULL, 10) : 0; i > 0; i--)
		start_thread(idle);
	if (strcmp(way, "mix") == 0) {
		mix(number);
	} else if (strcmp(way, "ping-pong") == 0) {
		ping_pong(number);
	} else if (strcmp(way, "churn") == 0) {
		churn(number);
	} else if (strcmp(way, "stale") == 0) {
		earlier();
		later();
	} else {
		for (long i = 1; i < number; i++)
			start_thread(idle);
		idle(NULL);
	}
	return EXIT_SUCCESS;
}
