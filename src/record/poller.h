/* Sampling the threads that do not run, by looking at each of them some 250 times a second. Events
 * on the scheduler's switches would be exact, but they slow a busy program by a sixth, and take
 * privileges.
 *
 * The poller learns of threads from the kernel's records, and writes records of its own for the
 * decoder. One thread at a time may use it. */
#ifndef SERAC_RECORD_POLLER_H
#define SERAC_RECORD_POLLER_H

#include "record/interpreted.h"

struct poller;

/* Starts with the threads that the sampler has attached to. The sampler must sample a clock.
 * `interpreted` may be NULL. */
struct poller *poller_new(const struct sampler *sampler, struct interpreted *interpreted);

/* Leaves out a shell that serac has started, for as long as it is that shell. It only waits for the
 * commands that the user gave, and would count their time again. */
void poller_leave_out_shell(struct poller *poller, pid_t pid);
void poller_free(struct poller *poller);

/* Takes any record of the kernel's. */
void poller_hear(struct poller *poller, struct text record);

/* Looks at some threads, if it is time to. Returns when to call again, by clock_now(). That is
 * later the more the looks have cost. */
double poller_poll(struct poller *poller);

/* Takes a last look at every thread. */
void poller_finish(struct poller *poller);

/* Moves the records that have been written to the end of a buffer. */
void poller_take_records(struct poller *poller, struct buffer *out);

/* Whether the kernel has refused the stack of any thread. */
bool poller_was_forbidden(const struct poller *poller);

#endif
