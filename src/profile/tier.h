/* A virtual machine compiles one method several times, and profilers name each tier apart:
 * `f_[0]`, `f_[j]` and `f_[i]` for the JVM, `JS:~f` and `JS:*f` for V8. */
#ifndef SERAC_PROFILE_TIER_H
#define SERAC_PROFILE_TIER_H

#include "base/buffer.h"

/* Returns the start of a name that V8 gives, such as `JS:*`, or else an empty text. */
struct text tier_v8_prefix(struct text name);

/* Whether a name is spelt as one of a tier. */
bool tier_is_named(struct text name);

/* Appends the name of the function that a frame is a tier of. Any other name is its own. */
void tier_function(struct text name, struct buffer *out);

/* Whether two names differ in their tiers at most. */
bool tier_same_function(struct text a, struct text b);

/* Whether a name is a function's own, or that of one of its tiers. */
bool tier_belongs_to(struct text name, struct text function);

#endif
