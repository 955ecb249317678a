#include "screen/details.h"

#include "analyze/compare/runs.h"
#include "analyze/reverse.h"
#include "analyze/tiers.h"
#include "base/unicode.h"
#include "modes/source/excerpt.h"
#include "profile/location.h"
#include "state/page.h"
#include "state/scene.h"

enum { FIGURE_WIDTH = 10 };

enum { CALLS_LISTED = 25, STACK_LISTED = 500 };

static void add_name(struct page *page, const struct view *view, struct text name)
{
	const char *nametype = view->options->nametype;
	char *lead = string_printf("%s ", nametype ? nametype : "Function:");
	page_add(page, LINE_HEADING, lead, name);
	free(lead);
	const struct samples *samples = view->scene->samples;
	struct text module = frame_names_module(samples, view_function(view));
	struct text file = location_of(samples->names, view_function(view)).file;
	if (module.length > 0)
		page_add(page, LINE_PLAIN, "  module ", module);
	if (file.length > 0 && !text_equal(file, location_parse(name).file))
		page_add(page, LINE_PLAIN, "  file   ", file);
	struct name_attributes note = nameattr_find(view->options->nameattr, name);
	if (note.title)
		page_add(page, LINE_PLAIN, "  note   ", text_of(note.title));
	if (note.href)
		page_add(page, LINE_PLAIN, "  link   ", text_of(note.href));
}

/* `1,288 samples`, or `1,288 → 3,849 samples, +2,561 (+199%), up`. */
static void describe_weight(struct buffer *out, const struct weighting *weighting,
			    struct weight weight, struct weight total)
{
	if (!weighting->comparing) {
		buffer_printf(out, "%s",
			      weighting_amount_with_unit(weighting, weight.of[AFTER]).text);
		return;
	}
	struct change change = change_judge(weighting, weight, total);
	change_add_sides(out, weighting, &change, true);
	buffer_printf(out, ", %s%s%s (%s)",
		      weighting_difference(weighting, change.after - change.before).text,
		      change.margin > 0 ? " " : "", change_margin(weighting, &change).text,
		      change_summary(&change).text);
	if (change_verdict_adds(&change))
		buffer_printf(out, ", %s", change_verdict_words(&change).text);
}

static void add_frame_weight(struct page *page, const struct pane *pane, const char *lead,
			     struct weight weight)
{
	const struct graph *graph = pane->graph;

	struct buffer amount = {0};
	describe_weight(&amount, &graph->weighting, weight, graph_total(graph, pane->cursor));
	buffer_printf(
		&amount, " · %s of parent",
		number_percent(weight.of[AFTER],
			       graph_total(graph, graph_parent(graph, pane->cursor)).of[AFTER], 1)
			.text);
	if (pane->zoom != NODE_ROOT)
		buffer_printf(&amount, " · %s of zoom",
			      number_percent(weight.of[AFTER],
					     graph_total(graph, pane->zoom).of[AFTER], 1)
				      .text);
	page_printf(page, lead, "%s · %s of all", buffer_string(&amount),
		    number_percent(weight.of[AFTER], pane->all.of[AFTER], 1).text);
	buffer_free(&amount);
}

static void add_frame(struct page *page, const struct pane *pane)
{
	page_heading(page, "This frame");
	add_frame_weight(page, pane, "  total  ", graph_total(pane->graph, pane->cursor));
	if (!pane->reversed)
		add_frame_weight(page, pane, "  self   ", graph_self(pane->graph, pane->cursor));
	const struct weighting *weighting = &pane->graph->weighting;
	if (weighting->shown_period > 1)
		page_printf(page, "  period ", "%s in the file for each sample",
			    number_plain(weighting->shown_period).text);
}

static void add_function_weight(struct page *page, const struct graph *graph, const char *lead,
				struct weight weight, struct weight total)
{
	struct buffer amount = {0};
	describe_weight(&amount, &graph->weighting, weight, total);
	page_printf(
		page, lead, "%s · %s of all", buffer_string(&amount),
		number_percent(weight.of[AFTER], graph_total(graph, NODE_ROOT).of[AFTER], 1).text);
	buffer_free(&amount);
}

static void add_function(struct page *page, const struct scene *scene, name_id name)
{
	const struct weighting *weighting = &scene->weighting;
	struct profile *merged = tiers_merge(scene->selected, TIERS_ALL, NULL);
	name = tiers_name_in(merged, name);
	struct graph *graph = graph_new(merged, weighting, SORT_WEIGHT, WIDTHS_BOTH);
	uint32_t *calls = scene->settings.calls
				  ? chart_count_calls(merged, weighting->side[AFTER].metric)
				  : NULL;
	struct function function = functions_weigh(graph, name, calls);
	if (function.frames > 0) {
		char *heading = string_printf("The function, in %s place%s",
					      number_readable((double)function.frames).text,
					      function.frames == 1 ? "" : "s");
		page_heading(page, heading);
		free(heading);
		add_function_weight(page, graph, "  total  ", function.total, function.total);
		add_function_weight(page, graph, "  self   ", function.self, function.total);
	}
	if (function.calls > 0)
		page_printf(page, "  calls  ", "%s · mean %s",
			    number_readable((double)function.calls).text,
			    weighting_amount_with_unit(weighting, function.total.of[AFTER] /
									  (double)function.calls)
				    .text);
	free(calls);
	profile_release(merged);
	graph_free(graph);
}

static void add_figure(struct buffer *line, const char *figure)
{
	buffer_printf(line, "%*s%s", MAX_OF(FIGURE_WIDTH - unicode_width(text_of(figure)), 1), "",
		      figure);
}

/* Frees the graph. */
static struct function weigh_function(struct graph *graph, name_id name)
{
	struct function function = functions_weigh(graph, name, NULL);
	graph_free(graph);
	return function;
}

static void add_run(struct page *page, const struct scene *scene, size_t run, name_id name)
{
	const struct weighting *weighting = &scene->weighting;
	bool before = runs_side(scene->samples, weighting, run) == BEFORE;
	double scale = before ? weighting->scale : 1;
	struct function function =
		weigh_function(graph_of_run(scene->selected, weighting, run), name);
	struct buffer lead = {0};
	buffer_printf(&lead, "  %-6s", before ? "before" : "after");
	add_figure(&lead, weighting_amount(weighting, function.total.of[AFTER] * scale).text);
	if (name != NAME_ROOT)
		add_figure(&lead,
			   weighting_amount(weighting, function.self.of[AFTER] * scale).text);
	buffer_add(&lead, TEXT("  "));
	page_add(page, LINE_PLAIN, buffer_string(&lead),
		 text_of(scene->samples->runs.at[run].name));
	buffer_free(&lead);
}

static void add_interval(struct page *page, const struct weighting *weighting,
			 const struct function *function, enum rank_by by)
{
	struct change change = functions_change(function, weighting, by);
	if (change.margin > 0)
		page_printf(page, by == BY_TOTAL ? "  total  " : "  self   ", "%s",
			    change_interval(weighting, &change).text);
}

static void add_intervals(struct page *page, const struct scene *scene, name_id name)
{
	const struct weighting *weighting = &scene->weighting;
	struct function function = weigh_function(
		graph_new(scene->selected, weighting, SORT_WEIGHT, WIDTHS_AFTER), name);
	page_heading(page, "The 95% interval of the change");
	add_interval(page, weighting, &function, BY_TOTAL);
	add_interval(page, weighting, &function, BY_SELF);
}

/* Lists each run's weights for a function, or its whole weight for NAME_ROOT, and the interval of
 * their change. Adds nothing unless there are several runs. */
static void add_runs(struct page *page, const struct scene *scene, name_id function)
{
	if (!weighting_has_runs(&scene->weighting))
		return;
	page_heading(page,
		     scene->weighting.normalized ? "Each run, scaled to one total" : "Each run");
	char *titles = string_printf("%8s%*s%*s", "", FIGURE_WIDTH, "total", FIGURE_WIDTH,
				     function == NAME_ROOT ? "" : "self");
	page_add(page, LINE_FAINT, "", text_of(titles));
	free(titles);
	for (enum side side = BEFORE; side < SIDES; side++)
		for (size_t run = 0; run < scene->samples->runs.count; run++)
			if (runs_side(scene->samples, &scene->weighting, run) == side)
				add_run(page, scene, run, function);
	add_intervals(page, scene, function);
}

static void add_call(struct page *page, const struct graph *graph, node_id node)
{
	char *lead = string_printf(
		"  %6s %9s  ", change_or_share(graph, node, 1).text,
		weighting_amount(&graph->weighting, graph_total(graph, node).of[AFTER]).text);
	page_add(page, LINE_PLAIN, lead, profile_name(graph->profile, node))->link =
		graph_name(graph, node);
	free(lead);
}

/* Releases the profile, whose root is the function. */
static void add_calls(struct page *page, const struct weighting *weighting, const char *heading,
		      struct profile *profile)
{
	struct graph *graph = graph_new(profile, weighting, SORT_WEIGHT, WIDTHS_BOTH);
	profile_release(profile);
	struct children children = graph_children(graph, NODE_ROOT);
	size_t count = children.end - children.first;
	if (count > 0)
		page_heading(page, heading);
	for (size_t i = 0; i < MIN_OF(count, CALLS_LISTED); i++)
		add_call(page, graph, graph->slots.at[children.first + i].node);
	if (count > CALLS_LISTED)
		page_printf(page, "                    ", "and %zu more, in the callers view",
			    count - CALLS_LISTED);
	graph_free(graph);
}

static void add_stack(struct page *page, const struct pane *pane)
{
	page_heading(page, pane->reversed ? "Path here, from this frame down to its callee"
					  : "Stack, innermost first");
	node_id node = pane->cursor;
	for (size_t i = 0; i < STACK_LISTED && node != NODE_ROOT;
	     i++, node = graph_parent(pane->graph, node))
		page_add(page, LINE_PLAIN, "  ", profile_name(pane->graph->profile, node));
	if (node != NODE_ROOT)
		page_add(page, LINE_FAINT, "  ",
			 TEXT("and more; copying the stack gives it whole"));
	else if (graph_name(pane->graph, NODE_ROOT) != NAME_ROOT)
		page_add(page, LINE_PLAIN, "  ", profile_name(pane->graph->profile, NODE_ROOT));
}

void details_fill(struct page *page, struct view *view)
{
	const struct scene *scene = view->scene;
	const struct pane *pane = view_pane(view);
	name_id name = graph_name(pane->graph, pane->cursor);
	add_name(page, view, profile_name(pane->graph->profile, pane->cursor));
	add_frame(page, pane);
	if (name != NAME_ROOT)
		add_function(page, scene, name);
	add_runs(page, scene, name);
	if (name == NAME_ROOT)
		return;
	excerpt_add(page, view, name);
	struct calls_around around = reverse_next_to(scene->selected, name);
	add_calls(page, &scene->weighting, "Callers", around.callers);
	add_calls(page, &scene->weighting, "Callees", around.callees);
	add_stack(page, pane);
}
