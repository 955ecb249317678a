#include "analyze/compare/suspects.h"

#include "analyze/compare/noise.h"

/* A weight that holds everything is judged as the total is, by a test of its own. To be blamed, it
 * must stand out as any other would have to. */
bool suspects_admit(const struct suspects *suspects, const struct cause *cause)
{
	const struct weighting *weighting = &suspects->graph->weighting;
	const struct blame_scope *scope = &suspects->scope;
	if (scope->selves_only && (cause->basis == BASIS_TOTAL || cause->one_frame))
		return false;
	if (cause->size <= 0 || (scope->only && !scope->only[cause->name]))
		return false;
	struct change change = cause_change(cause, weighting);
	return change.verdict != VERDICT_NOISE && cause_reaches(cause, &change, scope->least) &&
	       noise_score(weighting, cause->weight) >= weighting->noise.critical;
}

static suspect_id add_if_changed(struct suspects *suspects, const struct function *function,
				 enum basis basis)
{
	struct weight weight = basis == BASIS_SELF ? function->self : function->total;
	struct cause cause = {
		.name = function->name,
		.text = function->text,
		.basis = basis,
		.weight = weight,
		.total = function->total,
		.size = suspects_change(suspects, weight),
		.node = NODE_NONE,
		.frames = function->frames,
	};
	if (!suspects_admit(suspects, &cause))
		return SUSPECT_NONE;
	array_push(&suspects->list, cause);
	return (suspect_id)suspects->list.count - 1;
}

static void keep_most_changed(struct suspects *suspects, suspect_id id, node_id node)
{
	const struct graph *graph = suspects->graph;
	struct cause *cause = &suspects->list.at[id];
	struct weight (*weigh)(const struct graph *, node_id) =
		cause->basis == BASIS_SELF ? graph_self : graph_total;
	if (cause->node == NODE_NONE ||
	    suspects_change(suspects, weigh(graph, node)) >
		    suspects_change(suspects, weigh(graph, cause->node)))
		cause->node = node;
}

/* `open` tells, by suspect, how many of its frames the walk is inside. */
static void visit(struct suspects *suspects, const struct walk *walk, uint32_t *open)
{
	for (node_id node = walk->first; node <= walk->last; node++) {
		suspect_id id = suspects->of_total[graph_name(suspects->graph, node)];
		if (id == SUSPECT_NONE)
			continue;
		if (walk->leaving) {
			open[id]--;
		} else if (open[id]++ == 0) {
			array_push(&suspects->frames, (struct outermost_frame){walk->at, id});
			keep_most_changed(suspects, id, node);
		}
	}
	suspect_id id = suspects->of_self[graph_name(suspects->graph, walk->last)];
	if (id != SUSPECT_NONE && !walk->leaving)
		keep_most_changed(suspects, id, walk->last);
}

static void find_frames(struct suspects *suspects)
{
	const struct graph *graph = suspects->graph;
	uint32_t *open = xcalloc(suspects->list.count, sizeof *open);
	for (struct walk walk = walk_from(&graph->profile->tree->segments, NODE_ROOT);
	     walk.at != SEGMENT_NONE; walk_next(&walk)) {
		if (walk.leaving || graph_has_segment(graph, walk.at))
			visit(suspects, &walk, open);
		else
			walk.leaving = true;
	}
	free(open);
}

void suspects_collect(struct suspects *suspects, const function_list *functions)
{
	size_t names = suspects->graph->profile->names->entries.count;
	suspects->of_total = xcalloc(names, sizeof *suspects->of_total);
	suspects->of_self = xcalloc(names, sizeof *suspects->of_self);
	array_extend(&suspects->list, 1);
	for (size_t i = 0; i < functions->count; i++) {
		const struct function *function = &functions->at[i];
		suspects->of_self[function->name] = add_if_changed(suspects, function, BASIS_SELF);
		suspects->of_total[function->name] =
			add_if_changed(suspects, function, BASIS_TOTAL);
	}
	if (suspects->list.count > 1)
		find_frames(suspects);
}

void suspects_free(struct suspects *suspects)
{
	array_free(&suspects->list);
	array_free(&suspects->frames);
	free(suspects->of_total);
	free(suspects->of_self);
}

static suspect_id self_suspect_of(const struct suspects *suspects, size_t segment)
{
	const struct graph *graph = suspects->graph;
	return suspects
		->of_self[graph_name(graph, graph->profile->tree->segments.at[segment].last)];
}

static suspect_id foremost_of(const double *ranks, suspect_id outer, suspect_id inner)
{
	return ranks[inner] > 0 && ranks[inner] >= ranks[outer] ? inner : outer;
}

suspect_id *suspects_foremost(const struct suspects *suspects, const double *ranks)
{
	const struct segments *segments = &suspects->graph->profile->tree->segments;
	suspect_id *best = xcalloc(segments->count, sizeof *best);
	for (size_t i = 0; i < suspects->frames.count; i++) {
		struct outermost_frame frame = suspects->frames.at[i];
		best[frame.segment] = foremost_of(ranks, best[frame.segment], frame.suspect);
	}
	for (size_t s = SEGMENT_ROOT + 1; s < segments->count; s++)
		best[s] = foremost_of(ranks, best[segments->at[s].parent], best[s]);
	/* A self weight holds one stack, and none of those below it. */
	for (size_t s = SEGMENT_ROOT + 1; s < segments->count; s++)
		best[s] = foremost_of(ranks, best[s], self_suspect_of(suspects, s));
	return best;
}

double *suspects_sum(const struct suspects *suspects, double *figures)
{
	const struct segments *segments = &suspects->graph->profile->tree->segments;
	double *sums = xcalloc(suspects->list.count, sizeof *sums);
	for (size_t s = SEGMENT_ROOT + 1; s < segments->count; s++)
		sums[self_suspect_of(suspects, s)] += figures[s];
	for (size_t s = segments->count - 1; s != SEGMENT_ROOT; s--)
		figures[segments->at[s].parent] += figures[s];
	for (size_t i = 0; i < suspects->frames.count; i++)
		sums[suspects->frames.at[i].suspect] += figures[suspects->frames.at[i].segment];
	return sums;
}
