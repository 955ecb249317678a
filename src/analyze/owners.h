/* Tells the user's own code from that of the kernel, the system's libraries, a language's runtime
 * and installed packages. What nothing marks as someone else's is the user's. */
#ifndef SERAC_ANALYZE_OWNERS_H
#define SERAC_ANALYZE_OWNERS_H

#include "analyze/rulebook.h"
#include "profile/samples.h"

struct owners;

/* The samples must outlive the result, which does no work until it is asked. Freeing NULL does
 * nothing. */
struct owners *owners_new(const struct samples *samples);
void owners_free(struct owners *owners);

/* Whether a function is the user's. The first goes by all that the caller knows of one of its
 * frames. The second consults no debug information, and remembers its answers. */
bool owners_frame_is_own(struct owners *owners, name_id function, const struct identity *identity);
bool owners_is_own(struct owners *owners, name_id function);

/* Appends a function's package, as rulebook_add_package() does. */
void owners_add_package(struct owners *owners, name_id function, struct buffer *out);

#endif
