/* A graph summed by function, wherever each was called from. */
#ifndef SERAC_ANALYZE_FUNCTIONS_H
#define SERAC_ANALYZE_FUNCTIONS_H

#include "analyze/compare/change.h"

struct function {
	name_id name;
	struct text text;
	struct weight self;
	struct weight total; /* counts a sample once, however deep the recursion */
	size_t frames;	     /* how many nodes have the name */
	size_t calls;	     /* 0 unless the scope counts them */
	node_id widest;
	double width; /* of the widest */

	/* What functions_sort() last went by. */
	bool ahead;
	double rank;
};

typedef ARRAY(struct function) function_list;

enum rank_by { BY_SELF, BY_TOTAL, BY_NAME };

struct function_scope {
	node_id top;	       /* only this node and those below it */
	bool reversed;	       /* the graph is merged from the leaves, so self time is at its top */
	const uint32_t *calls; /* by node, or NULL */
	const bool *only;      /* by name: which to collect; NULL for all */
};

/* Replaces the list's contents with the functions in the scope, in no particular order. */
void functions_collect(function_list *list, const struct graph *graph, struct function_scope scope);

/* Returns the figures of one function in the whole graph, which has no `frames` if it is not there.
 * For NAME_ROOT that is only the graph's total. `calls` is as in a scope. */
struct function functions_weigh(const struct graph *graph, name_id name, const uint32_t *calls);

/* Returns what functions rank by: a weight, or in a comparison the size of its change. */
double functions_size(struct weight weight, const struct weighting *weighting);

/* Sorts by name, or puts the greatest functions_size() first. The totals of a comparison put real
 * changes ahead of noise, since the noise in a large total is larger than most of those. */
void functions_sort(function_list *list, const struct weighting *weighting, enum rank_by by);

/* Judges the weight that `by` ranks by, or self for BY_NAME. */
struct change functions_change(const struct function *function, const struct weighting *weighting,
			       enum rank_by by);

/* Returns NULL if the name is not in the list. */
const struct function *functions_find(const function_list *list, name_id name);

#endif
