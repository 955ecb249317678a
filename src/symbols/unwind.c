#include "symbols/unwind.h"

#include <dwarf.h>

#include "base/array.h"

/* How to get one register of the caller. */
struct recovery {
	uint8_t number;
	bool in_memory; /* the expression gives the address of the value */
	uint16_t length;
};

struct unwind_rule {
	/* The expression for the canonical frame address, and then each recovery's. */
	ARRAY(Dwarf_Op) operations;
	size_t cfa_length;
	ARRAY(struct recovery) recoveries; /* registers without one keep their values */
	unsigned return_register;
	bool leaf, outermost, signal_frame;
};

static void add_operations(struct unwind_rule *rule, const Dwarf_Op *operations, size_t count)
{
	for (size_t i = 0; i < count; i++)
		array_push(&rule->operations, operations[i]);
}

static void add_recovery(struct unwind_rule *rule, Dwarf_Frame *frame, unsigned number)
{
	Dwarf_Op room[3];
	Dwarf_Op *operations = NULL;
	size_t count = 0;
	if (dwarf_frame_register(frame, (int)number, room, &operations, &count) != 0)
		return;
	/* libdw tells an undefined register from an unchanged one by the pointer. Only the return
	 * address is taken as undefined, since some versions say so of rbx, which is preserved. */
	if (count == 0 && number == rule->return_register) {
		rule->outermost = operations != NULL;
		rule->leaf = operations == NULL;
	}
	if (count == 0 || count > UINT16_MAX)
		return;
	unsigned last = operations[count - 1].atom;
	bool in_memory = last != DW_OP_stack_value && last != DW_OP_regx;
	array_push(&rule->recoveries,
		   (struct recovery){(uint8_t)number, in_memory, (uint16_t)count});
	add_operations(rule, operations, count);
}

struct unwind_rule *unwind_rule_new(Dwarf_CFI *table, uint64_t address)
{
	Dwarf_Frame *frame = NULL;
	if (!table || dwarf_cfi_addrframe(table, address, &frame) != 0)
		return NULL;
	struct unwind_rule *rule = xcalloc(1, sizeof *rule);
	rule->return_register = (unsigned)dwarf_frame_info(frame, NULL, NULL, &rule->signal_frame);
	Dwarf_Op *operations = NULL;
	if (dwarf_frame_cfa(frame, &operations, &rule->cfa_length) != 0)
		rule->cfa_length = 0;
	add_operations(rule, operations, rule->cfa_length);
	for (unsigned number = 0; number < REGISTER_LIMIT; number++)
		add_recovery(rule, frame, number);
	free(frame);
	return rule;
}

struct unwind_rule *unwind_rule_of_frame(const struct architecture *architecture, uint32_t size)
{
	if (!architecture)
		return NULL;
	bool call_pushes = architecture->link == architecture->pc;
	struct unwind_rule *rule = xcalloc(1, sizeof *rule);
	*rule = (struct unwind_rule){.cfa_length = 1,
				     .return_register = architecture->link,
				     .leaf = !call_pushes && size == 0};
	Dwarf_Word pushed = call_pushes ? sizeof(uint64_t) : 0;
	array_push(&rule->operations, (Dwarf_Op){DW_OP_bregx, architecture->sp, size + pushed});
	if (!rule->leaf) {
		array_push(&rule->operations,
			   (Dwarf_Op){DW_OP_bregx, architecture->sp, call_pushes ? size : 0});
		array_push(&rule->recoveries,
			   (struct recovery){(uint8_t)architecture->link, true, 1});
	}
	return rule;
}

struct unwind_rule *unwind_rule_outermost(void)
{
	struct unwind_rule *rule = xcalloc(1, sizeof *rule);
	rule->outermost = true;
	return rule;
}

void unwind_rule_free(struct unwind_rule *rule)
{
	if (!rule)
		return;
	array_free(&rule->operations);
	array_free(&rule->recoveries);
	free(rule);
}

bool unwind_rule_is_leaf(const struct unwind_rule *rule)
{
	return rule && rule->leaf;
}

bool unwind_rule_needs_frame_pointer(const struct unwind_rule *rule,
				     const struct architecture *architecture, size_t *saved)
{
	if (!rule || rule->cfa_length != 1 || rule->operations.at[0].atom != DW_OP_bregx ||
	    rule->operations.at[0].number != architecture->fp)
		return false;
	*saved = 0;
	for (size_t i = 0; i < rule->recoveries.count; i++) {
		struct recovery recovery = rule->recoveries.at[i];
		*saved += recovery.in_memory && recovery.number != architecture->fp &&
			  recovery.number != rule->return_register;
	}
	return true;
}

/* Why the return address, which lies just below a caller's stack pointer, could not be read. */
static enum unwind_result failure_at(const struct stack_copy *stack, uint64_t sp)
{
	return sp > stack->address + stack->bytes.length ? UNWIND_COPY_ENDED : UNWIND_FAILED;
}

static enum unwind_result follow_rule(const struct architecture *architecture,
				      const struct unwind_rule *rule,
				      const struct stack_copy *stack, struct registers *registers)
{
	struct registers callee = *registers;
	struct expression_scope scope = {&callee, stack, 0};
	if (rule->outermost)
		return UNWIND_OUTERMOST;
	if (!expression_evaluate(rule->operations.at, rule->cfa_length, &scope, &scope.cfa))
		return UNWIND_FAILED;
	registers_set(registers, architecture->sp, scope.cfa);
	const Dwarf_Op *operations = rule->operations.at + rule->cfa_length;
	for (size_t i = 0; i < rule->recoveries.count; i++) {
		struct recovery recovery = rule->recoveries.at[i];
		uint64_t value = 0;
		bool found = expression_evaluate(operations, recovery.length, &scope, &value);
		operations += recovery.length;
		/* An epilogue has restored the registers that were saved below the stack. */
		if (found && recovery.in_memory && value < stack->address &&
		    recovery.number != rule->return_register)
			continue;
		if (found && (!recovery.in_memory || stack_copy_read(stack, value, &value)))
			registers_set(registers, recovery.number, value);
		else
			registers->known &= ~(UINT64_C(1) << recovery.number);
	}
	uint64_t pc = 0;
	if (!registers_get(registers, rule->return_register, &pc))
		return failure_at(stack, scope.cfa);
	registers_set(registers, architecture->pc, pc);
	return rule->signal_frame ? UNWIND_INTERRUPTED : UNWIND_CALLER;
}

static enum unwind_result follow_frame_pointer(const struct architecture *architecture,
					       const struct stack_copy *stack,
					       struct registers *registers)
{
	/* Further from the copy than this, the register is taken to hold something else. */
	enum { PLAUSIBLE_FRAME = 1 << 20 };
	uint64_t fp = 0;
	uint64_t saved_fp = 0;
	uint64_t pc = 0;
	if (!registers_get(registers, architecture->fp, &fp))
		return UNWIND_FAILED;
	if (fp - stack->address > PLAUSIBLE_FRAME)
		return fp == 0 ? UNWIND_OUTERMOST : UNWIND_FAILED;
	uint64_t sp = fp + sizeof saved_fp + sizeof pc;
	if (!stack_copy_read(stack, fp, &saved_fp) ||
	    !stack_copy_read(stack, fp + sizeof saved_fp, &pc))
		return failure_at(stack, sp);
	registers_set(registers, architecture->fp, saved_fp);
	registers_set(registers, architecture->sp, sp);
	registers_set(registers, architecture->pc, pc);
	return UNWIND_CALLER;
}

enum unwind_result unwind_step(const struct architecture *architecture,
			       const struct unwind_rule *rule, const struct stack_copy *stack,
			       struct registers *registers)
{
	uint64_t *pc = &registers->value[architecture->pc];
	uint64_t *sp = &registers->value[architecture->sp];
	uint64_t callee_pc = *pc;
	uint64_t callee_sp = *sp;
	enum unwind_result result = rule ? follow_rule(architecture, rule, stack, registers)
					 : follow_frame_pointer(architecture, stack, registers);
	if (result != UNWIND_CALLER && result != UNWIND_INTERRUPTED)
		return result;
	*pc &= architecture->address_mask;
	if (*pc == 0)
		return UNWIND_OUTERMOST;
	bool advanced = *sp > callee_sp || (*sp == callee_sp && *pc != callee_pc);
	return advanced ? result : UNWIND_FAILED;
}
