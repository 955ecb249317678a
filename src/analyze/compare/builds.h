/* A function without a symbol goes by its address, which means nothing in another build. So where
 * several inputs are compared or merged, such functions stay apart only if a build id shows that
 * all have the same build of their module. The others become one frame for each module, and so do
 * the functions that only one side of a comparison has names for. */
#ifndef SERAC_ANALYZE_COMPARE_BUILDS_H
#define SERAC_ANALYZE_COMPARE_BUILDS_H

#include "analyze/weighting.h"
#include "base/progress.h"

/* Returns the same profile, retained, if nothing had to be merged. `module` is given the stand-in
 * for one that the user should be told of, or else NAME_ROOT. */
struct profile *builds_merge(struct profile *profile, const struct weighting *weighting,
			     name_id *module, struct progress *progress);

#endif
