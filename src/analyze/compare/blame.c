#include "analyze/compare/blame.h"

#include <math.h>

#include "analyze/compare/mismatch.h"
#include "analyze/compare/noise.h"
#include "analyze/compare/suspects.h"
#include "analyze/owners.h"
#include "profile/thread_state.h"

/* Shares of a change. */
static const double nearly_all = 0.85, half = 0.5;

/* A weight is diluted if it grew less steeply than its parts by this factor. */
static const double dilution = 0.8;

/* Each round settles at least the foremost suspect, and nearly always all that do not overlap. */
enum { MOST_ROUNDS = 32 };

enum finding { FINDING_OPEN, FINDING_CAUSE, FINDING_EXPLAINED };

struct evidence {
	double score;	 /* in standard errors */
	bool in_library; /* it is the total of a library's function */
	bool diluted;
	enum finding finding;
};

struct inquiry {
	struct suspects suspects;
	struct owners *owners;
	const function_list *functions;
	size_t stacks;
	double *changes;	   /* by stack */
	struct evidence *evidence; /* by suspect */
	double *ranks;		   /* by suspect, for suspects_foremost() */
};

static size_t count_of(const struct inquiry *inquiry)
{
	return inquiry->suspects.list.count;
}

static const struct cause *suspect(const struct inquiry *inquiry, suspect_id id)
{
	return &inquiry->suspects.list.at[id];
}

static double both_sides(const struct inquiry *inquiry, suspect_id id)
{
	return weighting_both_sides(&inquiry->suspects.graph->weighting,
				    suspect(inquiry, id)->weight);
}

/* Returns a change as a share of the weight, less one standard error, since a small part is often
 * steep by luck. */
static double steepness_of(const struct inquiry *inquiry, suspect_id id)
{
	return suspect(inquiry, id)->size / both_sides(inquiry, id) *
	       (1 - 1 / inquiry->evidence[id].score);
}

/* At the steepness of its steepest suspect, each stack's change takes some weight. A suspect that
 * has much more weight than its stacks take is diluted. */
static void find_diluted(struct inquiry *inquiry)
{
	double *steepness = inquiry->ranks;
	for (suspect_id id = 1; id < count_of(inquiry); id++)
		steepness[id] = steepness_of(inquiry, id);
	suspect_id *steepest = suspects_foremost(&inquiry->suspects, steepness);
	double *taken = xcalloc(inquiry->stacks, sizeof *taken);
	for (size_t s = 0; s < inquiry->stacks; s++)
		if (steepest[s] != SUSPECT_NONE)
			taken[s] = inquiry->changes[s] / steepness[steepest[s]];
	double *sums = suspects_sum(&inquiry->suspects, taken);
	for (suspect_id id = 1; id < count_of(inquiry); id++)
		inquiry->evidence[id].diluted =
			sums[id] < dilution * suspect(inquiry, id)->size / steepness[id];
	free(sums);
	free(taken);
	free(steepest);
}

/* A library rarely changes. When all of a call into one grows, it is being called more, so its
 * caller is responsible whatever else that does. */
static void charge_caller(struct inquiry *inquiry, suspect_id id)
{
	const struct graph *graph = inquiry->suspects.graph;
	node_id node = suspect(inquiry, id)->node;
	double through = suspects_change(&inquiry->suspects, graph_total(graph, node));
	while (node != NODE_ROOT && !owners_is_own(inquiry->owners, graph_name(graph, node)))
		node = graph_parent(graph, node);
	suspect_id caller = inquiry->suspects.of_total[graph_name(graph, node)];
	if (caller != SUSPECT_NONE &&
	    through >= half * fmax(suspect(inquiry, id)->size, suspect(inquiry, caller)->size))
		inquiry->evidence[caller].diluted = false;
}

static void gather_evidence(struct inquiry *inquiry)
{
	for (suspect_id id = 1; id < count_of(inquiry); id++) {
		const struct cause *cause = suspect(inquiry, id);
		inquiry->evidence[id] = (struct evidence){
			.score = noise_score(&inquiry->suspects.graph->weighting, cause->weight),
			.in_library =
				(cause->basis == BASIS_TOTAL || frame_is_waiting(cause->text)) &&
				!owners_is_own(inquiry->owners, cause->name),
		};
	}
	find_diluted(inquiry);
	for (suspect_id id = 1; id < count_of(inquiry); id++)
		if (inquiry->evidence[id].in_library && !inquiry->evidence[id].diluted)
			charge_caller(inquiry, id);
}

/* Causes hold their stacks against all others. Open suspects come next, the largest change first,
 * and the diluted ones only after those, the narrowest first. */
static double rank_of(const struct inquiry *inquiry, suspect_id id)
{
	const struct evidence *evidence = &inquiry->evidence[id];
	if (evidence->finding != FINDING_OPEN)
		return evidence->finding == FINDING_CAUSE ? INFINITY : 0;
	if (evidence->diluted)
		return steepness_of(inquiry, id);
	struct weight all = graph_total(inquiry->suspects.graph, NODE_ROOT);
	double share = suspect(inquiry, id)->size / (all.of[BEFORE] + all.of[AFTER]);
	return 1 + share * (evidence->in_library ? half : 1);
}

/* Returns, by stack and for free(), the suspect that holds it. */
static suspect_id *holders_of(struct inquiry *inquiry)
{
	for (suspect_id id = 1; id < count_of(inquiry); id++)
		inquiry->ranks[id] = rank_of(inquiry, id);
	return suspects_foremost(&inquiry->suspects, inquiry->ranks);
}

/* Returns, by stack and for free(), the changes that no cause holds. */
static double *unexplained(const struct inquiry *inquiry, const suspect_id *holders)
{
	double *left = xcalloc(inquiry->stacks, sizeof *left);
	for (size_t s = 0; s < inquiry->stacks; s++)
		if (inquiry->evidence[holders[s]].finding != FINDING_CAUSE)
			left[s] = inquiry->changes[s];
	return left;
}

/* Whether a share of a change would be a change by itself. */
static bool stands_alone(const struct inquiry *inquiry, double share, double score)
{
	return share >= nearly_all ||
	       (share >= half &&
		share * score >= inquiry->suspects.graph->weighting.noise.critical);
}

/* A suspect is explained once the causes leave too little of its change. It is a cause if no other
 * has a better claim to that change. Returns whether any is still open. */
static bool hold_round(struct inquiry *inquiry)
{
	suspect_id *holders = holders_of(inquiry);
	double *held = xcalloc(count_of(inquiry), sizeof *held);
	for (size_t s = 0; s < inquiry->stacks; s++)
		held[holders[s]] += inquiry->changes[s];
	double *by_stack = unexplained(inquiry, holders);
	double *left = suspects_sum(&inquiry->suspects, by_stack);
	bool any_open = false;
	for (suspect_id id = 1; id < count_of(inquiry); id++) {
		struct evidence *evidence = &inquiry->evidence[id];
		double size = suspect(inquiry, id)->size;
		if (evidence->finding != FINDING_OPEN)
			continue;
		if (!stands_alone(inquiry, left[id] / size, evidence->score))
			evidence->finding = FINDING_EXPLAINED;
		else if (stands_alone(inquiry, held[id] / size, evidence->score))
			evidence->finding = FINDING_CAUSE;
		else
			any_open = true;
	}
	free(left);
	free(by_stack);
	free(held);
	free(holders);
	return any_open;
}

/* Of a function's two weights the self weight is the inner, and of frames the one added later. */
static bool is_narrower(const struct inquiry *inquiry, suspect_id a, suspect_id b)
{
	double ratio = both_sides(inquiry, a) / both_sides(inquiry, b);
	if (fabs(ratio - 1) > 1e-9)
		return ratio < 1;
	if (suspect(inquiry, a)->basis != suspect(inquiry, b)->basis)
		return suspect(inquiry, a)->basis == BASIS_SELF;
	return suspect(inquiry, a)->node > suspect(inquiry, b)->node;
}

/* A cause that only passes nearly all of its change on gives way to the narrowest that gets it. */
static void add_causes(const struct inquiry *inquiry, const suspect_id *holders, cause_list *causes)
{
	suspect_id *named = xcalloc(count_of(inquiry), sizeof *named);
	for (suspect_id id = 1; id < count_of(inquiry); id++)
		named[id] = inquiry->evidence[id].finding == FINDING_CAUSE ? id : SUSPECT_NONE;
	for (suspect_id id = 1; id < count_of(inquiry); id++) {
		const struct evidence *evidence = &inquiry->evidence[id];
		const struct cause *inner = suspect(inquiry, id);
		suspect_id outer = holders[graph_segment(inquiry->suspects.graph, inner->node)];
		if (evidence->finding == FINDING_EXPLAINED && !evidence->in_library &&
		    named[outer] != SUSPECT_NONE &&
		    inner->size >= nearly_all * suspect(inquiry, outer)->size &&
		    is_narrower(inquiry, id, named[outer]))
			named[outer] = id;
	}
	for (suspect_id id = 1; id < count_of(inquiry); id++)
		if (named[id] != SUSPECT_NONE)
			array_push(causes, *suspect(inquiry, named[id]));
	free(named);
}

static struct cause cause_of_frame(const struct suspects *suspects, node_id node, enum basis basis)
{
	const struct graph *graph = suspects->graph;
	struct weight total = graph_total(graph, node);
	struct weight weight = basis == BASIS_SELF ? graph_self(graph, node) : total;
	return (struct cause){.name = graph_name(graph, node),
			      .text = profile_name(graph->profile, node),
			      .basis = basis,
			      .weight = weight,
			      .total = total,
			      .size = suspects_change(suspects, weight),
			      .node = node,
			      .frames = 1,
			      .one_frame = true};
}

/* Weight that only moved between a function's callers, as a collector's does from run to run, does
 * not count towards a least size. */
static bool function_reaches(const struct inquiry *inquiry, const struct cause *frame)
{
	double least = inquiry->suspects.scope.least;
	if (least == 0)
		return true;
	const struct function *function = functions_find(inquiry->functions, frame->name);
	struct weight weight = frame->basis == BASIS_SELF ? function->self : function->total;
	return suspects_change(&inquiry->suspects, weight) >= fmax(least, half * frame->size);
}

/* Adds a frame as a cause if its change stands out and `left` of it is unexplained. Returns what
 * is unexplained then. */
static double try_frame(const struct inquiry *inquiry, node_id node, enum basis basis, double left,
			cause_list *causes)
{
	const struct graph *graph = inquiry->suspects.graph;
	struct cause cause = cause_of_frame(&inquiry->suspects, node, basis);
	if (left < half * cause.size || !suspects_admit(&inquiry->suspects, &cause) ||
	    !stands_alone(inquiry, left / cause.size,
			  noise_score(&graph->weighting, cause.weight)) ||
	    !function_reaches(inquiry, &cause))
		return left;
	array_push(causes, cause);
	return 0;
}

/* A function that is large or unsteady elsewhere hides a change in one of its frames. The picture
 * colours that frame, so it is a cause too, unless another explains it. */
static void add_frames(const struct inquiry *inquiry, const suspect_id *holders, cause_list *causes)
{
	const struct graph *graph = inquiry->suspects.graph;
	const struct segment *segments = graph->profile->tree->segments.at;
	struct testable least = noise_least_testable(&graph->weighting);
	double *own = unexplained(inquiry, holders);
	double *below = xcalloc(inquiry->stacks, sizeof *below);
	for (size_t s = inquiry->stacks - 1; s != SEGMENT_ROOT; s--) {
		double left = own[s] + below[s];
		if (noise_may_test(graph, least, (segment_id)s)) {
			left = try_frame(inquiry, segments[s].last, BASIS_SELF, own[s], causes);
			left = try_frame(inquiry, segments[s].last, BASIS_TOTAL, left + below[s],
					 causes);
		}
		below[segments[s].parent] += left;
	}
	free(below);
	free(own);
}

static bool has_changed_frame(const struct suspects *suspects)
{
	const struct graph *graph = suspects->graph;
	struct testable least = noise_least_testable(&graph->weighting);
	for (segment_id s = SEGMENT_ROOT + 1; s < graph->profile->tree->segments.count; s++) {
		for (enum basis basis = BASIS_TOTAL;
		     basis <= BASIS_SELF && noise_may_test(graph, least, s); basis++) {
			struct cause cause = cause_of_frame(
				suspects, graph->profile->tree->segments.at[s].last, basis);
			if (suspects_admit(suspects, &cause))
				return true;
		}
	}
	return false;
}

/* The inquiry needs only its libraries, its functions, and the first three fields of its suspects.
 */
static void inquire(struct inquiry inquiry, cause_list *causes)
{
	const struct graph *graph = inquiry.suspects.graph;
	suspects_collect(&inquiry.suspects, inquiry.functions);
	if (count_of(&inquiry) == 1 && !has_changed_frame(&inquiry.suspects)) {
		suspects_free(&inquiry.suspects);
		return;
	}
	inquiry.stacks = graph->profile->tree->segments.count;
	inquiry.changes = xrealloc(NULL, inquiry.stacks, sizeof *inquiry.changes);
	for (segment_id s = 0; s < inquiry.stacks; s++)
		inquiry.changes[s] =
			suspects_change(&inquiry.suspects, graph_segment_self(graph, s));
	inquiry.evidence = xcalloc(count_of(&inquiry), sizeof *inquiry.evidence);
	inquiry.ranks = xcalloc(count_of(&inquiry), sizeof *inquiry.ranks);

	bool any_open = count_of(&inquiry) > 1;
	if (any_open)
		gather_evidence(&inquiry);
	for (int round = 0; any_open && round < MOST_ROUNDS; round++)
		any_open = hold_round(&inquiry);
	suspect_id *holders = holders_of(&inquiry);
	add_causes(&inquiry, holders, causes);
	add_frames(&inquiry, holders, causes);

	free(holders);
	free(inquiry.ranks);
	free(inquiry.evidence);
	free(inquiry.changes);
	suspects_free(&inquiry.suspects);
}

static int largest_first(const void *left, const void *right)
{
	const struct cause *a = left;
	const struct cause *b = right;
	int order = a->size != b->size ? COMPARE(b->size, a->size) : text_compare(a->text, b->text);
	return order != 0 ? order : COMPARE(a->node, b->node);
}

cause_list blame_find(const struct graph *graph, const function_list *functions,
		      struct blame_scope scope)
{
	/* Two threads start in different functions, which would be blamed for all that they call.
	 */
	scope.selves_only = graph->weighting.of_parts &&
			    graph->profile->samples->comparison.scale == 0 &&
			    mismatch_shared(graph->profile, &graph->weighting) < 1 - nearly_all;
	cause_list causes = {0};
	struct owners *owners = owners_new(graph->profile->samples);
	inquire((struct inquiry){{graph, 1, scope}, owners, functions}, &causes);
	if (!scope.growth_only)
		inquire((struct inquiry){{graph, -1, scope}, owners, functions}, &causes);
	owners_free(owners);
	array_sort(&causes, largest_first);
	return causes;
}

const char *cause_whereabouts(const struct cause *cause)
{
	if (cause->one_frame)
		return "only at";
	return cause->frames > 1 ? "most at" : "at";
}

void cause_add_path(struct buffer *out, const struct cause *cause, const struct profile *profile,
		    const char *separator, size_t most)
{
	node_list path = {0};
	tree_path(profile->tree, NODE_ROOT, cause->node, &path);
	size_t first = path.count - MIN_OF(most, path.count);
	buffer_add(out, first > 0 ? TEXT("...") : TEXT(""));
	for (size_t i = first; i < path.count; i++) {
		buffer_add(out, text_of(i > 0 ? separator : ""));
		buffer_add(out, profile_name(profile, path.at[i]));
	}
	array_free(&path);
}
