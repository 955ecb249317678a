/* The figures in a Python profile, and the call graph that they make. */
#ifndef SERAC_FORMATS_CALL_GRAPH_PSTATS_GRAPH_H
#define SERAC_FORMATS_CALL_GRAPH_PSTATS_GRAPH_H

#include "formats/reader.h"

#define NANOSECONDS 1e9

/* Times are whole nanoseconds. Under recursion, `total` counts only the outermost calls. */
struct pstats_cost {
	double calls, self, total;
};

struct pstats_function {
	frame_id frame;
	struct pstats_cost cost;
	double outermost_calls;
};

struct pstats_call {
	uint32_t caller, callee; /* indices of functions */
	struct pstats_cost cost;
	bool only_counted; /* the file does not give its times */
};

struct pstats {
	ARRAY(struct pstats_function) functions;
	ARRAY(struct pstats_call) calls;
};

static inline void pstats_cost_add(struct pstats_cost *sum, struct pstats_cost cost, double factor)
{
	sum->calls += factor * cost.calls;
	sum->self += factor * cost.self;
	sum->total += factor * cost.total;
}

/* Adds the metric `time`, in seconds, and its samples. This rearranges the figures. */
void pstats_add_samples(struct pstats *stats, struct reader *reader);

#endif
