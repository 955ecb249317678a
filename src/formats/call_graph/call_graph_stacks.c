/* Estimates stacks from a call graph. Each function's self weight walks outwards, and at every step
 * divides among the callers in proportion to what their calls cost:
 *
 *	        main                     main;a;f  30
 *	       /    \                    main;b;f  10
 *	   30 a      b 10
 *	       \    /
 *	        f  40
 *
 * A graph can have more paths than any memory holds. So the profile's weight is counted in a fixed
 * number of quanta, and one quantum never divides: it goes to a single caller, drawn in
 * proportion. */
#include <math.h>

#include "formats/call_graph/call_graph_index.h"

enum {
	QUANTA = 1 << 17, /* for all metrics together */
	FEWEST_QUANTA = 1 << 14,

	/* A walk that has passed a function this often leaves it by the shortest route. */
	VISIT_LIMIT = 16,
	/* A longer walk, or a deeper stack, is completed by the shortest route. */
	STEP_LIMIT = 1024,
	DEPTH_LIMIT = 128,
	/* Long walks are paid for by short ones. On average a quantum may take this many steps. */
	STEPS_PER_QUANTUM = 64,
	FIRST_SPARE_STEPS = 1 << 20,
};

/* Some of a function's self weight. */
struct share {
	double weight;
	uint32_t quanta;
	uint32_t choice; /* which of the alternatives got it */
};

/* A share that has yet to take a call, as step number `step` of its walk. */
struct pending_call {
	struct share share;
	struct arc call;
	size_t step;
};

struct estimator {
	const struct call_graph *graph;
	struct reader *reader;
	struct call_index index;
	int metric;
	double divisor, quantum;
	uint64_t random;
	size_t spare_steps;
	size_t step_limit; /* for the walks of the current function */

	ARRAY(struct share) shares; /* from the latest divide() */
	ARRAY(struct pending_call) branches;
	ARRAY(struct arc) walk; /* innermost first */
	uint32_t *visits;	/* by function, in `walk` */
	uint32_t *first_steps;	/* likewise */
	ARRAY(struct arc) kept; /* from the latest cut_cycles() */

	/* Where the walks of one function ended, with the running sum of their weights. */
	ARRAY(stack_id) stacks;
	ARRAY(double) stack_sums;
};

/* Returns a number from 0 up to 1. The sequence is the same in every run. */
static double draw(struct estimator *estimator)
{
	estimator->random = estimator->random * 6364136223846793005U + 1442695040888963407U;
	return (double)(estimator->random >> 11) * 0x1p-53;
}

/* Returns the index of the first running sum that exceeds `point`, or else the last. */
static uint32_t find_choice(const double *sums, size_t count, double point)
{
	size_t at = 0;
	find_first(at, 0, count - 1, sums[at] > point);
	return (uint32_t)at;
}

/* Whether each alternative is due a quantum or more. */
static bool all_get_quanta(const double *sums, size_t count, uint32_t quanta)
{
	for (size_t i = 0; i < count; i++)
		if ((sums[i] - (i > 0 ? sums[i - 1] : 0)) * quanta < sums[count - 1])
			return false;
	return true;
}

/* Divides a share among alternatives, by systematic sampling: its quanta lie evenly along their
 * running sums. The parts are whole numbers, and add up to the share exactly. */
static void divide(struct estimator *estimator, struct share whole, const double *sums,
		   size_t count)
{
	double total = sums[count - 1];
	double offset = draw(estimator);
	bool exact = count <= whole.quanta && all_get_quanta(sums, count, whole.quanta);
	double given = 0;
	estimator->shares.count = 0;
	for (uint32_t next = 0; next < whole.quanta;) {
		uint32_t choice = find_choice(sums, count, (next + offset) / whole.quanta * total);
		double fraction = sums[choice] / total;
		uint32_t end = (uint32_t)CLAMP(ceil(fraction * whole.quanta - offset), next + 1,
					       whole.quanta);
		if (!exact || end == whole.quanta)
			fraction = (double)end / whole.quanta;
		double due = round(whole.weight * fraction);
		if (due > given)
			array_push(&estimator->shares,
				   (struct share){due - given, end - next, choice});
		given = due;
		next = end;
	}
}

static struct share share_of(const struct estimator *estimator, double weight)
{
	return (struct share){weight, (uint32_t)MAX_OF(weight / estimator->quantum, 1)};
}

/* Lists the steps of the walk that are left once its cycles are cut, outermost first. Going
 * inwards, it jumps from each function to that function's innermost step. */
static void cut_cycles(struct estimator *estimator)
{
	const struct arc *walk = estimator->walk.at;
	for (size_t step = estimator->walk.count; step-- > 0;)
		estimator->first_steps[walk[step].function] = (uint32_t)step;
	estimator->kept.count = 0;
	for (size_t step = estimator->walk.count; step > 0;) {
		step = estimator->first_steps[walk[step - 1].function];
		array_push(&estimator->kept, walk[step]);
	}
}

/* Returns the stack of the callers on the walk. `whole` says that the walk reached an entry. */
static stack_id stack_of_walk(struct estimator *estimator, bool whole)
{
	const struct indexed_function *functions = estimator->index.functions;
	cut_cycles(estimator);
	const struct arc *kept = estimator->kept.at;
	size_t depth = estimator->kept.count;
	size_t first = depth > DEPTH_LIMIT ? depth - DEPTH_LIMIT : 0;
	stack_id stack = STACK_EMPTY;
	if (!whole || first > 0) {
		/* The stack starts from the function nearest to an entry. Its shortest route holds
		 * none of the others, so none is repeated. */
		for (size_t i = first + 1; i < depth; i++)
			if (functions[kept[i].function].depth <
			    functions[kept[first].function].depth)
				first = i;
		stack = functions[kept[first].function].route_stack;
	}
	for (size_t i = first; i + 1 < depth; i++)
		stack = builder_push(estimator->reader->builder, stack, kept[i].frame);
	return stack;
}

static void end_walk(struct estimator *estimator, double weight, bool whole)
{
	double before = estimator->stacks.count > 0 ? array_last(&estimator->stack_sums) : 0;
	array_push(&estimator->stacks, stack_of_walk(estimator, whole));
	array_push(&estimator->stack_sums, before + weight);
}

static void shorten_walk(struct estimator *estimator, size_t steps)
{
	while (estimator->walk.count > steps)
		estimator->visits[array_pop(&estimator->walk).function]--;
}

/* Takes a pending call, and adds another for each caller that its share goes on to. */
static void take_step(struct estimator *estimator, struct pending_call branch)
{
	shorten_walk(estimator, branch.step);
	function_id id = branch.call.function;
	if (id == FUNCTION_NONE || branch.step == estimator->step_limit) {
		end_walk(estimator, branch.share.weight, id == FUNCTION_NONE);
		return;
	}
	estimator->spare_steps--;
	array_push(&estimator->walk, branch.call);
	const struct indexed_function *function = &estimator->index.functions[id];
	if (++estimator->visits[id] >= VISIT_LIMIT || function->callers.count == 0) {
		array_push(&estimator->branches,
			   (struct pending_call){branch.share, function->route, branch.step + 1});
		return;
	}
	divide(estimator, branch.share, function->callers.sums, function->callers.count);
	for (size_t i = 0; i < estimator->shares.count; i++) {
		struct share share = estimator->shares.at[i];
		struct arc call = estimator->graph->arcs.at[function->callers.costs[share.choice]];
		array_push(&estimator->branches,
			   (struct pending_call){share, call, branch.step + 1});
	}
}

/* Adds one line's self weight, divided among the stacks that its function was found under. */
static void add_line(struct estimator *estimator, struct arc line, double weight)
{
	const struct call_graph *graph = estimator->graph;
	struct builder *builder = estimator->reader->builder;
	struct sample sample = {.context = line.function < graph->contexts.count
						   ? graph->contexts.at[line.function]
						   : CONTEXT_NONE};
	divide(estimator, share_of(estimator, weight), estimator->stack_sums.at,
	       estimator->stack_sums.count);
	for (size_t i = 0; i < estimator->shares.count; i++) {
		struct share share = estimator->shares.at[i];
		stack_id callers = estimator->stacks.at[share.choice];
		builder_add(builder, builder_push(builder, callers, line.frame), &sample);
		builder_weigh(builder, estimator->metric, share.weight / estimator->divisor);
	}
}

static void add_function(struct estimator *estimator, function_id id, size_t column)
{
	const struct call_graph *graph = estimator->graph;
	struct cost_list self = estimator->index.functions[id].self;
	struct share whole = share_of(estimator, self.sums[self.count - 1]);
	estimator->spare_steps += (size_t)whole.quanta * STEPS_PER_QUANTUM;
	estimator->step_limit = MIN_OF(estimator->spare_steps / whole.quanta, STEP_LIMIT);
	estimator->stacks.count = estimator->stack_sums.count = 0;
	array_push(&estimator->branches, (struct pending_call){whole, {.function = id}});
	while (estimator->branches.count > 0 && reader_continues(estimator->reader))
		take_step(estimator, array_pop(&estimator->branches));
	for (size_t i = 0; i < self.count && reader_continues(estimator->reader); i++)
		add_line(estimator, graph->arcs.at[self.costs[i]],
			 graph->weights.at[self.costs[i] * graph->metric_count + column]);
}

void call_graph_add_samples(const struct call_graph *graph, struct reader *reader, size_t column,
			    int metric, double divisor)
{
	struct estimator estimator = {
		.graph = graph,
		.reader = reader,
		.metric = metric,
		.divisor = divisor,
		.spare_steps = FIRST_SPARE_STEPS,
		.visits = xcalloc(graph->function_count, sizeof *estimator.visits),
		.first_steps = xcalloc(graph->function_count, sizeof *estimator.first_steps),
	};
	builder_set_unordered(reader->builder);
	call_index_build(&estimator.index, graph, column, reader);
	size_t quanta = MAX_OF(QUANTA / graph->metric_count, FEWEST_QUANTA);
	estimator.quantum = MAX_OF(estimator.index.total / (double)quanta, 1);
	for (function_id id = 1; id < graph->function_count && reader_continues(reader); id++)
		if (estimator.index.functions[id].self.count > 0)
			add_function(&estimator, id, column);

	call_index_free(&estimator.index);
	array_free(&estimator.shares);
	array_free(&estimator.branches);
	array_free(&estimator.walk);
	array_free(&estimator.kept);
	array_free(&estimator.stacks);
	array_free(&estimator.stack_sums);
	free(estimator.visits);
	free(estimator.first_steps);
}
