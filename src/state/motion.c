#include "state/motion.h"

/* The hot path forks where no child has this much of its parent. */
static const double straight = 0.9;

/* The heaviest child; in a chart, the one in the middle of the window if that is out of sight. */
static node_id main_child(struct pane *pane, node_id node)
{
	struct children children = graph_children(pane->graph, node);
	if (children.heaviest == NODE_NONE || !profile_is_chart(pane->graph->profile) ||
	    pane_window_meets(pane, children.heaviest))
		return children.heaviest;
	double middle = pane->left + pane->width / 2 - graph_start(pane->graph, node);
	return pane->graph->slots.at[graph_slot_at(pane->graph, children, middle)].node;
}

static void descend(struct pane *pane, size_t levels)
{
	node_list way_back = {0};
	node_id node = pane->cursor;
	node_id last_left = pane->last_left;
	if (tree_within(pane->graph->profile->tree, last_left, node))
		tree_path(pane->graph->profile->tree, node, last_left, &way_back);
	for (size_t level = 0; level < levels; level++) {
		node_id child =
			level < way_back.count ? way_back.at[level] : main_child(pane, node);
		if (child == NODE_NONE)
			break;
		node = child;
	}
	pane_select(pane, node);
	if (levels < way_back.count)
		pane->last_left = last_left;
	array_free(&way_back);
}

static bool ascend(struct pane *pane, size_t levels)
{
	if (pane->cursor == NODE_ROOT)
		return false;
	if (pane->cursor == pane->zoom)
		pane_zoom(pane, graph_parent(pane->graph, pane->zoom));
	for (; levels > 0 && pane->cursor != pane->zoom; levels--)
		pane->cursor = graph_parent(pane->graph, pane->cursor);
	pane->follow = true;
	return !(pane->rootless && pane->cursor == NODE_ROOT);
}

static void follow_hot_path(struct pane *pane, bool to_the_end)
{
	node_id node = pane->cursor;
	for (node_id child; (child = main_child(pane, node)) != NODE_NONE; node = child)
		if (!to_the_end && node != pane->cursor &&
		    graph_width(pane->graph, child) < straight * graph_width(pane->graph, node))
			break;
	pane_select(pane, node);
}

/* The nearest box on the cursor's row in a direction, for when it has no sibling there. */
static node_id cousin(struct pane *pane, int direction)
{
	pane->follow = true;
	pane_lay_out(pane);
	double here = (graph_middle(pane->graph, pane->cursor) - pane->left) / pane->width;
	node_id found = NODE_NONE;
	for (size_t i = 0; i < pane->layout.boxes.count; i++) {
		const struct box *box = &pane->layout.boxes.at[i];
		bool beyond = direction > 0 ? box->start > here : box->end < here;
		if (box->row == pane->cursor_row && box->kind != BOX_ELIDED && beyond &&
		    (direction < 0 || found == NODE_NONE))
			found = box->node;
	}
	return found;
}

static void move_sideways(struct pane *pane, int direction)
{
	struct graph *graph = pane->graph;
	if (pane->cursor == NODE_ROOT)
		return;
	struct children children = graph_children(graph, graph_parent(graph, pane->cursor));
	size_t slot = graph_slot_of(graph, pane->cursor);
	bool has_sibling = direction > 0 ? slot + 1 < children.end : slot > children.first;
	node_id node = has_sibling ? graph->slots.at[direction > 0 ? slot + 1 : slot - 1].node
				   : cousin(pane, direction);
	if (node == NODE_NONE)
		return;
	/* The zoomed frame has its row to itself, so its neighbours come by zooming to them. */
	if (pane->cursor == pane->zoom)
		pane_zoom(pane, node);
	pane_select(pane, node);
}

bool motion_apply(struct pane *pane, enum motion motion)
{
	bool paging = motion == MOTION_PAGE_UP || motion == MOTION_PAGE_DOWN;
	size_t levels = paging ? (size_t)MAX_OF(pane_graph_rows(pane) - 2, 1) : 1;
	bool down = motion == MOTION_DOWN || motion == MOTION_PAGE_DOWN || motion == MOTION_BOTTOM;
	bool deeper = down != pane->upward;
	if (motion == MOTION_LEFT || motion == MOTION_RIGHT)
		move_sideways(pane, motion == MOTION_LEFT ? -1 : 1);
	else if (motion == MOTION_HOT)
		follow_hot_path(pane, false);
	else if (motion != MOTION_TOP && motion != MOTION_BOTTOM && deeper)
		descend(pane, levels);
	else if (motion != MOTION_TOP && motion != MOTION_BOTTOM)
		return ascend(pane, levels);
	else if (deeper)
		follow_hot_path(pane, true);
	else if (pane->cursor != pane->zoom)
		return ascend(pane, SIZE_MAX);
	return true;
}

long motion_rows(enum motion motion, size_t height, size_t count)
{
	long page = MAX_OF((long)height - 1, 1);
	long all = (long)count;
	const long rows[MOTION_HOT + 1] = {
		[MOTION_UP] = -1,	   [MOTION_DOWN] = 1,	[MOTION_PAGE_UP] = -page,
		[MOTION_PAGE_DOWN] = page, [MOTION_TOP] = -all, [MOTION_BOTTOM] = all,
	};
	return rows[motion];
}
