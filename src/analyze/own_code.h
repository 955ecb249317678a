/* The filter that keeps only the user's own code. */
#ifndef SERAC_ANALYZE_OWN_CODE_H
#define SERAC_ANALYZE_OWN_CODE_H

#include "analyze/filter.h"

/* The frame that stands for a stack with none of the user's. */
#define OTHER_CODE "[other code]"

/* What whoever reads the figures must know. */
#define OWN_CODE_NOTE "Self includes the other code that a function calls"

/* Hides every frame of a profile but the user's, and the roots that group the stacks. The profile's
 * frames are of the given kind. A filter's pattern says which code is the user's, by name, module
 * or file. If none is, or if there is no pattern and all is, the result is the same profile,
 * retained. It fails as filter_apply() does. */
struct profile *own_code_keep(struct profile *profile, enum frames frames,
			      const struct filter *filter, struct progress *progress,
			      struct error *error);

/* Appends the heaviest packages of a profile that the filter has left: `shop, db and 2 more`. */
void own_code_describe(const struct profile *profile, enum frames frames, int metric,
		       struct buffer *out);

#endif
