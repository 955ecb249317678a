/* A call graph in one of its metrics, arranged for going from callees to callers. */
#ifndef SERAC_FORMATS_CALL_GRAPH_CALL_GRAPH_INDEX_H
#define SERAC_FORMATS_CALL_GRAPH_CALL_GRAPH_INDEX_H

#include "formats/call_graph/call_graph.h"

/* Some costs, which are numbered as in the graph, with the running sum of their weights. */
struct cost_list {
	uint32_t *costs;
	double *sums;
	size_t count;
};

struct indexed_function {
	struct cost_list
		callers; /* without the function itself, and the calls that weigh nothing */
	struct cost_list self;

	/* A shortest route from outside, preferring heavy calls: its last call, and the stack of
	 * the callers on it. An entry is called by FUNCTION_NONE. */
	struct arc route;
	stack_id route_stack;
	uint32_t depth; /* how many functions are on the route, with this one */
};

struct call_index {
	struct indexed_function *functions;
	double total; /* of the self weights */
	struct cost_list storage;
};

/* If the reader fails or is stopped, the index is good only for freeing. */
void call_index_build(struct call_index *index, const struct call_graph *graph, size_t column,
		      struct reader *reader);
void call_index_free(struct call_index *index);

#endif
