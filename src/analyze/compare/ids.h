/* Removing from names what differs between runs by accident: the ids of processes and threads, the
 * serial numbers of generated classes, the suffixes of a compiler's copies of a function, and the
 * addresses of functions without a symbol. */
#ifndef SERAC_ANALYZE_COMPARE_IDS_H
#define SERAC_ANALYZE_COMPARE_IDS_H

#include "profile/profile.h"

struct ids;

/* Prepares to strip the names of a profile, which must outlive the result. */
struct ids *ids_new(const struct profile *profile);
void ids_free(struct ids *ids);

/* Appends a name without its ids. This is a renamer, whose context is a `struct ids`. */
void ids_strip(const void *ids, struct text name, struct buffer *out);

#endif
