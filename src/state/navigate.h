/* Moving about in a pane, in ways that the history records. Modes and actions share these. */
#ifndef SERAC_STATE_NAVIGATE_H
#define SERAC_STATE_NAVIGATE_H

#include "state/view.h"

/* Puts the cursor on a node. If that leaves the zoom, `back` returns to it. */
void navigate_select(struct view *view, node_id node);

/* Returns the selected function, or the costliest when the cursor is on the root. */
name_id navigate_function(struct view *view);

/* Zooms to the cursor. */
void navigate_zoom_in(struct view *view);

/* Selects the next (1) or previous (-1) match of the search, or the first for 0. It stays inside
 * the zoom if there is a match there. */
void navigate_to_match(struct view *view, int direction, enum match_order order);

#endif
