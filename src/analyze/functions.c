#include "analyze/functions.h"

#include <math.h>

#include "analyze/compare/runs.h"

static void add_weight(struct weight *sum, struct weight more)
{
	for (int track = 0; track < TRACK_VARIANCE; track++)
		sum->of[track] += more.of[track];
}

/* A function's self weight is at the leaves of the graph, or if that is reversed, at its top. */
static struct weight own_weight(const struct graph *graph, segment_id segment, bool reversed)
{
	return reversed ? graph_segment_total(graph, segment) : graph_segment_self(graph, segment);
}

/* Returns the node of a segment that has its own_weight(), or NODE_NONE if none can. */
static node_id owner_in(const struct segment *segment, bool reversed)
{
	if (!reversed)
		return segment->last;
	return segment->parent == SEGMENT_ROOT ? segment->first : NODE_NONE;
}

struct tally {
	const struct graph *graph;
	struct function_scope scope;
	struct function *by_name;
	uint32_t *open; /* by name: how many of its frames the walk is inside */
};

static bool is_wanted(const struct tally *tally, name_id name)
{
	return !tally->scope.only || tally->scope.only[name];
}

/* The walk jumps all over memory, but the sibling that follows this subtree is known already, and
 * can be fetched meanwhile. */
static void prefetch_sibling(const struct graph *graph, const struct walk *walk)
{
	segment_id sibling = walk->segments[walk->at].next_sibling;
	__builtin_prefetch(&walk->segments[sibling]);
	__builtin_prefetch(&graph->totals[AFTER][sibling]);
	__builtin_prefetch(&graph->selves[AFTER][sibling]);
}

static void enter(struct tally *tally, const struct walk *walk)
{
	const struct graph *graph = tally->graph;
	prefetch_sibling(graph, walk);
	struct weight total = graph_segment_total(graph, walk->at);
	double width = graph->widths[walk->at];
	for (node_id node = walk->first; node <= walk->last; node++) {
		name_id name = graph_name(graph, node);
		if (!is_wanted(tally, name))
			continue;
		struct function *function = &tally->by_name[name];
		if (tally->open[name]++ == 0)
			add_weight(&function->total, total);
		if (tally->scope.calls)
			function->calls += tally->scope.calls[node];
		if (function->frames++ == 0 || width > function->width) {
			function->widest = node;
			function->width = width;
		}
	}
	node_id owner = owner_in(&walk->segments[walk->at], tally->scope.reversed);
	if (owner != NODE_NONE && owner >= walk->first &&
	    is_wanted(tally, graph_name(graph, owner)))
		add_weight(&tally->by_name[graph_name(graph, owner)].self,
			   own_weight(graph, walk->at, tally->scope.reversed));
}

static void leave(struct tally *tally, const struct walk *walk)
{
	for (node_id node = walk->first; node <= walk->last; node++)
		if (is_wanted(tally, graph_name(tally->graph, node)))
			tally->open[graph_name(tally->graph, node)]--;
}

/* Returns, by segment and for free(), whether one of the names is in it or below it. */
static bool *subtrees_with(const struct profile *profile, const bool *names)
{
	bool *has_name = xcalloc(profile->tree->segments.count, sizeof *has_name);
	for (size_t s = profile->tree->segments.count; s-- > 0;) {
		const struct segment *segment = &profile->tree->segments.at[s];
		if (has_name[s] || profile_has_name_in(profile, segment, names))
			has_name[s] = has_name[segment->parent] = true;
	}
	return has_name;
}

/* Adds to each function's figures. Their variances are left out. */
static void tally_functions(struct function *by_name, const struct graph *graph,
			    struct function_scope scope)
{
	struct tally tally = {graph, scope, by_name,
			      xcalloc(graph->profile->names->entries.count, sizeof *tally.open)};
	bool *wanted = scope.only ? subtrees_with(graph->profile, scope.only) : NULL;
	for (struct walk walk = walk_from(&graph->profile->tree->segments, scope.top);
	     walk.at != SEGMENT_NONE; walk_next(&walk)) {
		if (walk.leaving)
			leave(&tally, &walk);
		else if (graph_has_segment(graph, walk.at) && (!wanted || wanted[walk.at]))
			enter(&tally, &walk);
		else
			walk.leaving = true;
	}
	free(wanted);
	free(tally.open);
}

static size_t runs_in(const struct graph *graph)
{
	return graph->weighting.comparing ? graph->profile->samples->runs.count : 0;
}

static void tally_variances(struct function *by_name, const struct graph *graph,
			    struct function_scope scope)
{
	size_t count = graph->profile->names->entries.count;
	for (size_t run = 0; run < runs_in(graph); run++) {
		struct graph *single = graph_of_run(graph->profile, &graph->weighting, run);
		struct function *of_run = xcalloc(count, sizeof *of_run);
		tally_functions(of_run, single, scope);
		for (size_t name = 0; name < count; name++) {
			runs_add_value(&by_name[name].self, graph->profile->samples,
				       &graph->weighting, run, of_run[name].self.of[AFTER]);
			runs_add_value(&by_name[name].total, graph->profile->samples,
				       &graph->weighting, run, of_run[name].total.of[AFTER]);
		}
		free(of_run);
		graph_free(single);
	}
}

void functions_collect(function_list *list, const struct graph *graph, struct function_scope scope)
{
	const struct names *names = graph->profile->names;
	list->count = 0;
	array_extend(list, names->entries.count);
	tally_functions(list->at, graph, scope);
	tally_variances(list->at, graph, scope);
	list->count = 0;
	for (name_id name = NAME_ROOT + 1; name < names->entries.count; name++) {
		list->at[name].name = name;
		list->at[name].text = names_text(names, name);
		if (list->at[name].frames > 0)
			list->at[list->count++] = list->at[name];
	}
}

struct function functions_weigh(const struct graph *graph, name_id name, const uint32_t *calls)
{
	if (name == NAME_ROOT)
		return (struct function){.total = graph_total(graph, NODE_ROOT)};
	bool *only = xcalloc(graph->profile->names->entries.count, sizeof *only);
	only[name] = true;
	function_list list = {0};
	functions_collect(&list, graph, (struct function_scope){.calls = calls, .only = only});
	struct function function = list.count > 0 ? list.at[0] : (struct function){0};
	array_free(&list);
	free(only);
	return function;
}

static int by_rank(const void *left, const void *right)
{
	const struct function *a = left;
	const struct function *b = right;
	if (a->ahead != b->ahead)
		return COMPARE(b->ahead, a->ahead);
	return a->rank != b->rank ? COMPARE(b->rank, a->rank) : text_compare(a->text, b->text);
}

struct change functions_change(const struct function *function, const struct weighting *weighting,
			       enum rank_by by)
{
	return change_judge(weighting, by == BY_TOTAL ? function->total : function->self,
			    function->total);
}

double functions_size(struct weight weight, const struct weighting *weighting)
{
	return fabs(weight.of[AFTER] - weight.of[BEFORE] * weighting->scale);
}

void functions_sort(function_list *list, const struct weighting *weighting, enum rank_by by)
{
	for (size_t i = 0; i < list->count; i++) {
		struct function *function = &list->at[i];
		struct weight weight = by == BY_TOTAL ? function->total : function->self;
		function->rank = by == BY_NAME ? 0 : functions_size(weight, weighting);
		function->ahead =
			by == BY_TOTAL && weighting->comparing &&
			functions_change(function, weighting, by).verdict != VERDICT_NOISE;
	}
	array_sort(list, by_rank);
}

const struct function *functions_find(const function_list *list, name_id name)
{
	for (size_t i = 0; i < list->count; i++)
		if (list->at[i].name == name)
			return &list->at[i];
	return NULL;
}
