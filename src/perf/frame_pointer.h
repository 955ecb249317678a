/* Finding the frame pointer of a sleeping thread on x86-64. The kernel does not tell it, and code
 * that keeps one cannot be unwound without it.
 *
 * Searching the stack for return addresses would give whole but wrong callers, since a function's
 * variables lie over the frames of earlier calls. So the size of the frame is read from the
 * function's code, and the address found there must follow a call that can lead to the function. */
#ifndef SERAC_PERF_FRAME_POINTER_H
#define SERAC_PERF_FRAME_POINTER_H

#include "perf/mappings.h"
#include "symbols/module.h"

struct lost_frame {
	const struct architecture *architecture;
	struct module_set *modules;
	const struct mappings *mappings;
	const struct stack_copy *stack;
	const struct unwind_rule *rule; /* of the function; may be NULL */
	bool calls;			/* it is not the innermost */
};

/* Sets the frame pointer among a function's registers, if its rule needs that and it can be found
 * beyond doubt. */
void frame_pointer_recover(const struct lost_frame *frame, struct registers *registers);

#endif
