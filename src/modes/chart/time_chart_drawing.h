/* The chart on the clock on the screen, as text, and in an SVG document. */
#ifndef SERAC_MODES_CHART_TIME_CHART_DRAWING_H
#define SERAC_MODES_CHART_TIME_CHART_DRAWING_H

#include "state/view.h"
#include "widgets/printer.h"
#include "widgets/svg_sheet.h"

/* Where a thread ran for less of the time than this, its boxes are pale. */
#define TIME_CHART_LEAST_BUSY 0.25

/* The `draw`, the `print` and the `write_svg` of the mode. */
void time_chart_draw(struct canvas *canvas, const struct view *view, int top);
void time_chart_print(struct printer *printer, struct view *view, int rows);
void time_chart_write_svg(struct svg_sheet *sheet, struct view *view);

/* Returns the colours of a frame's boxes: by its change if parts are compared. */
struct style time_chart_style(const struct scene *scene, enum gamut gamut, node_id node);

#endif
