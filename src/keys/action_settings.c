#include "keys/action_settings.h"

#include "analyze/waiting.h"
#include "modes/modes.h"
#include "state/review.h"

/* For a setting that only drawing reads, and so needs no new scene. */
static void restyle(struct view *view, const struct settings *settings)
{
	view->scene->settings = *settings;
}

static void toggle_reverse(struct view *view, struct settings *settings)
{
	settings->reverse = !settings->reverse;
	if (settings->mode->has_own_tree)
		settings->mode = &mode_graph;
	if (view_go(view, settings))
		view_say(view,
			 settings->reverse
				 ? "reversed: the top row is self time, with its callers below"
				 : "callers above their callees");
}

static void next_sort(struct view *view, struct settings *settings)
{
	if (settings->mode->sort) {
		settings->mode->sort(view);
	} else {
		settings->sort = settings->sort == SORT_WEIGHT ? SORT_NAME : SORT_WEIGHT;
		if (view_change(view, settings))
			view_say(view, "sorted by %s", sort_names[settings->sort]);
	}
}

static void toggle_elide(struct view *view, struct settings *settings)
{
	settings->elide = !settings->elide;
	restyle(view, settings);
	if (settings->mode->elide) {
		settings->mode->elide(view);
		return;
	}
	pane_close_chains(view_pane(view));
	view_say(view, settings->elide ? "straight runs fold where the graph is too tall"
				       : "every frame has its own row");
}

static void toggle_flame(struct view *view, struct settings *settings)
{
	settings->flame = !settings->flame;
	restyle(view, settings);
}

static void toggle_calls(struct view *view, struct settings *settings)
{
	const char *no_chart = scene_has_parts(view->scene)
				       ? "a comparison cannot show single calls"
				       : scene_why_unordered(view->scene->samples);
	if (no_chart) {
		view_alert(view, "%s", no_chart);
		return;
	}
	settings->calls = !settings->calls;
	bool opens_chart = settings->calls && settings->mode == &mode_graph;
	if (opens_chart || settings->mode->is_chart)
		settings->mode = &mode_time_chart;
	if (opens_chart ? view_go(view, settings) : view_change(view, settings))
		view_say(view, settings->calls ? "one box per call: each input line is a call"
					       : "neighbouring calls merge");
}

static void next_colors(struct view *view, struct settings *settings)
{
	static const char *const meanings[COLORS_CYCLED] = {
		"name",
		"kind: kernel orange, JIT green, inlined aqua, C++ yellow, others red",
		"module or package",
		"self time: the redder, the more",
	};
	if (view->scene->weighting.comparing) {
		settings->basis = settings->basis == BASIS_TOTAL ? BASIS_SELF : BASIS_TOTAL;
		if (view_change(view, settings))
			view_say(view, "colour by the change in %s weight",
				 basis_names[settings->basis]);
		return;
	}
	settings->colors = settings->colors + 1 < COLORS_CYCLED ? settings->colors + 1 : COLORS_HOT;
	restyle(view, settings);
	view_say(view, "colour by %s", meanings[settings->colors]);
}

static void next_metric(struct view *view, struct settings *settings)
{
	const struct metric *metric = scene_next_metric(view->scene);
	if (!metric) {
		view_say(view, "there is no other metric");
		return;
	}
	settings->weighting.metric = view_keep(view, text_of(metric->name)).at;
	/* The metrics of parts go with their scene. */
	const char *note = metric->note ? view_keep(view, text_of(metric->note)).at : NULL;
	if (!view_change(view, settings))
		return;
	view_say(view, "metric: %s", settings->weighting.metric);
	if (note)
		view_warn(view, note);
}

static void toggle_waiting(struct view *view, struct settings *settings)
{
	const struct samples *input = view->scene->input;
	int shown = view->scene->input_weighting.side[AFTER].metric;
	struct time_metrics metrics = waiting_metrics(input, input->metrics.at[shown].side);
	bool to_wall = shown != metrics.wall;
	if (metrics.wall == METRIC_NONE) {
		view_say(view, "this profile does not have both running and waiting time");
	} else if (!to_wall && input->metrics.at[metrics.running].total == 0) {
		view_say(view, "no thread has been seen to run, so there is only waiting to show");
	} else {
		settings->weighting.metric =
			to_wall ? METRIC_WALL
				: view_keep(view, text_of(input->metrics.at[metrics.running].name))
					  .at;
		if (view_change(view, settings))
			view_say(view,
				 to_wall ? "wall: each thread's elapsed time, running or waiting"
					 : "only the time on a processor");
	}
}

static void next_frames(struct view *view, struct settings *settings)
{
	enum frames current = settings->frames;
	do
		settings->frames = (settings->frames + 1) % FRAMES_KINDS;
	while (!frame_names_available(view->scene->samples, settings->frames));
	if (settings->frames == current)
		view_say(view, "this profile has no lines, files, modules or packages");
	else if (view_change(view, settings))
		view_say(view, "each frame is a %s", frames_names[settings->frames]);
}

static void next_widths(struct view *view, struct settings *settings)
{
	static const char *const meanings[] = {
		"both: each stack has the larger of its two weights",
		"after: what is gone has no width",
		"before: what is new has no width",
	};
	settings->widths = (settings->widths + 1) % (WIDTHS_BEFORE + 1);
	if (view_change(view, settings))
		view_say(view, "widths %s", meanings[settings->widths]);
}

static void toggle_normalize(struct view *view, struct settings *settings)
{
	const struct comparison *comparison = &view->scene->samples->comparison;
	if (comparison->of_parts && comparison->scale == 0) {
		view_say(view, "these parts have no lengths in time, so only their shares compare");
		return;
	}
	settings->weighting.normalize = !settings->weighting.normalize;
	if (!view_change(view, settings))
		return;
	if (settings->weighting.normalize)
		view_say(view, "comparing shares: before is scaled to after's total");
	else
		view_say(view, view->scene->weighting.of_parts
				       ? "comparing rates: before is scaled to after's length"
				       : "comparing weights as they were recorded");
}

static void toggle_noise(struct view *view, struct settings *settings)
{
	settings->dim_noise = !settings->dim_noise;
	if (view_change(view, settings))
		view_say(view, settings->dim_noise ? "noise is grey"
						   : "every change is coloured, noise too");
}

static void toggle_swap(struct view *view, struct settings *settings)
{
	settings->weighting.swap = !settings->weighting.swap;
	if (view_change(view, settings))
		view_say(view, settings->weighting.swap ? "sides swapped" : "sides as given");
}

void action_change_setting(struct view *view, int setting)
{
	static void (*const changers[])(struct view *, struct settings *) = {
		[SETTING_REVERSE] = toggle_reverse,	[SETTING_SORT] = next_sort,
		[SETTING_ELIDE] = toggle_elide,		[SETTING_FLAME] = toggle_flame,
		[SETTING_CALLS] = toggle_calls,		[SETTING_COLORS] = next_colors,
		[SETTING_METRIC] = next_metric,		[SETTING_WIDTHS] = next_widths,
		[SETTING_NORMALIZE] = toggle_normalize, [SETTING_NOISE] = toggle_noise,
		[SETTING_SWAP] = toggle_swap,		[SETTING_FRAMES] = next_frames,
		[SETTING_WAITING] = toggle_waiting,
	};
	struct settings settings = view_settings(view);
	if (setting >= SETTING_WIDTHS && !view->scene->weighting.comparing)
		view_say(view, "that key is for comparisons: press %s, or run serac BEFORE AFTER",
			 view_key_for(view, "compare").text);
	else
		changers[setting](view, &settings);
}

static void announce(struct view *view, const char *prefix, const struct filter *filter,
		     const char *suffix)
{
	struct buffer text = {0};
	filter_describe(filter, &text);
	view_say(view, "%s%s%s", prefix, buffer_string(&text), suffix);
	buffer_free(&text);
}

void action_add_filter(struct view *view, struct filter *filter)
{
	struct settings settings = view_settings(view);
	filter->frames = settings.frames;
	array_push(&view->filters, filter);
	if (!settings_add_filter(&settings, filter)) {
		view_alert(view, "that is more than the limit of %d filters", FILTER_LIMIT);
	} else if (view_change(view, &settings)) {
		char *suffix = string_printf("; %s undoes it", view_key_for(view, "undo").text);
		announce(view, "", filter, suffix);
		free(suffix);
	}
}

void action_filter(struct view *view, int filter_kind)
{
	name_id function = view_function(view);
	if (function == NAME_ROOT) {
		view_say(view, "select a function first");
		return;
	}
	struct pattern *pattern = pattern_exact(names_text(view->scene->samples->names, function));
	action_add_filter(view, filter_new((enum filter_kind)filter_kind, pattern, NULL));
}

void action_toggle_filter(struct view *view, int filter_kind)
{
	struct settings settings = view_settings(view);
	if (!settings_remove_filters(&settings, (enum filter_kind)filter_kind))
		action_add_filter(view, filter_new((enum filter_kind)filter_kind, NULL, NULL));
	else if (view_change(view, &settings))
		announce(view, "undone: ", &(struct filter){.kind = (enum filter_kind)filter_kind},
			 "");
}

/* The pattern that the user started with still says which code is theirs. */
static const struct filter *own_filter(struct view *view)
{
	const struct settings *given = &view->options->settings;
	size_t index = settings_find_filter(given, FILTER_OWN);
	if (index < given->filter_count)
		return given->filters[index];
	array_push(&view->filters, filter_new(FILTER_OWN, NULL, NULL));
	return array_last(&view->filters);
}

void action_toggle_own(struct view *view, int unused)
{
	(void)unused;
	const struct settings earlier = view_settings(view);
	struct settings settings = earlier;
	if (settings_remove_filters(&settings, FILTER_OWN)) {
		if (view_change(view, &settings))
			view_say(view, "all code is shown again");
	} else if (!settings_add_filter(&settings, own_filter(view))) {
		view_alert(view, "that is more than the limit of %d filters", FILTER_LIMIT);
	} else if (view_change(view, &settings)) {
		char *outcome = review_own_code(view->scene);
		if (scene_filter_acted(view->scene, earlier.filter_count))
			view_say(view, "%s; %s shows all again", outcome,
				 view_key_for(view, "own").text);
		else if (view_change(view, &earlier))
			view_alert(view, "%s", outcome);
		free(outcome);
	}
}

void action_undo(struct view *view, int unused)
{
	(void)unused;
	struct settings settings = view_settings(view);
	if (samples_have_clock(view->scene->samples) && !range_is_whole(settings.range) &&
	    settings.filter_count <= settings.filters_before_range) {
		view->timeline.selecting = false;
		if (view_set_range(view, (struct range){0}))
			view_say(view, "undone: %s", timing_describe(settings.range).text);
		return;
	}
	if (settings.filter_count == 0) {
		view_say(view, "there is no filter to undo");
		return;
	}
	settings.filter_count--;
	if (view_change(view, &settings))
		announce(view, "undone: ", settings.filters[settings.filter_count], "");
}
