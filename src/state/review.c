#include "state/review.h"

#include <math.h>

#include "analyze/compare/drift.h"
#include "analyze/compare/mismatch.h"
#include "analyze/compare/noise.h"
#include "analyze/compare/outliers.h"
#include "analyze/compare/remedies.h"
#include "analyze/own_code.h"
#include "analyze/waiting.h"
#include "state/view.h"

/* Gives the text as a warning, and frees it. NULL or an empty text gives none. */
static void warn(struct view *view, char *text)
{
	if (text && *text)
		view_warn(view, text);
	free(text);
}

/* Says `2% of samples match, 97% without ids and line numbers: press I and L`. */
static void review_names(struct view *view, bool interactive)
{
	struct remedies remedies =
		remedies_find(view->scene->filtered, &view->scene->input_weighting);
	if (remedies.count == 0)
		return;
	struct buffer text = {0};
	buffer_printf(&text, "%s of samples match, %s without",
		      number_percent(remedies.shared, 1, 0).text,
		      number_percent(remedies.shared_with_them, 1, 0).text);
	for (size_t i = 0; i < remedies.count; i++)
		buffer_printf(&text, "%s %s", i > 0 ? " and" : "", remedies.at[i]->removes);
	const char *last_verb = "";
	for (size_t i = 0; i < remedies.count; i++) {
		const char *name = remedies.at[i]->name;
		struct key_label key;
		bool has_key = interactive && keymap_label(view->options->keymap, name, &key);
		const char *verb = has_key ? " press" : " use";
		buffer_printf(&text, "%s%s %s%s", i > 0 ? " and" : ":",
			      strcmp(verb, last_verb) != 0 ? verb : "", has_key ? "" : "--",
			      has_key ? key.text : name);
		last_verb = verb;
	}
	warn(view, buffer_release(&text));
}

static void review_roots(struct view *view)
{
	const struct scene *scene = view->scene;
	if (scene->roots.of[BEFORE] == NAME_ROOT)
		return;
	struct text before = names_text(scene->samples->names, scene->roots.of[BEFORE]);
	struct text after = names_text(scene->samples->names, scene->roots.of[AFTER]);
	warn(view,
	     string_printf("%.*s and %.*s are compared as one, since each side has one of them",
			   (int)before.length, before.at, (int)after.length, after.at));
}

static void review_builds(struct view *view)
{
	if (view->scene->rebuilt_module == NAME_ROOT)
		return;
	struct text name = names_text(view->scene->samples->names, view->scene->rebuilt_module);
	warn(view,
	     string_printf(
		     "%.*s counts as one function, since its builds may differ or only one has "
		     "symbols; give the debug files of both",
		     (int)name.length, name.at));
}

static void review_samples(struct view *view)
{
	const struct weighting *weighting = &view->scene->weighting;
	double fewest = noise_fewest_samples(weighting);
	if (weighting->noise.small)
		view_warn(view, "too few counts to test for noise: any change of 10% is shown");
	else if (fewest < ENOUGH_SAMPLES)
		warn(view, string_printf("too few samples to tell any but large changes: "
					 "one side has %.0f; record more",
					 fewest));
}

static void review_pair(struct view *view)
{
	const struct noise *noise = &view->scene->weighting.noise;
	if (fmax(noise->drift, 1 / noise->drift) >= 1.1)
		warn(view, string_printf("most functions moved together (%s): a change of "
					 "everything, or of the machine",
					 number_change(1, noise->drift).text));
	if (noise->spread >= GREATEST_PAIR_SPREAD / 100.0)
		view_warn(
			view,
			"most functions differ widely, so many flags may be noise; give more runs");
}

void review_verdicts(struct view *view)
{
	if (!view->scene->weighting.comparing)
		return;
	if (!weighting_has_runs(&view->scene->weighting) && !view->scene->weighting.of_parts)
		review_pair(view);
	review_samples(view);
	string_list outliers = {0};
	outliers_describe(view->scene->selected, &view->scene->weighting, &outliers);
	for (size_t i = 0; i < outliers.count; i++)
		view_warn(view, outliers.at[i]);
	string_list_free(&outliers);
}

static void review_filters(struct view *view)
{
	const struct settings *settings = &view->scene->settings;
	for (size_t i = 0; i < settings->filter_count; i++) {
		if (!settings->filters[i]->pattern || settings->filters[i]->kind == FILTER_OWN ||
		    scene_filter_acted(view->scene, i))
			continue;
		struct buffer text = {0};
		buffer_add(&text, TEXT("the filter '"));
		filter_describe(settings->filters[i], &text);
		buffer_add(&text, TEXT("' matched nothing"));
		warn(view, buffer_release(&text));
	}
}

char *review_own_code(const struct scene *scene)
{
	size_t index = settings_find_filter(&scene->settings, FILTER_OWN);
	const struct pattern *pattern = scene->settings.filters[index]->pattern;
	if (!scene_filter_acted(scene, index) && pattern)
		return string_printf(
			"--own: no name, module or path matches '%s', so nothing is hidden",
			pattern_text(pattern));
	if (!scene_filter_acted(scene, index))
		return xstrdup("cannot tell your code from the rest, so nothing is hidden; name it "
			       "with --own=RE");
	struct buffer text = {0};
	buffer_add(&text, TEXT("taken for your code: "));
	own_code_describe(scene->filtered, scene->settings.frames,
			  scene->input_weighting.side[AFTER].metric, &text);
	return buffer_release(&text);
}

/* A user who gave a pattern knows which code is theirs. */
static void review_own(struct view *view, bool interactive)
{
	const struct settings *settings = &view->scene->settings;
	size_t index = settings_find_filter(settings, FILTER_OWN);
	if (index == settings->filter_count)
		return;
	bool acted = scene_filter_acted(view->scene, index);
	if (acted && settings->filters[index]->pattern)
		return;
	char *outcome = review_own_code(view->scene);
	if (!acted || !interactive)
		view_warn(view, outcome);
	else if (view->messages.current.bytes.count == 0)
		view_say(view, "%s", outcome);
	free(outcome);
}

static bool any_lacks(const struct samples *samples, name_id key)
{
	for (size_t i = 0; i < samples_count(samples); i++)
		if (tags_value(samples, samples_context(samples, i), key).length == 0)
			return true;
	return false;
}

/* Among several inputs, one may lack a tag that the others have, and vanish for that alone. */
static void review_inputs(struct view *view)
{
	const struct scene *scene = view->scene;
	const struct samples *samples = scene->samples;
	struct buffer text = {0};
	for (size_t i = 0; samples->order == ORDER_MIXED && i < scene->settings.filter_count; i++) {
		const struct filter *filter = scene->settings.filters[i];
		if (filter->kind == FILTER_KEEP_TAG &&
		    any_lacks(samples, tags_find_key(samples, text_of(filter->text))))
			buffer_printf(&text,
				      "samples without the tag '%s' are left out; does every input "
				      "have it?",
				      filter->text);
		warn(view, buffer_release(&text));
	}
	for (int side = BEFORE; scene->weighting.comparing && side < SIDES; side++) {
		if (scene->selected->sums[scene->weighting.side[side].metric].total == 0 &&
		    !scene_is_empty(scene))
			buffer_printf(&text, "the range and the filters leave nothing of %s",
				      side == BEFORE ? "BEFORE" : "AFTER");
		warn(view, buffer_release(&text));
	}
}

/* Tells of the events that are not shown, unless the user chose a metric and so knows of them. */
static void review_events(struct view *view, bool interactive)
{
	const struct scene *scene = view->scene;
	const metric_list *metrics = &scene->samples->metrics;
	const struct metric *shown = &metrics->at[scene->weighting.side[AFTER].metric];
	if (scene->settings.weighting.metric || !(shown->flags & METRIC_EVENT))
		return;
	struct buffer text = {0};
	for (const struct metric *other = metrics->at; other < metrics->at + metrics->count;
	     other++) {
		bool left_out = (other->flags & METRIC_EVENT) && !(other->flags & METRIC_HIDDEN);
		if (!left_out || other == shown || other->side != shown->side || other->total == 0)
			continue;
		if (text.bytes.count == 0)
			buffer_printf(&text, "showing %s; %s also shows ", shown->name,
				      interactive ? view_key_for(view, "metric").text : "--metric");
		else
			buffer_add(&text, TEXT(", "));
		buffer_add(&text, text_of(other->name));
	}
	warn(view, buffer_release(&text));
}

static void review_times(struct view *view)
{
	const struct scene *scene = view->scene;
	const struct samples *samples = scene->samples;
	bool goes_by_time = view_mode(view)->is_chart || !range_is_whole(scene->settings.range);
	size_t untimed = 0;
	for (size_t i = samples->summed; goes_by_time && i < samples->time.count; i++)
		untimed += samples->time.at[i] == TIME_NONE;
	struct buffer text = {0};
	if (untimed > 0)
		buffer_printf(&text, "%s of %s samples have no time, and are in no range or chart",
			      number_readable((double)untimed).text,
			      number_readable((double)samples_count(samples)).text);
	else if (goes_by_time && samples->order == ORDER_DROPPED)
		buffer_add(&text, TEXT("the input is long, so only its latest samples are in the "
				       "chart and in ranges"));
	warn(view, buffer_release(&text));
}

/* Tells of what is not in the picture, and of what the user asked for in vain. */
static void review_missing(struct view *view, bool interactive)
{
	const struct weighting *weighting = &view->scene->weighting;
	review_events(view, interactive);
	for (int side = weighting->comparing ? BEFORE : AFTER; side < SIDES; side++) {
		const char *note =
			view->scene->samples->metrics.at[weighting->side[side].metric].note;
		if (note)
			view_warn(view, note);
	}
	review_times(view);
	review_filters(view);
	review_inputs(view);
}

/* The last warning is the one that stays on the screen, so the gravest come last. */
void review_scene(struct view *view, bool interactive)
{
	const struct scene *scene = view->scene;
	review_roots(view);
	review_builds(view);
	if (interactive)
		review_verdicts(view);
	if (view_mode(view)->review)
		view_mode(view)->review(view, interactive);
	review_missing(view, interactive);
	review_own(view, interactive);
	if (view->zoom_pending)
		warn(view, string_printf("--zoom: no frame matches '%s'", view->options->zoom));
	if (mismatch_of_periods(&scene->weighting))
		view_warn(view, "one file seems to count samples and the other periods; -n "
				"compares shares");
	warn(view, mismatch_of_metrics(scene->samples, &scene->weighting));
	review_names(view, interactive);
	if (interactive && view->messages.current.bytes.count == 0 &&
	    mismatch_of_totals(&scene->weighting))
		view_say(view,
			 "%s steps through changes; if one run was longer, %s compares shares",
			 view_key_for(view, "next").text, view_key_for(view, "normalize").text);
}

void review_waiting(struct view *view)
{
	const struct scene *scene = view->scene;
	const struct weighting *weighting = &scene->input_weighting;
	struct time_metrics metrics = waiting_metrics(scene->input, AFTER);
	if (!waiting_prevails(scene->input))
		return;
	if (weighting->side[AFTER].metric == metrics.running)
		warn(view,
		     string_printf(
			     "the process ran for only %s of the time, and this is of that "
			     "alone; --metric=wall shows where it waited",
			     number_percent(waiting_load(scene->input, AFTER, (struct range){0}), 1,
					    0)
				     .text));
	else if (!scene->settings.weighting.metric &&
		 scene->input->metrics.at[metrics.running].total == 0)
		view_warn(view, "the process was never seen to run, so this is its waiting, as "
				"--metric=wall gives it");
}
