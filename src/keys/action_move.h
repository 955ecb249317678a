/* Actions that move the user about: cursor, zoom and pages. */
#ifndef SERAC_KEYS_ACTION_MOVE_H
#define SERAC_KEYS_ACTION_MOVE_H

#include "state/view.h"

void action_move(struct view *view, int motion);

/* Enter: follows a link, shows a row in the graph, centres the callers view, or zooms in. */
void action_enter(struct view *view, int unused);
void action_zoom_out(struct view *view, int unused);
void action_reset(struct view *view, int unused);

/* Halves (1) or doubles (-1) a chart's window; in other modes, zooms in or out. */
void action_scale(struct view *view, int direction);
void action_pan(struct view *view, int direction);

/* Esc: closes the page, else clears the search, else resets the zoom. */
void action_escape(struct view *view, int unused);

/* Opens a page, or closes it if it is open. */
void action_page(struct view *view, int kind);

#endif
