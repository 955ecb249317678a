/* Notes on names, from the file that flamegraph.pl calls --nameattr:
 * NAME, then KEY=VALUE pairs, with tabs between. The keys `title` and `href` are kept. */
#ifndef SERAC_FORMATS_NAMEATTR_H
#define SERAC_FORMATS_NAMEATTR_H

#include "base/error.h"
#include "profile/names.h"

struct name_attributes {
	char *title, *href; /* either may be NULL */
};

struct nameattr;

/* Returns NULL on failure. */
struct nameattr *nameattr_read(const char *path, struct error *error);
void nameattr_free(struct nameattr *nameattr);

/* Returns the attributes of a name, which last as long as `nameattr`. That may be NULL. */
struct name_attributes nameattr_find(const struct nameattr *nameattr, struct text name);

#endif
