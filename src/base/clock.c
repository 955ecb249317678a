#include "base/clock.h"

#include <math.h>
#include <time.h>

static double seconds_on(clockid_t clock)
{
	struct timespec now;
	clock_gettime(clock, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double clock_now(void)
{
	return seconds_on(CLOCK_MONOTONIC);
}

double clock_worked(void)
{
	return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

int clock_timeout(double deadline)
{
	return (int)fmax(ceil((deadline - clock_now()) * 1000), 0);
}

uint64_t clock_nanoseconds(void)
{
	struct timespec time = {0};
	clock_gettime(CLOCK_MONOTONIC, &time);
	return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}
