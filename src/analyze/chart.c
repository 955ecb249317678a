#include "analyze/chart.h"

enum { BACKLOG_LENGTH = 4096, LOOK_AHEAD = 16 };

/* So many records with no stack twice are a summary, even if they are not sorted. */
enum { RECORDS_THAT_SHOULD_REPEAT = 50 };

/* Some nodes that follow each other on a branch, and the chart's box for the first. */
struct piece {
	node_id first, last;
	node_id box;
};

/* The stack whose boxes are open, and how the latest record changed it. */
struct timeline {
	const struct tree *tree;
	ARRAY(struct piece) open;   /* outermost first, starting with the root */
	ARRAY(struct piece) opened; /* what to open on top of it, innermost first */
};

static struct timeline timeline_of(const struct profile *profile)
{
	struct timeline timeline = {.tree = &profile->tree};
	array_push(&timeline.open, (struct piece){NODE_ROOT, NODE_ROOT, NODE_ROOT});
	return timeline;
}

static void timeline_free(struct timeline *timeline)
{
	array_free(&timeline->open);
	array_free(&timeline->opened);
}

/* Closes what a record does not continue and lists what it opens. Ids grow with depth, so the two
 * stacks meet by stepping up whichever has the larger. */
static void timeline_meet(struct timeline *timeline, struct record record, bool by_calls)
{
	node_id node = record.leaf;
	if (by_calls && !record.resumes) {
		array_push(&timeline->opened, (struct piece){node, node});
		node = tree_parent(timeline->tree, node);
	}
	for (;;) {
		struct piece *top = &array_last(&timeline->open);
		if (node < top->first) {
			timeline->open.count--;
		} else if (node <= top->last) {
			top->last = node;
			return;
		} else {
			struct branch branch = tree_branch_of(timeline->tree, node);
			bool joins = branch.first <= top->last;
			array_push(&timeline->opened,
				   (struct piece){joins ? top->last + 1 : branch.first, node});
			node = joins ? top->last : branch.parent;
		}
	}
}

/* Opens the next listed piece and returns it; NULL when there are no more. */
static struct piece *timeline_open(struct timeline *timeline)
{
	if (timeline->opened.count == 0)
		return NULL;
	array_push(&timeline->open, array_pop(&timeline->opened));
	return &array_last(&timeline->open);
}

static double weight_of(const struct profile *profile, int column, size_t record)
{
	return profile->records.at[record].leaf == NODE_NONE
		       ? 0
		       : profile->columns.at[column].weights.at[record];
}

bool chart_takes_part(const struct profile *profile, int column, size_t record, bool by_calls)
{
	bool empty_call = by_calls && profile->columns.count == 1 &&
			  profile->records.at[record].leaf != NODE_NONE &&
			  !profile->records.at[record].resumes;
	return empty_call || weight_of(profile, column, record) > 0;
}

/* Boxes that have their ids, but are not yet in the chart's tree. Their names lie all over the
 * profile's, so many are fetched together. */
struct backlog {
	const struct tree *from;
	struct tree *chart;
	node_id next_box;
	struct {
		node_id parent, first, count;
	} at[BACKLOG_LENGTH];
	size_t count;
};

static void clear_backlog(struct backlog *backlog)
{
	const name_id *names = backlog->from->names.at;
	for (size_t i = 0; i < backlog->count; i++) {
		size_t later = MIN_OF(i + LOOK_AHEAD, backlog->count - 1);
		__builtin_prefetch(names + backlog->at[later].first);
		tree_append(backlog->chart, backlog->at[i].parent, names + backlog->at[i].first,
			    backlog->at[i].count);
	}
	backlog->count = 0;
}

/* Makes the boxes that a record opens, and returns the box of its leaf. */
static node_id open_boxes(struct backlog *backlog, struct timeline *timeline)
{
	struct piece top = array_last(&timeline->open);
	node_id box = top.box + (top.last - top.first);
	for (struct piece *piece; (piece = timeline_open(timeline));) {
		if (backlog->count == BACKLOG_LENGTH)
			clear_backlog(backlog);
		node_id count = piece->last - piece->first + 1;
		backlog->at[backlog->count].parent = box;
		backlog->at[backlog->count].first = piece->first;
		backlog->at[backlog->count++].count = count;
		piece->box = backlog->next_box;
		backlog->next_box += count;
		box = backlog->next_box - 1;
	}
	return box;
}

/* Adds up the weights, and notes when each segment starts. A record's leaf is the last box that it
 * opens, so the segments that it opened are those up to its leaf's that have no start yet. */
static void add_times(struct profile *chart, const struct profile *profile, int column,
		      const node_id *leaves)
{
	struct column *weights = &chart->columns.at[column];
	array_reserve(&chart->starts, chart->segments.count);
	array_push(&chart->starts, 0);
	for (size_t r = 0; r < profile->records.count; r++) {
		if (leaves[r] == NODE_ROOT)
			continue;
		segment_id leaf = segment_of(&chart->segments, leaves[r]);
		while (chart->starts.count <= leaf)
			array_push(&chart->starts, weights->sum);
		weights->self.at[leaf] += weight_of(profile, column, r);
		weights->sum += weight_of(profile, column, r);
	}
}

struct profile *chart_build(const struct profile *profile, int column, bool by_calls,
			    struct progress *progress)
{
	struct profile *chart = profile_derive(profile);
	struct timeline timeline = timeline_of(profile);
	struct backlog backlog = {&profile->tree, &chart->tree, NODE_ROOT + 1};
	size_t count = profile->records.count;
	node_id *leaves = xcalloc(count, sizeof *leaves);
	for (size_t r = 0; r < count && progress_continues(progress, r, count); r++) {
		if (!chart_takes_part(profile, column, r, by_calls))
			continue;
		node_id first_box = backlog.next_box;
		timeline_meet(&timeline, profile->records.at[r], by_calls);
		leaves[r] = open_boxes(&backlog, &timeline);
		segments_end_at(&chart->segments, leaves[r]);
		progress_spend(progress, backlog.next_box - first_box);
	}
	clear_backlog(&backlog);
	profile_cut(chart);
	add_times(chart, profile, column, leaves);
	free(leaves);
	timeline_free(&timeline);
	return chart;
}

uint32_t *chart_count_calls(const struct profile *profile, int column)
{
	uint32_t *calls = xcalloc(profile_size(profile), sizeof *calls);
	struct timeline timeline = timeline_of(profile);
	for (size_t r = 0; r < profile->records.count; r++) {
		if (!chart_takes_part(profile, column, r, true))
			continue;
		timeline_meet(&timeline, profile->records.at[r], true);
		for (const struct piece *piece; (piece = timeline_open(&timeline));)
			for (node_id node = piece->first; node <= piece->last; node++)
				calls[node]++;
	}
	timeline_free(&timeline);
	return calls;
}

/* Whether the stack that ends at `a` sorts before the one that ends at `b`. */
static bool sorts_before(const struct profile *profile, node_id a, node_id b)
{
	node_id below_a = NODE_NONE;
	node_id below_b = NODE_NONE;
	while (a != b) {
		if (a > b) {
			below_a = a;
			a = tree_parent(&profile->tree, a);
		} else {
			below_b = b;
			b = tree_parent(&profile->tree, b);
		}
	}
	if (below_a == NODE_NONE || below_b == NODE_NONE)
		return below_a == NODE_NONE;
	return text_compare(profile_name(profile, below_a), profile_name(profile, below_b)) < 0;
}

bool chart_looks_merged(const struct profile *profile)
{
	size_t count = profile->records.count;
	struct node_set seen = {0};
	bool merged = count > 1;
	for (size_t r = 0; r < count && merged; r++) {
		node_id leaf = profile->records.at[r].leaf;
		bool in_order = r == 0 || count >= RECORDS_THAT_SHOULD_REPEAT ||
				sorts_before(profile, profile->records.at[r - 1].leaf, leaf);
		node_set_add(&seen, leaf);
		merged = in_order && seen.count == r + 1;
	}
	array_free(&seen.words);
	return merged;
}

double chart_position(const struct profile *profile, int column, double distance)
{
	double start = 0;
	for (size_t r = 0; r < profile->records.count; r++) {
		double weight = weight_of(profile, column, r);
		/* The margin keeps a box's edge, summed in another order, on its record's edge. */
		double margin = weight * 1e-6;
		if (weight > 0 && distance < start + weight - margin)
			return (double)r +
			       (distance < start + margin ? 0 : (distance - start) / weight);
		start += weight;
	}
	return (double)profile->records.count;
}

static double share_before(double position, size_t record)
{
	return CLAMP(position - (double)record, 0, 1);
}

double chart_distance(const struct profile *profile, int column, double position)
{
	double distance = 0;
	for (size_t r = 0; r < profile->records.count && (double)r < position; r++)
		distance += weight_of(profile, column, r) * share_before(position, r);
	return distance;
}

struct profile *chart_slice(const struct profile *profile, struct span span)
{
	struct profile *slice = profile_derive(profile);
	tree_copy(&slice->tree, &profile->tree);
	segments_copy(&slice->segments, &profile->segments);
	array_copy(&slice->records, &profile->records);
	slice->settled = slice->records.count;
	for (size_t r = 0; r < slice->records.count; r++)
		if (share_before(span.to, r) <= share_before(span.from, r))
			slice->records.at[r].leaf = NODE_NONE;
	for (size_t c = 0; c < slice->columns.count; c++) {
		struct column *column = &slice->columns.at[c];
		array_extend(&column->self, slice->segments.count);
		array_extend(&column->weights, slice->records.count);
		for (size_t r = 0; r < slice->records.count; r++) {
			if (slice->records.at[r].leaf == NODE_NONE)
				continue;
			double weight = weight_of(profile, (int)c, r) *
					(share_before(span.to, r) - share_before(span.from, r));
			column->weights.at[r] = weight;
			column->self.at[segment_of(&slice->segments, slice->records.at[r].leaf)] +=
				weight;
			column->sum += weight;
		}
	}
	return slice;
}
