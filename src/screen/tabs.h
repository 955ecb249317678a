/* The tabs, one for each mode. One whose mode cannot show the samples is dimmed. */
#ifndef SERAC_SCREEN_TABS_H
#define SERAC_SCREEN_TABS_H

#include "state/view.h"
#include "widgets/canvas.h"

/* Returns the fewest cells in which every tab has its name. */
int tabs_width(const struct view *view);

/* Draws the tabs at the pen's right end, as fully as `spare` cells allow, and moves that end. Where
 * room is short, all but the current one are only their keys, or are left out. */
void tabs_draw(struct canvas *canvas, const struct view *view, struct pen *pen, int spare);

/* Draws them on a row of their own. */
void tabs_draw_row(struct canvas *canvas, const struct view *view, int y);

#endif
