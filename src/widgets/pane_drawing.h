/* A whole pane: the ancestors of its zoom, its icicle, and the marks of rows out of sight. */
#ifndef SERAC_WIDGETS_PANE_DRAWING_H
#define SERAC_WIDGETS_PANE_DRAWING_H

#include "state/view.h"
#include "widgets/printer.h"

/* Fills the rows of a pane of the view's scene, from `top` down. */
void pane_draw(struct canvas *canvas, const struct view *view, const struct pane *pane, int top);

/* These do the same for the main pane, and serve as the `draw` and `print` of a mode. */
void pane_draw_main(struct canvas *canvas, const struct view *view, int top);
void pane_print_main(struct printer *printer, struct view *view, int rows);

/* Draws one of the `rows` that the zoomed frame's ancestors share, counted from the root. */
void pane_draw_breadcrumbs(struct canvas *canvas, const struct pane *pane, int row, int rows,
			   int y);

#endif
