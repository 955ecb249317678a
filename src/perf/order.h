/* Puts records back in order of time. Each processor has a buffer of its own, and a recorder
 * empties them in turn, which is a round. So nothing that is yet to come is older than the latest
 * record of the round before last, and all up to that can be let go. */
#ifndef SERAC_PERF_ORDER_H
#define SERAC_PERF_ORDER_H

#include <stdint.h>

#include "base/array.h"
#include "base/text.h"

struct queued_record {
	uint64_t time;
	uint32_t offset, size;
};

/* The caller sets `deliver`, `context` and `preview`, and zeroes the rest. */
struct perf_order {
	void (*deliver)(void *context, struct text record);
	void *context;
	/* Is shown most records a little before their delivery, to prefetch for them. May be
	 * NULL. */
	void (*preview)(void *context, struct text record);
	ARRAY(char) bytes;
	ARRAY(struct queued_record) waiting; /* as they came */
	ARRAY(struct queued_record) due;
	uint64_t latest, latest_of_last_round;
};

/* Copies a record. Where rounds are not marked, the older half goes once memory runs high. */
void perf_order_add(struct perf_order *order, uint64_t time, struct text record);

void perf_order_end_round(struct perf_order *order);

/* Delivers every record up to and including a time. Records of one time keep their order. */
void perf_order_release(struct perf_order *order, uint64_t time);

void perf_order_free(struct perf_order *order);

#endif
