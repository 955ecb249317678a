#include "modes/chart/time_layout.h"

#include <math.h>

#include "profile/thread_state.h"

enum { FEWEST_ROWS = 3 };

/* Columns whose stacks agree as far as the frame at `depth`. */
struct group {
	int from, to;
	size_t depth;
	int row; /* within the lane */
};

struct placer {
	struct time_layout *layout;
	const struct time_layout_request *request;
	const struct lane_layout *lane;
	ARRAY(struct group) groups;
};

static bool is_kept(const struct placer *placer, node_id node)
{
	return placer->request->kept &&
	       placer->request->kept[placer->request->profile->tree->names.at[node]];
}

static void add_box(struct placer *placer, int row, struct time_box box)
{
	const struct lane_layout *lane = placer->lane;
	box.row = lane->title_row + 1 + (placer->request->upward ? lane->rows - 1 - row : row);
	array_push(&placer->layout->boxes, box);
}

/* Queues the groups that some columns fall into at a depth. */
static void split(struct placer *placer, struct group group)
{
	const struct time_cells *cells = &placer->lane->cells;
	for (int from = group.from, to = from; from < group.to; from = to) {
		node_id node = time_cells_node(cells, from, group.depth);
		while (to < group.to && time_cells_node(cells, to, group.depth) == node)
			to++;
		if (node != NODE_NONE)
			array_push(&placer->groups,
				   (struct group){from, to, group.depth, group.row});
	}
}

static bool has_one_callee(const struct time_cells *cells, struct group group)
{
	node_id callee = time_cells_node(cells, group.from, group.depth + 1);
	for (int x = group.from + 1; x < group.to; x++)
		if (time_cells_node(cells, x, group.depth + 1) != callee)
			return false;
	return callee != NODE_NONE;
}

/* Returns the depth of a column's innermost frame, or of the first kept one on the way there. */
static size_t last_depth(const struct placer *placer, int column, size_t depth)
{
	const struct time_cells *cells = &placer->lane->cells;
	while (depth + 1 < cells->cells.at[column].depth &&
	       !is_kept(placer, time_cells_node(cells, column, depth)))
		depth++;
	return depth;
}

static void place_last_row(struct placer *placer, struct group group)
{
	for (int x = group.from; x < group.to; x++) {
		size_t depth = last_depth(placer, x, group.depth);
		node_id node = time_cells_node(&placer->lane->cells, x, depth);
		if (x > group.from && array_last(&placer->layout->boxes).node == node)
			array_last(&placer->layout->boxes).to++;
		else
			add_box(placer, group.row,
				(struct time_box){node, 0, x, x + 1, depth - group.depth});
	}
}

/* Whether over a quarter of the columns are too deep for the room. One deep column, such as an
 * interrupt, should not cost all the others their callers. */
static bool is_too_deep(const struct time_cells *cells, struct group group, size_t room)
{
	int deep = 0;
	for (int x = group.from; x < group.to; x++)
		deep += cells->cells.at[x].depth - group.depth > room;
	return 4 * deep > group.to - group.from;
}

/* Whether a group's frame, which has one callee, is the last of the user's before other code. */
static bool leaves_own_code(const struct placer *placer, struct group group)
{
	const name_id *names = placer->request->profile->tree->names.at;
	const struct time_cells *cells = &placer->lane->cells;
	int x = group.from;
	return owners_is_own(placer->request->owners,
			     names[time_cells_node(cells, x, group.depth)]) &&
	       !owners_is_own(placer->request->owners,
			      names[time_cells_node(cells, x, group.depth + 1)]);
}

static void place_group(struct placer *placer, struct group group)
{
	const struct time_cells *cells = &placer->lane->cells;
	size_t room = (size_t)(placer->lane->rows - group.row);
	if (room == 1) {
		place_last_row(placer, group);
		return;
	}
	/* Only its first row tells the threads of a shared lane apart. */
	bool names_thread = group.depth == 0 &&
			    placer->request->schedule->lanes.at[placer->lane->index].threads > 1;
	size_t first = group.depth;
	while (placer->request->elide && !names_thread && is_too_deep(cells, group, room) &&
	       has_one_callee(cells, group) && !leaves_own_code(placer, group) &&
	       !is_kept(placer, time_cells_node(cells, group.from, group.depth)))
		group.depth++;
	add_box(placer, group.row,
		(struct time_box){time_cells_node(cells, group.from, group.depth), 0, group.from,
				  group.to, group.depth - first});
	split(placer, (struct group){group.from, group.to, group.depth + 1, group.row + 1});
}

static void place_lane(struct time_layout *layout, const struct time_layout_request *request,
		       struct lane_layout *lane)
{
	lane->title_row = layout->rows;
	layout->rows += 1 + lane->rows;
	lane->first_box = layout->boxes.count;
	struct placer placer = {layout, request, lane};
	split(&placer, (struct group){0, request->columns, lane->hidden, 0});
	for (size_t i = 0; i < placer.groups.count; i++)
		place_group(&placer, placer.groups.at[i]);
	lane->end_box = layout->boxes.count;
	array_free(&placer.groups);
}

/* Whether every stack of a lane starts with the name of its thread, and goes on from there. */
static bool starts_with_title(const struct time_layout_request *request,
			      const struct lane_layout *lane)
{
	const struct lane_stints *threads = &request->schedule->lanes.at[lane->index];
	const struct samples *samples = request->profile->samples;
	name_id root = samples->contexts.entries.at[threads->context].root;
	if (root == NAME_ROOT || threads->threads > 1)
		return false;
	struct text title = names_text(samples->names, root);
	for (int x = 0; x < request->columns; x++) {
		node_id node = time_cells_node(&lane->cells, x, 0);
		if (node != NODE_NONE && (lane->cells.cells.at[x].depth < 2 ||
					  text_common_prefix(profile_name(request->profile, node),
							     title) < title.length))
			return false;
	}
	return true;
}

static void choose_lanes(struct time_layout *layout, const struct time_layout_request *request)
{
	const struct schedule *schedule = request->schedule;
	struct range window = request->window;
	size_t most = (size_t)MAX_OF(request->rows / (1 + FEWEST_ROWS), 1);
	for (size_t i = 0; i < schedule->lanes.count; i++) {
		double busy = schedule_busy_until(schedule, i, window.to) -
			      schedule_busy_until(schedule, i, window.from);
		if (busy <= 0)
			continue;
		if (i < request->first_lane || layout->lanes.count == most) {
			layout->lanes_above += i < request->first_lane;
			layout->lanes_below += i >= request->first_lane;
			continue;
		}
		struct lane_layout lane = {.index = i,
					   .share = fmin(busy / (window.to - window.from), 1),
					   .busy = schedule_running_in(schedule, i, window) /
						   (window.to - window.from),
					   .cells = time_cells_of(schedule, i, request->profile,
								  window, request->columns)};
		lane.hidden = starts_with_title(request, &lane);
		if (lane.cells.deepest > 0)
			array_push(&layout->lanes, lane);
		else
			time_cells_free(&lane.cells);
	}
}

/* Returns the lane with the fewest rows for its share, of those that can use another; or NULL. */
static struct lane_layout *neediest(const struct time_layout *layout)
{
	struct lane_layout *best = NULL;
	double most = -1;
	for (size_t i = 0; i < layout->lanes.count; i++) {
		struct lane_layout *lane = &layout->lanes.at[i];
		double need = lane->share / lane->rows;
		if ((size_t)lane->rows < lane->cells.deepest - lane->hidden && need > most) {
			best = lane;
			most = need;
		}
	}
	return best;
}

/* Deals the rows out in proportion to the lanes' shares. Each gets one, whatever the room. */
static void share_rows(struct time_layout *layout, int rows)
{
	for (size_t i = 0; i < layout->lanes.count; i++)
		layout->lanes.at[i].rows = 1;
	rows -= 2 * (int)layout->lanes.count;
	for (struct lane_layout *lane; rows > 0 && (lane = neediest(layout)); rows--)
		lane->rows++;
}

void time_layout_build(struct time_layout *layout, const struct time_layout_request *request)
{
	time_layout_free(layout);
	choose_lanes(layout, request);
	share_rows(layout, request->rows);
	for (size_t i = 0; i < layout->lanes.count; i++)
		place_lane(layout, request, &layout->lanes.at[i]);
}

void time_layout_free(struct time_layout *layout)
{
	for (size_t i = 0; i < layout->lanes.count; i++)
		time_cells_free(&layout->lanes.at[i].cells);
	array_free(&layout->lanes);
	array_free(&layout->boxes);
	*layout = (struct time_layout){0};
}

void time_layout_title(const struct schedule *schedule, const struct lane_layout *lane,
		       struct buffer *out)
{
	const struct lane_stints *threads = &schedule->lanes.at[lane->index];
	if (threads->threads > 1)
		buffer_printf(out, "%s threads, one after another",
			      number_readable((double)threads->threads).text);
	else
		lanes_label(schedule->profile->samples, threads->context, schedule->key, out);
	const char *metric = schedule->profile->samples->metrics.at[schedule->metric].name;
	if (timing_is_exact(&schedule->timing) && strcmp(metric, METRIC_OFF_CPU) != 0)
		buffer_printf(out, " · busy %s of the time",
			      number_percent(MIN_OF(lane->busy, 1), 1, 0).text);
}
