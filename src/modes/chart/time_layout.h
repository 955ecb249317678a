/* Where frames go in a chart on the clock. Each lane has a row for its title and some for boxes.
 *
 * Lanes share the height, so deep stacks rarely fit. A frame that has just the extent of its callee
 * then gives way to it, outermost first, and a lane's last row shows the innermost frames:
 *
 *     main                                         ⋯ run
 *     run                          becomes         parse      ⋯ deflate
 *     parse      write
 *                deflate */
#ifndef SERAC_MODES_CHART_TIME_LAYOUT_H
#define SERAC_MODES_CHART_TIME_LAYOUT_H

#include "analyze/owners.h"
#include "modes/chart/time_cells.h"

struct time_box {
	node_id node;
	int row;       /* in the layout */
	int from, to;  /* columns */
	size_t elided; /* how many of its callers have given way to it */
};

struct lane_layout {
	size_t index;		   /* in the schedule */
	int title_row, rows;	   /* the rows of boxes follow the title */
	size_t first_box, end_box; /* by depth, then from left to right */
	struct time_cells cells;
	size_t hidden; /* how many of the first frames only repeat the title */
	double share;  /* how much of the window it has samples for, from 0 to 1 */
	double busy;   /* how much of the window it ran for, from 0 to 1 */
};

struct time_layout_request {
	const struct schedule *schedule;
	const struct profile *profile; /* as time_cells_of() takes it */
	struct range window;
	int columns, rows;
	size_t first_lane;
	bool elide, upward;
	const bool *kept; /* names that never give way; may be NULL */
	struct owners *owners;
};

/* A zeroed one is empty. Lanes in which nothing ran within the window are left out. */
struct time_layout {
	ARRAY(struct lane_layout) lanes;
	ARRAY(struct time_box) boxes;
	int rows;
	size_t lanes_above, lanes_below; /* that there was no room for */
};

/* Replaces the layout's contents. */
void time_layout_build(struct time_layout *layout, const struct time_layout_request *request);
void time_layout_free(struct time_layout *layout);

/* Appends a lane's title. */
void time_layout_title(const struct schedule *schedule, const struct lane_layout *lane,
		       struct buffer *out);

#endif
