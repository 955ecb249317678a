#include "modes/source/loops.h"

/* Judging a jump takes a pass over the code that it spans. */
enum { MOST_JUDGED = 2000 };

/* Compilers move rare cases to a function's end, from where they jump back. That is no loop, since
 * nothing leads from the target to the jump without leaving the code between them. */
static bool comes_round(const struct instruction *instructions, struct loop loop)
{
	size_t length = loop.tail - loop.head + 1;
	bool *reached = xcalloc(length, sizeof *reached);
	reached[0] = true;
	for (size_t i = 0; i + 1 < length; i++) {
		const struct instruction *at = &instructions[loop.head + i];
		if (!reached[i])
			continue;
		reached[i + 1] |= !at->ends;
		if (at->target >= loop.head && at->target <= loop.tail)
			reached[at->target - loop.head] = true;
	}
	bool result = reached[length - 1];
	free(reached);
	return result;
}

static int shortest_first(const void *first, const void *second)
{
	const struct loop *a = first;
	const struct loop *b = second;
	int order = COMPARE(a->tail - a->head, b->tail - b->head);
	return order != 0 ? order : COMPARE(a->head, b->head);
}

/* Returns the jumps back over a sampled instruction. */
static loop_list list_candidates(const struct disassembly *disassembly, const bool *sampled)
{
	loop_list jumps = {0};
	size_t last_sampled = SIZE_MAX;
	for (size_t i = 0; i < disassembly->instructions.count; i++) {
		last_sampled = sampled[i] ? i : last_sampled;
		size_t target = disassembly->instructions.at[i].target;
		if (last_sampled != SIZE_MAX && target <= last_sampled)
			array_push(&jumps, (struct loop){target, i});
	}
	array_sort(&jumps, shortest_first);
	jumps.count = MIN_OF(jumps.count, MOST_JUDGED);
	return jumps;
}

/* Returns the column beyond those of all the loops that one overlaps. */
static int column_for(const loop_list *placed, struct loop loop)
{
	int column = 0;
	for (const struct loop *other = placed->at; other < placed->at + placed->count; other++)
		if (other->head <= loop.tail && loop.head <= other->tail)
			column = MAX_OF(column, other->column + 1);
	return column;
}

static bool has_head(const loop_list *loops, size_t head)
{
	for (size_t i = 0; i < loops->count; i++)
		if (loops->at[i].head == head)
			return true;
	return false;
}

loop_list loops_find(const struct disassembly *disassembly, const bool *sampled)
{
	loop_list jumps = list_candidates(disassembly, sampled);
	loop_list loops = {0};
	for (size_t i = jumps.count; i-- > 0;)
		if (!has_head(&loops, jumps.at[i].head) &&
		    comes_round(disassembly->instructions.at, jumps.at[i]))
			array_push(&loops, jumps.at[i]);
	jumps.count = 0;
	while (loops.count > 0) {
		struct loop loop = array_pop(&loops);
		loop.column = column_for(&jumps, loop);
		if (loop.column < LOOP_COLUMNS)
			array_push(&jumps, loop);
	}
	array_free(&loops);
	return jumps;
}
