/* Where a function starts and ends in its file. Profiles do not say, and the file may be in any
 * language, so this goes by the function's name and by indentation. */
#ifndef SERAC_MODES_SOURCE_EXTENT_H
#define SERAC_MODES_SOURCE_EXTENT_H

#include "modes/source/source_code.h"

/* Some lines, with both ends included. */
struct extent {
	uint32_t first, last;
};

/* Widens the lines that were sampled to the whole function, and never narrows them. They must be in
 * the file. `defined_at` is the function's first line, or 0 if that is not known. */
struct extent extent_of_function(const struct source_code *code, struct text name,
				 uint32_t defined_at, struct extent sampled);

/* Returns the line that defines a function, or 0 unless exactly one seems to. */
uint32_t extent_only_definition(const struct source_code *code, struct text name);

/* Returns the word of a name that its definition has: `sort` for `ns::List<T>::sort.part.0`. */
struct text extent_short_name(struct text name);

/* Whether a line's indentation says how deeply it is nested. That of a blank line, a comment, a
 * directive or a label does not. */
bool extent_shows_structure(const struct source_code *code, uint32_t number);

#endif
