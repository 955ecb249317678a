/* The shape of a call tree. Nodes are only ever appended, so a parent's id is below its children's.
 *
 * The new part of a stack is appended in one go, so nearly every node is a child of the node just
 * before it. Such a row of nodes is a branch, and only a branch records its parent. A node is then
 * nothing but its name. The stacks a;b;c, a;b;d;e and a;f make three branches:
 *
 *     node     0    1  2  3  |  4  5  |  6
 *     name     all  a  b  c  |  d  e  |  f
 *     parent                 |  2     |  1
 *
 * Where a function takes `frames`, each is called by the one before, and they lie outside the tree
 * that it changes. */
#ifndef SERAC_PROFILE_TREE_H
#define SERAC_PROFILE_TREE_H

#include "profile/names.h"
#include "profile/segments.h"

typedef ARRAY(node_id) node_list;
typedef ARRAY(name_id) name_list;

struct branch {
	node_id first;
	node_id parent; /* the root's is itself */
};

/* Repeats the node's key, which saves fetching the node to compare it. */
struct index_entry {
	node_id parent;
	name_id name;
	node_id child; /* NODE_ROOT when free */
};

struct tree {
	name_list names; /* by node */
	ARRAY(struct branch) branches;
	struct node_set firsts; /* of the branches */
	name_id highest_name;	/* that starts any branch; a higher one is not in the index */
	/* A hash table of branches by parent and name. Later ones enter when it is next needed. */
	struct index_entry *index;
	size_t index_mask, indexed;

	struct segments segments;   /* empty until tree_cut() */
	struct node_set recursions; /* empty until tree_recursions() */
	unsigned references;
};

/* A new tree has only its root. Trees are reference counted, by one thread at a time. */
struct tree *tree_new(void);
struct tree *tree_retain(struct tree *tree);
void tree_release(struct tree *tree);

/* Copies the nodes of a tree, and not its segments. */
struct tree *tree_copy(const struct tree *from);

/* Notes that a stack ends at a node, so that tree_cut() ends a segment there. */
static inline void tree_end_stack_at(struct tree *tree, node_id node)
{
	node_set_add(&tree->segments.lasts, node);
}

/* Finishes a tree by cutting it into segments. No node may be added afterwards. */
void tree_cut(struct tree *tree);

/* Both need a finished tree, and return NODE_ROOT if there is no such node. */
node_id tree_first_child(const struct tree *tree, node_id node);
node_id tree_next_sibling(const struct tree *tree, node_id node);

/* Fills an empty set with the nodes that are called, at or below `top`, from a frame of their own
 * name. The tree must be finished, and its names below `name_count`. */
void tree_find_recursions(const struct tree *tree, node_id top, size_t name_count,
			  struct node_set *found);

/* Returns that set for the root. It takes a walk that jumps all over memory, so the tree keeps it.
 */
const struct node_set *tree_recursions(struct tree *tree, size_t name_count);

static inline struct branch tree_branch_of(const struct tree *tree, node_id node)
{
	return tree->branches
		.at[node_set_rank(&tree->firsts, node) + node_set_has(&tree->firsts, node) - 1];
}

static inline node_id tree_parent(const struct tree *tree, node_id node)
{
	return node_set_has(&tree->firsts, node) ? tree_branch_of(tree, node).parent : node - 1;
}

/* The node so many levels above one, which must be that deep. */
node_id tree_ancestor(const struct tree *tree, node_id node, size_t levels);

/* Whether `node` is `ancestor` or lies below it. */
bool tree_within(const struct tree *tree, node_id node, node_id ancestor);

/* Fills `path` with the nodes below `ancestor` that lead to `node`, outermost first. */
void tree_path(const struct tree *tree, node_id ancestor, node_id node, node_list *path);

/* Fills `names` with those of a node and its callers, innermost first, up to `most` of them. */
void tree_names_upwards(const struct tree *tree, node_id node, size_t most, name_list *names);

/* Returns how many of the frames, from the first, match the nodes that follow `node` on its own
 * branch. */
static inline size_t tree_follow(const struct tree *tree, node_id node, const name_id *frames,
				 size_t count)
{
	count = MIN_OF(count, tree->names.count - node - 1);
	size_t same = 0;
	while (same < count && tree->names.at[++node] == frames[same] &&
	       !node_set_has(&tree->firsts, node))
		same++;
	return same;
}

/* The first node of the branch by that name that leaves `parent`; NODE_ROOT if there is none. */
node_id tree_find_branch(struct tree *tree, node_id parent, name_id name);

/* Returns the entry at which tree_find_branch() starts its search, for __builtin_prefetch(). */
static inline struct index_entry *tree_home(const struct tree *tree, node_id parent, name_id name)
{
	uint64_t hash = ((uint64_t)parent << 32 | name) * 0x9e3779b97f4a7c15U;
	return &tree->index[(hash >> 32 ^ hash >> 13) & tree->index_mask];
}

/* Adds the frames under `node`, even if it has such a child, and returns the last. */
node_id tree_append(struct tree *tree, node_id node, const name_id *frames, size_t count);

/* Follows the frames down from `node`, adds those that are not there, and returns the last. */
node_id tree_descend(struct tree *tree, node_id node, const name_id *frames, size_t count);

static inline node_id tree_child(struct tree *tree, node_id parent, name_id name)
{
	return tree_descend(tree, parent, &name, 1);
}

/* Adds every node of another tree, which uses the same names. Returns their ids here, for
 * free(). */
node_id *tree_graft(struct tree *tree, const struct tree *from);

#endif
