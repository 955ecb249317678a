/* The place in the source that a frame stands for. */
#ifndef SERAC_PROFILE_LOCATION_H
#define SERAC_PROFILE_LOCATION_H

#include "profile/sites.h"

struct location {
	struct text function;  /* the name without its location */
	struct text file;      /* empty when unknown */
	uint32_t line;	       /* 0 when unknown */
	struct text line_text; /* the `:3` within the name, or empty */
	bool is_definition;    /* the name says where the function is, and not what was running */
};

/* Takes apart `f (a.py:3)`, `f - a.rb:3`, `f:a.c:3`, `a.py:f:3` and `a.c:3`, the first of them
 * without its line, and the names in V8's and Python's perf maps. Any other name is all function.
 * The parts point into the name. */
struct location location_parse(struct text name);

/* Parses a name, but prefers the file and line that its reader recorded beside it. */
struct location location_of(const struct names *names, name_id name);

/* Returns the line that a site was running, without consulting its debug information. */
struct location location_of_site(const struct names *names, const struct site *site);

/* Removes a final `:NUMBER` from the text. Returns false, and changes nothing, if it has none. */
bool location_take_number(struct text *text, uint32_t *number);

#endif
