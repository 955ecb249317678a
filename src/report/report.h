/* Files and text instead of the viewer. Each report writes what a view holds; the caller checks
 * `out`, and whether the view's progress was cancelled. */
#ifndef SERAC_REPORT_REPORT_H
#define SERAC_REPORT_REPORT_H

#include <stdio.h>

#include "state/view.h"
#include "widgets/grid.h"

/* The picture, by the code that draws the screen. The mode must have `print`. A height of 0
 * gives every row. */
void report_print(FILE *out, struct view *view, struct medium medium, int width, int height);

/* Folded stacks under the zoom: merged and sorted, or one line for each record. With `escape`,
 * which a terminal needs, control bytes are written as `\xNN`. */
void report_folded(FILE *out, struct view *view, bool in_time_order, bool escape);

/* The picture as an SVG document. It is as wide as `columns` characters, and has at most `rows`
 * rows of frames; either may be 0 for the default. */
void report_svg(FILE *out, struct view *view, int columns, int rows);

/* The samples under the zoom, as gzipped pprof. The view must show the graph. Fails, before writing
 * anything, on what the format cannot hold. */
bool report_pprof(FILE *out, struct view *view, struct error *error);

/* Fails if this build lacks a library that report_pprof() needs. */
bool report_can_pprof(struct error *error);

#endif
