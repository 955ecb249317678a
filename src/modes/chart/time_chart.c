#include "modes/chart/time_chart.h"

#include <math.h>

#include "modes/chart/stretch.h"

static const struct lane_layout *lane_of(const struct time_chart *chart, size_t box)
{
	const struct lane_layout *lane = chart->layout.lanes.at;
	while (box >= lane->end_box)
		lane++;
	return lane;
}

static double cursor_column(const struct time_chart *chart)
{
	struct range window = chart->laid_out.window;
	return (chart->cursor.moment - window.from) / (window.to - window.from) *
	       chart->laid_out.columns;
}

static double distance_to(const struct time_box *box, double column)
{
	return fmax(fmax(box->from - column, column - box->to), 0);
}

void time_chart_select(struct scene *scene, size_t box)
{
	struct time_chart *chart = time_chart_of(scene);
	const struct lane_layout *lane = lane_of(chart, box);
	const struct time_box *chosen = &chart->layout.boxes.at[box];
	struct range drawn = {time_chart_time(chart, chosen->from),
			      time_chart_time(chart, chosen->to)};
	struct stretch stretch =
		stretch_around(chart->schedule, lane->index, scene->oriented, chosen->node, drawn);
	if (chart->cursor.moment < drawn.from || chart->cursor.moment >= drawn.to)
		chart->cursor.moment = (drawn.from + drawn.to) / 2;
	chart->cursor.lane = lane->index;
	chart->cursor.row = chosen->row - lane->title_row - 1;
	chart->box = box;
	struct pane *pane = &scene->panes[PANE_MAIN];
	pane->cursor = pane->last_left = chosen->node;
	chart->selected = (struct selected){
		graph_name(pane->graph, chosen->node), .total.of[AFTER] = stretch.total,
		.self.of[AFTER] = stretch.self, .has_self = !pane->reversed, .when = stretch.when};
}

/* Returns the box of a lane that is nearest the cursor's moment, and then nearest a row. Only
 * boxes of a node count, unless that is NODE_NONE. */
static size_t nearest_in(const struct time_chart *chart, const struct lane_layout *lane, int row,
			 node_id node)
{
	size_t best = NO_TIME_BOX;
	double least = INFINITY;
	for (size_t i = lane->first_box; i < lane->end_box; i++) {
		const struct time_box *box = &chart->layout.boxes.at[i];
		double cost = distance_to(box, cursor_column(chart)) * lane->rows +
			      abs(box->row - lane->title_row - 1 - row);
		if (cost < least && (node == NODE_NONE || box->node == node)) {
			least = cost;
			best = i;
		}
	}
	return best;
}

size_t time_chart_widest(const struct time_chart *chart, const bool *names)
{
	size_t best = NO_TIME_BOX;
	int widest = 0;
	for (size_t i = 0; i < chart->layout.boxes.count; i++) {
		const struct time_box *box = &chart->layout.boxes.at[i];
		if (names[chart->laid_out.profile->tree->names.at[box->node]] &&
		    box->to - box->from > widest) {
			widest = box->to - box->from;
			best = i;
		}
	}
	return best;
}

static size_t widest_of_function(const struct time_chart *chart, name_id function)
{
	bool *names = xcalloc(chart->schedule->profile->names->entries.count, sizeof *names);
	names[function] = true;
	size_t box = time_chart_widest(chart, names);
	free(names);
	return box;
}

static void settle_cursor(struct scene *scene)
{
	struct time_chart *chart = time_chart_of(scene);
	const struct pane *pane = &scene->panes[PANE_MAIN];
	chart->box = NO_TIME_BOX;
	chart->selected = (struct selected){.empty = true};
	if (chart->layout.lanes.count == 0)
		return;
	const struct lane_layout *lane = chart->layout.lanes.at;
	while (lane->index < chart->cursor.lane && lane < &array_last(&chart->layout.lanes))
		lane++;
	size_t box = NO_TIME_BOX;
	if (isnan(chart->cursor.moment)) {
		box = widest_of_function(chart, graph_name(pane->graph, pane->cursor));
		chart->cursor.moment = time_chart_time(chart, chart->laid_out.columns / 2.0);
	}
	if (box == NO_TIME_BOX)
		box = nearest_in(chart, lane, chart->cursor.row, pane->cursor);
	time_chart_select(scene, box != NO_TIME_BOX
					 ? box
					 : nearest_in(chart, lane, chart->cursor.row, NODE_NONE));
}

static bool same_request(const struct time_layout_request *a, const struct time_layout_request *b)
{
	return a->columns == b->columns && a->rows == b->rows && a->first_lane == b->first_lane &&
	       a->elide == b->elide && a->upward == b->upward;
}

struct time_layout_request time_chart_request(const struct scene *scene, int columns, int rows)
{
	const struct time_chart *chart = time_chart_of(scene);
	const struct search *search = scene->panes[PANE_MAIN].search;
	return (struct time_layout_request){
		.schedule = chart->schedule,
		.profile = scene->oriented,
		.window = timing_window(&chart->schedule->timing, scene->settings.range),
		.columns = columns,
		.rows = rows,
		.first_lane = chart->first_lane,
		.elide = scene->settings.elide,
		.upward = scene->settings.flame,
		.kept = search ? search->hits : NULL,
		.owners = scene->owners,
	};
}

/* Returns whether the layout has changed. */
static bool lay_out(struct scene *scene, int columns, int rows)
{
	struct time_chart *chart = time_chart_of(scene);
	struct time_layout_request request = time_chart_request(scene, columns, rows);
	if (same_request(&request, &chart->laid_out) && chart->searches == scene->searches)
		return false;
	time_layout_build(&chart->layout, &request);
	chart->laid_out = request;
	chart->searches = scene->searches;
	return true;
}

void time_chart_fit(struct scene *scene, int columns, int rows)
{
	struct time_chart *chart = time_chart_of(scene);
	const struct time_layout *layout = &chart->layout;
	chart->first_lane = MIN_OF(chart->first_lane, chart->cursor.lane);
	bool changed = lay_out(scene, columns, rows);
	bool none_shown = layout->lanes.count == 0;
	if (none_shown ? layout->lanes_above > 0
		       : layout->lanes_below > 0 &&
				 chart->cursor.lane > array_last(&layout->lanes).index) {
		chart->first_lane = none_shown ? 0 : chart->cursor.lane;
		changed = lay_out(scene, columns, rows);
	}
	bool moved = chart->box == NO_TIME_BOX || changed ||
		     layout->boxes.at[chart->box].node != scene->panes[PANE_MAIN].cursor;
	if (moved)
		settle_cursor(scene);
}

/* Returns the widest box on a row that shares some columns with another box. */
static size_t widest_against(const struct time_chart *chart, size_t from, int row)
{
	const struct lane_layout *lane = lane_of(chart, from);
	const struct time_box *other = &chart->layout.boxes.at[from];
	size_t best = NO_TIME_BOX;
	int widest = 0;
	for (size_t i = lane->first_box; i < lane->end_box; i++) {
		const struct time_box *box = &chart->layout.boxes.at[i];
		int shared = MIN_OF(box->to, other->to) - MAX_OF(box->from, other->from);
		if (box->row == row && shared > widest) {
			widest = shared;
			best = i;
		}
	}
	return best;
}

/* Puts the cursor in the next lane that has anything in the window, and scrolls by one to show
 * it. */
static void change_lane(struct scene *scene, int direction, int row)
{
	struct time_chart *chart = time_chart_of(scene);
	const struct schedule *schedule = chart->schedule;
	struct range window = chart->laid_out.window;
	size_t lane = chart->cursor.lane;
	do
		lane += (size_t)direction;
	while (lane < schedule->lanes.count &&
	       schedule_busy_until(schedule, lane, window.to) <=
		       schedule_busy_until(schedule, lane, window.from));
	if (lane >= schedule->lanes.count)
		return;
	if (lane > array_last(&chart->layout.lanes).index)
		chart->first_lane = chart->layout.lanes.at[0].index + 1;
	chart->cursor.lane = lane;
	chart->cursor.row = row;
	chart->box = NO_TIME_BOX;
	scene->panes[PANE_MAIN].cursor = NODE_ROOT;
}

static void move_vertically(struct scene *scene, int direction, bool all_the_way)
{
	struct time_chart *chart = time_chart_of(scene);
	size_t box = chart->box;
	for (size_t next;
	     (all_the_way || box == chart->box) &&
	     (next = widest_against(chart, box, chart->layout.boxes.at[box].row + direction)) !=
		     NO_TIME_BOX;)
		box = next;
	if (box != chart->box)
		time_chart_select(scene, box);
	else if (!all_the_way)
		change_lane(scene, direction, direction > 0 ? 0 : chart->laid_out.rows);
}

static void move_sideways(struct scene *scene, int direction)
{
	struct time_chart *chart = time_chart_of(scene);
	size_t next = chart->box + (size_t)direction;
	if (next < chart->layout.boxes.count &&
	    chart->layout.boxes.at[next].row == chart->layout.boxes.at[chart->box].row)
		time_chart_select(scene, next);
}

void time_chart_move(struct scene *scene, enum motion motion)
{
	if (time_chart_of(scene)->box == NO_TIME_BOX)
		return;
	if (motion == MOTION_LEFT || motion == MOTION_RIGHT)
		move_sideways(scene, motion == MOTION_LEFT ? -1 : 1);
	else if (motion == MOTION_PAGE_UP || motion == MOTION_PAGE_DOWN)
		change_lane(scene, motion == MOTION_PAGE_UP ? -1 : 1, 0);
	else if (motion == MOTION_HOT)
		move_vertically(scene, scene->settings.flame ? -1 : 1, true);
	else
		move_vertically(scene, motion == MOTION_UP || motion == MOTION_TOP ? -1 : 1,
				motion == MOTION_TOP || motion == MOTION_BOTTOM);
}
