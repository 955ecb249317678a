/* Telling the code of a language's runtime and of the system from a program's own. */
#ifndef SERAC_ANALYZE_LIBRARIES_H
#define SERAC_ANALYZE_LIBRARIES_H

#include "profile/samples.h"

struct libraries;

/* The samples must outlive the result. */
struct libraries *libraries_new(const struct samples *samples);
void libraries_free(struct libraries *libraries);

/* Whether a function is of the kernel, a system library, a runtime or its standard library, as far
 * as its name, its module or its file tells. */
bool libraries_have(const struct libraries *libraries, name_id function);

#endif
