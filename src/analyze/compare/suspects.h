/* The weights of functions that changed in one direction by more than noise, and sums over the
 * stacks that they hold. Each sum is one pass over the segments, however many suspects there are. A
 * stack is known by the segment in which it ends. */
#ifndef SERAC_ANALYZE_COMPARE_SUSPECTS_H
#define SERAC_ANALYZE_COMPARE_SUSPECTS_H

#include "analyze/compare/blame.h"

/* An index into the list. */
typedef uint32_t suspect_id;
enum { SUSPECT_NONE = 0 };

/* A frame of a suspect's function that no other of its frames is above. */
struct outermost_frame {
	segment_id segment;
	suspect_id suspect;
};

struct suspects {
	const struct graph *graph;
	int sign; /* 1 for growth, and -1 for a fall */
	struct blame_scope scope;

	cause_list list;		/* its first entry is unused */
	suspect_id *of_total, *of_self; /* by name */
	ARRAY(struct outermost_frame) frames;
};

/* Fills in a list that has its first three fields. */
void suspects_collect(struct suspects *suspects, const function_list *functions);
void suspects_free(struct suspects *suspects);

/* Returns how far a weight moved in the suspects' direction. */
static inline double suspects_change(const struct suspects *suspects, struct weight weight)
{
	return suspects->sign *
	       (weight.of[AFTER] - weight.of[BEFORE] * suspects->graph->weighting.scale);
}

/* Whether a cause, which need not have its node yet, is in the scope
 * and changed by more than noise. */
bool suspects_admit(const struct suspects *suspects, const struct cause *cause);

/* Returns, by stack and for free(), the suspect with the highest rank of those that hold it. Ranks
 * are by suspect, and one of 0 takes no part. Of equals, the innermost wins. */
suspect_id *suspects_foremost(const struct suspects *suspects, const double *ranks);

/* Returns, by suspect and for free(), the sum of a figure over the stacks that it holds. The
 * figures are by stack, and are left as sums over all that is at or below each segment. */
double *suspects_sum(const struct suspects *suspects, double *figures);

#endif
