/* A sink that passes batches to another sink on a thread of its own, so that decoding and building
 * the profile go on at once. */
#ifndef SERAC_PERF_FILE_RELAY_H
#define SERAC_PERF_FILE_RELAY_H

#include "perf/decoder.h"

struct relay;

/* Replaces the sink with one that leads to it. Returns NULL, and leaves the sink as it was, if no
 * thread can be started. */
struct relay *relay_start(struct perf_sink *sink);

/* Waits until every batch has been taken, and frees the relay, which may be NULL. */
void relay_finish(struct relay *relay);

#endif
