/* Reminders of the keys that matter now, as they are really bound. */
#ifndef SERAC_SCREEN_HINTS_H
#define SERAC_SCREEN_HINTS_H

#include "state/view.h"
#include "widgets/canvas.h"

/* Draws as many as fit: those of a page or a search, or else the mode's. */
void hints_draw(struct canvas *canvas, const struct view *view, struct pen *pen);

/* Draws the hints that always apply, such as help and quit, at the pen's right end, if that leaves
 * `needed` cells. */
void hints_draw_standing(struct canvas *canvas, const struct view *view, struct pen *pen,
			 int needed);

#endif
