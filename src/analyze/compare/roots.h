/* Matching the roots of a comparison. Two builds of a program often have two names, and every stack
 * of one would be gone and every stack of the other new. */
#ifndef SERAC_ANALYZE_COMPARE_ROOTS_H
#define SERAC_ANALYZE_COMPARE_ROOTS_H

#include "analyze/filter.h"
#include "analyze/weighting.h"

/* The names of one root, by the side that it was read on. Zeroed, it is no match. */
struct root_match {
	name_id of[SIDES];
};

/* Finds a match if each side has exactly one sizeable root that the other lacks. A root that may be
 * a function, as in folded stacks, must also have a callee in common with its match. */
struct root_match roots_find_match(const struct profile *profile,
				   const struct weighting *weighting);

/* Returns a profile in which the root of BEFORE has the name of its match. So has the module of
 * that name, which stands for code that has no symbols. */
struct profile *roots_merge(struct profile *profile, struct root_match match,
			    struct progress *progress);

#endif
