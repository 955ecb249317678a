#include "term/session.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/process.h"
#include "keys/action_export.h"
#include "keys/actions.h"
#include "screen/screen.h"
#include "term/clipboard.h"
#include "term/edit.h"
#include "term/keyboard.h"
#include "term/loading.h"
#include "term/signals.h"

/* All in seconds. */
static const double patience = 0.15;	 /* before work shows its progress */
static const double resize_gap = 0.0009; /* before a lone resize is shown */
static const double drag_gap = 0.04;	 /* resizes closer than this are one drag */

static const double longest_burst = 0.1; /* that a flood of keys may hold off drawing */

struct session {
	const struct session_options *options;
	struct terminal *terminal;
	struct keyboard *keyboard; /* NULL until the terminal is taken */
	struct canvas canvas;
	int width, height;
	struct loading loading;
	struct progress progress;

	double draw_at; /* 0 while the screen is up to date */

	double resized_at;
	double progress_at; /* when work under way next shows itself */
	bool unasked;	    /* the work under way is for live input, not for a key */
	bool done;
	int fatal_signal;
};

static void want_drawing(struct session *session, double delay)
{
	double when = clock_now() + delay;
	session->draw_at = session->draw_at > 0 ? MIN_OF(session->draw_at, when) : when;
}

static void take_terminal(struct session *session)
{
	if (session->keyboard)
		return;
	terminal_take(session->terminal);
	session->keyboard = keyboard_new(terminal_type(session->terminal));
	session->canvas.grid.medium = terminal_medium(session->terminal);
	terminal_size(session->terminal, &session->width, &session->height);
	canvas_reset(&session->canvas, session->width, session->height);
}

static void draw_loading(struct session *session)
{
	struct load_thread_status status = session->loading.status;
	bool known = status.bytes_expected >= status.bytes_read && status.bytes_expected > 0 &&
		     !loading_is_fetching(&session->loading);
	if (session->loading.bulletin && !session->loading.view)
		screen_draw_output(&session->canvas,
				   buffer_text(&session->loading.bulletin->output));
	char *text = loading_describe(&session->loading);
	screen_draw_progress(&session->canvas, text,
			     known ? (double)status.bytes_read / (double)status.bytes_expected
				   : -1);
	free(text);
}

static bool is_loading(const struct session *session)
{
	return session->loading.loader && (!session->loading.view || session->loading.reloading);
}

/* A fetch has the last row, and Esc, unless the user is typing there. */
static bool shows_fetching(const struct session *session)
{
	const struct view *view = session->loading.view;
	return loading_is_fetching(&session->loading) && !(view && view_is_prompting(view));
}

static bool is_readable(int fd, int milliseconds)
{
	int ready = 0;
	do
		ready = poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, milliseconds);
	while (ready < 0 && errno == EINTR);
	return ready > 0;
}

static void draw(struct session *session)
{
	take_terminal(session);
	terminal_size(session->terminal, &session->width, &session->height);
	if (session->loading.view)
		screen_draw(&session->canvas, session->loading.view, session->width,
			    session->height);
	else
		canvas_reset(&session->canvas, session->width, session->height);
	if (is_loading(session) || shows_fetching(session))
		draw_loading(session);
	/* Just after a resize another may follow. If one does within a moment, this frame is not
	 * shown. */
	if (is_readable(signals_fd(), clock_timeout(session->resized_at + resize_gap)))
		return;
	terminal_show(session->terminal, &session->canvas.grid);
	session->draw_at = 0;
}

/* Reads what the terminal has sent, without waiting. Returns whether there was any. */
static bool read_terminal(struct session *session)
{
	int tty = terminal_fd(session->terminal);
	if (!session->keyboard || session->fatal_signal || !is_readable(tty, 0))
		return false;
	char bytes[4096];
	ssize_t got = read(tty, bytes, sizeof bytes);
	if (got > 0)
		keyboard_push(session->keyboard, (struct text){bytes, (size_t)got});
	else if (got == 0 || (errno != EINTR && errno != EAGAIN))
		session->fatal_signal = SIGHUP;
	return got > 0;
}

/* Whether the last key that is waiting is `q`, and that quits. The key is left to be handled as
 * usual. */
static bool is_about_to_quit(const struct session *session)
{
	const struct view *view = session->loading.view;
	bool typing = view && view_is_prompting(view);
	return !typing && keyboard_ends_with(session->keyboard, 'q') &&
	       keymap_action(session->loading.options->keymap, "q") == action_named(TEXT("quit"));
}

static bool is_cancelled_by_key(struct session *session)
{
	/* A recording's latest samples must reach the view, since they may be about to be saved. */
	if (session->unasked && session->loading.options->recording)
		return false;
	/* An Esc typed for the view must not cancel what the user did not ask for. */
	bool interrupted = keyboard_take_interrupt(session->keyboard, !session->unasked);
	session->done = session->done || (interrupted && session->unasked);
	return interrupted || is_about_to_quit(session);
}

static bool report_progress(void *context, double fraction)
{
	struct session *session = context;
	if (clock_now() < session->progress_at)
		return true;
	take_terminal(session);
	screen_draw_progress(&session->canvas,
			     session->unasked ? "updating; q quits" : "working; Esc cancels",
			     fraction);
	terminal_show(session->terminal, &session->canvas.grid);
	session->progress_at = clock_now() + patience / 2;
	read_terminal(session);
	return !is_cancelled_by_key(session) && !signals_fatal() && !session->fatal_signal;
}

/* `kill %1` continues serac in the background, where touching the terminal would stop it again. */
static void resume(struct session *session)
{
	if (!signals_fatal())
		terminal_return(session->terminal);
}

static void suspend(struct session *session)
{
	terminal_leave(session->terminal);
	signals_suspend();
	resume(session);
}

static void handle_loading(struct session *session)
{
	session->progress_at = clock_now() + patience;
	session->unasked = session->loading.view && !session->loading.reloading;
	enum loading_news news = loading_update(&session->loading);
	session->unasked = false;
	session->done = session->done || news == LOADING_FAILED;
	/* Whatever the producer wrote to its standard error is still on the screen. */
	if (news == LOADING_ENDED && session->keyboard)
		terminal_forget(session->terminal);
	if (news == LOADING_CHANGED || news == LOADING_ENDED)
		want_drawing(session, 0);
	else if (is_loading(session) && session->loading.status.begun)
		want_drawing(session, patience);
}

static void quit(struct session *session, struct view *view)
{
	if (view->options->recording) {
		screen_draw_progress(&session->canvas, "keeping the recording", -1);
		terminal_show(session->terminal, &session->canvas.grid);
	}
	struct error not_kept = {0};
	session->done = loading_keep_recording(&session->loading, false, &not_kept);
	if (session->done)
		return;
	/* The view must have the last samples before any key that is waiting can save it. */
	handle_loading(session);
	action_export_before_quitting(view, &not_kept);
}

/* The file may be only a picture, so the recording is still kept wherever it can be. */
static void quit_after_saving(struct session *session)
{
	loading_keep_recording(&session->loading, true, &(struct error){0});
	session->done = session->loading.settled = true;
}

static void carry_out_request(struct session *session, struct view *view)
{
	struct error error = {0};
	enum request request = view->request;
	view->request = REQUEST_NONE;
	if (request == REQUEST_QUIT)
		quit(session, view);
	else if (request == REQUEST_QUIT_SAVED)
		quit_after_saving(session);
	else if (request == REQUEST_QUIT_UNSAVED)
		session->done = session->loading.settled = true;
	else if (request == REQUEST_SUSPEND)
		suspend(session);
	else if (request == REQUEST_REPAINT)
		terminal_forget(session->terminal);
	else if (request == REQUEST_RELOAD)
		loading_reload(&session->loading);
	else if (request == REQUEST_EDIT)
		edit_file(session->terminal, buffer_string(&view->request_text), view->request_line,
			  &error);
	else if (request == REQUEST_COPY &&
		 clipboard_copy(session->terminal, buffer_text(&view->request_text), &error))
		view_say(view, "sent to the clipboard: %s", buffer_string(&view->request_text));
	if (error.status != STATUS_OK)
		view_alert(view, "%s", error.text);
}

static void press(struct session *session, const char *key, struct text typed)
{
	struct view *view = session->loading.view;
	if (shows_fetching(session) && strcmp(key, "Escape") == 0) {
		load_thread_fetch_no_more(session->loading.loader);
	} else if (!view && strcmp(key, "C-z") == 0) {
		suspend(session);
	} else if (!view) {
		session->done = session->done || strcmp(key, "q") == 0 || strcmp(key, "C-c") == 0 ||
				strcmp(key, "Escape") == 0;
	} else if (session->loading.reloading && strcmp(key, "Escape") == 0) {
		loading_cancel_reload(&session->loading);
	} else {
		screen_prepare(view, session->width, session->height);
		dispatch_key(view, key, typed);
		carry_out_request(session, view);
	}
}

/* Alt-x and a quick Esc, x are the same bytes, so an Alt-x that is not bound is taken for both. */
static void press_with_alt(struct session *session, const struct keyboard_event *event)
{
	struct view *view = session->loading.view;
	char *name = string_printf("M-%s", event->name);
	if (view && dispatch_knows_key(view, name)) {
		press(session, name, TEXT(""));
	} else {
		press(session, "Escape", TEXT(""));
		press(session, event->name, event->text);
	}
	free(name);
}

static void handle_event(struct session *session, const struct keyboard_event *event)
{
	struct view *view = session->loading.view;
	session->progress_at = clock_now() + patience;
	if (event->kind == EVENT_KEY && event->alt) {
		press_with_alt(session, event);
	} else if (event->kind == EVENT_KEY) {
		press(session, event->name, event->text);
	} else if (view && event->kind == EVENT_PASTE) {
		dispatch_paste(view, event->text);
	} else if (view) {
		dispatch_mouse(view, event->button,
			       screen_target_at(&session->canvas, view, session->width,
						session->height, event->x, event->y));
	}
	want_drawing(session, 0);
}

static void handle_keys(struct session *session)
{
	double give_up = clock_now() + longest_burst;
	struct keyboard_event event;
	read_terminal(session);
	do {
		while (!session->done && !signals_fatal() &&
		       keyboard_next(session->keyboard, clock_now(), &event))
			handle_event(session, &event);
	} while (!session->done && clock_now() < give_up && read_terminal(session));
}

static void handle_signals(struct session *session)
{
	struct signal_news news = signals_take_news();
	if (news.fatal)
		session->fatal_signal = news.fatal;
	if (news.suspend)
		suspend(session);
	else if (news.continued)
		resume(session);
	if (news.suspend || news.continued)
		want_drawing(session, 0);
	if (news.resized) {
		/* One resize is drawn almost at once; a window being dragged, when it rests. */
		double now = clock_now();
		session->draw_at = now + (now - session->resized_at < drag_gap ? drag_gap : 0);
		session->resized_at = now;
	}
}

/* Sleeps until there is something to do, which when idle is for ever. */
static void wait_for_news(const struct session *session)
{
	struct pollfd fds[] = {
		{.fd = session->keyboard ? terminal_fd(session->terminal) : -1, .events = POLLIN},
		{.fd = session->keyboard ? signals_fd() : -1, .events = POLLIN},
		{.fd = session->loading.loader ? load_thread_fd(session->loading.loader) : -1,
		 .events = POLLIN},
	};
	const double deadlines[] = {session->draw_at, loading_deadline(&session->loading),
				    session->keyboard ? keyboard_deadline(session->keyboard) : 0};
	int timeout = -1;
	for (size_t i = 0; i < COUNT_OF(deadlines); i++)
		if (deadlines[i] > 0 && (timeout < 0 || clock_timeout(deadlines[i]) < timeout))
			timeout = clock_timeout(deadlines[i]);
	poll(fds, COUNT_OF(fds), timeout);
}

static bool is_due(double deadline)
{
	return deadline > 0 && clock_now() >= deadline;
}

/* Whoever looks at the lanes is about to choose a part, so a pause is used to get ready for it. */
static void rest(struct session *session)
{
	const struct view *view = session->loading.view;
	if (view && view->timeline.open && !session->loading.loader && session->draw_at == 0)
		scene_anticipate(view->scene);
	wait_for_news(session);
}

static void run_loop(struct session *session)
{
	for (;;) {
		if (session->keyboard) {
			handle_signals(session);
			handle_keys(session);
		}
		if (!session->done && !session->fatal_signal)
			handle_loading(session);
		if (session->done || session->fatal_signal)
			return;
		if (is_due(session->draw_at))
			draw(session);
		else
			rest(session);
	}
}

/* An echo is owed to the program downstream even when there is no terminal to view it on. */
static void echo_only(const struct load_plan *plan)
{
	struct load ignored = {0};
	load_run(plan, NULL, &ignored);
	load_free(&ignored);
}

/* Signals are still caught here, so none can cut the keeping short. Keys that were pressed again
 * meanwhile are taken, or they would go to the shell. A later signal must not keep serac from
 * saying where the recording is. */
static void finish_recording(struct session *session, struct error *error)
{
	loading_keep_recording(&session->loading, true, error);
	while (!signals_fatal() && read_terminal(session))
		continue;
	process_block_ending_signals();
}

struct session_end session_run(const struct session_options *options, struct load *outcome)
{
	signal(SIGPIPE, SIG_IGN);
	struct session session = {options,
				  terminal_open(options->unicode, options->mouse, &outcome->error)};
	if (!session.terminal) {
		if (options->plan->echo)
			echo_only(options->plan);
		return (struct session_end){0};
	}
	session.progress = (struct progress){.report = report_progress, .context = &session};
	session.loading = (struct loading){.plan = options->plan,
					   .options = options->view,
					   .progress = &session.progress,
					   .quiet = options->quiet,
					   .keep = options->keep};
	/* Taking the terminal catches the signals, which must not end a recording unkept. */
	if (options->view->recording)
		take_terminal(&session);
	loading_start(&session.loading);
	run_loop(&session);

	struct error lost = {0};
	if (options->view->recording)
		finish_recording(&session, &lost);
	int fatal_signal = session.fatal_signal ? session.fatal_signal : signals_fatal();
	terminal_close(session.terminal);
	if (fatal_signal && !options->view->recording)
		process_die_of(fatal_signal);
	/* The loader is in a long step and still uses the callers' memory, so serac exits here and
	 * does not return. */
	if (!loading_stops_promptly(&session.loading))
		_exit(STATUS_OK);
	if (session.keyboard)
		keyboard_free(session.keyboard);
	canvas_free(&session.canvas);
	loading_stop(&session.loading);
	*outcome = session.loading.outcome;
	if (lost.status != STATUS_OK)
		error_set(&outcome->error, "the recording could not be kept: %s", lost.text);
	return (struct session_end){session.loading.kept, fatal_signal};
}
