#include "analyze/chart.h"

enum { PENDING_LIMIT = 4096, LOOK_AHEAD = 16 };

/* So many samples with no stack twice are a summary, even if they are not sorted. */
enum { SAMPLES_THAT_SHOULD_REPEAT = 50 };

/* A span of nodes that follow each other on a branch, and the chart's box for the first. */
struct node_span {
	node_id first, last;
	node_id box;
};

/* The stack whose boxes are open, and how the latest sample changed it. */
struct open_stack {
	const struct tree *tree;
	ARRAY(struct node_span) open;	/* outermost first, starting with the root */
	ARRAY(struct node_span) opened; /* what to open on top of it, innermost first */
};

static struct open_stack open_stack_of(const struct profile *profile)
{
	struct open_stack stack = {.tree = profile->tree};
	array_push(&stack.open, (struct node_span){NODE_ROOT, NODE_ROOT, NODE_ROOT});
	return stack;
}

static void open_stack_free(struct open_stack *stack)
{
	array_free(&stack->open);
	array_free(&stack->opened);
}

/* Closes the boxes that a sample does not continue, and lists those that it opens. Ids grow with
 * depth, so the open stack and the sample's meet if whichever has the larger id steps up. */
static void open_stack_meet(struct open_stack *stack, node_id node, bool opens_call)
{
	if (opens_call) {
		array_push(&stack->opened, (struct node_span){node, node});
		node = tree_parent(stack->tree, node);
	}
	for (;;) {
		struct node_span *top = &array_last(&stack->open);
		if (node < top->first) {
			stack->open.count--;
		} else if (node <= top->last) {
			top->last = node;
			return;
		} else {
			struct branch branch = tree_branch_of(stack->tree, node);
			bool joins = branch.first <= top->last;
			array_push(&stack->opened,
				   (struct node_span){joins ? top->last + 1 : branch.first, node});
			node = joins ? top->last : branch.parent;
		}
	}
}

/* Opens the next listed span and returns it; NULL when there are no more. */
static struct node_span *open_stack_open(struct open_stack *stack)
{
	if (stack->opened.count == 0)
		return NULL;
	array_push(&stack->open, array_pop(&stack->opened));
	return &array_last(&stack->open);
}

bool chart_takes_part(const struct profile *profile, int metric, size_t sample, bool by_calls)
{
	if (sample < profile->samples->summed)
		return false;
	bool empty_call = by_calls && profile->samples->metrics.count == 1 &&
			  profile_has_sample(profile, sample) && !profile_resumes(profile, sample);
	return empty_call || profile_weight(profile, metric, sample) > 0;
}

/* Boxes that have their ids, but are not yet in the chart's tree. Their names lie all over the
 * profile's, so many are fetched together. */
struct pending {
	const struct tree *from;
	struct tree *chart;
	node_id next_box;
	struct {
		node_id parent, first, count;
	} at[PENDING_LIMIT];
	size_t count;
};

static void add_pending(struct pending *pending)
{
	const name_id *names = pending->from->names.at;
	for (size_t i = 0; i < pending->count; i++) {
		size_t later = MIN_OF(i + LOOK_AHEAD, pending->count - 1);
		__builtin_prefetch(names + pending->at[later].first);
		tree_append(pending->chart, pending->at[i].parent, names + pending->at[i].first,
			    pending->at[i].count);
	}
	pending->count = 0;
}

/* Makes the boxes that a sample opens, and returns the box of its leaf. */
static node_id open_boxes(struct pending *pending, struct open_stack *stack)
{
	struct node_span top = array_last(&stack->open);
	node_id box = top.box + (top.last - top.first);
	for (struct node_span *span; (span = open_stack_open(stack));) {
		if (pending->count == PENDING_LIMIT)
			add_pending(pending);
		node_id count = span->last - span->first + 1;
		pending->at[pending->count].parent = box;
		pending->at[pending->count].first = span->first;
		pending->at[pending->count++].count = count;
		span->box = pending->next_box;
		pending->next_box += count;
		box = pending->next_box - 1;
	}
	return box;
}

/* Adds up the weights, and notes when each segment starts. A sample's leaf is the last box that it
 * opens, so the segments that it opened are those up to its leaf's that have no start yet. */
static void add_times(struct profile *chart, const struct profile *profile, int metric,
		      const node_id *leaves)
{
	struct sums *sums = &chart->sums[metric];
	sums->selves = xcalloc(chart->tree->segments.count, sizeof *sums->selves);
	array_reserve(&chart->starts, chart->tree->segments.count);
	array_push(&chart->starts, 0);
	for (size_t i = 0; i < samples_count(profile->samples); i++) {
		if (leaves[i] == NODE_ROOT)
			continue;
		segment_id leaf = segment_of(&chart->tree->segments, leaves[i]);
		while (chart->starts.count <= leaf)
			array_push(&chart->starts, sums->total);
		sums->selves[leaf] += profile_weight(profile, metric, i);
		sums->total += profile_weight(profile, metric, i);
	}
}

struct profile *chart_build(const struct profile *profile, int metric, bool by_calls,
			    struct progress *progress)
{
	struct profile *chart = profile_new(profile->samples, tree_new());
	struct open_stack stack = open_stack_of(profile);
	struct pending pending = {profile->tree, chart->tree, NODE_ROOT + 1};
	size_t count = samples_count(profile->samples);
	node_id *leaves = xcalloc(count, sizeof *leaves);
	for (size_t i = 0; i < count && progress_continues(progress, i, count); i++) {
		if (!chart_takes_part(profile, metric, i, by_calls))
			continue;
		node_id first_box = pending.next_box;
		open_stack_meet(&stack, profile_leaf(profile, i),
				by_calls && !profile_resumes(profile, i));
		leaves[i] = open_boxes(&pending, &stack);
		tree_end_stack_at(chart->tree, leaves[i]);
		progress_spend(progress, pending.next_box - first_box);
	}
	add_pending(&pending);
	tree_cut(chart->tree);
	add_times(chart, profile, metric, leaves);
	free(leaves);
	open_stack_free(&stack);
	return chart;
}

uint32_t *chart_count_calls(const struct profile *profile, int metric)
{
	uint32_t *calls = xcalloc(profile_size(profile), sizeof *calls);
	struct open_stack stack = open_stack_of(profile);
	for (size_t i = 0; i < samples_count(profile->samples); i++) {
		if (!chart_takes_part(profile, metric, i, true))
			continue;
		open_stack_meet(&stack, profile_leaf(profile, i), !profile_resumes(profile, i));
		for (const struct node_span *span; (span = open_stack_open(&stack));)
			for (node_id node = span->first; node <= span->last; node++)
				calls[node]++;
	}
	open_stack_free(&stack);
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
			a = tree_parent(profile->tree, a);
		} else {
			below_b = b;
			b = tree_parent(profile->tree, b);
		}
	}
	if (below_a == NODE_NONE || below_b == NODE_NONE)
		return below_a == NODE_NONE;
	return text_compare(profile_name(profile, below_a), profile_name(profile, below_b)) < 0;
}

bool chart_looks_merged(const struct profile *profile)
{
	size_t count = samples_count(profile->samples);
	struct node_set seen = {0};
	bool merged = count > 1 && profile->samples->summed == 0;
	for (size_t i = 0; i < count && merged; i++) {
		node_id leaf = profile_leaf(profile, i);
		bool in_order = i == 0 || count >= SAMPLES_THAT_SHOULD_REPEAT ||
				sorts_before(profile, profile_leaf(profile, i - 1), leaf);
		node_set_add(&seen, leaf);
		merged = in_order && seen.count == i + 1;
	}
	array_free(&seen.words);
	return merged;
}

double chart_position(const struct profile *profile, int metric, double distance)
{
	double start = 0;
	for (size_t i = profile->samples->summed; i < samples_count(profile->samples); i++) {
		double weight = profile_weight(profile, metric, i);
		/* Rounding may put a box's edge just off its sample's edge. Within this margin it
		 * counts as on it. */
		double margin = weight * 1e-6;
		if (weight > 0 && distance < start + weight - margin)
			return (double)i +
			       (distance < start + margin ? 0 : (distance - start) / weight);
		start += weight;
	}
	return (double)samples_count(profile->samples);
}

static double share_before(double position, size_t sample)
{
	return CLAMP(position - (double)sample, 0, 1);
}

double chart_distance(const struct profile *profile, int metric, double position)
{
	double distance = 0;
	for (size_t i = profile->samples->summed;
	     i < samples_count(profile->samples) && (double)i < position; i++)
		distance += profile_weight(profile, metric, i) * share_before(position, i);
	return distance;
}
