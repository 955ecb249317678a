/* A profile seen through a weighting: each node's total and width, and its children in drawing
 * order. Children are put in order only when first asked for, so the cost follows what is looked
 * at. */
#ifndef SERAC_ANALYZE_GRAPH_H
#define SERAC_ANALYZE_GRAPH_H

#include "analyze/weighting.h"

enum sort { SORT_WEIGHT, SORT_NAME };
enum widths { WIDTHS_BOTH, WIDTHS_AFTER, WIDTHS_BEFORE };

/* A child, with copies of the figures that layout needs, so that those lie together in memory. */
struct slot {
	node_id node;
	segment_id segment;
	double offset; /* from its parent's left edge */
	double width;
};

/* A node's children that have any weight: the graph's slots from `first` up to `end`. */
struct children {
	uint32_t first, end;
	node_id heaviest, runner_up; /* NODE_NONE when there is none */
	uint32_t heaviest_slot;
	double width; /* of them all */
};

/* Where the children of a segment's nodes are listed. Each is 0 until it is first needed. */
struct child_index {
	uint32_t children; /* the children of the last node */
	uint32_t chain;	   /* the slot of the second node; the later nodes have the next slots */
};

struct graph {
	struct profile *profile;
	struct weighting weighting;
	enum sort sort;
	/* By segment. NULL for a track that is not used. */
	const double *selves[TRACKS];
	double *totals[TRACKS];
	double *own_selves[TRACKS]; /* those of `selves` that are not the profile's */
	double *own_widths;	    /* only for a comparison */
	const double *widths;
	struct child_index *child_indexes;

	ARRAY(struct children) listed;
	ARRAY(struct slot) slots; /* only ever grows */
};

/* Retains the profile. A chart keeps its time order whatever the sort. */
struct graph *graph_new(struct profile *profile, const struct weighting *weighting, enum sort sort,
			enum widths widths);

/* Gives a graph another order and other widths. It must not have been asked for any children. */
void graph_arrange(struct graph *graph, enum sort sort, enum widths widths);

/* Returns the graph of one run of a comparison, which has that run's weights as its AFTER. */
struct graph *graph_of_run(struct profile *profile, const struct weighting *weighting, size_t run);

void graph_free(struct graph *graph);

struct children graph_children(struct graph *graph, node_id node);

/* Returns the slot of a node other than the root. */
size_t graph_slot_of(struct graph *graph, node_id node);

/* Returns the last of some children to start at or before `offset`, or else the first of them.
 * There must be at least one. */
size_t graph_slot_at(const struct graph *graph, struct children children, double offset);

/* Returns the widest frame with a name, at or below `top`; NODE_NONE if there is none. */
node_id graph_widest(const struct graph *graph, node_id top, name_id name);

/* Returns the wider of two nodes, of which `best` may be NODE_NONE. `node` must have weight to
 * win. */
node_id graph_wider(const struct graph *graph, node_id best, node_id node);

/* Returns how far a node starts from the left edge of the root. */
double graph_start(struct graph *graph, node_id node);

static inline segment_id graph_segment(const struct graph *graph, node_id node)
{
	return segment_of(&graph->profile->tree->segments, node);
}

/* These return the self weight of a segment's last node, and the total that all its nodes have. */
static inline struct weight graph_segment_self(const struct graph *graph, segment_id segment)
{
	struct weight weight;
	for (int track = 0; track < TRACKS; track++)
		weight.of[track] = graph->selves[track] ? graph->selves[track][segment] : 0;
	return weight;
}

static inline struct weight graph_segment_total(const struct graph *graph, segment_id segment)
{
	struct weight weight;
	for (int track = 0; track < TRACKS; track++)
		weight.of[track] = graph->totals[track] ? graph->totals[track][segment] : 0;
	return weight;
}

static inline struct weight graph_self(const struct graph *graph, node_id node)
{
	return segments_end_with(&graph->profile->tree->segments, node)
		       ? graph_segment_self(graph, graph_segment(graph, node))
		       : (struct weight){{0}};
}

static inline struct weight graph_total(const struct graph *graph, node_id node)
{
	return graph_segment_total(graph, graph_segment(graph, node));
}

static inline double graph_width(const struct graph *graph, node_id node)
{
	return graph->widths[graph_segment(graph, node)];
}

static inline double graph_middle(struct graph *graph, node_id node)
{
	return graph_start(graph, node) + graph_width(graph, node) / 2;
}

/* Whether a segment has weight. Filters and metrics leave some with none, which are never shown. */
static inline bool graph_has_segment(const struct graph *graph, segment_id segment)
{
	return graph->totals[AFTER][segment] > 0 ||
	       (graph->totals[BEFORE] && graph->totals[BEFORE][segment] > 0);
}

/* For a comparison: returns the total of a segment on both sides together, on the scale of AFTER.
 */
static inline double graph_both_sides(const struct graph *graph, segment_id segment)
{
	return graph->totals[BEFORE][segment] * graph->weighting.scale +
	       graph->totals[AFTER][segment];
}

static inline bool graph_has(const struct graph *graph, node_id node)
{
	return graph_has_segment(graph, graph_segment(graph, node));
}

/* Returns the child that has all of a node's weight and no siblings, or NODE_NONE. Most nodes have
 * one, and this is far cheaper than graph_children(). */
static inline node_id graph_only_child(const struct graph *graph, node_id node)
{
	return segments_end_with(&graph->profile->tree->segments, node) ? NODE_NONE : node + 1;
}

static inline node_id graph_parent(const struct graph *graph, node_id node)
{
	return tree_parent(graph->profile->tree, node);
}

static inline name_id graph_name(const struct graph *graph, node_id node)
{
	return graph->profile->tree->names.at[node];
}

#endif
