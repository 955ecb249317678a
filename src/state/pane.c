#include "state/pane.h"

#include <math.h>

void pane_init(struct pane *pane, struct graph *graph)
{
	*pane = (struct pane){.graph = graph, .columns = 1};
	pane_zoom(pane, NODE_ROOT);
}

void pane_free(struct pane *pane)
{
	search_free(pane->search);
	marks_free(pane->changes);
	graph_free(pane->graph);
	array_free(&pane->opened);
	array_free(&pane->layout.boxes);
}

static bool is_chart(const struct pane *pane)
{
	return profile_is_chart(pane->graph->profile);
}

int pane_breadcrumb_rows(const struct pane *pane)
{
	int most = MIN_OF(BREADCRUMB_ROWS, pane->rows / 5);
	int rows = 0;
	for (node_id node = pane->zoom; node != NODE_ROOT && rows < most;
	     node = graph_parent(pane->graph, node))
		rows++;
	return rows;
}

int pane_graph_rows(const struct pane *pane)
{
	return pane->rows - pane_breadcrumb_rows(pane);
}

static int first_row(const struct pane *pane)
{
	return pane->rootless && pane->zoom == NODE_ROOT;
}

static void scroll_to_cursor(struct pane *pane)
{
	int rows = pane_graph_rows(pane);
	/* Some of what the cursor calls stays in sight. */
	bool calls_more = graph_children(pane->graph, pane->cursor).heaviest != NODE_NONE;
	int margin = calls_more ? MIN_OF(3, rows / 4) : 0;
	pane->scroll = MAX_OF(pane->scroll, pane->cursor_row + margin - rows + 1);
	pane->scroll = MIN_OF(pane->scroll, pane->cursor_row - MIN_OF(1, rows / 4));
}

void pane_forget_layout(struct pane *pane)
{
	pane->laid_out = (struct layout_key){0};
}

void pane_close_chains(struct pane *pane)
{
	pane->opened.count = 0;
	pane->follow = true;
	pane_forget_layout(pane);
}

static bool same_key(struct layout_key a, struct layout_key b)
{
	return a.zoom == b.zoom && a.left == b.left && a.width == b.width &&
	       a.columns == b.columns && a.first_row == b.first_row && a.end_row == b.end_row &&
	       a.elide_height == b.elide_height && a.chains_opened == b.chains_opened;
}

/* Most keys only move the cursor, which changes no box. */
static void build_if_changed(struct pane *pane, const struct layout_request *request)
{
	struct layout_key now = {pane->zoom,
				 pane->left,
				 pane->width,
				 pane->columns,
				 request->first_row,
				 request->end_row,
				 request->elision.height,
				 pane->opened.count};
	if (!same_key(now, pane->laid_out))
		layout_build(&pane->layout, request);
	pane->laid_out = now;
}

void pane_lay_out(struct pane *pane)
{
	int rows = pane_graph_rows(pane);
	struct layout_request request = {
		.elision =
			{
				.graph = pane->graph,
				.height = pane->elide ? rows + first_row(pane) : 0,
				.window = pane->width,
				.grain = 3 * pane->width / pane->columns,
				.search = pane->search,
				.changes = pane->changes,
				.opened = &pane->opened,
				.owners = pane->owners,
			},
		.top = pane->zoom,
		.left = is_chart(pane) ? pane->left - graph_start(pane->graph, pane->zoom) : 0,
		.slices = pane->columns,
	};
	pane->cursor_row = elide_reveal(&request.elision, &pane->opened, pane->zoom, pane->cursor);
	if (pane->follow)
		scroll_to_cursor(pane);
	pane->follow = false;
	for (;;) {
		pane->scroll = MAX_OF(pane->scroll, first_row(pane));
		request.first_row = pane->scroll;
		request.end_row = pane->scroll + rows;
		build_if_changed(pane, &request);
		/* Eliding, a resize or the wheel may have left the window past the last row. */
		int used = pane_rows_used(pane) > 0 ? pane->scroll + pane_rows_used(pane) : 0;
		int enough = MAX_OF(used, pane->cursor_row + 1) - rows;
		if (pane->scroll <= MAX_OF(enough, first_row(pane)))
			return;
		pane->scroll = enough;
	}
}

void pane_fit(struct pane *pane, int columns, int rows, bool upward, bool elide)
{
	pane->follow = pane->follow || (pane->rows > 0 && rows != pane->rows);
	pane->columns = columns;
	pane->rows = rows;
	pane->upward = upward;
	pane->elide = elide;
	pane_lay_out(pane);
}

struct pane pane_fitted_copy(const struct pane *pane, int columns, int rows, bool upward,
			     bool elide)
{
	struct pane copy = *pane;
	copy.layout = (struct layout){0};
	copy.opened = (node_list){0};
	pane_forget_layout(&copy);
	copy.scroll = copy.rows = 0;
	copy.follow = false;
	pane_fit(&copy, columns, rows, upward, elide);
	return copy;
}

void pane_free_copy(struct pane *copy)
{
	array_free(&copy->opened);
	array_free(&copy->layout.boxes);
}

int pane_rows_used(const struct pane *pane)
{
	const struct layout *layout = &pane->layout;
	return layout->boxes.count > 0 ? array_last(&layout->boxes).row + 1 - pane->scroll : 0;
}

bool pane_is_zoomed(const struct pane *pane)
{
	return pane->zoom != NODE_ROOT || pane->width < graph_width(pane->graph, NODE_ROOT);
}

bool pane_window_narrower(const struct pane *pane, node_id node)
{
	return pane->width < graph_width(pane->graph, node) * (1 - 1e-9);
}

static void set_zoom(struct pane *pane, node_id node)
{
	if (node != pane->zoom) {
		pane_close_chains(pane);
		pane->scroll = 0;
	}
	pane->zoom = node;
	pane->follow = true;
	if (!tree_within(pane->graph->profile->tree, pane->cursor, node))
		pane->cursor = pane->last_left = node;
}

void pane_zoom(struct pane *pane, node_id node)
{
	while (node != NODE_ROOT && graph_width(pane->graph, node) <= 0)
		node = graph_parent(pane->graph, node);
	set_zoom(pane, node);
	pane->left = graph_start(pane->graph, node);
	/* With one side's widths, even the root may have none. The window must have some. */
	pane->width = graph_width(pane->graph, node) > 0 ? graph_width(pane->graph, node) : 1;
}

bool pane_window_meets(struct pane *pane, node_id node)
{
	double start = graph_start(pane->graph, node);
	return start < pane->left + pane->width &&
	       start + graph_width(pane->graph, node) > pane->left;
}

static bool covers_window(struct pane *pane, node_id node)
{
	double start = graph_start(pane->graph, node);
	double slack = pane->width * 1e-6;
	return start <= pane->left + slack &&
	       start + graph_width(pane->graph, node) >= pane->left + pane->width - slack;
}

void pane_set_window(struct pane *pane, double left, double width)
{
	double whole = graph_width(pane->graph, NODE_ROOT);
	/* A range may leave nothing, and the window must have some width. */
	whole = whole > 0 ? whole : 1;
	/* Any narrower, and doubles could not tell its edges apart. */
	pane->width = CLAMP(width, whole * 1e-10, whole);
	pane->left = CLAMP(left, 0, whole - pane->width);
	node_id zoom = pane->zoom;
	while (zoom != NODE_ROOT && !covers_window(pane, zoom))
		zoom = graph_parent(pane->graph, zoom);
	set_zoom(pane, zoom);
	while (pane->cursor != zoom && !pane_window_meets(pane, pane->cursor))
		pane->cursor = pane->last_left = graph_parent(pane->graph, pane->cursor);
}

void pane_select(struct pane *pane, node_id node)
{
	pane->cursor = pane->last_left = node;
	pane->follow = true;
	if (is_chart(pane) && !pane_window_meets(pane, node)) {
		pane->zoom = NODE_ROOT;
		pane_set_window(pane, graph_middle(pane->graph, node) - pane->width / 2,
				pane->width);
	} else if (!tree_within(pane->graph->profile->tree, node, pane->zoom)) {
		pane_zoom(pane, NODE_ROOT);
	}
}

void pane_scroll(struct pane *pane, int rows)
{
	pane->scroll += pane->upward ? -rows : rows;
}
