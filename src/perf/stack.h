/* The frames of a sample: from the kernel's call chain, and by unwinding a copy of the stack. */
#ifndef SERAC_PERF_STACK_H
#define SERAC_PERF_STACK_H

#include "perf/calls.h"
#include "perf/sample.h"
#include "perf/scripts.h"

/* Why a stack does not reach its outermost function. */
enum stack_fault {
	STACK_WHOLE,
	STACK_NO_FRAME_POINTERS, /* the chain ends, or goes astray, right after its first
				  * function */
	STACK_CHAIN_LIMIT,
	STACK_COPY_ENDED,
	STACK_NOT_UNWOUND,
	STACK_FAULTS,
};

/* Room to work in. */
struct stack_room {
	native_stack native;
	frame_numbers frames;
};

/* Where the addresses of a sample are looked up. */
struct stack_scope {
	struct resolver *resolver;
	struct calls *calls;
	struct stack_room *room;
	const struct architecture *architecture; /* NULL if it is not known */
	const struct mappings *user, *kernel;
	struct scripts *scripts;
	struct text script; /* the thread's RECORD_SCRIPT of this moment, or nothing */
};

/* Gives the innermost call of the sample's stack, or 0 if it has no frames. */
enum stack_fault stack_resolve(const struct stack_scope *scope, const struct perf_sample *sample,
			       uint32_t *call);

/* Returns the innermost call of a sleeping thread's stack. Of its registers only the program
 * counter is known, and the stack pointer, at which the copy starts. The scope must have an
 * architecture. */
uint32_t stack_resolve_asleep(const struct stack_scope *scope, uint64_t pc,
			      const struct stack_copy *copy);

/* Starts fetching what stack_resolve() is likely to look up for a sample. */
void stack_prefetch(struct calls *calls, const struct mappings *user,
		    const struct perf_sample *sample);

#endif
