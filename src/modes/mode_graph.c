/* The graph, in which all stacks are merged. Other modes work as it does, except where they bring
 * an operation of their own. */
#include "analyze/waiting.h"
#include "modes/modes.h"
#include "widgets/pane_drawing.h"
#include "widgets/svg_pane.h"

static bool build(struct scene *scene, const struct scene_request *request)
{
	scene_add_pane(scene, scene_oriented(scene, request), scene->settings.reverse);
	return true;
}

static const char *meaning_of_waiting(const struct scene *scene)
{
	struct time_metrics metrics = waiting_metrics(scene->input, AFTER);
	if (metrics.wall == METRIC_NONE || scene->input->metrics.at[metrics.running].total == 0)
		return NULL;
	return scene->input_weighting.side[AFTER].metric == metrics.wall ? "cpu only" : "waiting";
}

static struct hints hints(const struct view *view)
{
	if (view->scene->weighting.comparing)
		return (struct hints){{{"move", {"left", "down", "up", "right"}},
				       {"next change", {"next"}},
				       {"zoom", {"zoom"}},
				       {"table", {"functions"}},
				       {"shares", {"normalize"}},
				       {"widths", {"widths"}},
				       {"out", {"zoom-out"}},
				       {"search", {"search"}},
				       {"details", {"details"}}}};
	if (pane_is_zoomed(view_pane(view)))
		return (struct hints){{{"move", {"left", "down", "up", "right"}},
				       {"zoom", {"zoom"}},
				       {"out", {"zoom-out"}},
				       {"reset", {"reset"}},
				       {"hot path", {"hot-path"}},
				       {"search", {"search"}},
				       {"details", {"details"}}}};
	return (struct hints){{{"move", {"left", "down", "up", "right"}},
			       {"zoom", {"zoom"}},
			       {meaning_of_waiting(view->scene), {"waiting"}},
			       {"search", {"search"}},
			       {scene_meaning_of_own(view->scene), {"own"}},
			       {"hot path", {"hot-path"}},
			       {"functions", {"functions"}},
			       {"details", {"details"}},
			       {"reverse", {"reverse"}}}};
}

static const char *remark(const struct scene *scene)
{
	return scene->settings.sort == SORT_NAME ? "by name" : NULL;
}

const struct mode mode_graph = {
	.name = "graph",
	.explanation = "Each box is a function, and the boxes below it are what it calls. Its "
		       "width is its share of the total, and a gap below it is its own work.",
	.build = build,
	.draw = pane_draw_main,
	.hints = hints,
	.remark = remark,
	.print = pane_print_main,
	.write_svg = svg_pane_write_main,
};
