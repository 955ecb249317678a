#include "report/top.h"

#include <math.h>

#include "modes/modes.h"

struct top top_collect(struct view *view, size_t limit)
{
	function_list rows = mode_functions_rows(view->scene);
	if (limit > 0)
		rows.count = MIN_OF(limit, rows.count);
	const struct pane *pane = &view->scene->panes[PANE_MAIN];
	struct weight total = graph_total(pane->graph, pane->zoom);
	return (struct top){
		.view = view,
		.rows = rows,
		.by = view->scene->settings.rank_by,
		.total = {.text = TEXT("[total]"), .self = total, .total = total},
	};
}

struct top_change top_change_of(const struct top *top, const struct function *row)
{
	const struct weighting *weighting = &top->view->scene->weighting;
	struct change change = functions_change(row, weighting, top->by);
	double delta = change.after - change.before;
	double larger = fmax(change.before, change.after);
	double margin = weighting_has_runs(weighting) ? change.margin : NAN;
	return (struct top_change){
		.before = weighting_round(weighting, change.before, change.before),
		.after = weighting_round(weighting, change.after, change.after),
		.delta = weighting_round(weighting, delta, larger),
		.percent = change.before > 0 ? 100 * delta / change.before
			   : delta == 0	     ? 0
					     : NAN,
		.low = weighting_round(weighting, delta - margin, larger),
		.high = weighting_round(weighting, delta + margin, larger),
		.verdict = change_verdict_name(change.verdict),
		.too_few = change.too_few,
	};
}

struct top_input top_input_of(const struct top *top, enum side side)
{
	const struct scene *scene = top->view->scene;
	const struct weighting *weighting = &scene->weighting;
	const struct measure *measure = &weighting->side[side];
	const struct metric *metric = &scene->samples->metrics.at[measure->metric];
	const char *const *names = top->view->options->names;
	double total = scene->panes[PANE_MAIN].whole.of[side];
	bool periodic = (metric->flags & METRIC_UNIT_ASSUMED) && measure->period > 1;
	return (struct top_input){
		.name = names[side] ? names[side] : names[AFTER],
		.metric = metric->name,
		.unit = weighting_unit(weighting, scene->samples, side),
		.total = measure->runs > 1 ? weighting_round(weighting, total, total) : total,
		.period = periodic ? measure->period : 0,
		.runs = measure->runs,
	};
}
