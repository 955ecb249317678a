/* Where a table of text goes, and how its names are fitted to that. */
#ifndef SERAC_REPORT_OUTLET_H
#define SERAC_REPORT_OUTLET_H

#include "base/buffer.h"

/* A zeroed one is a pipe or a file, which gets whole names. */
struct outlet {
	int width; /* of a terminal */
	bool unicode;
};

/* Appends a name, escaped, and on a terminal shortened to end at its edge when it starts at
 * `column`. It keeps what tells it from `rival`, which may be empty. */
void outlet_add_name(struct buffer *out, struct outlet outlet, int column, struct text name,
		     struct text rival);

/* Does the same for a text that is no function's name, and so can only be cut. */
void outlet_add_text(struct buffer *out, struct outlet outlet, int column, struct text text);

#endif
