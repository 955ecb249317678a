/* What a recording has to say while it runs, besides its samples. Each bulletin is complete, and
 * replaces the one before. A zeroed one says nothing. */
#ifndef SERAC_RECORD_BULLETIN_H
#define SERAC_RECORD_BULLETIN_H

#include <stdint.h>

#include "base/buffer.h"
#include "base/warning.h"

struct bulletin {
	char stage[48];	       /* which of several runs is being recorded; or empty */
	uint64_t dropped;      /* samples */
	warning_list warnings; /* those that hold now; their figures change */
	struct buffer output;  /* the latest lines of the command that is recorded */
};

/* Frees one that came from xcalloc(). It may be NULL. */
void bulletin_free(struct bulletin *bulletin);

bool bulletin_equal(const struct bulletin *a, const struct bulletin *b);

/* Takes the next line of some output, as a terminal would have left it: after a carriage return a
 * line is written over, and sequences that set colours and the like are not shown. */
void bulletin_take_line(struct text *output, struct buffer *line);

#endif
