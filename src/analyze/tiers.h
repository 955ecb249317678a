/* Merging the compilation tiers of each function. Wherever functions are totalled they are one.
 * The graph keeps the JVM's apart, since their colours show what was inlined. V8's differ only in a
 * sign, and would look like one function drawn twice. */
#ifndef SERAC_ANALYZE_TIERS_H
#define SERAC_ANALYZE_TIERS_H

#include "base/progress.h"
#include "profile/profile.h"

enum tiers { TIERS_OF_V8, TIERS_ALL };

/* Returns the name that a frame has in a profile from tiers_merge(). */
name_id tiers_name_in(const struct profile *merged, name_id name);

/* Gives the tiers of each function one name. A function that has only one tier keeps its name, and
 * if all do, the result is the same profile, retained. */
struct profile *tiers_merge(struct profile *profile, enum tiers which, struct progress *progress);

#endif
