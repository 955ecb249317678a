/* The state of the chart on the clock: its layout, and the cursor among its boxes. Its window is
 * the range of the settings. Its pane is the merged graph of that range, whose cursor follows the
 * chart's, so whatever acts on a frame acts on the box. */
#ifndef SERAC_MODES_CHART_TIME_CHART_H
#define SERAC_MODES_CHART_TIME_CHART_H

#include "modes/chart/time_layout.h"
#include "state/mode.h"

#define NO_TIME_BOX SIZE_MAX

/* Where the cursor is, in terms that outlast a layout. */
struct time_cursor {
	size_t lane; /* in the schedule */
	int row;     /* within the lane */
	double moment;
};

struct time_chart {
	struct schedule *schedule;
	struct time_layout layout;
	struct time_layout_request laid_out; /* what `layout` was made for */
	unsigned searches;		     /* the scene's count when it was made */
	size_t first_lane;

	struct time_cursor cursor;
	size_t box; /* under the cursor, or NO_TIME_BOX if there are none */
	struct selected selected;
};

/* The scene must be in this mode. */
static inline struct time_chart *time_chart_of(const struct scene *scene)
{
	return scene->state;
}

/* Returns what to ask time_layout_build() for, to show the scene's chart at some size. */
struct time_layout_request time_chart_request(const struct scene *scene, int columns, int rows);

/* Lays the chart out if need be, and settles the cursor on a box. If something else has moved the
 * pane's cursor, that is a box of the same frame. */
void time_chart_fit(struct scene *scene, int columns, int rows);

void time_chart_select(struct scene *scene, size_t box);
void time_chart_move(struct scene *scene, enum motion motion);

/* Returns the widest box with one of some names, or NO_TIME_BOX. */
size_t time_chart_widest(const struct time_chart *chart, const bool *names);

/* Returns the time at a distance in columns from the chart's left edge. */
static inline double time_chart_time(const struct time_chart *chart, double column)
{
	struct range window = chart->laid_out.window;
	return window.from + (window.to - window.from) * column / chart->laid_out.columns;
}

#endif
