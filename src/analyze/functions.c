#include "analyze/functions.h"

#include <math.h>

#include "analyze/compare/runs.h"
#include "base/parallel.h"

/* A function's self weight is at the leaves of the graph, or if that is reversed, at its top.
 * Returns the node of a segment that has it, or NODE_NONE if none can. */
static node_id owner_in(const struct segment *segment, bool reversed)
{
	if (!reversed)
		return segment->last;
	return segment->parent == SEGMENT_ROOT ? segment->first : NODE_NONE;
}

/* The figures that nodes add to. They are kept apart from the rest of a function's, so that those
 * of all names fit in the processor's cache. */
struct frame_sums {
	double width;
	node_id widest;
	uint32_t frames;
	double total[TRACK_VARIANCE], self[TRACK_VARIANCE];
	size_t calls;
};

struct tally {
	struct function_scope scope;
	bool *within; /* by segment; NULL if the scope starts at the root */
	const struct node_set *recursions;
};

static bool is_wanted(const struct tally *tally, name_id name)
{
	return !tally->scope.only || tally->scope.only[name];
}

static void add_segment(const struct tally *tally, const struct graph *graph, segment_id id,
			struct frame_sums *sums)
{
	const struct segment *segment = &graph->profile->tree->segments.at[id];
	node_id first = MAX_OF(segment->first, tally->scope.top);
	struct weight total = graph_segment_total(graph, id);
	double width = graph->widths[id];
	for (node_id node = first; node <= segment->last; node++) {
		name_id name = graph_name(graph, node);
		if (!is_wanted(tally, name))
			continue;
		struct frame_sums *sum = &sums[name];
		if (!node_set_has(tally->recursions, node))
			for (int track = 0; track < TRACK_VARIANCE; track++)
				sum->total[track] += total.of[track];
		if (tally->scope.calls)
			sum->calls += tally->scope.calls[node];
		if (sum->frames++ == 0 || width > sum->width) {
			sum->widest = node;
			sum->width = width;
		}
	}
	node_id owner = owner_in(segment, tally->scope.reversed);
	if (owner == NODE_NONE || owner < first || !is_wanted(tally, graph_name(graph, owner)))
		return;
	for (int track = 0; track < TRACK_VARIANCE; track++)
		if (graph->selves[track])
			sums[graph_name(graph, owner)].self[track] +=
				tally->scope.reversed ? total.of[track] : graph->selves[track][id];
}

/* Some of the segments, for one thread. */
struct share_of_tally {
	const struct tally *tally;
	const struct graph *graph;
	segment_id first, end;
	struct frame_sums *sums; /* by name */
};

static void add_segments(void *item)
{
	const struct share_of_tally *share = item;
	const bool *within = share->tally->within;
	for (segment_id id = share->first; id < share->end; id++)
		if (graph_has_segment(share->graph, id) && (!within || within[id]))
			add_segment(share->tally, share->graph, id, share->sums);
}

static void add_sums(struct function *function, const struct frame_sums *sums)
{
	for (int track = 0; track < TRACK_VARIANCE; track++) {
		function->total.of[track] += sums->total[track];
		function->self.of[track] += sums->self[track];
	}
	if (sums->frames > 0 && (function->frames == 0 || sums->width > function->width)) {
		function->widest = sums->widest;
		function->width = sums->width;
	}
	function->frames += sums->frames;
	function->calls += sums->calls;
}

/* Adds to each function's figures. Their variances are left out. */
static void tally_functions(struct function *by_name, const struct graph *graph,
			    const struct tally *tally)
{
	enum { MOST_SHARES = 2, NODES_FOR_EACH_NAME = 50, FEWEST_NODES = 1000000 };
	size_t names = graph->profile->names->entries.count;
	size_t segments = graph->profile->tree->segments.count;
	/* A second thread needs sums of its own, which pay only if each is added to many times. */
	size_t count =
		profile_size(graph->profile) > MAX_OF(names * NODES_FOR_EACH_NAME, FEWEST_NODES)
			? MOST_SHARES
			: 1;
	struct share_of_tally shares[MOST_SHARES];
	for (size_t i = 0; i < count; i++)
		shares[i] =
			(struct share_of_tally){tally, graph, (segment_id)(segments * i / count),
						(segment_id)(segments * (i + 1) / count),
						xcalloc(names, sizeof(struct frame_sums))};
	parallel_run(add_segments, shares, count, sizeof *shares);
	for (size_t i = 0; i < count; i++) {
		for (size_t name = 0; name < names; name++)
			add_sums(&by_name[name], &shares[i].sums[name]);
		free(shares[i].sums);
	}
}

static size_t runs_in(const struct graph *graph)
{
	return graph->weighting.comparing ? graph->profile->samples->runs.count : 0;
}

static void tally_variances(struct function *by_name, const struct graph *graph,
			    const struct tally *tally)
{
	size_t count = graph->profile->names->entries.count;
	for (size_t run = 0; run < runs_in(graph); run++) {
		struct graph *single = graph_of_run(graph->profile, &graph->weighting, run);
		struct function *of_run = xcalloc(count, sizeof *of_run);
		tally_functions(of_run, single, tally);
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
	struct node_set below_top = {0};
	struct tally tally = {scope, .recursions = &below_top};
	if (scope.top == NODE_ROOT) {
		tally.recursions = tree_recursions(graph->profile->tree, names->entries.count);
	} else {
		tally.within = profile_segments_below(graph->profile, scope.top);
		tree_find_recursions(graph->profile->tree, scope.top, names->entries.count,
				     &below_top);
	}
	tally_functions(list->at, graph, &tally);
	tally_variances(list->at, graph, &tally);
	free(tally.within);
	array_free(&below_top.words);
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
