/* Naming the causes of a comparison's changes, each of them once.
 *
 * One change shows in many weights. When `log` formats more, its callers' totals grow, and so do
 * those of `Sprintf` and all below that. Of the weights that changed by more than noise, the cause
 * is the one that holds the change and little else: a caller's is diluted by work that stayed as
 * it was, and a callee has only a part of it. */
#ifndef SERAC_ANALYZE_COMPARE_BLAME_H
#define SERAC_ANALYZE_COMPARE_BLAME_H

#include <math.h>

#include "analyze/functions.h"

struct cause {
	name_id name;
	struct text text;
	enum basis basis;
	struct weight weight, total; /* the first is the one that `basis` names */
	double size;		     /* of the change, without its sign */
	node_id node;		     /* the frame of the function that changed most */
	size_t frames;		     /* how many the function has */
	bool one_frame; /* the weights are those of `node`, since the function's hide its change */
};

typedef ARRAY(struct cause) cause_list;

/* Whose changes may be causes. Zeroed, it is everyone's. */
struct blame_scope {
	bool growth_only;
	bool selves_only; /* of functions; blame_find() sets it where call paths cannot be compared
			   */
	double least;	  /* the smallest change that counts */
	const bool *only; /* by name; NULL for all */
};

/* Returns the causes, the largest first, for array_free(). The graph must be calibrated and not
 * reversed, and `functions` must be all of its own. Every function and frame in the scope that
 * changed by more than noise is a cause, or shares its stacks with one. */
cause_list blame_find(const struct graph *graph, const function_list *functions,
		      struct blame_scope scope);

static inline struct change cause_change(const struct cause *cause,
					 const struct weighting *weighting)
{
	return change_judge(weighting, cause->weight, cause->total);
}

/* Whether a change is at least of some size. Totals and single frames are further chances of a
 * false alarm, so for them that must hold for all of the interval. */
static inline bool cause_reaches(const struct cause *cause, const struct change *change,
				 double least)
{
	double margin = cause->basis == BASIS_TOTAL || cause->one_frame ? change->margin : 0;
	return least == 0 || fabs(change->after - change->before) - margin >= least * (1 - 1e-12);
}

/* Returns the words that go before a cause's path: `at`, `most at` or `only at`. */
const char *cause_whereabouts(const struct cause *cause);

/* Appends the calls that lead to a cause's frame, outermost first, with `separator` between. A long
 * path keeps its last `most` frames. */
void cause_add_path(struct buffer *out, const struct cause *cause, const struct profile *profile,
		    const char *separator, size_t most);

#endif
