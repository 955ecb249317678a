/* The axes above charts and lanes. */
#ifndef SERAC_WIDGETS_RULER_H
#define SERAC_WIDGETS_RULER_H

#include "state/pane.h"
#include "widgets/canvas.h"

/* Draws the axis of summed weight across a chart's window. */
void ruler_draw(struct canvas *canvas, const struct pane *pane, int y);

/* Draws the clock across a window, on the cells that the pen has left. */
void ruler_draw_time(struct canvas *canvas, struct pen pen, struct range window);

#endif
