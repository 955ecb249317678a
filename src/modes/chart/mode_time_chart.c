/* The chart on the clock, with a lane for each thread. */
#include <math.h>

#include "modes/chart/stretch.h"
#include "modes/chart/time_chart.h"
#include "modes/chart/time_chart_drawing.h"
#include "modes/modes.h"
#include "state/view.h"
#include "widgets/ruler.h"

/* A match too thin to see gets a window so many times its length. */
enum { MATCH_MARGIN = 8 };

static bool suits(const struct scene *scene)
{
	return samples_have_clock(scene->samples) && !scene->settings.calls;
}

static bool build(struct scene *scene, const struct scene_request *request)
{
	const struct scene *previous = request->previous;
	const struct time_chart *earlier = previous && previous->settings.mode == &mode_time_chart
						   ? time_chart_of(previous)
						   : NULL;
	int metric = scene->input_weighting.side[AFTER].metric;
	struct time_chart chart = {
		.cursor.moment = NAN, .box = NO_TIME_BOX, .selected.empty = true};
	if (earlier) {
		chart.cursor = earlier->cursor;
		chart.first_lane = earlier->first_lane;
	}
	bool same = earlier && earlier->schedule->profile == scene->uncut &&
		    earlier->schedule->metric == metric;
	chart.schedule =
		same ? schedule_retain(earlier->schedule) : schedule_new(scene->uncut, metric);
	scene->state = xmemdup(&chart, 1, sizeof chart);
	return mode_graph.build(scene, request);
}

static void release(void *state)
{
	struct time_chart *chart = state;
	schedule_release(chart->schedule);
	time_layout_free(&chart->layout);
	free(chart);
}

static void prepare(struct view *view)
{
	struct pane *pane = view_pane(view);
	if (pane->zoom != NODE_ROOT)
		pane_zoom(pane, NODE_ROOT);
	time_chart_fit(view->scene, view->columns, view->rows);
}

static struct selected selected(const struct view *view)
{
	/* A box has one side only, so a comparison gives the figures that its colour stands for. */
	struct selected box = time_chart_of(view->scene)->selected;
	return scene_has_parts(view->scene) && !box.empty ? view_selected_frame(view) : box;
}

static void move(struct view *view, enum motion motion)
{
	time_chart_move(view->scene, motion);
}

static void zoom_to_box(struct view *view)
{
	const struct time_chart *chart = time_chart_of(view->scene);
	struct range when = chart->selected.when;
	if (chart->selected.empty)
		return;
	view_remember(view);
	view_set_range(view, timing_window_around(&chart->schedule->timing,
						  (when.from + when.to) / 2, when.to - when.from));
}

static void scale(struct view *view, int direction)
{
	const struct time_chart *chart = time_chart_of(view->scene);
	struct range window = chart->laid_out.window;
	struct range when = chart->selected.empty ? window : chart->selected.when;
	double middle = (fmax(when.from, window.from) + fmin(when.to, window.to)) / 2;
	double width = (window.to - window.from) * (direction > 0 ? 0.5 : 2);
	/* A narrower window could fall between two instants, and show nothing of a busy thread. */
	if (!chart->schedule->timing.traced)
		width = fmax(width,
			     fmin(4 * chart->schedule->timing.interval, window.to - window.from));
	if (direction > 0 && range_is_whole(view->scene->settings.range))
		view_remember(view);
	view_set_range(view, timing_window_around(&chart->schedule->timing, middle, width));
}

static void pan(struct view *view, int direction)
{
	const struct time_chart *chart = time_chart_of(view->scene);
	struct range window = chart->laid_out.window;
	double width = window.to - window.from;
	if (range_is_whole(view->scene->settings.range))
		view_say(view, "all of the time is in view; %s zooms in",
			 view_key_for(view, "narrow").text);
	else
		view_set_range(view,
			       timing_window_around(&chart->schedule->timing,
						    window.from + width / 2 + direction * width / 4,
						    width));
}

static void sort(struct view *view)
{
	mode_chart.sort(view);
}

static void scroll(struct view *view, int rows)
{
	time_chart_move(view->scene, rows < 0 ? MOTION_PAGE_UP : MOTION_PAGE_DOWN);
}

static void click_box(struct view *view, size_t box)
{
	if (box == time_chart_of(view->scene)->box)
		zoom_to_box(view);
	else
		time_chart_select(view->scene, box);
}

/* Returns the match after the cursor's box, or before it, going round at the ends. */
static struct stretch next_match(const struct view *view, int direction)
{
	const struct scene *scene = view->scene;
	const struct time_chart *chart = time_chart_of(scene);
	const bool *hits = view_pane(view)->search->hits;
	/* A reversed tree has only the samples in the window, and a comparison only its parts. */
	const struct profile *profile =
		scene->settings.reverse || scene_has_parts(scene) ? scene->oriented : scene->uncut;
	double from = direction == 0 || chart->selected.empty ? chart->laid_out.window.from - 1
							      : chart->selected.when.from;
	if (direction < 0 && !chart->selected.empty)
		from = fmin(from, chart->cursor.moment);
	else if (direction > 0 && !chart->selected.empty && !hits[chart->selected.function])
		from -= 1;
	direction = direction < 0 ? -1 : 1;
	struct stretch match = stretch_find(chart->schedule, profile, hits, from, direction);
	return match.node != NODE_NONE
		       ? match
		       : stretch_find(chart->schedule, profile, hits,
				      direction > 0 ? -INFINITY : INFINITY, direction);
}

static void go_to_match(struct view *view, struct stretch match)
{
	const struct time_chart *chart = time_chart_of(view->scene);
	struct range window = chart->laid_out.window;
	double length = match.when.to - match.when.from;
	double middle = match.when.from + length / 2;
	double width = window.to - window.from;
	bool thin = length * view->columns < 2 * width;
	if (thin || match.when.to <= window.from || match.when.from >= window.to) {
		view_remember(view);
		view_set_range(view, timing_window_around(&chart->schedule->timing, middle,
							  thin ? length * MATCH_MARGIN : width));
	}
	time_chart_of(view->scene)->cursor = (struct time_cursor){match.lane, 0, middle};
	time_chart_of(view->scene)->box = NO_TIME_BOX;
	view_pane(view)->cursor = view->scene->settings.reverse ? NODE_ROOT : match.node;
}

/* A new search keeps the window if any match can be seen in it. */
static void step(struct view *view, int direction)
{
	if (!view_pane(view)->search)
		return;
	prepare(view);
	size_t box = direction == 0 ? time_chart_widest(time_chart_of(view->scene),
							view_pane(view)->search->hits)
				    : NO_TIME_BOX;
	if (box != NO_TIME_BOX) {
		time_chart_select(view->scene, box);
		return;
	}
	struct stretch match = next_match(view, direction);
	if (match.node != NODE_NONE)
		go_to_match(view, match);
}

static void draw_ruler(struct canvas *canvas, const struct view *view, int y)
{
	const struct timing *timing = &time_chart_of(view->scene)->schedule->timing;
	ruler_draw_time(canvas, pen_on(&canvas->grid, y),
			timing_window(timing, view->scene->settings.range));
}

static struct hints hints(const struct view *view)
{
	if (!range_is_whole(view->scene->settings.range))
		return (struct hints){{{"move", {"left", "down", "up", "right"}},
				       {"zoom", {"narrow", "widen"}},
				       {"pan", {"earlier", "later"}},
				       {"sum this span", {"graph"}},
				       {"all", {"reset"}},
				       {"search", {"search"}},
				       {"details", {"details"}}}};
	return (struct hints){{{"move", {"left", "down", "up", "right"}},
			       {"zoom to box", {"zoom"}},
			       {"zoom", {"narrow", "widen"}},
			       {"threads", {"lanes"}},
			       {"search", {"search"}},
			       {"details", {"details"}},
			       {"next lane", {"page-down"}}}};
}

const struct mode mode_time_chart = {
	.name = "chart",
	.explanation = "Time runs from left to right, and each thread has a lane. The boxes below "
		       "a function are what it called, and width is how long that took.",
	.is_chart = true,
	.on_clock = true,
	.refusal = scene_why_unordered,
	.suits = suits,
	.build = build,
	.release = release,
	.fallback = &mode_chart,
	.prepare = prepare,
	.draw = time_chart_draw,
	.hints = hints,
	.selected = selected,
	.draw_ruler = draw_ruler,
	.print = time_chart_print,
	.write_svg = time_chart_write_svg,
	.move = move,
	.enter = zoom_to_box,
	.scale = scale,
	.pan = pan,
	.sort = sort,
	.scroll = scroll,
	.click_row = click_box,
	.step = step,
};
