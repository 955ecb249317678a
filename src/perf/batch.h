/* What a decoder gives out: some samples, with the frames, labels and calls that they are the first
 * to use. Frames and labels are numbered from 0 across all batches. A batch may be read on another
 * thread, and its strings last as long as the decoder. */
#ifndef SERAC_PERF_BATCH_H
#define SERAC_PERF_BATCH_H

#include "perf/threads.h"
#include "profile/sites.h"
#include "profile/thread_state.h"

struct decoded_frame {
	const char *function, *module, *file; /* each NULL when it is not known */
	uint32_t line;
	enum kind kind;
	unsigned flags; /* these three are as in a site */
	uint64_t address;
	struct image *image;
	struct debug_info *debug; /* finds the lines at `address`, or NULL */
};

/* Whom a sample belongs to. A thread gets a new label when it or its process is renamed. */
struct thread_label {
	uint32_t pid, tid;
	struct thread_name process, thread;
};

/* The innermost frame of a stack. Calls are numbered from 1, and 0 is the empty stack. */
struct decoded_call {
	uint32_t caller, frame;
};

struct decoded_sample {
	const char *event;
	uint64_t time; /* 0 when it is not known */
	uint64_t period;
	uint32_t label;
	uint32_t cpu; /* all ones when it is not known */
	uint32_t call;
	bool has_period; /* if not, `period` is 1 */
	bool is_switch;	 /* its thread is leaving the processor */
	bool has_lasted; /* its period is the time that led up to it */
};

/* Which stack a stretch has. Each thread remembers the last that was given for it. */
enum stretch_stack { STRETCH_NEW_STACK, STRETCH_LAST_STACK, STRETCH_NO_STACK };

/* Some time that a thread spent in one state, and that no sample accounts for. One that weighs
 * nothing only gives the thread its stack. */
struct stretch_of_time {
	uint64_t start, end;
	uint64_t weight;    /* in nanoseconds; the estimate may differ from the length */
	const char *reason; /* a constant: the system call, or the like; NULL if it is not known */
	enum thread_state state;
	enum stretch_stack stack;
	bool continues; /* it is more of the thread's last sleep */
};

struct decoded_stretch {
	struct stretch_of_time time;
	uint32_t label;
	uint32_t call; /* a new stack; or else that of an unknown one */
};

struct perf_batch {
	ARRAY(struct decoded_frame) frames;
	ARRAY(struct thread_label) labels;
	ARRAY(struct decoded_sample) samples;
	ARRAY(struct decoded_stretch) stretches;
	ARRAY(struct decoded_call) calls;
	uint32_t calls_before; /* from earlier batches; it drops to 0 when those have no more use */
	bool has_states; /* the recording has stretches, so its samples are the time between them */
};

static inline void perf_batch_clear(struct perf_batch *batch)
{
	batch->frames.count = batch->labels.count = batch->samples.count = batch->calls.count = 0;
	batch->stretches.count = 0;
}

static inline void perf_batch_free(struct perf_batch *batch)
{
	array_free(&batch->frames);
	array_free(&batch->labels);
	array_free(&batch->samples);
	array_free(&batch->stretches);
	array_free(&batch->calls);
}

#endif
