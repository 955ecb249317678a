#include "layout/elide.h"

enum { FEWEST_ELIDED = 3 };

/* The share of its head's width that a chain may lose on the way down. */
static const double tolerance = 0.06;

static bool side_branch_is_marked(struct marks *marks, const struct graph *graph,
				  struct children children)
{
	size_t heaviest = children.heaviest_slot;
	return marks_first(marks, graph, children.first, heaviest) < heaviest ||
	       marks_first(marks, graph, heaviest + 1, children.end) < children.end;
}

static bool can_be_hidden(const struct elision *elision, node_id node, struct children children)
{
	struct marks *matches = elision->search ? elision->search->marks : NULL;
	return !search_hits(elision->search, node) &&
	       !side_branch_is_marked(matches, elision->graph, children) &&
	       !side_branch_is_marked(elision->changes, elision->graph, children);
}

static bool is_own(const struct elision *elision, node_id node)
{
	return elision->owners && owners_is_own(elision->owners, graph_name(elision->graph, node));
}

/* Whether a frame may join those that a chain hides, of which `first` is the first. A frame of the
 * user's that calls other code is the one that the user looks for. */
static bool is_alike(const struct elision *elision, node_id first, node_id node, node_id callee)
{
	return is_own(elision, first) ? is_own(elision, callee) : !is_own(elision, node);
}

static void note_side_branches(const struct graph *graph, struct chain *chain,
			       struct children children)
{
	if (children.runner_up == NODE_NONE)
		return;
	chain->side_width += children.width - graph_width(graph, children.heaviest);
	if (chain->side == NODE_NONE ||
	    graph_width(graph, children.runner_up) > graph_width(graph, chain->side))
		chain->side = children.runner_up;
}

/* Whether anything legible under a frame lies past the last row. Only the two widest children of
 * each frame are followed, which bounds the cost. With `own_only`, a run of other code counts as
 * one row. */
static bool overflows(const struct elision *elision, node_id head, int row, bool own_only)
{
	struct visit {
		node_id node;
		int row;
	};
	ARRAY(struct visit) pending = {0};
	array_push(&pending, (struct visit){head, row});
	while (pending.count > 0 && array_last(&pending).row < elision->height) {
		struct visit visit = array_pop(&pending);
		struct children children = graph_children(elision->graph, visit.node);
		const node_id widest[] = {children.runner_up, children.heaviest};
		for (size_t i = 0; i < COUNT_OF(widest); i++) {
			if (widest[i] == NODE_NONE ||
			    graph_width(elision->graph, widest[i]) < elision->grain)
				continue;
			bool has_row = !own_only || is_own(elision, visit.node) ||
				       is_own(elision, widest[i]);
			array_push(&pending, (struct visit){widest[i], visit.row + has_row});
		}
	}
	bool found = pending.count > 0;
	array_free(&pending);
	return found;
}

static bool is_opened(const struct elision *elision, node_id head)
{
	for (size_t i = 0; i < elision->opened->count; i++)
		if (elision->opened->at[i] == head)
			return true;
	return false;
}

struct chain elide_chain(const struct elision *elision, node_id head, int row)
{
	struct graph *graph = elision->graph;
	struct chain chain = {.tail = head, .side = NODE_NONE};
	/* The top two rows say where the user is, and are never elided. */
	if (elision->height == 0 || row == 0)
		return chain;
	double least = graph_width(graph, head) -
		       tolerance * MIN_OF(graph_width(graph, head), elision->window);
	node_id first = graph_children(graph, head).heaviest;
	for (;;) {
		struct children children = graph_children(graph, chain.tail);
		if (children.heaviest == NODE_NONE ||
		    graph_width(graph, children.heaviest) < MAX_OF(least, elision->grain))
			break;
		if (chain.length > 0 && !(can_be_hidden(elision, chain.tail, children) &&
					  is_alike(elision, first, chain.tail, children.heaviest)))
			break;
		if (chain.length > 0)
			note_side_branches(graph, &chain, children);
		chain.offset += graph->slots.at[children.heaviest_slot].offset;
		chain.tail = children.heaviest;
		chain.length++;
	}
	chain.elided = chain.length > FEWEST_ELIDED && !is_opened(elision, head) &&
		       overflows(elision, head, row, is_own(elision, first));
	return chain;
}

int elide_reveal(const struct elision *elision, node_list *opened, node_id top, node_id node)
{
	node_list path = {0};
	tree_path(elision->graph->profile->tree, top, node, &path);
	int row = 0;
	node_id head = top;
	for (size_t depth = 0; depth < path.count; head = path.at[depth - 1]) {
		struct chain chain = elide_chain(elision, head, row);
		size_t along = 0; /* how far the path keeps to the chain */
		for (node_id at = head; along < chain.length && depth + along < path.count;
		     along++) {
			at = graph_children(elision->graph, at).heaviest;
			if (at != path.at[depth + along])
				break;
		}
		bool skips_chain = chain.elided && along == chain.length;
		if (chain.elided && along > 0 && !skips_chain)
			array_push(opened, head);
		/* A path that does not reach the tail either ends in the chain or leaves it. */
		size_t steps = along > 0 && along == chain.length
				       ? along
				       : MIN_OF(along + 1, path.count - depth);
		row += skips_chain ? 2 : (int)steps;
		depth += steps;
	}
	array_free(&path);
	return row;
}
