/* The names that stand in for code without a symbol. `[postgres+0x58acd0]` is the function that
 * starts at that address, and `[postgres]` is any code of the module. */
#ifndef SERAC_PROFILE_STAND_IN_H
#define SERAC_PROFILE_STAND_IN_H

#include <stdint.h>

#include "base/buffer.h"

/* Both take the module's path, which for the first may be empty, and return a name for free(). */
char *stand_in_for_module(struct text path);
char *stand_in_for_function(struct text path, uint64_t start);

/* Returns the `postgres` of `[postgres+0x58acd0]`, and nothing for a name of any other form. */
struct text stand_in_module(struct text name);

/* Does the same, but also for `[postgres]`. Names such as `[unknown]` and `[no stack]` have no
 * module. */
struct text stand_in_named_module(struct text name);

/* Appends the stand-in for a whole module in place of that for one of its functions. Returns false,
 * and appends nothing, for any other name. */
bool stand_in_widen(struct text name, struct buffer *out);

#endif
