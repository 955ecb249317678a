#include "formats/call_graph/call_graph_index.h"

struct indexer {
	struct indexed_function *functions;
	const struct call_graph *graph;
	size_t column;
	struct reader *reader;

	/* The calls that each function makes, as linked lists of a cost's number plus 1. */
	uint32_t *first_call, *next_call;
	double *route_weights; /* by function */
	ARRAY(function_id) queue;
	size_t queue_done;
};

static double weight_of(const struct indexer *indexer, size_t cost)
{
	return indexer->graph->weights.at[cost * indexer->graph->metric_count + indexer->column];
}

/* Returns the list that a cost belongs in, or NULL. */
static struct cost_list *list_for(const struct indexer *indexer, size_t number)
{
	struct arc cost = indexer->graph->arcs.at[number];
	if (weight_of(indexer, number) <= 0 || cost.function == cost.callee)
		return NULL;
	return cost.callee == FUNCTION_NONE ? &indexer->functions[cost.function].self
					    : &indexer->functions[cost.callee].callers;
}

/* Gives a list room for as many costs as were counted for it, and empties it. */
static void place_list(struct cost_list *list, struct cost_list *storage)
{
	size_t start = storage->count;
	storage->count += list->count;
	*list = (struct cost_list){storage->costs + start, storage->sums + start};
}

static void fill_lists(struct indexer *indexer, struct call_index *index)
{
	const struct call_graph *graph = indexer->graph;
	struct cost_list *list = NULL;
	for (size_t i = 0; i < graph->arcs.count; i++)
		if ((list = list_for(indexer, i)))
			list->count++;
	for (size_t f = 0; f < graph->function_count; f++) {
		place_list(&index->functions[f].callers, &index->storage);
		place_list(&index->functions[f].self, &index->storage);
	}
	for (uint32_t i = 0; i < graph->arcs.count && reader_continues(indexer->reader); i++) {
		if (!(list = list_for(indexer, i)))
			continue;
		double before = list->count > 0 ? list->sums[list->count - 1] : 0;
		list->costs[list->count] = i;
		list->sums[list->count++] = before + weight_of(indexer, i);
		if (graph->arcs.at[i].callee == FUNCTION_NONE)
			index->total += weight_of(indexer, i);
	}
}

/* Takes a call as the end of its callee's route, unless a shorter or heavier one is known. */
static void offer_route(struct indexer *indexer, struct arc call, double weight)
{
	struct indexed_function *callee = &indexer->functions[call.callee];
	uint32_t depth = indexer->functions[call.function].depth + 1;
	if (callee->depth == 0)
		array_push(&indexer->queue, call.callee);
	else if (callee->depth != depth || weight <= indexer->route_weights[call.callee])
		return;
	callee->depth = depth;
	callee->route = call;
	indexer->route_weights[call.callee] = weight;
}

static void offer_calls(struct indexer *indexer, function_id caller)
{
	for (uint32_t call = indexer->first_call[caller]; call > 0;
	     call = indexer->next_call[call - 1]) {
		struct arc cost = indexer->graph->arcs.at[call - 1];
		if (indexer->functions[cost.callee].route_stack == STACK_EMPTY)
			offer_route(indexer, cost, weight_of(indexer, call - 1));
	}
}

/* Searches breadth first from the functions in the queue. */
static void extend_routes(struct indexer *indexer)
{
	struct reader *reader = indexer->reader;
	while (indexer->queue_done < indexer->queue.count && reader_continues(reader)) {
		function_id id = indexer->queue.at[indexer->queue_done++];
		struct indexed_function *function = &indexer->functions[id];
		struct arc route = function->route;
		if (route.function != FUNCTION_NONE && reader_allows_depth(reader, function->depth))
			function->route_stack = builder_push(
				reader->builder, indexer->functions[route.function].route_stack,
				route.frame);
		offer_calls(indexer, id);
	}
}

static void find_routes(struct indexer *indexer)
{
	const struct call_graph *graph = indexer->graph;
	for (uint32_t i = 0; i < graph->arcs.count; i++) {
		struct arc cost = graph->arcs.at[i];
		if (cost.callee == FUNCTION_NONE)
			continue;
		indexer->next_call[i] = indexer->first_call[cost.function];
		indexer->first_call[cost.function] = i + 1;
	}
	offer_calls(indexer, FUNCTION_NONE);
	extend_routes(indexer);

	/* What no entry reaches, as in a file that was cut, needs entries of its own. Files tend to
	 * list callers last. */
	for (function_id f = (function_id)graph->function_count; f-- > 1;) {
		if (indexer->functions[f].depth == 0) {
			offer_route(indexer, (struct arc){.callee = f}, 0);
			extend_routes(indexer);
		}
	}
}

void call_index_build(struct call_index *index, const struct call_graph *graph, size_t column,
		      struct reader *reader)
{
	*index = (struct call_index){
		.functions = xcalloc(graph->function_count + 1, sizeof *index->functions),
		.storage.costs = xcalloc(graph->arcs.count, sizeof *index->storage.costs),
		.storage.sums = xcalloc(graph->arcs.count, sizeof *index->storage.sums),
	};
	struct indexer indexer = {
		.functions = index->functions,
		.graph = graph,
		.column = column,
		.reader = reader,
		.first_call = xcalloc(graph->function_count + 1, sizeof *indexer.first_call),
		.next_call = xcalloc(graph->arcs.count, sizeof *indexer.next_call),
		.route_weights = xcalloc(graph->function_count, sizeof *indexer.route_weights),
	};
	fill_lists(&indexer, index);
	find_routes(&indexer);
	free(indexer.first_call);
	free(indexer.next_call);
	free(indexer.route_weights);
	array_free(&indexer.queue);
}

void call_index_free(struct call_index *index)
{
	free(index->functions);
	free(index->storage.costs);
	free(index->storage.sums);
}
