#include "formats/call_graph/call_graph.h"

double *call_graph_weights(struct call_graph *graph, struct arc cost)
{
	uint64_t pair = id_map_intern(&graph->pairs, (uint64_t)cost.function << 32 | cost.callee,
				      (uint32_t)graph->pairs.count + 1);
	size_t number = id_map_intern(&graph->index, pair << 32 | cost.frame,
				      (uint32_t)graph->arcs.count + 1);
	if (number > graph->arcs.count) {
		array_push(&graph->arcs, cost);
		array_extend(&graph->weights, number * graph->metric_count);
		size_t highest = MAX_OF(cost.function, cost.callee);
		graph->function_count = MAX_OF(graph->function_count, highest + 1);
	}
	return graph->weights.at + (number - 1) * graph->metric_count;
}

void call_graph_add_entries(struct call_graph *graph)
{
	size_t metrics = graph->metric_count;
	double *surplus = xcalloc(graph->function_count, metrics * sizeof *surplus);
	for (size_t i = 0; i < graph->arcs.count; i++) {
		struct arc cost = graph->arcs.at[i];
		for (size_t m = 0; m < metrics; m++) {
			surplus[cost.function * metrics + m] += graph->weights.at[i * metrics + m];
			surplus[cost.callee * metrics + m] -= graph->weights.at[i * metrics + m];
		}
	}
	/* The first metric says which functions are entries. A later one need not add up: Xdebug
	 * charges nothing to a call that frees as much memory as its callees took. */
	for (function_id function = 1; function < graph->function_count; function++)
		if (surplus[function * metrics] > 0)
			memcpy(call_graph_weights(graph, (struct arc){.callee = function}),
			       surplus + function * metrics, metrics * sizeof *surplus);
	free(surplus);
}

void call_graph_free(struct call_graph *graph)
{
	array_free(&graph->arcs);
	array_free(&graph->weights);
	array_free(&graph->contexts);
	id_map_free(&graph->pairs);
	id_map_free(&graph->index);
}
