#include "view/fold.h"

enum { FEWEST_FOLDED = 3 };

/* How much of its width a run may lose on the way down. */
static const double tolerance = 0.06;

static bool marked_aside(struct marks *marks, const struct graph *graph, struct family family)
{
	size_t main = family.heaviest_slot;
	return marks_first(marks, graph, family.first, main) < main ||
	       marks_first(marks, graph, main + 1, family.end) < family.end;
}

static bool can_be_hidden(const struct folding *folding, node_id node, struct family family)
{
	struct marks *matches = folding->search ? folding->search->marks : NULL;
	return !search_hits(folding->search, node) &&
	       !marked_aside(matches, folding->graph, family) &&
	       !marked_aside(folding->changes, folding->graph, family);
}

static void note_side_branches(const struct graph *graph, struct run *run, struct family family)
{
	if (family.runner_up == NODE_NONE)
		return;
	run->side_width += family.width - graph_width(graph, family.heaviest);
	if (run->side == NODE_NONE ||
	    graph_width(graph, family.runner_up) > graph_width(graph, run->side))
		run->side = family.runner_up;
}

/* Whether anything legible under a frame lies past the last row. Only the two widest children of
 * each frame are followed, which bounds the cost. */
static bool overflows(const struct folding *folding, node_id head, int row)
{
	struct lead {
		node_id node;
		int row;
	};
	ARRAY(struct lead) leads = {0};
	array_push(&leads, (struct lead){head, row});
	while (leads.count > 0 && array_last(&leads).row < folding->height) {
		struct lead lead = array_pop(&leads);
		struct family family = graph_children(folding->graph, lead.node);
		const node_id widest[] = {family.runner_up, family.heaviest};
		for (size_t i = 0; i < COUNT_OF(widest); i++)
			if (widest[i] != NODE_NONE &&
			    graph_width(folding->graph, widest[i]) >= folding->grain)
				array_push(&leads, (struct lead){widest[i], lead.row + 1});
	}
	bool found = leads.count > 0;
	array_free(&leads);
	return found;
}

static bool is_opened(const struct folding *folding, node_id head)
{
	for (size_t i = 0; i < folding->opened->count; i++)
		if (folding->opened->at[i] == head)
			return true;
	return false;
}

struct run fold_run(const struct folding *folding, node_id head, int row)
{
	struct graph *graph = folding->graph;
	struct run run = {.tail = head, .side = NODE_NONE};
	/* The top two rows say where the user is, and always stay. */
	if (folding->height == 0 || row == 0)
		return run;
	double least = graph_width(graph, head) -
		       tolerance * MIN_OF(graph_width(graph, head), folding->window);
	for (;;) {
		struct family family = graph_children(graph, run.tail);
		if (family.heaviest == NODE_NONE ||
		    graph_width(graph, family.heaviest) < MAX_OF(least, folding->grain))
			break;
		if (run.length > 0 && !can_be_hidden(folding, run.tail, family))
			break;
		if (run.length > 0)
			note_side_branches(graph, &run, family);
		run.offset += graph->slots.at[family.heaviest_slot].offset;
		run.tail = family.heaviest;
		run.length++;
	}
	run.folded = run.length > FEWEST_FOLDED && !is_opened(folding, head) &&
		     overflows(folding, head, row);
	return run;
}

int fold_reveal(const struct folding *folding, node_list *opened, node_id top, node_id node)
{
	node_list path = {0};
	tree_path(&folding->graph->profile->tree, top, node, &path);
	int row = 0;
	node_id head = top;
	for (size_t depth = 0; depth < path.count; head = path.at[depth - 1]) {
		struct run run = fold_run(folding, head, row);
		size_t along = 0; /* how far the path keeps to the run */
		for (node_id at = head; along < run.length && depth + along < path.count; along++) {
			at = graph_children(folding->graph, at).heaviest;
			if (at != path.at[depth + along])
				break;
		}
		bool passes = run.folded && along == run.length;
		if (run.folded && along > 0 && !passes)
			array_push(opened, head);
		/* Short of the tail, the path either ends or steps off the run. */
		size_t steps = along > 0 && along == run.length
				       ? along
				       : MIN_OF(along + 1, path.count - depth);
		row += passes ? 2 : (int)steps;
		depth += steps;
	}
	array_free(&path);
	return row;
}
