#include "profile/descent.h"

struct climber {
	const name_id *next, *end; /* the frames still to find */
	node_id node;
	bool at_fork; /* its index entry has been asked for */
	bool stuck;   /* the rest is new, or else it borrows and `node` is not known */
};

void descent_add(struct descent *descent, const name_id *stack, size_t depth, size_t shared)
{
	size_t borrowed = descent->count > 0 && shared > depth / 3 ? shared : 0;
	size_t own = depth - borrowed;
	array_reserve(&descent->names, descent->names.count + own);
	memcpy(descent->names.at + descent->names.count, stack + borrowed, own * sizeof *stack);
	descent->names.count += own;
	descent->stacks[descent->count++] = (struct waiting_stack){depth, borrowed};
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
	const struct waiting_stack *stacks = descent->stacks;
	struct climber climbers[DESCENT_BATCH];
	const name_id *names = descent->names.at;
	for (size_t i = 0; i < descent->count; i++) {
		climbers[i] = (struct climber){.next = names, .stuck = stacks[i].borrowed > 0};
		names += stacks[i].depth - stacks[i].borrowed;
		climbers[i].end = names;
	}
	climb_together(climbers, descent->count, tree);
	for (size_t i = 0; i < descent->count; i++) {
		struct climber climber = climbers[i];
		if (stacks[i].borrowed > 0)
			climber.node = tree_ancestor(tree, leaves[i - 1],
						     stacks[i - 1].depth - stacks[i].borrowed);
		leaves[i] = tree_descend(tree, climber.node, climber.next,
					 (size_t)(climber.end - climber.next));
	}
	descent->count = descent->names.count = 0;
}
