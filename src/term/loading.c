#include "term/loading.h"

#include "base/clock.h"
#include "state/review.h"

/* After showing a snapshot, the viewer waits this many times as long as that took, so that keys get
 * their turn. */
static const double rest_factor = 4;

/* In seconds. */
static const double time_to_stop = 0.1;

static bool is_recording(const struct loading *loading)
{
	return loading->options->recording;
}

/* Shows one warning of the bulletin that has not been shown, and tells whether there was one. Their
 * figures change, so they are told apart by their advice where they have any. */
static bool announce_warning(struct loading *loading)
{
	const warning_list *warnings = &loading->bulletin->warnings;
	for (size_t i = 0; i < warnings->count && !loading->quiet; i++) {
		const struct warning *warning = &warnings->at[i];
		struct text advice = warning_advice(warning);
		if (string_list_add_once(&loading->announced,
					 advice.length > 0 ? advice.at : warning->text)) {
			view_alert(loading->view, "%s", warning->text);
			return true;
		}
	}
	return false;
}

/* Returns whether there is anything new to draw. */
static bool take_bulletin(struct loading *loading)
{
	struct bulletin *latest = load_thread_take_bulletin(loading->loader);
	if (!latest)
		return false;
	bool changed = !loading->bulletin || !bulletin_equal(loading->bulletin, latest);
	bulletin_free(loading->bulletin);
	loading->bulletin = latest;
	struct view *view = loading->view;
	if (!view)
		return false;
	view->bulletin = latest;
	view->page.stale = view->page.stale || (changed && view->page.kind == PAGE_MESSAGES);
	return announce_warning(loading) || changed;
}

/* Returns whether there is anything new to draw. */
static bool take_news_of_fetching(struct loading *loading)
{
	char *fetching = load_thread_take_fetching(loading->loader);
	char *failure = load_thread_take_not_fetched(loading->loader);
	bool changed = fetching || failure;
	if (fetching) {
		buffer_truncate(&loading->fetching, 0);
		buffer_add(&loading->fetching, text_of(fetching));
	}
	if (failure && loading->view && !loading->quiet)
		view_warn(loading->view, failure);
	free(fetching);
	free(failure);
	return changed && loading->view;
}

void loading_start(struct loading *loading)
{
	loading->loader = load_thread_start(loading->plan, true);
}

static bool show(struct loading *loading, struct samples *samples, struct error *error)
{
	if (!loading->view) {
		loading->view = view_new(samples, loading->options, loading->progress, error);
		if (loading->view)
			loading->view->bulletin = loading->bulletin;
		return loading->view != NULL;
	}
	struct view *view = loading->view;
	bool had_order = view->scene->samples->order != ORDER_DROPPED;
	bool shown = view_set_samples(view, samples, error);
	if (shown && had_order && samples->order == ORDER_DROPPED)
		view_warn(view,
			  "the older samples are now kept as sums: the graph has them all, and "
			  "the timeline and the chart only the latest");
	return shown;
}

static void report(struct loading *loading, const struct load *load)
{
	if (loading->quiet)
		return;
	for (size_t i = 0; i < load->warnings.count; i++) {
		/* The header names a lone input, and its path could fill the row. */
		struct warning warning = load->warnings.at[i];
		warning.input = loading->plan->count > 1 ? warning.input : NULL;
		char *message = warning_describe(&warning);
		view_warn(loading->view, message);
		free(message);
	}
	review_scene(loading->view, true);
}

static void discard_reload(struct loading *loading)
{
	struct load load;
	load_thread_finish(loading->loader, &load);
	load_free(&load);
	loading->loader = NULL;
	loading->reloading = loading->cancelled = false;
}

static void finish_reload(struct loading *loading)
{
	struct load load;
	load_thread_finish(loading->loader, &load);
	if (load.samples && show(loading, load.samples, &load.error)) {
		view_say(loading->view, "reloaded");
		report(loading, &load);
	} else {
		view_alert(loading->view, "not reloaded: %s",
			   load.error.status == STATUS_OK ? "cancelled" : load.error.text);
	}
	load_free(&load);
	loading->reloading = false;
}

static void finish_first_load(struct loading *loading)
{
	struct load *load = &loading->outcome;
	bool was_live = loading->view != NULL;
	load_thread_finish(loading->loader, load);
	struct error refusal = {0};
	if (load->samples && show(loading, load->samples, was_live ? &refusal : &load->error))
		report(loading, load);
	else if (was_live && (refusal.status != STATUS_OK || load->error.status != STATUS_OK))
		view_warn(loading->view, load->samples ? refusal.text : load->error.text);
	/* A file too is shown as it grows, if it is read through another program. */
	bool ended = (was_live && !loading->status.files_only) || is_recording(loading);
	if (loading->view)
		loading->view->input = ended ? INPUT_ENDED : INPUT_COMPLETE;
	/* A recording is in no file, and the view may have refused it. */
	if (is_recording(loading))
		return;
	samples_release(load->samples);
	load->samples = NULL;
}

static bool is_paused(const struct loading *loading)
{
	return loading->view && loading->view->input == INPUT_PAUSED;
}

static void go_live(struct loading *loading)
{
	loading->view->input = INPUT_LIVE;
	if (loading->status.skipping && !loading->told_of_skipping && !loading->quiet) {
		view_warn(loading->view,
			  "skipping lines that cannot be read; they are named at the end");
		loading->told_of_skipping = true;
	}
}

static enum loading_news take_snapshot(struct loading *loading)
{
	double worked = clock_worked();
	struct samples *samples = load_thread_take_snapshot(loading->loader);
	/* What the options ask for may simply not have arrived yet, so the reading goes on. */
	loading->refusal = (struct error){0};
	bool shown = show(loading, samples, &loading->refusal);
	samples_release(samples);
	loading->status.fresh = false;
	loading->next_snapshot =
		clock_now() + load_thread_rest(loading->plan, clock_worked() - worked, rest_factor);
	if (!loading->view)
		return progress_cancelled(loading->progress) ? LOADING_FAILED : LOADING_CHANGED;
	if (shown)
		go_live(loading);
	else if (loading->refusal.status != STATUS_OK)
		view_alert(loading->view, "not updated: %s", loading->refusal.text);
	return LOADING_CHANGED;
}

enum loading_news loading_update(struct loading *loading)
{
	if (!loading->loader)
		return LOADING_SAME;
	loading->status = load_thread_status(loading->loader);
	enum loading_news news = take_bulletin(loading) ? LOADING_CHANGED : LOADING_SAME;
	if (take_news_of_fetching(loading))
		news = LOADING_CHANGED;
	if (is_paused(loading))
		return news;
	if (!loading->status.finished) {
		bool due = loading->status.fresh && clock_now() >= loading->next_snapshot;
		enum loading_news taken = due ? take_snapshot(loading) : LOADING_SAME;
		return MAX_OF(news, taken);
	}
	if (loading->cancelled)
		discard_reload(loading);
	else if (loading->reloading)
		finish_reload(loading);
	else
		finish_first_load(loading);
	loading->loader = NULL;
	return loading->view ? LOADING_ENDED : LOADING_FAILED;
}

double loading_deadline(const struct loading *loading)
{
	return loading->loader && loading->status.fresh && !is_paused(loading)
		       ? loading->next_snapshot
		       : 0;
}

void loading_reload(struct loading *loading)
{
	for (size_t i = 0; i < loading->plan->count; i++) {
		const struct input *input = &loading->plan->inputs[i];
		if (!input_can_be_read_again(input)) {
			view_alert(loading->view, "%s is not a file, so it cannot be read again",
				   input_is_recording(input) ? "a recording" : input->name);
			return;
		}
	}
	if (loading->cancelled)
		discard_reload(loading);
	if (loading->loader)
		return;
	buffer_truncate(&loading->fetching, 0);
	loading->reload_plan = *loading->plan;
	loading->reload_plan.echo = false;
	loading->loader = load_thread_start(&loading->reload_plan, false);
	loading->reloading = true;
}

void loading_cancel_reload(struct loading *loading)
{
	load_thread_stop(loading->loader);
	loading->reloading = false;
	loading->cancelled = true;
	view_alert(loading->view, "not reloaded: cancelled");
}

char *loading_describe(const struct loading *loading)
{
	if (loading_is_fetching(loading))
		return string_printf("%s; Esc gives up", buffer_string(&loading->fetching));
	if (!loading->view && loading->refusal.status != STATUS_OK)
		return string_printf("so far %s; q quits", loading->refusal.text);
	if (loading->bulletin && loading->bulletin->stage[0] != '\0')
		return string_printf("%s; the picture comes with the first pair; q quits",
				     loading->bulletin->stage);
	if (is_recording(loading))
		return string_printf("recording; no samples of %s yet; q quits",
				     text_basename(text_of(loading->plan->inputs->name)).at);
	return string_printf("read %s; %s",
			     number_quantity((double)loading->status.bytes_read, "bytes").text,
			     loading->reloading ? "Esc cancels" : "q quits");
}

/* A command that fails before its first sample has usually said why, on a screen now gone. */
static void keep_unseen_output(struct loading *loading)
{
	struct text output = buffer_text(&loading->bulletin->output);
	struct buffer line = {0};
	while (output.length > 0) {
		bulletin_take_line(&output, &line);
		warning_list_printf(&loading->outcome.warnings, "output: %s", buffer_string(&line));
	}
	buffer_free(&line);
}

bool loading_stops_promptly(struct loading *loading)
{
	if (!loading->loader || loading->plan->echo)
		return true;
	load_thread_stop(loading->loader);
	return load_thread_await(loading->loader, time_to_stop);
}

/* Returns all of the samples, or NULL if there are none. */
static struct samples *end_recording(struct loading *loading)
{
	if (is_paused(loading))
		loading->view->input = INPUT_LIVE;
	struct samples *all =
		loading->loader ? load_thread_end(loading->loader) : loading->outcome.samples;
	/* A recording that fails on the way leaves only its last snapshot. */
	return all || !loading->view ? all : loading->view->scene->input;
}

bool loading_keep_recording(struct loading *loading, bool last_chance, struct error *error)
{
	if (!is_recording(loading) || loading->settled)
		return true;
	struct samples *samples = end_recording(loading);
	const struct view *view = loading->view;
	bool needless = !samples || (view && view->export.saved && view->scene->input == samples);
	if (!needless)
		loading->kept = loading->keep(samples, loading->options, last_chance, error);
	loading->settled = needless || loading->kept;
	return loading->settled;
}

void loading_stop(struct loading *loading)
{
	if (loading->reloading || loading->cancelled)
		discard_reload(loading);
	if (loading->loader)
		load_thread_finish(loading->loader, &loading->outcome);
	if (loading->loader && !loading->view && loading->outcome.error.status == STATUS_OK)
		loading->outcome.error = loading->refusal;
	if (!loading->view && loading->bulletin)
		keep_unseen_output(loading);
	view_free(loading->view);
	bulletin_free(loading->bulletin);
	string_list_free(&loading->announced);
	buffer_free(&loading->fetching);
}
