#include "state/view.h"

#include <stdio.h>

/* The arguments may quote the current message. */
PRINTF_LIKE(3, 0)
static void show(struct messages *messages, bool is_alert, const char *format, va_list arguments)
{
	struct buffer message = {0};
	buffer_vprintf(&message, format, arguments);
	buffer_free(&messages->current);
	messages->current = message;
	messages->is_alert = is_alert;
}

void view_say(struct view *view, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	show(&view->messages, false, format, arguments);
	va_end(arguments);
}

void view_alert(struct view *view, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	show(&view->messages, true, format, arguments);
	va_end(arguments);
}

void view_warn(struct view *view, const char *text)
{
	string_list_add_once(&view->messages.warnings, text);
	view->page.stale = view->page.stale || view->page.kind == PAGE_MESSAGES;
	view_alert(view, "%s", text);
}

const char *view_side_name(const struct view *view, enum side side)
{
	const struct comparison *comparison = &view->scene->samples->comparison;
	const char *const *names = comparison->names[BEFORE]
					   ? (const char *const *)comparison->names
					   : view->options->names;
	bool swapped = view->scene->weighting.swapped && names[BEFORE];
	return names[swapped ? !side : side];
}

struct key_label view_key_for(const struct view *view, const char *action)
{
	struct key_label label;
	if (!keymap_label(view->options->keymap, action, &label))
		snprintf(label.text, sizeof label.text, "`%s`", action);
	return label;
}

struct text view_keep(struct view *view, struct text text)
{
	struct buffer terminated = {0};
	buffer_add(&terminated, text);
	buffer_add_byte(&terminated, '\0');
	struct text kept =
		names_text(view->words, names_intern(view->words, buffer_text(&terminated)));
	buffer_free(&terminated);
	return text_before(kept, text.length);
}

struct filter *view_filter_for_lane(struct view *view, enum filter_kind kind)
{
	struct timeline *timeline = &view->timeline;
	const struct lanes *lanes = &timeline->lanes;
	timeline->chosen = view_keep(view, lanes->list.at[timeline->index].text);
	return filter_new(kind, pattern_exact(timeline->chosen),
			  view_keep(view, names_text(lanes->profile->names, lanes->key)).at);
}

struct selected view_selected_frame(const struct view *view)
{
	const struct pane *pane = view_pane(view);
	return (struct selected){graph_name(pane->graph, pane->cursor),
				 graph_total(pane->graph, pane->cursor),
				 graph_self(pane->graph, pane->cursor), !pane->reversed};
}

struct selected view_selected(const struct view *view)
{
	const struct mode *mode = view_mode(view);
	return mode->selected ? mode->selected(view) : view_selected_frame(view);
}

static void restore_bookmark(struct view *view)
{
	history_enter_scene(&view->history, view->scene, view->words);
	view->page.stale = true;
}

static bool rebuild(struct view *view, struct samples *samples, const struct settings *settings,
		    struct error *error)
{
	progress_restart(view->progress);
	struct scene *scene = scene_build(
		&(struct scene_request){samples, settings, view->scene, view->progress}, error);
	if (!scene)
		return false;
	scene_free(view->scene);
	view->scene = scene;
	struct error too_costly = {0};
	if (!scene_search(scene, view->search.pattern, view->progress, &too_costly))
		view_alert(view, "%s", too_costly.text);
	return true;
}

struct settings view_settings(struct view *view)
{
	struct settings *settings = &view->scene->settings;
	settings->range = scene_range(view->scene);
	return *settings;
}

static void turn_zoom_into_range(struct view *view)
{
	const struct scene *scene = view->scene;
	struct timing timing = timing_of(scene->input, scene->input_weighting.side[AFTER].metric);
	bool *zoomed = profile_segments_below(scene->oriented, view_pane(view)->zoom);
	struct range range = timing_extent(&timing, scene->oriented, zoomed);
	free(zoomed);
	view_set_range(view, range);
}

static bool try_first_zoom(struct view *view, struct error *error)
{
	struct pane *pane = view_pane(view);
	view->zoom_pending = view->zoom_pending && pane->cursor == NODE_ROOT;
	if (!view->zoom_pending)
		return true;
	struct pattern *pattern = pattern_compile(view->options->zoom);
	struct search *search = search_new(pane->graph, pattern, view->progress, error);
	if (search && search->count > 0) {
		pane_zoom(pane, search_step(search, NODE_ROOT, NODE_NONE, 1, MATCH_BY_WEIGHT).node);
		view->zoom_pending = false;
	}
	search_free(search);
	pattern_free(pattern);
	if (!view->zoom_pending && view_mode(view)->on_clock)
		turn_zoom_into_range(view);
	return error->status == STATUS_OK;
}

/* Live input outgrows the times of its older samples. The picture must go on all the same. */
static bool rebuild_without_parts(struct view *view, struct samples *samples,
				  struct settings settings, struct error *error)
{
	if (settings.against.kind == AGAINST_NOTHING || error->status == STATUS_OK)
		return false;
	settings.against = (struct against){0};
	if (!rebuild(view, samples, &settings, &(struct error){0}))
		return false;
	view_warn(view, error->text);
	*error = (struct error){0};
	return true;
}

bool view_set_samples(struct view *view, struct samples *samples, struct error *error)
{
	history_leave_scene(&view->history, view->scene, view->words);
	struct settings settings = view_settings(view);
	if (!rebuild(view, samples, &settings, error) &&
	    !rebuild_without_parts(view, samples, settings, error))
		return false;
	restore_bookmark(view);
	try_first_zoom(view, &(struct error){0});
	return true;
}

void view_prepare(struct view *view, int columns, int rows)
{
	const struct settings *settings = &view->scene->settings;
	view->columns = MAX_OF(columns, 1);
	view->rows = MAX_OF(rows, 1);
	if (settings->mode->prepare)
		settings->mode->prepare(view);
	else
		pane_fit(view_pane(view), view->columns, view->rows, settings->flame,
			 settings->elide);
}

static bool rebuild_or_say(struct view *view, const struct settings *settings)
{
	struct error error = {0};
	if (rebuild(view, view->scene->input, settings, &error))
		return true;
	view_alert(view, "%s", error.status == STATUS_OK ? "cancelled" : error.text);
	return false;
}

bool view_change(struct view *view, const struct settings *settings)
{
	history_leave_scene(&view->history, view->scene, view->words);
	if (!rebuild_or_say(view, settings))
		return false;
	restore_bookmark(view);
	return true;
}

bool view_set_range(struct view *view, struct range range)
{
	struct settings settings = view_settings(view);
	settings.range = range;
	settings.filters_before_range = settings.filter_count;
	return view_change(view, &settings);
}

void view_remember(struct view *view)
{
	history_remember(&view->history, bookmark_capture(view->scene, view->words));
}

bool view_go(struct view *view, const struct settings *settings)
{
	struct bookmark left = bookmark_capture(view->scene, view->words);
	bool changed = view_change(view, settings);
	if (changed)
		history_remember(&view->history, left);
	else
		bookmark_free(&left);
	return changed;
}

bool view_is_in(const struct view *view, const struct mode *mode)
{
	return strcmp(view_mode(view)->name, mode->name) == 0;
}

bool view_can_run(const struct view *view, const struct action *action)
{
	const struct mode *mode = action->mode;
	const struct samples *samples = view->scene->samples;
	if (!mode)
		return !action->applies || action->applies(view);
	return view_is_in(view, mode) ||
	       (!scene_refusal(mode, samples) && (!mode->is_offered || mode->is_offered(samples)));
}

void view_open_mode(struct view *view, const struct mode *mode)
{
	const char *refusal = scene_refusal(mode, view->scene->samples);
	struct settings settings = view_settings(view);
	settings.mode = mode;
	if (refusal)
		view_alert(view, "%s", refusal);
	if (refusal || (mode->open && !mode->open(view, &settings)) || !view_go(view, &settings))
		return;
	if (view_mode(view)->has_own_tree) {
		view->scene->active = PANE_MAIN;
		pane_select(view_pane(view), NODE_ROOT);
	}
	if (view_mode(view)->review)
		view_mode(view)->review(view, true);
}

/* Applies the settings that a bookmark holds. Most bookmarks differ only in the zoom. */
static bool change_for(struct view *view, const struct bookmark *bookmark)
{
	struct settings settings = view_settings(view);
	bool same_range =
		scene_window_is_range(view->scene) || range_equal(bookmark->range, settings.range);
	bool same_scene = same_range && bookmark->mode == settings.mode &&
			  bookmark->reverse == settings.reverse &&
			  text_equal(bookmark->centre, settings.centre);
	settings.mode = bookmark->mode;
	settings.reverse = bookmark->reverse;
	settings.centre = bookmark->centre;
	settings.range = bookmark->range;
	if (same_scene)
		view->scene->settings = settings;
	return same_scene || rebuild_or_say(view, &settings);
}

void view_step_history(struct view *view, int direction)
{
	const struct bookmark *goal = history_peek(&view->history, direction);
	if (!goal) {
		view_say(view, "nowhere to go %s to", direction < 0 ? "back" : "forward");
		return;
	}
	struct bookmark left = bookmark_capture(view->scene, view->words);
	if (change_for(view, goal)) {
		history_step(&view->history, direction, left);
		restore_bookmark(view);
	} else {
		bookmark_free(&left);
	}
}

bool view_search(struct view *view, struct pattern *pattern, struct error *error)
{
	pattern_free(view->search.pattern);
	view->search.pattern = pattern;
	progress_restart(view->progress);
	if (scene_search(view->scene, pattern, view->progress, error))
		return true;
	pattern_free(pattern);
	view->search.pattern = NULL;
	return false;
}

static bool start(struct view *view, struct samples *samples, struct error *error)
{
	const struct view_options *options = view->options;
	const char *refusal = scene_refusal(options->settings.mode, samples);
	if (refusal)
		return error_usage(error, "no flame %s: %s", options->settings.mode->name, refusal);
	if (!range_is_whole(options->settings.range) && !samples_have_clock(samples) &&
	    range_is_whole(samples->cut))
		return error_usage(error,
				   "--time: the profile does not tell the time of its samples");
	if (options->settings.against.kind != AGAINST_NOTHING && !range_is_whole(samples->cut) &&
	    options->settings.against.kind != AGAINST_TAG)
		return error_usage(error,
				   "--against: the inputs have no common time axis; open one");
	struct settings settings = options->settings;
	settings.weighting.normalize = settings.weighting.normalize ||
				       (samples->comparison.normalized && !options->as_given);
	if (!settings.weighting.unit && samples->comparison.unit)
		settings.weighting.unit = view_keep(view, text_of(samples->comparison.unit)).at;
	if (!rebuild(view, samples, &settings, error))
		return false;
	view->zoom_pending = options->zoom != NULL;
	if (!try_first_zoom(view, error))
		return false;
	struct pattern *pattern = options->search ? pattern_compile(options->search) : NULL;
	return view_search(view, pattern, error);
}

struct view *view_new(struct samples *samples, const struct view_options *options,
		      struct progress *progress, struct error *error)
{
	struct view *view = xcalloc(1, sizeof *view);
	view->options = options;
	view->progress = progress;
	view->words = names_new();
	if (start(view, samples, error))
		return view;
	view_free(view);
	return NULL;
}

void view_free(struct view *view)
{
	if (!view)
		return;
	scene_free(view->scene);

	page_clear(&view->page);
	line_edit_free(&view->menu.typed);
	array_free(&view->menu.offered);
	array_free(&view->menu.listed);
	pattern_free(view->search.pattern);
	pattern_free(view->search.earlier);
	line_edit_free(&view->search.prompt);
	timeline_free(&view->timeline);
	export_state_free(&view->export);
	history_free(&view->history);
	buffer_free(&view->messages.current);
	string_list_free(&view->messages.warnings);
	names_release(view->words);
	for (size_t i = 0; i < view->filters.count; i++)
		filter_free(view->filters.at[i]);
	array_free(&view->filters);

	buffer_free(&view->request_text);
	free(view);
}
