/* A profile that knows who called whom and at what cost, but no stacks: Callgrind's or cProfile's.
 * A reader fills one in, and call_graph_add_samples() estimates the stacks. */
#ifndef SERAC_FORMATS_CALL_GRAPH_CALL_GRAPH_H
#define SERAC_FORMATS_CALL_GRAPH_CALL_GRAPH_H

#include "base/id_map.h"
#include "formats/reader.h"

/* The reader numbers its functions from 1, without large gaps. Two may share a name. */
typedef uint32_t function_id;

/* Stands for the caller of a program's first function, and for the callee of a self cost. */
enum { FUNCTION_NONE = 0 };

/* A call from one function to another, a call from outside, or a function's self cost. */
struct arc {
	function_id function, callee;
	frame_id frame; /* the place in `function` */
};

/* Starts zeroed, but for `metric_count`. */
struct call_graph {
	size_t metric_count;
	ARRAY(struct arc) arcs;
	ARRAY(double) weights;	    /* `metric_count` for each arc */
	ARRAY(context_id) contexts; /* by function; may be short */
	size_t function_count;	    /* one more than the highest id */
	struct id_map pairs, index;
};

/* Returns an arc's weight in each metric, for the caller to add whole numbers to. The pointer lasts
 * until the next call. The weight of a call includes all that its callee does. */
double *call_graph_weights(struct call_graph *graph, struct arc cost);

/* Adds the calls from outside, for a format that leaves them out. They bring whatever a function
 * and its callees spend beyond what its callers account for. */
void call_graph_add_entries(struct call_graph *graph);

/* Adds samples for the graph's metric number `column` to the builder's `metric`, with each weight
 * divided by `divisor`. Self weights are exact for each function and line. A function's weight is
 * shared among its callers in proportion, and so on outwards. Cycles are cut, so that no stack has
 * a function twice. Time and memory grow no faster than the graph. */
void call_graph_add_samples(const struct call_graph *graph, struct reader *reader, size_t column,
			    int metric, double divisor);

void call_graph_free(struct call_graph *graph);

#endif
