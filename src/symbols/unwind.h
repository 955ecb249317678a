/* From the registers of a function and a copy of its stack to the registers of its caller. */
#ifndef SERAC_SYMBOLS_UNWIND_H
#define SERAC_SYMBOLS_UNWIND_H

#include "symbols/expression.h"

/* What an unwind table says about one address. It refers to nothing else. */
struct unwind_rule;

/* The table's rule for an address, or NULL. `table` may be NULL too. */
struct unwind_rule *unwind_rule_new(Dwarf_CFI *table, uint64_t address);

/* The rule for code that has lowered the stack pointer by `size` since it was called. Where a call
 * leaves its return address in a register, a frame has that at its bottom, as in Go. NULL if the
 * architecture is. */
struct unwind_rule *unwind_rule_of_frame(const struct architecture *architecture, uint32_t size);

/* The rule for a function that has no caller. */
struct unwind_rule *unwind_rule_outermost(void);

void unwind_rule_free(struct unwind_rule *rule);

/* Whether the function has yet to save its return address, which is still in a register. */
bool unwind_rule_is_leaf(const struct unwind_rule *rule);

/* Whether the rule, which may be NULL, finds the caller from the frame pointer. If so, it gives how
 * many other registers the function has saved. */
bool unwind_rule_needs_frame_pointer(const struct unwind_rule *rule,
				     const struct architecture *architecture, size_t *saved);

enum unwind_result {
	UNWIND_CALLER,	    /* the program counter is now a return address */
	UNWIND_INTERRUPTED, /* the program counter is now where a signal struck */
	UNWIND_OUTERMOST,
	UNWIND_COPY_ENDED, /* the caller lies past the copied part of the stack */
	UNWIND_FAILED,
};

/* Replaces the registers with the caller's. Without a rule it follows the frame pointer. */
enum unwind_result unwind_step(const struct architecture *architecture,
			       const struct unwind_rule *rule, const struct stack_copy *stack,
			       struct registers *registers);

#endif
