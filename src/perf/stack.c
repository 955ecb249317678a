#include "perf/stack.h"

#include "perf/frame_pointer.h"

/* Damaged unwind tables could lead in a circle. No real copy of a stack holds this many calls. */
enum { UNWIND_LIMIT = 1 << 14 };

/* A guest's or a hypervisor's addresses lie in none of the recorded mappings. */
static const struct mappings no_mappings;

static void push_address(const struct stack_scope *scope, const struct mappings *mappings,
			 uint64_t address, bool returns, struct call_stack *stack)
{
	calls_push(scope->calls, stack,
		   resolver_frame(scope->resolver, mappings, address, returns));
}

static struct registers registers_of(const struct architecture *architecture,
				     const struct perf_sample *sample)
{
	struct registers registers = {0};
	uint64_t mask = sample->registers.length > 0 ? sample->event->user_registers : 0;
	for (size_t bit = 0, word = 0; bit < REGISTER_LIMIT; bit++) {
		if (mask >> bit & architecture->sampled_registers >> bit & 1)
			registers_set(&registers, architecture->dwarf_number[bit],
				      word_at(sample->registers, word));
		word += mask >> bit & 1;
	}
	return registers;
}

/* Where calls leave their return address in a register, a function that has not saved it is missed
 * by frame pointers: its caller is not in the chain. perf records that register for this. */
static void push_caller_of_leaf(const struct stack_scope *scope, const struct perf_sample *sample,
				struct text addresses, struct call_stack *stack)
{
	const struct architecture *architecture = scope->architecture;
	if (!architecture || architecture->link == architecture->pc)
		return;
	struct registers registers = registers_of(architecture, sample);
	uint64_t leaf = word_at(addresses, 0);
	const struct mapping *mapping = mappings_find(scope->user, leaf);
	uint64_t caller = 0;
	if (!mapping || !registers_get(&registers, architecture->link, &caller))
		return;
	caller &= architecture->address_mask;
	if (caller != word_at(addresses, 1) &&
	    unwind_rule_is_leaf(resolver_rule(scope->resolver, mapping, leaf, false)))
		push_address(scope, scope->user, caller, true, stack);
}

static const struct mappings *mappings_of(const struct stack_scope *scope, uint64_t marker)
{
	return marker == CHAIN_USER	? scope->user
	       : marker == CHAIN_KERNEL ? scope->kernel
					: &no_mappings;
}

static uint64_t marker_of(const struct perf_sample *sample)
{
	return sample->mode == MISC_KERNEL ? CHAIN_KERNEL
	       : sample->mode == MISC_USER ? CHAIN_USER
					   : CHAIN_MARKERS;
}

/* Removes the process's own addresses from a chain, and returns them. They come last. */
static struct text take_user_part(struct text *chain)
{
	for (size_t i = 0; i < chain->length / WORD; i++) {
		if (word_at(*chain, i) == CHAIN_USER) {
			struct text part = text_from(*chain, (i + 1) * WORD);
			*chain = text_before(*chain, i * WORD);
			return part;
		}
	}
	return text_before(*chain, 0);
}

static enum stack_fault push_user_part(const struct stack_scope *scope,
				       const struct perf_sample *sample, struct text addresses,
				       struct call_stack *stack)
{
	if (addresses.length == 0)
		return STACK_WHOLE;
	calls_push_returns(scope->calls, stack, scope->user, text_from(addresses, WORD));
	push_caller_of_leaf(scope, sample, addresses, stack);
	push_address(scope, scope->user, word_at(addresses, 0), false, stack);
	return mappings_find(scope->user, word_at(addresses, 1)) ? STACK_WHOLE
								 : STACK_NO_FRAME_POINTERS;
}

/* Pushes the rest of a chain, in which a marker leads each part. Returns its depth. */
static size_t push_system_parts(const struct stack_scope *scope, const struct perf_sample *sample,
				struct text chain, struct call_stack *stack)
{
	size_t depth = 0;
	while (chain.length > 0) {
		size_t first = chain.length / WORD;
		while (first > 0 && word_at(chain, first - 1) < CHAIN_MARKERS)
			first--;
		struct text addresses = text_from(chain, first * WORD);
		const struct mappings *mappings = mappings_of(
			scope, first > 0 ? word_at(chain, first - 1) : marker_of(sample));
		chain = text_before(chain, first > 0 ? (first - 1) * WORD : 0);
		if (addresses.length == 0)
			continue;
		calls_push_returns(scope->calls, stack, mappings, text_from(addresses, WORD));
		push_address(scope, mappings, word_at(addresses, 0), false, stack);
		depth += addresses.length / WORD;
	}
	return depth;
}

/* Lists the native frames. A `narrow` process is a 32-bit one, and has only one. */
static enum stack_fault unwind(const struct stack_scope *scope, struct registers *registers,
			       const struct stack_copy *copy, bool narrow)
{
	const struct architecture *architecture = scope->architecture;
	native_stack *native = &scope->room->native;
	native->count = 0;
	enum unwind_result result = UNWIND_INTERRUPTED;
	while (result == UNWIND_CALLER || result == UNWIND_INTERRUPTED) {
		uint64_t pc = registers->value[architecture->pc];
		struct native_frame frame = {mappings_find(scope->user, pc), pc,
					     result == UNWIND_CALLER,
					     registers->value[architecture->sp]};
		if (!frame.mapping || native->count == UNWIND_LIMIT)
			break;
		const struct unwind_rule *rule =
			resolver_rule(scope->resolver, frame.mapping, pc, frame.returns);
		if (!(registers->known >> architecture->fp & 1))
			frame_pointer_recover(
				&(struct lost_frame){architecture, scope->resolver->modules,
						     scope->user, copy, rule, frame.returns},
				registers);
		result = narrow ? UNWIND_FAILED : unwind_step(architecture, rule, copy, registers);
		if (result == UNWIND_CALLER || result == UNWIND_INTERRUPTED)
			frame.caller_sp = registers->value[architecture->sp];
		array_push(native, frame);
	}
	return result == UNWIND_OUTERMOST    ? STACK_WHOLE
	       : result == UNWIND_COPY_ENDED ? STACK_COPY_ENDED
					     : STACK_NOT_UNWOUND;
}

static void push_frames(const struct stack_scope *scope, struct call_stack *stack)
{
	while (scope->room->frames.count > 0)
		calls_push(scope->calls, stack, array_pop(&scope->room->frames));
}

/* Pushes the native frames with the script's among them, if it has one that agrees with them. */
static bool push_woven(const struct stack_scope *scope, bool is_whole, struct call_stack *stack)
{
	struct weave weave = {scope->scripts, scope->resolver, scope->user, &scope->room->native,
			      is_whole};
	if (scope->script.length == 0)
		return false;
	bool woven = scripts_weave(&weave, scope->script, &scope->room->frames);
	push_frames(scope, stack);
	return woven;
}

/* Pushes what unwind() has listed, and returns the fault that is left. */
static enum stack_fault push_native(const struct stack_scope *scope, enum stack_fault fault,
				    struct call_stack *stack)
{
	if (push_woven(scope, fault == STACK_WHOLE, stack))
		return STACK_WHOLE;
	struct stack_room *room = scope->room;
	for (const struct native_frame *frame = room->native.at;
	     frame < room->native.at + room->native.count; frame++)
		resolver_expand(scope->resolver, frame->mapping, frame->pc, frame->returns,
				&room->frames);
	/* This frame keeps the stacks that are broken apart from those that are not. */
	if (fault != STACK_WHOLE) {
		uint32_t unknown = resolver_unknown(scope->resolver);
		array_push(&room->frames, unknown);
	}
	push_frames(scope, stack);
	return fault;
}

/* Interpreters are seldom built with frame pointers, so a chain is followed only until it gets to
 * one. */
static enum stack_fault push_chain(const struct stack_scope *scope,
				   const struct perf_sample *sample, struct text addresses,
				   struct call_stack *stack)
{
	native_stack *native = &scope->room->native;
	const struct mapping *loop =
		scope->script.length > 0
			? mappings_find(scope->user, script_record_of(scope->script).loop_start)
			: NULL;
	native->count = 0;
	for (size_t i = 0; loop && i < addresses.length / WORD; i++) {
		uint64_t pc = word_at(addresses, i);
		const struct mapping *mapping = mappings_find(scope->user, pc);
		if (mapping)
			array_push(native, (struct native_frame){mapping, pc, i > 0});
		if (!mapping || mapping->module == loop->module)
			break;
	}
	return push_woven(scope, false, stack) ? STACK_WHOLE
					       : push_user_part(scope, sample, addresses, stack);
}

static enum stack_fault push_unwound(const struct stack_scope *scope,
				     const struct perf_sample *sample, struct call_stack *stack)
{
	struct registers registers = registers_of(scope->architecture, sample);
	struct stack_copy copy = {.bytes = sample->stack};
	if (!registers_get(&registers, scope->architecture->sp, &copy.address) ||
	    !registers_get(&registers, scope->architecture->pc, &(uint64_t){0}))
		return STACK_NOT_UNWOUND;
	return push_native(scope, unwind(scope, &registers, &copy, sample->narrow_registers),
			   stack);
}

uint32_t stack_resolve_asleep(const struct stack_scope *scope, uint64_t pc,
			      const struct stack_copy *copy)
{
	struct registers registers = {0};
	registers_set(&registers, scope->architecture->pc, pc);
	registers_set(&registers, scope->architecture->sp, copy->address);
	struct call_stack stack = {0};
	push_native(scope, unwind(scope, &registers, copy, false), &stack);
	return stack.call;
}

enum stack_fault stack_resolve(const struct stack_scope *scope, const struct perf_sample *sample,
			       uint32_t *call)
{
	struct call_stack stack = {0};
	struct text chain = sample->chain;
	struct text user = take_user_part(&chain);
	bool copied = scope->architecture && sample->registers.length > 0 &&
		      (sample->event->sample_type & SAMPLE_STACK_USER);
	enum stack_fault fault = copied ? push_unwound(scope, sample, &stack)
					: push_chain(scope, sample, user, &stack);
	size_t depth = user.length / WORD + push_system_parts(scope, sample, chain, &stack);
	if (fault == STACK_WHOLE && !copied && depth == sample->event->max_stack)
		fault = STACK_CHAIN_LIMIT;
	/* A tracepoint is always at the same address, which perf does not show either. */
	if (stack.call == 0 && (sample->event->sample_type & SAMPLE_IP) &&
	    !sample->event->tracepoint)
		push_address(scope, mappings_of(scope, marker_of(sample)), sample->ip, false,
			     &stack);
	if (stack.call != 0)
		resolver_count_leaf(scope->resolver,
				    array_last(&scope->resolver->batch->calls).frame);
	*call = stack.call;
	return fault;
}

void stack_prefetch(struct calls *calls, const struct mappings *user,
		    const struct perf_sample *sample)
{
	struct text chain = sample->chain;
	struct text addresses = take_user_part(&chain);
	if (addresses.length == 0)
		return;
	resolver_prefetch(calls->resolver, user, word_at(addresses, 0));
	calls_prefetch(calls, user, text_from(addresses, WORD));
}
