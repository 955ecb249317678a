#include "profile/descent.h"

struct climber {
	const name_id *next, *end; /* the frames still to find */
	node_id node;
	bool borrows; /* `node` is not known, but is `steps_up` above the last stack's leaf */
	size_t steps_up;
	bool at_fork; /* its index entry has been asked for */
	bool stuck;   /* the rest is new */
};

void descent_add(struct descent *descent, const name_id *stack, size_t depth)
{
	array_reserve(&descent->names, descent->names.count + depth);
	memcpy(descent->names.at + descent->names.count, stack, depth * sizeof *stack);
	descent->names.count += depth;
	descent->starts[++descent->count] = descent->names.count;
}

/* A branch lies in one place in memory, so following it costs no more waiting. */
static void follow_branch(struct climber *climber, const struct tree *tree)
{
	size_t along = tree_follow(tree, climber->node, climber->next,
				   (size_t)(climber->end - climber->next));
	climber->node += (node_id)along;
	climber->next += along;
	climber->stuck = climber->next == climber->end;
	climber->at_fork = !climber->stuck;
	if (climber->at_fork)
		__builtin_prefetch(tree_home(tree, climber->node, *climber->next));
}

static void take_fork(struct climber *climber, struct tree *tree)
{
	node_id child = tree_find_branch(tree, climber->node, *climber->next);
	climber->at_fork = false;
	climber->stuck = child == NODE_ROOT;
	if (!climber->stuck) {
		climber->node = child;
		climber->next++;
		__builtin_prefetch(&tree->names.at[child + 1]);
		__builtin_prefetch(&tree->firsts.words.at[child / NODES_PER_WORD]);
	}
}

static struct text as_bytes(const name_id *from, const name_id *end)
{
	return (struct text){(const char *)from, (size_t)(end - from) * sizeof *from};
}

/* In sorted input most of a stack is the one before it, and the rest is new: nothing to wait for.
 */
static struct climber climber_for(const struct descent *descent, size_t index)
{
	const name_id *stack = descent->names.at + descent->starts[index];
	struct climber climber = {.next = stack,
				  .end = descent->names.at + descent->starts[index + 1]};
	const name_id *last = index > 0 ? descent->names.at + descent->starts[index - 1] : stack;
	size_t shared = text_common_prefix(as_bytes(last, stack), as_bytes(stack, climber.end)) /
			sizeof *stack;
	const name_id *next = stack + shared;
	last += shared;
	if (next - stack > (climber.end - stack) / 3)
		climber = (struct climber){.next = next,
					   .end = climber.end,
					   .borrows = true,
					   .steps_up = (size_t)(stack - last),
					   .stuck = true};
	return climber;
}

static void climb_together(struct climber *climbers, size_t count, struct tree *tree)
{
	for (bool moving = true; moving;) {
		moving = false;
		for (struct climber *climber = climbers; climber < climbers + count; climber++) {
			if (climber->stuck)
				continue;
			if (climber->at_fork)
				take_fork(climber, tree);
			else
				follow_branch(climber, tree);
			moving = true;
		}
	}
}

void descent_finish(struct descent *descent, struct tree *tree, node_id leaves[DESCENT_BATCH])
{
	struct climber climbers[DESCENT_BATCH];
	for (size_t i = 0; i < descent->count; i++)
		climbers[i] = climber_for(descent, i);

	climb_together(climbers, descent->count, tree);
	for (size_t i = 0; i < descent->count; i++) {
		const struct climber *climber = &climbers[i];
		node_id node = climber->borrows
				       ? tree_ancestor(tree, leaves[i - 1], climber->steps_up)
				       : climber->node;
		leaves[i] = tree_descend(tree, node, climber->next,
					 (size_t)(climber->end - climber->next));
	}
	descent->count = descent->names.count = 0;
}
