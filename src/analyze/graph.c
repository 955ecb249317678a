#include "analyze/graph.h"

#include "analyze/compare/runs.h"

/* Turns self weights into totals. */
static double *add_up(const struct segments *segments, double *weights)
{
	for (size_t s = segments->count - 1; s != SEGMENT_ROOT; s--)
		weights[segments->at[s].parent] += weights[s];
	return weights;
}

/* Gives each stack its weight before or, for WIDTHS_BOTH, the larger of its two weights. */
static double *widths_of_comparison(const struct graph *graph, enum widths widths)
{
	const struct segments *segments = &graph->profile->tree->segments;
	double before = graph->weighting.scale;
	double after = widths == WIDTHS_BEFORE ? 0 : 1;
	double *own = xrealloc(NULL, segments->count, sizeof *own);
	for (size_t s = 0; s < segments->count; s++)
		own[s] = MAX_OF(graph->selves[AFTER][s] * after, graph->selves[BEFORE][s] * before);
	return add_up(segments, own);
}

static void add_track(struct graph *graph, int track, const double *selves)
{
	const struct segments *segments = &graph->profile->tree->segments;
	graph->selves[track] = selves;
	graph->totals[track] = add_up(segments, xmemdup(selves, segments->count, sizeof *selves));
}

/* Adds one run's weights, by segment, to its side's tracks of variances. */
static void add_run(const struct graph *graph, size_t run, const double *weights,
		    const double *means, double *const tracks[TRACKS])
{
	const struct weighting *weighting = &graph->weighting;
	int side = (int)runs_side(graph->profile->samples, weighting, run);
	for (int track = TRACK_VARIANCE + side; track < runs_tracks_end(weighting); track += SIDES)
		for (size_t s = 0; s < graph->profile->tree->segments.count; s++)
			tracks[track][s] +=
				runs_variance_part(weighting, run, track, weights[s], means[s]);
}

/* Takes one run at a time, so that memory does not grow with their number. */
static void add_variances(struct graph *graph)
{
	const struct samples *samples = graph->profile->samples;
	const struct segments *segments = &graph->profile->tree->segments;
	for (int track = TRACK_VARIANCE; track < runs_tracks_end(&graph->weighting); track++) {
		graph->own_selves[track] = xcalloc(segments->count, sizeof(double));
		graph->selves[track] = graph->own_selves[track];
		graph->totals[track] = xcalloc(segments->count, sizeof(double));
	}
	for (size_t run = 0; run < samples->runs.count; run++) {
		enum side side = runs_side(samples, &graph->weighting, run);
		double *weights = runs_selves(graph->profile, &graph->weighting, run);
		add_run(graph, run, weights, graph->selves[side], graph->own_selves);
		add_run(graph, run, add_up(segments, weights), graph->totals[side], graph->totals);
		free(weights);
	}
}

/* Returns a graph that has no tracks or widths yet. */
static struct graph *empty_graph(struct profile *profile, const struct weighting *weighting)
{
	struct graph *graph = xcalloc(1, sizeof *graph);
	graph->profile = profile_retain(profile);
	graph->weighting = *weighting;
	/* Few of these are ever used, so their pages are not mapped in advance. */
	graph->child_indexes =
		allocated(calloc(profile->tree->segments.count, sizeof *graph->child_indexes));
	array_extend(&graph->listed, 1);
	array_extend(&graph->slots, 1);
	return graph;
}

struct graph *graph_new(struct profile *profile, const struct weighting *weighting, enum sort sort,
			enum widths widths)
{
	struct graph *graph = empty_graph(profile, weighting);
	for (int side = weighting->comparing ? BEFORE : AFTER; side < SIDES; side++) {
		const struct measure *measure = &weighting->side[side];
		add_track(graph, side, profile_selves(profile, measure->metric));
		if (weighting->comparing && measure->counter != METRIC_NONE)
			add_track(graph, TRACK_SAMPLES + side,
				  profile_selves(profile, measure->counter));
	}
	if (weighting->comparing && weighting_has_runs(weighting))
		add_variances(graph);
	graph_arrange(graph, sort, widths);
	return graph;
}

void graph_arrange(struct graph *graph, enum sort sort, enum widths widths)
{
	bool own = graph->weighting.comparing && widths != WIDTHS_AFTER;
	graph->sort = sort;
	free(graph->own_widths);
	graph->own_widths = own ? widths_of_comparison(graph, widths) : NULL;
	graph->widths = own ? graph->own_widths : graph->totals[AFTER];
}

struct graph *graph_of_run(struct profile *profile, const struct weighting *weighting, size_t run)
{
	struct graph *graph = empty_graph(profile, &(struct weighting){.scale = 1});
	graph->own_selves[AFTER] = runs_selves(profile, weighting, run);
	add_track(graph, AFTER, graph->own_selves[AFTER]);
	graph->widths = graph->totals[AFTER];
	return graph;
}

void graph_free(struct graph *graph)
{
	if (!graph)
		return;
	for (int track = 0; track < TRACKS; track++) {
		free(graph->own_selves[track]);
		free(graph->totals[track]);
	}
	free(graph->own_widths);
	free(graph->child_indexes);
	array_free(&graph->listed);
	array_free(&graph->slots);
	profile_release(graph->profile);
	free(graph);
}

/* The lower rank goes further left, and the name breaks ties. */
struct sibling {
	double rank;
	const struct text *name; /* a pointer, since fetching it is slow and only ties need it */
	segment_id segment;
};

static int compare_siblings(const void *left, const void *right)
{
	const struct sibling *a = left;
	const struct sibling *b = right;
	int order =
		a->rank != b->rank ? COMPARE(a->rank, b->rank) : text_compare(*a->name, *b->name);
	return order != 0 ? order : COMPARE(a->segment, b->segment);
}

static struct sibling sibling_for(const struct graph *graph, segment_id segment)
{
	const struct profile *profile = graph->profile;
	name_id name = graph_name(graph, profile->tree->segments.at[segment].first);
	double rank = graph->sort == SORT_WEIGHT ? -graph->widths[segment] : 0;
	return (struct sibling){profile_is_chart(profile) ? segment : rank,
				&profile->names->entries.at[name].text, segment};
}

/* A node's children while they are being listed. */
struct listed {
	struct children children;
	double widest, next_widest;
};

static void add_child(struct graph *graph, struct listed *listed, segment_id id)
{
	const struct profile *profile = graph->profile;
	const struct segment *child = &profile->tree->segments.at[id];
	struct children *children = &listed->children;
	double width = graph->widths[id];
	double offset = profile_is_chart(profile)
				? profile->starts.at[id] - profile->starts.at[child->parent]
				: children->width;
	array_push(&graph->slots, (struct slot){child->first, id, offset, width});
	children->width += width;
	if (width > listed->widest) {
		listed->next_widest = listed->widest;
		listed->widest = width;
		children->runner_up = children->heaviest;
		children->heaviest = child->first;
		children->heaviest_slot = children->end;
	} else if (width > listed->next_widest) {
		listed->next_widest = width;
		children->runner_up = child->first;
	}
	children->end++;
}

static struct children no_children(uint32_t slot)
{
	return (struct children){
		.first = slot, .end = slot, .heaviest = NODE_NONE, .runner_up = NODE_NONE};
}

static struct children list_children(struct graph *graph, segment_id parent)
{
	const struct segment *segments = graph->profile->tree->segments.at;
	struct listed listed = {no_children((uint32_t)graph->slots.count), -1, -1};
	ARRAY(struct sibling) siblings = {0};
	for (segment_id child = segments[parent].first_child; child != SEGMENT_ROOT;
	     child = segments[child].next_sibling) {
		if (!graph_has_segment(graph, child))
			continue;
		/* A chart's segments are in order of time already. */
		if (profile_is_chart(graph->profile))
			add_child(graph, &listed, child);
		else
			array_push(&siblings, sibling_for(graph, child));
	}
	array_sort(&siblings, compare_siblings);
	array_reserve(&graph->slots, graph->slots.count + siblings.count);
	for (size_t i = 0; i < siblings.count; i++)
		add_child(graph, &listed, siblings.at[i].segment);
	array_free(&siblings);
	return listed.children;
}

/* Returns the children of a node that is not the last of its segment: only the next node. */
static struct children only_child(struct graph *graph, segment_id id, node_id node)
{
	const struct segment *segment = &graph->profile->tree->segments.at[id];
	struct child_index *index = &graph->child_indexes[id];
	if (!graph_has_segment(graph, id))
		return no_children(0);
	if (index->chain == 0) {
		index->chain = (uint32_t)graph->slots.count;
		for (node_id child = segment->first + 1; child <= segment->last; child++)
			array_push(&graph->slots, (struct slot){child, id, 0, graph->widths[id]});
	}
	uint32_t slot = index->chain + (node - segment->first);
	return (struct children){slot, slot + 1, node + 1, NODE_NONE, slot, graph->widths[id]};
}

static struct children children_of_last(struct graph *graph, segment_id segment)
{
	if (graph->child_indexes[segment].children == 0) {
		struct children children = list_children(graph, segment);
		graph->child_indexes[segment].children = (uint32_t)graph->listed.count;
		array_push(&graph->listed, children);
	}
	return graph->listed.at[graph->child_indexes[segment].children];
}

struct children graph_children(struct graph *graph, node_id node)
{
	segment_id segment = graph_segment(graph, node);
	return segments_end_with(&graph->profile->tree->segments, node)
		       ? children_of_last(graph, segment)
		       : only_child(graph, segment, node);
}

static bool comes_after(const struct graph *graph, size_t slot, const struct sibling *other)
{
	struct sibling sibling = sibling_for(graph, graph->slots.at[slot].segment);
	return compare_siblings(&sibling, other) > 0;
}

size_t graph_slot_of(struct graph *graph, node_id node)
{
	struct children children = graph_children(graph, graph_parent(graph, node));
	struct sibling wanted = sibling_for(graph, graph_segment(graph, node));
	size_t next = 0;
	find_first(next, children.first + 1, MAX_OF(children.end, children.first + 1),
		   comes_after(graph, next, &wanted));
	return next - 1;
}

size_t graph_slot_at(const struct graph *graph, struct children children, double offset)
{
	/* This binary search picks its half without a jump, which the processor could not
	 * predict. */
	size_t slot = children.first;
	for (size_t count = children.end - children.first; count > 1; count -= count / 2)
		slot += graph->slots.at[slot + count / 2].offset <= offset ? count / 2 : 0;
	return slot;
}

double graph_start(struct graph *graph, node_id node)
{
	if (profile_is_chart(graph->profile))
		return graph->profile->starts.at[graph_segment(graph, node)];
	double start = 0;
	const struct segment *segments = graph->profile->tree->segments.at;
	for (segment_id s = graph_segment(graph, node); s != SEGMENT_ROOT; s = segments[s].parent) {
		size_t slot = graph_slot_of(graph, segments[s].first);
		start += graph->slots.at[slot].offset;
	}
	return start;
}

node_id graph_wider(const struct graph *graph, node_id best, node_id node)
{
	return graph_has(graph, node) && (best == NODE_NONE ||
					  graph_width(graph, node) > graph_width(graph, best))
		       ? node
		       : best;
}

node_id graph_widest(const struct graph *graph, node_id top, name_id name)
{
	node_id best = NODE_NONE;
	for (struct walk walk = walk_from(&graph->profile->tree->segments, top);
	     walk.at != SEGMENT_NONE; walk_next(&walk)) {
		/* Nothing under a frame is wider than it is. */
		walk.leaving = walk.leaving || (best != NODE_NONE &&
						graph->widths[walk.at] <= graph_width(graph, best));
		for (node_id node = walk.first; !walk.leaving && node <= walk.last; node++)
			if (graph_name(graph, node) == name)
				best = graph_wider(graph, best, node);
	}
	return best;
}
