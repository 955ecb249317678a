/* The chart for samples that have no clock, or that are calls: stacks in the order of the input,
 * along an axis of summed weight. */

#include "modes/modes.h"
#include "state/navigate.h"
#include "widgets/pane_drawing.h"
#include "widgets/ruler.h"
#include "widgets/svg_pane.h"

/* Sorting or recolouring, say, changes none of the boxes. */
static bool has_same_boxes(const struct scene *scene, const struct scene *earlier)
{
	return earlier && earlier->settings.mode == &mode_chart &&
	       earlier->oriented == scene->oriented &&
	       earlier->settings.calls == scene->settings.calls &&
	       earlier->weighting.side[AFTER].metric == scene->weighting.side[AFTER].metric;
}

static bool suits(const struct scene *scene)
{
	return !scene_has_parts(scene);
}

static bool build(struct scene *scene, const struct scene_request *request)
{
	struct profile *oriented = scene_oriented(scene, request);
	struct profile *chart =
		has_same_boxes(scene, request->previous)
			? profile_retain(request->previous->panes[PANE_MAIN].graph->profile)
			: chart_build(oriented, scene->weighting.side[AFTER].metric,
				      scene->settings.calls, request->progress);
	scene_add_pane(scene, chart, scene->settings.reverse);
	profile_release(chart);
	bool unordered = chart_looks_merged(scene->unfiltered);
	scene->state = xmemdup(&unordered, 1, sizeof unordered);
	return true;
}

/* Whether the samples seem to be in no order of time. */
static bool is_unordered(const struct scene *scene)
{
	return *(const bool *)scene->state;
}

static void capture(struct scene *scene, struct bookmark *bookmark)
{
	struct pane *pane = scene_pane(scene);
	bookmark->position = chart_position(scene->selected, scene->weighting.side[AFTER].metric,
					    graph_middle(pane->graph, pane->cursor));
}

static void follow_time(const struct bookmark *bookmark, struct pane *pane, double distance)
{
	struct graph *graph = pane->graph;
	node_id node = NODE_ROOT;
	for (size_t depth = 0; depth < bookmark->cursor.count; depth++) {
		struct children children = graph_children(graph, node);
		if (children.first == children.end)
			break;
		node = graph->slots
			       .at[graph_slot_at(graph, children,
						 distance - graph_start(graph, node))]
			       .node;
		if (depth < bookmark->zoom_depth)
			pane->zoom = node;
	}
	pane_select(pane, node);
}

/* The widest call of the function that shows in a chart's window. */
static void find_in_window(struct pane *pane, name_id name)
{
	const struct graph *graph = pane->graph;

	node_id best = NODE_NONE;
	for (node_id node = 1; node < profile_size(graph->profile); node++)
		if (graph_name(graph, node) == name && pane_window_meets(pane, node))
			best = graph_wider(graph, best, node);
	if (best != NODE_NONE)
		pane_select(pane, best);
}

static void restore(struct scene *scene, const struct bookmark *bookmark, name_id function)
{
	struct pane *pane = scene_pane(scene);
	struct range range =
		scene_window_is_range(scene) ? scene->settings.range : (struct range){0};
	int metric = scene->weighting.side[AFTER].metric;
	bool same_chart =
		bookmark->mode == &mode_chart && bookmark->reverse == scene->settings.reverse;
	pane->cursor = NODE_ROOT;
	pane_zoom(pane, NODE_ROOT);
	if (same_chart)
		follow_time(bookmark, pane,
			    chart_distance(scene->selected, metric, bookmark->position));
	double left =
		range_is_whole(range) ? 0 : chart_distance(scene->selected, metric, range.from);
	double right =
		range_is_whole(range) ? 0 : chart_distance(scene->selected, metric, range.to);
	pane_set_window(pane, left,
			right > left ? right - left : graph_width(pane->graph, NODE_ROOT));
	if (function != NAME_ROOT && graph_name(pane->graph, pane->cursor) != function)
		find_in_window(pane, function);
}

/* Threads that take turns leave nothing wide enough to see. */
static bool is_all_thin(const struct pane *pane)
{
	enum { TYPICAL_COLUMNS = 80 };
	node_id widest = graph_children(pane->graph, pane->zoom).heaviest;
	return widest != NODE_NONE &&
	       graph_width(pane->graph, widest) * TYPICAL_COLUMNS < pane->width;
}

static void review(struct view *view, bool interactive)
{
	if (is_unordered(view->scene))
		view_warn(view,
			  "this input is already merged: left to right is its order, not time");
	else if (interactive && is_all_thin(view_pane(view)))
		view_say(view, "all is too thin to see: %s zooms in, %s on a thread keeps it alone",
			 view_key_for(view, "narrow").text, view_key_for(view, "focus").text);
}

/* Halves or doubles the window, around what is in view of the cursor's box. */
static void scale(struct view *view, int direction)
{
	struct pane *pane = view_pane(view);
	if (direction > 0 && !pane_is_zoomed(pane))
		view_remember(view);
	double start = graph_start(pane->graph, pane->cursor);
	double from = MAX_OF(start, pane->left);
	double to =
		MIN_OF(start + graph_width(pane->graph, pane->cursor), pane->left + pane->width);
	double width = direction > 0 ? pane->width / 2 : pane->width * 2;
	pane_set_window(pane, (from + to - width) / 2, width);
}

static void pan(struct view *view, int direction)
{
	struct pane *pane = view_pane(view);
	if (pane_is_zoomed(pane))
		pane_set_window(pane, pane->left + direction * pane->width / 4, pane->width);
	else
		view_say(view, "all of the time is in view; %s zooms in",
			 view_key_for(view, "narrow").text);
}

static void sort(struct view *view)
{
	view_say(view, "a chart is always in time order");
}

static void step(struct view *view, int direction)
{
	if (view_pane(view)->search)
		navigate_to_match(view, direction, MATCH_BY_TIME);
}

static void draw_ruler(struct canvas *canvas, const struct view *view, int y)
{
	ruler_draw(canvas, view_pane(view), y);
}

static struct hints hints(const struct view *view)
{
	(void)view;
	return (struct hints){{{"move", {"left", "down", "up", "right"}},
			       {"zoom", {"narrow", "widen"}},
			       {"pan", {"earlier", "later"}},
			       {"sum this span", {"graph"}},
			       {"calls", {"calls"}},
			       {"search", {"search"}},
			       {"details", {"details"}}}};
}

static const char *remark(const struct scene *scene)
{
	return is_unordered(scene) ? "not time" : NULL;
}

const struct mode mode_chart = {
	.name = "chart",
	.explanation = "The samples run from left to right in their order. The boxes below a "
		       "function are what it called, and width is their weight.",
	.is_chart = true,
	.shows_window = true,
	.refusal = scene_why_unordered,
	.suits = suits,
	.build = build,
	.release = free,
	.fallback = &mode_graph,
	.capture = capture,
	.restore = restore,
	.review = review,
	.draw = pane_draw_main,
	.hints = hints,
	.draw_ruler = draw_ruler,
	.remark = remark,
	.print = pane_print_main,
	.write_svg = svg_pane_write_main,
	.scale = scale,
	.pan = pan,
	.sort = sort,
	.step = step,
};
