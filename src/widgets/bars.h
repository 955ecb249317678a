/* Bars: a row of upright ones that shows how busy a lane was over time, and a gauge, which lies
 * flat and shows one figure. */
#ifndef SERAC_WIDGETS_BARS_H
#define SERAC_WIDGETS_BARS_H

#include "analyze/time/activity.h"
#include "state/timeline.h"
#include "widgets/canvas.h"
#include "widgets/grid.h"

struct bar_row {
	const struct activity *activity;
	size_t row;
	struct range range; /* bars outside it are dimmed */
	bool any_lit;	    /* there is a search or a zoom */
};

/* Draws the bars from the cell `left` on. */
void bars_draw(struct canvas *canvas, const struct bar_row *bars, int left, int y);

/* The columns of some bars that a range touches; none if it lies outside them. */
struct columns {
	int from, to;
};

struct columns bars_columns_of(const struct activity *activity, struct range range);

/* Leaves a gap of one cell, and then draws a bar that is `width` cells long when `value` equals
 * `longest`. `row` is the style of the cells around it. A width of 0 takes no room at all. */
void gauge_write(struct pen *pen, struct style row, paint color, int width, double value,
		 double longest);

#endif
