/* A server that forks for each request would give a profile new tags for ever. This sink passes
 * batches on to another, and after so many threads leaves out the ids of new ones. Their samples
 * keep the names of their process and thread. */
#ifndef SERAC_RECORD_ID_LIMIT_H
#define SERAC_RECORD_ID_LIMIT_H

#include "perf/decoder.h"

/* Starts with its first two members, and zero otherwise. */
struct id_limit {
	struct perf_sink onward;
	size_t most; /* threads; one that is renamed counts again */
	size_t seen;
};

/* The limit must outlive the sink. */
struct perf_sink id_limit_sink(struct id_limit *limit);

static inline bool id_limit_is_passed(const struct id_limit *limit)
{
	return limit->seen > limit->most;
}

#endif
