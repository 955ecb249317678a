#include "keys/action_parts.h"

static bool has_lanes_to_choose(const struct view *view)
{
	return view_is_in_lanes(view) && view->timeline.lanes.list.count > 1;
}

static const struct filter *lane_at_cursor(struct view *view)
{
	return array_push(&view->filters, view_filter_for_lane(view, FILTER_KEEP_TAG));
}

static bool add_lane(struct view *view, struct settings *settings)
{
	const struct filter *lane = lane_at_cursor(view);
	if (settings_add_filter(settings, lane))
		return true;
	view_alert(view, "that is more than the limit of %d filters", FILTER_LIMIT);
	return false;
}

static void remove_splitting_filters(const struct scene *scene, struct settings *settings)
{
	for (size_t i = settings->filter_count; i-- > 0;)
		if (scene_splits_by(scene, settings->filters[i]))
			settings_remove_filter(settings, i);
}

static bool refuse_comparison(struct view *view)
{
	if (view->scene->input_weighting.comparing)
		view_say(view, "this is a comparison already; open one side to compare its parts");
	return view->scene->input_weighting.comparing;
}

static void say_how_to_choose(struct view *view, const char *what)
{
	const struct samples *input = view->scene->input;
	if (samples_have_clock(input))
		view_say(view, "choose %s: %s marks a range, and %s shows the threads", what,
			 view_key_for(view, "range").text, view_key_for(view, "lanes").text);
	else if (lanes_default_key(input) != NAME_ROOT)
		view_say(view, "choose %s: %s shows the lanes", what,
			 view_key_for(view, "lanes").text);
	else if (!scene_why_unordered(input))
		view_say(view, "choose %s: zoom in on it in the chart (%s)", what,
			 view_key_for(view, "chart").text);
	else
		view_say(view, "this profile has neither times nor tags, and so has no parts");
}

static void leave(struct view *view, struct settings *settings)
{
	/* A lane was kept only for the sake of the comparison. */
	remove_splitting_filters(view->scene, settings);
	settings->against = (struct against){0};
	settings->weighting.swap = false;
	if (view_change(view, settings))
		view_say(view, "no longer comparing");
}

void action_compare(struct view *view, int unused)
{
	(void)unused;
	struct settings settings = view_settings(view);
	if (refuse_comparison(view))
		return;
	if (scene_has_parts(view->scene)) {
		leave(view, &settings);
		return;
	}
	if (settings.against.kind == AGAINST_NOTHING)
		settings.against.kind = AGAINST_REST;
	struct parts_choice parts = settings_parts(&settings);
	bool takes_lane =
		settings.against.kind == AGAINST_REST || settings.against.kind == AGAINST_TAG;
	if (!parts_are_ready(&parts, view->scene->input,
			     view->scene->weighting.side[AFTER].metric)) {
		if (!takes_lane || !has_lanes_to_choose(view)) {
			say_how_to_choose(view, "a part to compare");
			return;
		}
		if (!add_lane(view, &settings))
			return;
	}
	/* The keys that move are now wanted for the changes. */
	if (view_change(view, &settings))
		view->timeline.open = view->timeline.selecting = false;
}

/* Returns the index of the latest filter of tags, or else the number of filters. */
static size_t latest_tag_filter(const struct settings *settings)
{
	for (size_t i = settings->filter_count; i-- > 0;)
		if (filter_is_of_tags(settings->filters[i]) && !settings->filters[i]->configured)
			return i;
	return settings->filter_count;
}

/* Moves the latest choice from the settings into their `against`. Returns whether there was one. */
static bool pin_choice(struct view *view, struct settings *settings)
{
	size_t tag = latest_tag_filter(settings);
	bool has_tag = tag < settings->filter_count;
	if (!range_is_whole(settings->range) &&
	    !(has_tag && tag >= settings->filters_before_range)) {
		settings->against = (struct against){AGAINST_RANGE, settings->range};
		settings->range = (struct range){0};
	} else if (has_tag) {
		settings->against = (struct against){AGAINST_TAG, .tag = settings->filters[tag]};
		settings_remove_filter(settings, tag);
	} else if (has_lanes_to_choose(view)) {
		settings->against = (struct against){AGAINST_TAG, .tag = lane_at_cursor(view)};
	} else if (view_is_live(view)) {
		settings->against =
			(struct against){AGAINST_PAST, {0, samples_end(view->scene->input)}};
	} else {
		return false;
	}
	return true;
}

void action_pin(struct view *view, int unused)
{
	(void)unused;
	struct settings settings = view_settings(view);
	if (refuse_comparison(view))
		return;
	if (settings.against.kind != AGAINST_NOTHING && !scene_has_parts(view->scene)) {
		settings.against = (struct against){0};
		if (view_change(view, &settings))
			view_say(view, "nothing is pinned now");
		return;
	}
	if (!pin_choice(view, &settings)) {
		say_how_to_choose(view, "a part to pin");
		return;
	}
	/* The window of a chart without a clock would be chosen again at once. */
	if (scene_window_is_range(view->scene))
		pane_zoom(view_pane(view), NODE_ROOT);
	view->timeline.selecting = false;
	if (!view_change(view, &settings) || scene_has_parts(view->scene))
		return;
	if (settings.against.kind == AGAINST_PAST)
		view_say(view, "pinned all so far as before; what follows is after");
	else if (settings.against.kind == AGAINST_TAG)
		view_say(view, "pinned as before; go to another lane, and press %s",
			 view_key_for(view, "compare").text);
	else if (samples_have_clock(view->scene->input))
		view_say(view, "pinned as before; now mark another range with %s",
			 view_key_for(view, "range").text);
	else
		view_say(view, "pinned as before; zoom in on another part, and press %s",
			 view_key_for(view, "compare").text);
}

bool action_choose_lane_as_after(struct view *view)
{
	struct settings settings = view_settings(view);
	remove_splitting_filters(view->scene, &settings);
	if (settings.filter_count == view->scene->settings.filter_count)
		return false;
	if (add_lane(view, &settings))
		view_change(view, &settings);
	return true;
}
