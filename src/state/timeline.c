#include "state/timeline.h"

#include <math.h>

#include "state/lit.h"

/* Bars are measured for so many lanes at a time, which spares a pass for each row scrolled. */
enum { LANES_MEASURED = 256 };

static void forget_bars(struct timeline *timeline)
{
	timeline->overview.columns = timeline->bars.columns = 0;
}

void timeline_free(struct timeline *timeline)
{
	lanes_free(&timeline->lanes);
	free(timeline->lit);
	array_free(&timeline->overview.bars);
	array_free(&timeline->bars.bars);
}

static bool same_metrics(const struct weighting *a, const struct weighting *b)
{
	return a->side[BEFORE].metric == b->side[BEFORE].metric &&
	       a->side[AFTER].metric == b->side[AFTER].metric;
}

/* Returns whether the lanes had to be made again. */
static bool update_lanes(struct timeline *timeline, const struct scene *scene)
{
	struct lanes *lanes = &timeline->lanes;
	name_id key =
		timeline->key.length > 0 ? tags_find_key(scene->samples, timeline->key) : NAME_ROOT;
	key = key != NAME_ROOT ? key : lanes_default_key(scene->samples);
	if (lanes->profile == scene->uncut && lanes->key == key &&
	    same_metrics(&lanes->weighting, &scene->input_weighting))
		return false;
	if (samples_have_clock(scene->samples))
		timeline->timing =
			timing_of(scene->input, scene->input_weighting.side[AFTER].metric);
	lanes_free(lanes);
	*lanes = lanes_split(scene->uncut, &scene->input_weighting, key);
	forget_bars(timeline);
	return true;
}

/* A step of the range makes a new scene in which the same samples are lit, and the bars can
 * stay. */
static void update_lit(struct timeline *timeline, struct scene *scene, bool new_lanes)
{
	struct lit_key key = {scene->number, scene->searches, scene->panes[PANE_MAIN].zoom};
	struct lit_key old = timeline->lit_for;
	if (!new_lanes && key.scene == old.scene && key.searches == old.searches &&
	    key.zoom == old.zoom)
		return;
	bool *lit = lit_segments(scene);
	bool same = lit && timeline->lit
			    ? !new_lanes && memcmp(lit, timeline->lit,
						   scene->uncut->tree->segments.count) == 0
			    : lit == timeline->lit;
	if (!same)
		forget_bars(timeline);
	free(timeline->lit);
	timeline->lit = lit;
	timeline->lit_for = key;
}

void timeline_update(struct timeline *timeline, struct scene *scene)
{
	bool new_lanes = update_lanes(timeline, scene);
	if (samples_have_clock(scene->samples))
		update_lit(timeline, scene, new_lanes);
	const tag_total_list *list = &timeline->lanes.list;
	for (size_t i = 0; timeline->chosen.at && i < list->count; i++)
		if (text_equal(list->at[i].text, timeline->chosen))
			timeline->index = i;
	timeline->index = MIN_OF(timeline->index, list->count - 1);
}

static void measure(struct timeline *timeline, struct activity *activity,
		    struct activity_request request)
{
	request.lanes = &timeline->lanes;
	request.timing = &timeline->timing;
	request.lit = timeline->lit;
	if (activity->columns != request.columns || activity->rows < request.rows ||
	    !range_equal(activity->window, request.window))
		activity_measure(activity, &request);
}

static double first_activity(const struct timeline *timeline)
{
	for (int x = 0; x < timeline->bars.columns; x++)
		if (activity_bar(&timeline->bars, timeline->index, x).weight > 0)
			return activity_time(&timeline->bars, x + 0.99);
	return timeline->cursor;
}

void timeline_fit(struct timeline *timeline, int columns, int rows)
{
	size_t count = timeline->lanes.list.count;
	size_t shown = (size_t)MAX_OF(rows, 1);
	timeline->rows = rows;
	timeline->top =
		CLAMP(timeline->top, timeline->index + 1 - MIN_OF(shown, timeline->index + 1),
		      timeline->index);
	timeline->top = MIN_OF(timeline->top, count - MIN_OF(shown, count));
	if (!timeline_has_clock(timeline))
		return;
	struct activity_request request = {.window = timeline->timing.span,
					   .columns = MAX_OF(columns, 1)};
	if (timeline->open) {
		request.window = timing_window(&timeline->timing, timeline->window);
		request.rows = MIN_OF(
			((timeline->top + shown) / LANES_MEASURED + 1) * LANES_MEASURED, count);
		timeline->cursor = CLAMP(timeline->cursor, request.window.from,
					 nextafter(request.window.to, 0));
	}
	measure(timeline, timeline->open ? &timeline->bars : &timeline->overview, request);
	if (timeline->open && !timeline->cursor_placed)
		timeline->cursor = first_activity(timeline);
}

/* Returns the round length of time that the cursor moves by. */
static double cursor_step(const struct timeline *timeline)
{
	const struct activity *bars = timeline->open ? &timeline->bars : &timeline->overview;
	return number_round_step(fmax((bars->window.to - bars->window.from) / bars->columns, 1));
}

struct range timeline_step_at(const struct timeline *timeline, double moment)
{
	double step = cursor_step(timeline);
	double from = floor(moment / step) * step;
	return (struct range){from, from + step};
}
