/* The row of activity, or the lanes that it opens into. */
#ifndef SERAC_SCREEN_TIMELINE_DRAWING_H
#define SERAC_SCREEN_TIMELINE_DRAWING_H

#include "state/view.h"
#include "widgets/canvas.h"

/* Fits the timeline to the screen, and returns how many rows it takes. `height` is that of the
 * screen, and `spare` is how many rows the timeline and the mode have to share. */
int timeline_plan(struct view *view, int width, int height, int spare);

void timeline_draw(struct canvas *canvas, const struct view *view, int top);

/* Writes what the chosen lane did under the cursor, or in the range if the cursor is within it. */
void timeline_draw_status(struct canvas *canvas, const struct view *view, struct pen *pen);

/* Returns the keys to remind of while the lanes are open, as a mode gives its own. */
struct hints timeline_hints(const struct view *view);

#endif
