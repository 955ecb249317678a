#include "profile/tree.h"

#include "base/error.h"

enum { FIRST_INDEX_SIZE = 64, LOOK_AHEAD = 16 };

static struct tree *tree_without_nodes(void)
{
	struct tree tree = {.index_mask = FIRST_INDEX_SIZE - 1, .indexed = 1, .references = 1};
	tree.index = xcalloc(FIRST_INDEX_SIZE, sizeof *tree.index);
	return xmemdup(&tree, 1, sizeof tree);
}

struct tree *tree_new(void)
{
	struct tree *tree = tree_without_nodes();
	array_push(&tree->names, NAME_ROOT);
	array_push(&tree->branches, (struct branch){NODE_ROOT, NODE_ROOT});
	node_set_add(&tree->firsts, NODE_ROOT);
	return tree;
}

struct tree *tree_retain(struct tree *tree)
{
	tree->references++;
	return tree;
}

void tree_release(struct tree *tree)
{
	if (--tree->references > 0)
		return;
	array_free(&tree->names);
	array_free(&tree->branches);
	array_free(&tree->firsts.words);
	array_free(&tree->segments.lasts.words);
	array_free(&tree->recursions.words);
	free(tree->segments.at);
	free(tree->index);
	free(tree);
}

struct tree *tree_copy(const struct tree *from)
{
	struct tree *tree = tree_without_nodes();
	array_copy(&tree->names, &from->names);
	array_copy(&tree->branches, &from->branches);
	node_set_copy(&tree->firsts, &from->firsts);
	tree->highest_name = from->highest_name;
	return tree;
}

node_id tree_ancestor(const struct tree *tree, node_id node, size_t levels)
{
	for (;;) {
		struct branch branch = tree_branch_of(tree, node);
		if (levels <= node - branch.first)
			return node - (node_id)levels;
		levels -= (size_t)node - branch.first + 1;
		node = branch.parent;
	}
}

bool tree_within(const struct tree *tree, node_id node, node_id ancestor)
{
	while (node >= ancestor) {
		struct branch branch = tree_branch_of(tree, node);
		if (branch.first <= ancestor)
			return true;
		node = branch.parent;
	}
	return false;
}

void tree_path(const struct tree *tree, node_id ancestor, node_id node, node_list *path)
{
	size_t length = 0;
	for (node_id n = node; n > ancestor; n = tree_parent(tree, n))
		length++;
	array_reserve(path, length);
	path->count = length;
	for (node_id n = node; length > 0; n = tree_parent(tree, n))
		path->at[--length] = n;
}

void tree_names_upwards(const struct tree *tree, node_id node, size_t most, name_list *names)
{
	names->count = 0;
	array_reserve(names, 1);
	while (node != NODE_ROOT && names->count < most) {
		struct branch branch = tree_branch_of(tree, node);
		size_t count = MIN_OF(node + 1 - MAX_OF(branch.first, 1), most - names->count);
		array_reserve(names, names->count + count);
		for (size_t i = 0; i < count; i++)
			names->at[names->count + i] = tree->names.at[node - i];
		names->count += count;
		node = branch.parent;
	}
}

/* The index entry of that child, or the free one where it belongs. */
static struct index_entry *entry_for(const struct tree *tree, node_id parent, name_id name)
{
	for (size_t i = (size_t)(tree_home(tree, parent, name) - tree->index);; i++) {
		struct index_entry *entry = &tree->index[i & tree->index_mask];
		if (entry->child == NODE_ROOT || (entry->parent == parent && entry->name == name))
			return entry;
	}
}

/* Keeps the index less than three quarters full. A larger one starts empty, and update_index() then
 * enters every branch again. */
static void make_room_in_index(struct tree *tree)
{
	size_t size = tree->index_mask + 1;
	if (tree->branches.count * 4 < size * 3)
		return;
	while (tree->branches.count * 4 >= size * 3)
		size *= 2;
	free(tree->index);
	tree->index = xcalloc(size, sizeof *tree->index);
	tree->index_mask = size - 1;
	tree->indexed = 1;
}

static void update_index(struct tree *tree)
{
	make_room_in_index(tree);
	for (; tree->indexed < tree->branches.count; tree->indexed++) {
		const struct branch *branch = &tree->branches.at[tree->indexed];
		if (tree->indexed + LOOK_AHEAD < tree->branches.count)
			__builtin_prefetch(tree_home(tree, branch[LOOK_AHEAD].parent,
						     tree->names.at[branch[LOOK_AHEAD].first]));
		name_id name = tree->names.at[branch->first];
		*entry_for(tree, branch->parent, name) =
			(struct index_entry){branch->parent, name, branch->first};
	}
}

node_id tree_find_branch(struct tree *tree, node_id parent, name_id name)
{
	if (name > tree->highest_name)
		return NODE_ROOT;
	if (tree->indexed < tree->branches.count) {
		__builtin_prefetch(tree_home(tree, parent, name));
		update_index(tree);
	}
	return entry_for(tree, parent, name)->child;
}

node_id tree_append(struct tree *tree, node_id node, const name_id *frames, size_t count)
{
	if (count == 0)
		return node;
	node_id first = (node_id)tree->names.count;
	if (count >= NODE_NONE - first)
		fatal("the call tree has more than 4 billion frames");
	if (node != first - 1) {
		array_push(&tree->branches, (struct branch){first, node});
		node_set_add(&tree->firsts, first);
		tree->highest_name = MAX_OF(tree->highest_name, frames[0]);
	}
	array_reserve(&tree->names, first + count);
	memcpy(tree->names.at + first, frames, count * sizeof *frames);
	tree->names.count += count;
	node_set_cover(&tree->firsts, tree->names.count);
	return (node_id)tree->names.count - 1;
}

node_id tree_descend(struct tree *tree, node_id node, const name_id *frames, size_t count)
{
	for (size_t found = 0;; found++) {
		size_t along = tree_follow(tree, node, frames + found, count - found);
		node += (node_id)along;
		found += along;
		/* The newest node has no children yet. */
		bool may_fork = found < count && node != tree->names.count - 1;
		node_id child = may_fork ? tree_find_branch(tree, node, frames[found]) : NODE_ROOT;
		if (child == NODE_ROOT)
			return tree_append(tree, node, frames + found, count - found);
		node = child;
	}
}

/* The state of tree_graft(). A graft adds no node twice, so the nodes that it adds need not enter
 * the index while it runs. */
struct graft {
	struct tree *tree;
	const struct tree *from;
	node_id first_new;
	node_id *map;
};

static node_id old_child(const struct graft *graft, node_id parent, name_id name)
{
	if (parent >= graft->first_new)
		return NODE_ROOT;
	return tree_follow(graft->tree, parent, &name, 1) == 1
		       ? parent + 1
		       : entry_for(graft->tree, parent, name)->child;
}

/* Places the other tree's nodes from `first` up to `end` under a node of this one. */
static void graft_branch(struct graft *graft, node_id node, node_id first, node_id end)
{
	const name_id *own_names = graft->from->names.at;
	for (; first < end; first++) {
		node_id child = old_child(graft, node, own_names[first]);
		if (child == NODE_ROOT)
			break;
		node = graft->map[first] = child;
	}
	for (node_id i = 0; i < end - first; i++)
		graft->map[first + i] = (node_id)graft->tree->names.count + i;
	tree_append(graft->tree, node, own_names + first, end - first);
}

node_id *tree_graft(struct tree *tree, const struct tree *from)
{
	update_index(tree);
	node_id *map = xcalloc(from->names.count, sizeof *map);
	struct graft graft = {tree, from, (node_id)tree->names.count, map};
	array_reserve(&tree->names, tree->names.count + from->names.count);
	const struct branch *last = &array_last(&from->branches);
	for (const struct branch *branch = from->branches.at; branch <= last; branch++) {
		/* A later branch's parent is far away in both trees, and likely placed by now. */
		const struct branch *later = branch + MIN_OF(last - branch, LOOK_AHEAD);
		const struct branch *next = branch + MIN_OF(last - branch, LOOK_AHEAD / 2);
		__builtin_prefetch(&map[later->parent]);
		if (map[next->parent] < graft.first_new) {
			__builtin_prefetch(&tree->names.at[map[next->parent]]);
			__builtin_prefetch(
				tree_home(tree, map[next->parent], from->names.at[next->first]));
		}
		graft_branch(&graft, map[branch->parent], MAX_OF(branch->first, 1),
			     branch < last ? branch[1].first : (node_id)from->names.count);
	}

	return map;
}

void tree_find_recursions(const struct tree *tree, node_id top, size_t name_count,
			  struct node_set *found)
{
	node_set_cover(found, tree->names.count);
	uint32_t *open = xcalloc(name_count, sizeof *open); /* frames that the walk is inside */
	for (struct walk walk = walk_from(&tree->segments, top); walk.at != SEGMENT_NONE;
	     walk_next(&walk)) {
		__builtin_prefetch(&walk.segments[walk.segments[walk.at].next_sibling]);
		for (node_id node = walk.first; node <= walk.last; node++) {
			if (walk.leaving)
				open[tree->names.at[node]]--;
			else if (open[tree->names.at[node]]++ > 0)
				node_set_add(found, node);
		}
	}
	free(open);
}

const struct node_set *tree_recursions(struct tree *tree, size_t name_count)
{
	if (tree->recursions.words.count == 0)
		tree_find_recursions(tree, NODE_ROOT, name_count, &tree->recursions);
	return &tree->recursions;
}
