#include "state/navigate.h"

void navigate_select(struct view *view, node_id node)
{
	struct pane *pane = view_pane(view);
	if (!tree_within(pane->graph->profile->tree, node, pane->zoom))
		view_remember(view);
	pane_select(pane, node);
}

void navigate_zoom_in(struct view *view)
{
	struct pane *pane = view_pane(view);
	if (graph_width(pane->graph, pane->cursor) <= 0) {
		view_say(view, "this frame has no width on this side; %s changes the widths",
			 view_key_for(view, "widths").text);
	} else if (pane->cursor != pane->zoom ||
		   pane->width < graph_width(pane->graph, pane->zoom)) {
		view_remember(view);
		pane_zoom(pane, pane->cursor);
	}
}

/* The callers view has two panes, and the match may be only in the other. */
static struct pane *pane_with_matches(struct view *view)
{
	struct scene *scene = view->scene;
	struct pane *other = &scene->panes[scene->pane_count - 1 - scene->active];
	if (view_pane(view)->search->count == 0 && other->search && other->search->count > 0)
		scene->active = (size_t)(other - scene->panes);
	return view_pane(view);
}

void navigate_to_match(struct view *view, int direction, enum match_order order)
{
	struct pane *pane = pane_with_matches(view);
	node_id top = pane->search->marks->held[pane->zoom] != 0 ? pane->zoom : NODE_ROOT;
	struct match match =
		direction == 0 ? search_step(pane->search, top, NODE_NONE, 1, MATCH_BY_WEIGHT)
			       : search_step(pane->search, top, pane->cursor, direction, order);
	if (match.node != NODE_NONE)
		navigate_select(view, match.node);
	if (pane->rootless && pane->cursor == NODE_ROOT)
		view->scene->active = PANE_MAIN;
	view->search.match_rank = direction != 0 && match.count > 0 ? match.rank : 0;
	view->search.match_count = match.count;
}

name_id navigate_function(struct view *view)
{
	if (view_function(view) != NAME_ROOT)
		return view_function(view);
	const struct pane *pane = view_pane(view);
	function_list list = {0};
	functions_collect(&list, pane->graph,
			  (struct function_scope){.top = NODE_ROOT, .reversed = pane->reversed});
	functions_sort(&list, &view->scene->weighting, BY_SELF);
	name_id function = list.count > 0 ? list.at[0].name : NAME_ROOT;
	array_free(&list);
	return function;
}
