/* One graph and where the user is in it: cursor, zoom and scroll. Every mode is made of panes. */
#ifndef SERAC_STATE_PANE_H
#define SERAC_STATE_PANE_H

#include "layout/layout.h"

enum { BREADCRUMB_ROWS = 3 };

/* All that a pane's layout depends on, besides its graph. */
struct layout_key {
	node_id zoom;
	double left, width;
	int columns, first_row, end_row, elide_height;
	size_t chains_opened;
};

struct pane {
	size_t index;	       /* among those of its scene */
	struct graph *graph;   /* owned, like the search and the changes */
	struct search *search; /* NULL when there is none */
	struct marks *changes; /* NULL unless comparing */
	struct owners *owners; /* the scene's; may be NULL */
	bool reversed;	       /* children are callers */
	bool upward;	       /* children are drawn above their parent */
	bool rootless;	       /* another pane shows the root */
	struct weight all;     /* the 100% of each share "of all" */

	node_id zoom, cursor; /* the cursor is at or below the zoom */
	node_id last_left;    /* where the cursor was before it went up */
	/* The part of the graph across the window, as weights from the root's left edge. It is the
	 * zoomed frame's extent, except in a chart, where it may be any part of that. */
	double left, width;
	node_list opened;

	int columns, rows; /* including those of the breadcrumbs */
	bool elide;
	int scroll, cursor_row;
	bool follow; /* scroll to the cursor at the next layout */
	struct layout layout;
	struct layout_key laid_out; /* what `layout` was made for */
};

/* The pane takes ownership of the graph. */
void pane_init(struct pane *pane, struct graph *graph);
void pane_free(struct pane *pane);

/* Makes the next layout afresh, as it must be after a change of search. */
void pane_forget_layout(struct pane *pane);

/* Closes every chain that the user opened. */
void pane_close_chains(struct pane *pane);

/* Brings `layout`, `scroll` and `cursor_row` up to date. */
void pane_lay_out(struct pane *pane);

/* Gives the pane its size and its style, and lays it out. */
void pane_fit(struct pane *pane, int columns, int rows, bool upward, bool elide);

/* Returns a copy of a pane that is fitted to another size, from its first row and with no chain
 * opened. It borrows the graph, so it needs pane_free_copy() and not pane_free(). */
struct pane pane_fitted_copy(const struct pane *pane, int columns, int rows, bool upward,
			     bool elide);
void pane_free_copy(struct pane *copy);

/* How many rows of the graph the layout takes. */
int pane_rows_used(const struct pane *pane);

/* How many rows the zoomed frame's ancestors take, and how many that leaves. */
int pane_breadcrumb_rows(const struct pane *pane);
int pane_graph_rows(const struct pane *pane);

/* Zooms out or pans as far as it must to show the node. */
void pane_select(struct pane *pane, node_id node);

/* Zooms to the node, or to its nearest ancestor that has any width. */
void pane_zoom(struct pane *pane, node_id node);

/* For a chart: shows any stretch, zooming out if the zoomed frame does not cover it. */
void pane_set_window(struct pane *pane, double left, double width);

bool pane_is_zoomed(const struct pane *pane);

/* Whether the window is narrower than a node, by more than rounding. */
bool pane_window_narrower(const struct pane *pane, node_id node);

/* Whether any of a node lies between the window's edges. */
bool pane_window_meets(struct pane *pane, node_id node);

/* Positive is down the screen. The cursor stays. */
void pane_scroll(struct pane *pane, int rows);

#endif
