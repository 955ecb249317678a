/* The fields of a sample record. */
#ifndef SERAC_PERF_SAMPLE_H
#define SERAC_PERF_SAMPLE_H

#include "perf/events.h"

#define ID_UNKNOWN UINT32_MAX

/* The texts point into the record, and are empty for fields that it lacks. */
struct perf_sample {
	const struct event *event;
	unsigned mode; /* such as MISC_KERNEL */
	uint64_t ip, time, period;
	uint32_t pid, tid, cpu; /* or ID_UNKNOWN */
	struct text counters;	/* the readings of the event's group */
	struct text chain;	/* words, innermost first */
	struct text raw;	/* the data of a tracepoint or a BPF program */
	bool narrow_registers;	/* the process is a 32-bit one */
	struct text registers;	/* a word for each bit of the event's `user_registers` */
	struct text stack;
};

/* Returns false if the record is shorter than its fields. */
bool perf_sample_parse(const struct event *event, struct text record, struct perf_sample *sample);

/* Takes the next reading from a sample's `counters`. False after the last, or if they lack ids. */
bool perf_sample_take_counter(struct perf_sample *sample, uint64_t *id, uint64_t *value);

#endif
