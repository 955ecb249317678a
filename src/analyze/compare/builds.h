/* A function without a symbol goes by its address, which means nothing in another build. So where
 * several inputs are compared or merged, such functions stay apart only if a build id shows that
 * all have the same build of their module. The others become one frame for each module. */
#ifndef SERAC_ANALYZE_COMPARE_BUILDS_H
#define SERAC_ANALYZE_COMPARE_BUILDS_H

#include "analyze/weighting.h"
#include "base/progress.h"

/* Returns the same profile, retained, if nothing had to be merged. `module` is given the name of
 * one that was merged for being of several builds, or else NAME_ROOT. */
struct profile *builds_merge(struct profile *profile, const struct weighting *weighting,
			     name_id *module, struct progress *progress);

#endif
