#include "analyze/reverse.h"

#include "base/memory.h"
#include "profile/tree_batch.h"

/* A node takes four bytes, and as much again while its array grows. The tree that it replaces may
 * be as large. Beyond MOST_NODES a tree would take too long to draw or search, even if it
 * fitted. */
enum { MEMORY_FOR_NODE = 20, MOST_NODES = 1 << 28 };

static size_t node_limit(void)
{
	return MIN_OF(memory_limit() / MEMORY_FOR_NODE, MOST_NODES);
}

/* Stacks that share their callers share nothing once they are turned around, so the tree of a
 * recursion may be as large as the square of its depth. */
static void check_size(const struct tree *tree, size_t limit, struct progress *progress)
{
	if (tree->names.count > limit)
		progress_fail(progress, "the reversed stacks are too many and deep for the memory; "
					"collapse recursion or filter them first");
}

/* Takes the tree. One that was cancelled may be huge, and is not worth finishing. */
static struct profile *remap(const struct profile *profile, struct tree *tree, node_id *map,
			     const struct progress *progress)
{
	if (progress_cancelled(progress)) {
		tree_release(tree);
		tree = tree_new();
		for (size_t s = 0; s < profile->tree->segments.count; s++)
			map[s] = NODE_ROOT;
	}
	return profile_remap(profile, tree, map);
}

static bool has_self_weight(const struct profile *profile, segment_id segment)
{
	for (size_t m = 0; m < profile->samples->metrics.count; m++)
		if (profile_selves(profile, (int)m)[segment] > 0)
			return true;
	return false;
}

/* The stacks of some segments, turned around, on their way into a tree together. */
struct batch {
	struct tree_batch tree_batch;
	segment_id segments[TREE_BATCH_SIZE];
	name_list stack;
};

static void add_to_batch(struct batch *batch, const struct profile *profile, segment_id segment)
{
	batch->segments[batch->tree_batch.count] = segment;
	tree_names_upwards(profile->tree, profile->tree->segments.at[segment].last, SIZE_MAX,
			   &batch->stack);
	tree_batch_add(&batch->tree_batch, batch->stack.at, batch->stack.count, 0);
}

static void finish_batch(struct batch *batch, struct tree *tree, node_id *map)
{
	node_id leaves[TREE_BATCH_SIZE];
	size_t count = batch->tree_batch.count;
	tree_batch_finish(&batch->tree_batch, tree, leaves);
	for (size_t i = 0; i < count; i++)
		map[batch->segments[i]] = leaves[i];
}

struct profile *reverse_profile(const struct profile *profile, struct progress *progress)
{
	struct tree *tree = tree_new();
	size_t count = profile->tree->segments.count;
	node_id *map = xcalloc(count, sizeof *map);
	struct batch batch = {0};
	size_t limit = node_limit();
	for (segment_id s = 1; s < count && progress_continues(progress, s, count); s++) {
		map[s] = NODE_NONE;
		if (!has_self_weight(profile, s))
			continue;
		add_to_batch(&batch, profile, s);
		progress_spend(progress, batch.stack.count);
		if (batch.tree_batch.count == TREE_BATCH_SIZE)
			finish_batch(&batch, tree, map);
		check_size(tree, limit, progress);
	}
	finish_batch(&batch, tree, map);
	array_free(&batch.tree_batch.names);
	array_free(&batch.stack);
	struct profile *result = remap(profile, tree, map, progress);
	free(map);
	return result;
}

static struct tree *rooted_at(name_id function)
{
	struct tree *tree = tree_new();
	tree->names.at[NODE_ROOT] = function;
	return tree;
}

/* The two trees around a function as they are built, each to so many levels. */
struct surroundings {
	const struct profile *profile;
	name_id function;
	size_t levels;
	struct tree *callers, *callees;
	/* By segment: where its last node went, or NODE_NONE if the function is not above that. */
	node_id *to_callers, *to_callees;
	name_list stack;
};

/* Adds the nodes from `first` to `last` under a callee, and returns the deepest. */
static node_id add_callees(struct surroundings *around, node_id above, node_id first, node_id last)
{
	size_t room = around->levels == 1 ? above == NODE_ROOT : around->levels;
	return tree_descend(around->callees, above, around->profile->tree->names.at + first,
			    MIN_OF((size_t)last + 1 - first, room));
}

static node_id add_callers(struct surroundings *around, node_id call)
{
	const struct tree *tree = around->profile->tree;
	tree_names_upwards(tree, tree_parent(tree, call), around->levels, &around->stack);
	return tree_descend(around->callers, NODE_ROOT, around->stack.at, around->stack.count);
}

static void place_segment(struct surroundings *around, segment_id id, struct progress *progress)
{
	const struct segment *segment = &around->profile->tree->segments.at[id];
	node_id *callers = &around->to_callers[id];
	node_id *callees = &around->to_callees[id];
	*callers = around->to_callers[segment->parent];
	*callees = around->to_callees[segment->parent];
	node_id node = segment->first;
	for (; *callees == NODE_NONE && node <= segment->last; node++) {
		if (around->profile->tree->names.at[node] == around->function) {
			*callers = add_callers(around, node);
			*callees = NODE_ROOT;
			progress_spend(progress, around->stack.count);
		}
	}
	if (*callees != NODE_NONE)
		*callees = add_callees(around, *callees, node, segment->last);
}

static struct calls_around calls_around(const struct profile *profile, name_id function,
					size_t levels, struct progress *progress)
{
	size_t count = profile->tree->segments.count;
	struct surroundings around = {
		.profile = profile,
		.function = function,
		.levels = levels,
		.callers = rooted_at(function),
		.callees = rooted_at(function),
		.to_callers = xcalloc(count, sizeof(node_id)),
		.to_callees = xcalloc(count, sizeof(node_id)),
	};
	around.to_callers[SEGMENT_ROOT] = around.to_callees[SEGMENT_ROOT] = NODE_NONE;
	size_t limit = node_limit();
	for (segment_id s = 1; s < count && progress_continues(progress, s, count); s++) {
		place_segment(&around, s, progress);
		check_size(around.callers, limit, progress);
	}
	struct calls_around result = {remap(profile, around.callers, around.to_callers, progress),
				      remap(profile, around.callees, around.to_callees, progress)};
	free(around.to_callers);
	free(around.to_callees);
	array_free(&around.stack);
	return result;
}

struct calls_around reverse_around(const struct profile *profile, name_id function,
				   struct progress *progress)
{
	return calls_around(profile, function, SIZE_MAX, progress);
}

struct calls_around reverse_next_to(const struct profile *profile, name_id function)
{
	return calls_around(profile, function, 1, NULL);
}
