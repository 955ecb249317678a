#include "profile/segments.h"

static void end_at_forks(struct segments *segments, const struct tree *tree)
{
	segments_end_at(segments, NODE_ROOT);
	segments_end_at(segments, (node_id)tree->names.count - 1);
	for (size_t b = 1; b < tree->branches.count; b++) {
		segments_end_at(segments, tree->branches.at[b].parent);
		segments_end_at(segments, tree->branches.at[b].first - 1);
	}
	node_set_renumber(&segments->lasts);
}

static void list_segments(struct segments *segments, const struct tree *tree)
{
	const struct branch *branch = tree->branches.at;
	node_id first = NODE_ROOT;
	for (segment_id id = 0; id < segments->count; id++) {
		node_id last = node_set_next(&segments->lasts, first);
		segment_id parent = node_set_has(&tree->firsts, first)
					    ? segment_of(segments, branch++->parent)
					    : id - 1;
		segments->at[id] = (struct segment){.first = first, .last = last, .parent = parent};
		first = last + 1;
	}
}

static void link_children(struct segments *segments)
{
	for (segment_id id = (segment_id)segments->count - 1; id != SEGMENT_ROOT; id--) {
		struct segment *parent = &segments->at[segments->at[id].parent];
		segments->at[id].next_sibling = parent->first_child;
		parent->first_child = id;
	}
}

struct segment *segments_cut(struct segments *segments, const struct tree *tree)
{
	struct segment *old = segments->at;
	end_at_forks(segments, tree);
	segments->count = segments->lasts.count;
	segments->at = xrealloc(NULL, segments->count, sizeof *segments->at);
	list_segments(segments, tree);
	link_children(segments);
	return old;
}

void segments_copy(struct segments *to, const struct segments *from)
{
	to->at = xmemdup(from->at, from->count, sizeof *from->at);
	to->count = from->count;
	node_set_copy(&to->lasts, &from->lasts);
}

void segments_free(struct segments *segments)
{
	free(segments->at);
	array_free(&segments->lasts.words);
}

node_id segments_first_child(const struct segments *segments, node_id node)
{
	const struct segment *segment = &segments->at[segment_of(segments, node)];
	return node < segment->last ? node + 1 : segments->at[segment->first_child].first;
}

node_id segments_next_sibling(const struct segments *segments, node_id node)
{
	const struct segment *segment = &segments->at[segment_of(segments, node)];
	return node > segment->first ? NODE_ROOT : segments->at[segment->next_sibling].first;
}
