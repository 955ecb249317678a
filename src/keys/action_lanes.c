#include "keys/action_lanes.h"

#include <math.h>

#include "keys/action_parts.h"
#include "keys/action_settings.h"
#include "keys/conditions.h"

static bool require_clock(struct view *view)
{
	bool clock = when_timed(view);
	if (!clock)
		view_say(view, "this profile does not tell the time of its samples");
	return clock;
}

static bool open_lanes(struct view *view)
{
	struct timeline *timeline = &view->timeline;
	if (!when_laned(view)) {
		view_say(view,
			 "this profile tells neither the times nor the threads of its samples");
		return false;
	}
	if (!timeline->open && when_timed(view) && !range_is_whole(view->scene->settings.range)) {
		timeline->cursor = view->scene->settings.range.from;
		timeline->cursor_placed = true;
	}
	timeline->open = true;
	return true;
}

void action_toggle_lanes(struct view *view, int unused)
{
	(void)unused;
	struct timeline *timeline = &view->timeline;
	timeline->selecting = false;
	if (timeline->open)
		timeline->open = false;
	else
		open_lanes(view);
}

static void follow_cursor(struct view *view)
{
	const struct timeline *timeline = &view->timeline;
	struct range anchor = timeline_step_at(timeline, timeline->anchor);
	struct range cursor = timeline_step_at(timeline, timeline->cursor);
	struct range range = {fmin(anchor.from, cursor.from), fmax(anchor.to, cursor.to)};
	if (!range_equal(range, view->scene->settings.range))
		view_set_range(view, range);
}

static void start_range(struct view *view)
{
	view->timeline.selecting = view->timeline.cursor_placed = true;
	view->timeline.anchor = view->timeline.cursor;
	view_remember(view);
	follow_cursor(view);
}

void action_mark_range(struct view *view, int unused)
{
	(void)unused;
	struct timeline *timeline = &view->timeline;
	if (!require_clock(view))
		return;
	if (!timeline->open && open_lanes(view))
		view_say(view, "move to where the range starts, and press %s again",
			 view_key_for(view, "range").text);
	else if (timeline->selecting)
		timeline->selecting = false;
	else
		start_range(view);
}

void action_next_lane_key(struct view *view, int unused)
{
	(void)unused;
	struct timeline *timeline = &view->timeline;
	if (!open_lanes(view))
		return;
	timeline_update(timeline, view->scene);
	name_list keys = tags_keys(view->scene->samples);
	size_t next = 0;
	for (size_t i = 0; i < keys.count; i++)
		if (keys.at[i] == timeline->lanes.key)
			next = (i + 1) % keys.count;
	if (keys.count > 1) {
		timeline->key =
			view_keep(view, names_text(view->scene->samples->names, keys.at[next]));
		timeline->chosen = (struct text){0};
		timeline->index = 0;
		view_say(view, "a lane for each %s", timeline->key.at);
	} else {
		view_say(view, "there is no other tag");
	}
	array_free(&keys);
}

/* Each press moves on: to grouping by the lanes' tag, to no grouping, and back to the format's own
 * roots. */
void action_group_by_lane_key(struct view *view, int unused)
{
	(void)unused;
	if (!when_tagged(view)) {
		view_say(view, "this profile has no tags to group by");
		return;
	}
	timeline_update(&view->timeline, view->scene);
	const char *key =
		view_keep(view, names_text(view->scene->samples->names, view->timeline.lanes.key))
			.at;
	struct settings settings = view_settings(view);
	if (settings.group && strcmp(settings.group, "none") == 0)
		settings.group = NULL;
	else
		settings.group = settings.group && strcmp(settings.group, key) == 0 ? "none" : key;
	if (!view_change(view, &settings))
		return;
	if (settings.group == key)
		view_say(view, "grouped by %s", key);
	else
		view_say(view, settings.group ? "not grouped" : "grouped as the profile has it");
}

/* Moves the cursor, and the window too if the cursor would leave it. */
static void put_cursor(struct timeline *timeline, double moment)
{
	struct range span = timeline->timing.span;
	struct range window = timing_window(&timeline->timing, timeline->window);
	timeline->cursor_placed = true;
	timeline->cursor = CLAMP(moment, span.from, nextafter(span.to, 0));
	if (timeline->cursor < window.from || timeline->cursor >= window.to)
		timeline->window = timing_window_around(&timeline->timing, timeline->cursor,
							window.to - window.from);
}

void action_slide_range(struct view *view, int direction)
{
	struct timeline *timeline = &view->timeline;
	if (!require_clock(view))
		return;
	if (range_is_whole(view->scene->settings.range)) {
		view_say(view, "there is no range to move; %s chooses one",
			 view_key_for(view, "range").text);
		return;
	}
	timeline_update(timeline, view->scene);
	struct range range = view->scene->settings.range;
	range.to = isinf(range.to) ? timing_window(&timeline->timing, range).to : range.to;
	double length = range.to - range.from;
	double from = fmax(range.from + direction * length, 0);
	timeline->selecting = false;
	if (from == range.from || (direction > 0 && from >= timeline->timing.span.to))
		view_say(view, "the profile %s here", direction > 0 ? "ends" : "starts");
	else if (view_set_range(view, (struct range){from, from + length}))
		put_cursor(timeline, from);
}

static void choose_lane(struct view *view, long index)
{
	struct timeline *timeline = &view->timeline;
	timeline->index = (size_t)CLAMP(index, 0, (long)timeline->lanes.list.count - 1);
	timeline->chosen = view_keep(view, timeline->lanes.list.at[timeline->index].text);
}

static double busiest_moment(const struct timeline *timeline)
{
	int best = 0;
	for (int x = 1; x < timeline->bars.columns; x++)
		if (activity_bar(&timeline->bars, timeline->index, x).weight >
		    activity_bar(&timeline->bars, timeline->index, best).weight)
			best = x;
	return activity_time(&timeline->bars, best + 0.5);
}

static void move_in_time(struct view *view, enum motion motion)
{
	struct timeline *timeline = &view->timeline;
	struct range step = timeline_step_at(timeline, timeline->cursor);
	double length = step.to - step.from;
	if (motion == MOTION_HOT)
		put_cursor(timeline, busiest_moment(timeline));
	else
		put_cursor(timeline,
			   motion == MOTION_LEFT ? step.from - length / 2 : step.to + length / 2);
	if (timeline->selecting)
		follow_cursor(view);
}

void action_lanes_move(struct view *view, int motion)
{
	const struct timeline *timeline = &view->timeline;
	long rows = motion_rows((enum motion)motion, (size_t)timeline->rows,
				timeline->lanes.list.count);
	if (rows != 0)
		choose_lane(view, (long)timeline->index + rows);
	else if (require_clock(view))
		move_in_time(view, (enum motion)motion);
}

void action_lanes_filter(struct view *view, int filter_kind)
{
	const struct lanes *lanes = &view->timeline.lanes;
	if (lanes->list.count == 1) {
		view_say(view, "this is the only lane");
		return;
	}
	if (filter_kind == FILTER_IGNORE)
		action_add_filter(view, view_filter_for_lane(view, FILTER_DROP_TAG));
	else if (!action_choose_lane_as_after(view))
		action_add_filter(view, view_filter_for_lane(view, FILTER_KEEP_TAG));
}

void action_lanes_enter(struct view *view, int unused)
{
	if (!view->timeline.selecting && view->timeline.lanes.list.count > 1)
		action_lanes_filter(view, FILTER_FOCUS);
	action_toggle_lanes(view, unused);
}

void action_lanes_scale(struct view *view, int direction)
{
	struct timeline *timeline = &view->timeline;
	if (!require_clock(view))
		return;
	double width = timeline->bars.window.to - timeline->bars.window.from;
	timeline->window = timing_window_around(&timeline->timing, timeline->cursor,
						direction > 0 ? width / 2 : width * 2);
}

void action_lanes_reset(struct view *view, int unused)
{
	(void)unused;
	view->timeline.window = (struct range){0};
	view->timeline.selecting = false;
	if (samples_have_clock(view->scene->samples) &&
	    !range_is_whole(view->scene->settings.range)) {
		view_remember(view);
		view_set_range(view, (struct range){0});
	}
}

static void point_at(struct timeline *timeline, int column)
{
	const struct activity *bars = timeline->open ? &timeline->bars : &timeline->overview;
	timeline->cursor_placed = true;
	timeline->cursor = activity_time(bars, CLAMP(column, 0, bars->columns - 1) + 0.5);
}

void action_lanes_press(struct view *view, size_t lane, int column)
{
	struct timeline *timeline = &view->timeline;
	timeline->selecting = timeline->dragged = false;
	timeline->pressed = column >= 0;
	if (lane != LANE_NONE)
		choose_lane(view, (long)lane);
	if (timeline->pressed)
		point_at(timeline, column);
	else
		open_lanes(view);
}

void action_lanes_drag(struct view *view, int column)
{
	struct timeline *timeline = &view->timeline;
	if (!timeline->dragged)
		start_range(view);
	timeline->dragged = true;
	point_at(timeline, column);
	follow_cursor(view);
}

/* Opening the lanes at the press would move the bars from under a drag. */
void action_lanes_release(struct view *view)
{
	struct timeline *timeline = &view->timeline;
	timeline->open = timeline->open || !timeline->dragged;
	timeline->pressed = timeline->dragged = timeline->selecting = false;
}
