/* Time that only moves forward. */
#ifndef SERAC_BASE_CLOCK_H
#define SERAC_BASE_CLOCK_H

#include <stdint.h>

/* Returns the seconds since an arbitrary moment. */
double clock_now(void);

/* Returns the same time in nanoseconds. */
uint64_t clock_nanoseconds(void);

/* Returns the seconds of processor time that the calling thread has used. */
double clock_worked(void);

/* Returns a timeout for poll(): the milliseconds until a clock_now() time, rounded up, or 0. */
int clock_timeout(double deadline);

#endif
