/* The threads that read a script's stack at each of its samples, one for each processor.
 *
 * Read from another processor, a stack changes under the reader, and most come out wrong. So a
 * shadow is pinned to its processor, and the kernel wakes it at every sample there. It then runs in
 * the sampled thread's place, as any thread that wakes may, and finds the stack as it was left. */
#ifndef SERAC_RECORD_SHADOWS_H
#define SERAC_RECORD_SHADOWS_H

#include "record/interpreted.h"

/* One thread at a time may call these functions, and it must have the sampler to itself. */
struct shadows;

/* Starts no threads yet. */
struct shadows *shadows_new(struct sampler *sampler, struct interpreted *interpreted);

/* Has the shadows woken while any process is interpreted, since that costs every sample a little.
 * Returns whether they are. */
bool shadows_update(struct shadows *shadows);

/* Moves the records that have been written to the end of a buffer. */
void shadows_take_records(struct shadows *shadows, struct buffer *out);

/* Waits for the threads to end. Their last records can then be taken. */
void shadows_stop(struct shadows *shadows);
void shadows_free(struct shadows *shadows);

#endif
