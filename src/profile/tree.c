#include "profile/tree.h"

#include "base/error.h"

enum { FIRST_INDEX_SIZE = 64, LOOK_AHEAD = 16 };

void tree_init(struct tree *tree)
{
	*tree = (struct tree){.index_mask = FIRST_INDEX_SIZE - 1, .indexed = 1};
	tree->index = xcalloc(FIRST_INDEX_SIZE, sizeof *tree->index);
	array_push(&tree->names, NAME_ROOT);
	array_push(&tree->branches, (struct branch){NODE_ROOT, NODE_ROOT});
	node_set_add(&tree->firsts, NODE_ROOT);
}

static void free_nodes(struct tree *tree)
{
	array_free(&tree->names);
	array_free(&tree->branches);
	array_free(&tree->firsts.words);
}

void tree_free(struct tree *tree)
{
	free_nodes(tree);
	free(tree->index);
}

void tree_copy(struct tree *to, const struct tree *from)
{
	free_nodes(to);
	array_copy(&to->names, &from->names);
	array_copy(&to->branches, &from->branches);
	node_set_copy(&to->firsts, &from->firsts);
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

static size_t home_of(const struct tree *tree, node_id parent, name_id name)
{
	uint64_t hash = ((uint64_t)parent << 32 | name) * 0x9e3779b97f4a7c15U;
	return (size_t)(hash >> 32 ^ hash >> 13) & tree->index_mask;
}

/* The index entry of that child, or the free one where it belongs. */
static struct index_entry *entry_for(const struct tree *tree, node_id parent, name_id name)
{
	for (size_t i = home_of(tree, parent, name);; i++) {
		struct index_entry *entry = &tree->index[i & tree->index_mask];
		if (entry->child == NODE_ROOT || (entry->parent == parent && entry->name == name))
			return entry;
	}
}

node_id tree_find_branch(const struct tree *tree, node_id parent, name_id name)
{
	return entry_for(tree, parent, name)->child;
}

void tree_prefetch_branch(const struct tree *tree, node_id parent, name_id name)
{
	__builtin_prefetch(&tree->index[home_of(tree, parent, name)]);
}

/* A larger index starts empty. */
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

void tree_update_index(struct tree *tree)
{
	make_room_in_index(tree);
	for (; tree->indexed < tree->branches.count; tree->indexed++) {
		const struct branch *branch = &tree->branches.at[tree->indexed];
		if (tree->indexed + LOOK_AHEAD < tree->branches.count)
			tree_prefetch_branch(tree, branch[LOOK_AHEAD].parent,
					     tree->names.at[branch[LOOK_AHEAD].first]);
		name_id name = tree->names.at[branch->first];
		*entry_for(tree, branch->parent, name) =
			(struct index_entry){branch->parent, name, branch->first};
	}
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
	}
	array_reserve(&tree->names, first + count);
	memcpy(tree->names.at + first, frames, count * sizeof *frames);
	tree->names.count += count;
	node_set_cover(&tree->firsts, tree->names.count);
	return (node_id)tree->names.count - 1;
}

/* Moves `*node` down by as many of the frames as the tree has, and returns how many that is. */
static size_t find(const struct tree *tree, node_id *node, const name_id *frames, size_t count)
{
	for (size_t found = 0;; found++) {
		size_t along = tree_follow(tree, *node, frames + found, count - found);
		*node += (node_id)along;
		found += along;
		node_id child =
			found < count ? tree_find_branch(tree, *node, frames[found]) : NODE_ROOT;
		if (child == NODE_ROOT)
			return found;
		*node = child;
	}
}

node_id tree_descend(struct tree *tree, node_id node, const name_id *frames, size_t count)
{
	/* The newest node has no children yet. */
	if (count == 0 || node == tree->names.count - 1)
		return tree_append(tree, node, frames, count);
	tree_update_index(tree);
	size_t found = find(tree, &node, frames, count);
	return tree_append(tree, node, frames + found, count - found);
}

/* A graft under way. It adds no node twice, so it need never look for one that it has added. */
struct graft {
	struct tree *tree;
	node_id first_new;
	node_id *map;
};

/* Places the nodes of the other tree from `first` on, a branch, under `node`. */
static void graft_branch(const struct graft *graft, node_id node, node_id first,
			 const name_list *frames)
{
	size_t done = 0;
	while (done < frames->count && node < graft->first_new &&
	       find(graft->tree, &node, frames->at + done, 1) == 1)
		graft->map[first + done++] = node;
	node_id next = (node_id)graft->tree->names.count;
	tree_append(graft->tree, node, frames->at + done, frames->count - done);
	while (done < frames->count)
		graft->map[first + done++] = next++;
}

node_id *tree_graft(struct tree *tree, const struct tree *from, const name_id *names)
{
	tree_update_index(tree);
	struct graft graft = {tree, (node_id)tree->names.count,
			      xcalloc(from->names.count, sizeof *graft.map)};
	array_reserve(&tree->names, tree->names.count + from->names.count);
	name_list frames = {0};
	for (size_t b = 0; b < from->branches.count; b++) {
		const struct branch *branch = &from->branches.at[b];
		node_id first = MAX_OF(branch->first, 1);
		size_t end = b + 1 < from->branches.count ? branch[1].first : from->names.count;
		array_reserve(&frames, end - first);
		frames.count = end - first;
		for (size_t i = 0; i < frames.count; i++)
			frames.at[i] = names[from->names.at[first + i]];
		graft_branch(&graft, graft.map[branch->parent], first, &frames);
	}
	array_free(&frames);
	return graft.map;
}
