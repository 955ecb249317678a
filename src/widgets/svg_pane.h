/* A pane in an SVG document, with the colours and labels that the screen gives it. A browser can
 * zoom, so no chain is elided, and there is as much detail as fits a few megabytes. */
#ifndef SERAC_WIDGETS_SVG_PANE_H
#define SERAC_WIDGETS_SVG_PANE_H

#include "state/view.h"
#include "widgets/svg_sheet.h"

/* Serves as the `write_svg` of a mode. */
void svg_pane_write_main(struct svg_sheet *sheet, struct view *view);

#endif
