/* Files that people mistake for a profile serac can read. */
#ifndef SERAC_LOAD_UNSUPPORTED_H
#define SERAC_LOAD_UNSUPPORTED_H

#include "base/text.h"

/* Returns what input that starts like this seems to be, and what to do about it; or else NULL. */
const char *unsupported_describe(struct text head);

/* Does the same for a table. Names may hold commas, so this is only for what is known not to be
 * folded stacks. */
const char *unsupported_describe_table(struct text head);

#endif
