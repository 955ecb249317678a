/* Decoding the time that threads do not run. It comes from serac's own polling, as the records
 * below, or from perf's records of switches, which are paired here. */
#ifndef SERAC_PERF_WAITS_H
#define SERAC_PERF_WAITS_H

#include "perf/decoder.h"

/* A RECORD_WAIT. With a new stack, a copy of that follows, from `sp` up. */
struct wait_record {
	struct record_header header;
	uint32_t pid, tid;
	uint64_t sp, pc;
	struct stretch_of_time time;
};

enum { LARGEST_WAIT_STACK = 60 << 10 };

static inline struct wait_record wait_record_of(struct text record)
{
	struct wait_record wait;
	memcpy(&wait, record.at, sizeof wait);
	return wait;
}

void waits_decode_polled(struct perf_decoder *decoder, struct text record);

/* Notes the stack with which a thread is about to leave its processor. */
void waits_note_switch_sample(struct perf_decoder *decoder, struct thread *thread,
			      const struct perf_sample *sample,
			      const struct decoded_sample *decoded);

/* Takes a RECORD_SWITCH or a RECORD_SWITCH_CPU_WIDE. Returns false if it is damaged. */
bool waits_decode_switch(struct perf_decoder *decoder, struct text record);

/* Ends the waits of the threads that never came back, at the time of the last record. */
void waits_finish(struct perf_decoder *decoder);

#endif
