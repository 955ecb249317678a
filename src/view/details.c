#include "view/details.h"

#include "analyze/invert.h"
#include "view/excerpt.h"

enum { RELATIVES_LISTED = 25, STACK_LISTED = 500 };

static void add_name(struct page *page, const struct view *view, struct text name)
{
	const char *nametype = view->options->nametype;
	char *lead = string_printf("%s ", nametype ? nametype : "Function:");
	page_add(page, LINE_HEADING, lead, name);
	free(lead);
	struct note note = notes_find(view->options->notes, name);
	if (note.title)
		page_add(page, LINE_PLAIN, "  note   ", text_of(note.title));
	if (note.href)
		page_add(page, LINE_PLAIN, "  link   ", text_of(note.href));
}

/* `1,288 samples`, or `1,288 → 3,849 samples, +2,561 (+199%), up`. */
static void describe_weight(struct buffer *out, const struct lens *lens, struct weight weight,
			    struct weight total)
{
	if (!lens->comparing) {
		buffer_printf(out, "%s", lens_amount_with_unit(lens, weight.of[AFTER]).text);
		return;
	}
	struct change change = change_judge(lens, weight, total);
	buffer_printf(out, "%s → %s, %s (%s), %s", lens_amount(lens, change.before).text,
		      lens_amount_with_unit(lens, change.after).text,
		      lens_difference(lens, change.after - change.before).text,
		      change_summary(&change).text, change_verdict_name(change.verdict));
}

static void add_frame_weight(struct page *page, const struct pane *pane, const char *lead,
			     struct weight weight)
{
	const struct graph *graph = pane->graph;

	struct buffer amount = {0};
	describe_weight(&amount, &graph->lens, weight, graph_total(graph, pane->cursor));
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
		    number_percent(weight.of[AFTER], pane->whole.of[AFTER], 1).text);
	buffer_free(&amount);
}

static void add_frame(struct page *page, const struct pane *pane)
{
	page_heading(page, "This frame");
	add_frame_weight(page, pane, "  total  ", graph_total(pane->graph, pane->cursor));
	if (!pane->reversed)
		add_frame_weight(page, pane, "  self   ", graph_self(pane->graph, pane->cursor));
	const struct lens *lens = &pane->graph->lens;
	if (lens->shown_period > 1)
		page_printf(page, "  period ", "%s in the file for each sample",
			    number_plain(lens->shown_period).text);
}

static void add_function_weight(struct page *page, const struct graph *graph, const char *lead,
				struct weight weight, struct weight total)
{
	struct buffer amount = {0};
	describe_weight(&amount, &graph->lens, weight, total);
	page_printf(
		page, lead, "%s · %s of all", buffer_string(&amount),
		number_percent(weight.of[AFTER], graph_total(graph, NODE_ROOT).of[AFTER], 1).text);
	buffer_free(&amount);
}

static void add_function(struct page *page, const struct scene *scene, name_id name)
{
	const struct lens *lens = &scene->lens;
	struct graph *graph = graph_new(scene->summed, lens, SORT_WEIGHT, WIDTHS_BOTH);
	uint32_t *calls = scene->settings.calls
				  ? chart_count_calls(scene->summed, lens->side[AFTER].column)
				  : NULL;
	function_list list = {0};
	functions_collect(&list, graph, (struct function_scope){.top = NODE_ROOT, .calls = calls});
	const struct function *function = functions_find(&list, name);
	if (function) {
		char *heading = string_printf("The function, in %s place%s",
					      number_readable((double)function->frames).text,
					      function->frames == 1 ? "" : "s");
		page_heading(page, heading);
		free(heading);
		add_function_weight(page, graph, "  total  ", function->total, function->total);
		add_function_weight(page, graph, "  self   ", function->self, function->total);
	}
	if (function && function->calls > 0)
		page_printf(page, "  calls  ", "%s · mean %s",
			    number_readable((double)function->calls).text,
			    lens_amount_with_unit(lens, function->total.of[AFTER] /
								(double)function->calls)
				    .text);
	array_free(&list);
	free(calls);
	graph_free(graph);
}

static void add_relative(struct page *page, const struct graph *graph, node_id node)
{
	char *lead =
		string_printf("  %6s %9s  ", change_or_share(graph, node, 1).text,
			      lens_amount(&graph->lens, graph_total(graph, node).of[AFTER]).text);
	page_add(page, LINE_PLAIN, lead, profile_name(graph->profile, node))->link =
		graph_name(graph, node);
	free(lead);
}

/* Releases the profile, whose root is the function. */
static void add_relatives(struct page *page, const struct lens *lens, const char *heading,
			  struct profile *profile)
{
	struct graph *graph = graph_new(profile, lens, SORT_WEIGHT, WIDTHS_BOTH);
	profile_release(profile);
	struct family family = graph_children(graph, NODE_ROOT);
	size_t count = family.end - family.first;
	if (count > 0)
		page_heading(page, heading);
	for (size_t i = 0; i < MIN_OF(count, RELATIVES_LISTED); i++)
		add_relative(page, graph, graph->slots.at[family.first + i].node);
	if (count > RELATIVES_LISTED)
		page_printf(page, "                    ", "and %zu more, in the callers view",
			    count - RELATIVES_LISTED);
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
	if (name == NAME_ROOT)
		return;
	add_function(page, scene, name);
	excerpt_add(page, view, name);
	struct relatives relatives = invert_next_to(scene->summed, name);
	add_relatives(page, &scene->lens, "Callers", relatives.callers);
	add_relatives(page, &scene->lens, "Callees", relatives.callees);
	add_stack(page, pane);
}
