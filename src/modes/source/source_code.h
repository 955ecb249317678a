/* Finding and reading the source file that a profile names. */
#ifndef SERAC_MODES_SOURCE_SOURCE_CODE_H
#define SERAC_MODES_SOURCE_SOURCE_CODE_H

#include <stdint.h>

#include "base/buffer.h"

struct source_code {
	char *path;	    /* absolute; NULL if the file was not found */
	struct error error; /* why it was not found, or has no lines */
	double modified;    /* as source_code_date() gives it */

	struct buffer text;
	ARRAY(uint32_t) line_ends; /* offsets in the text */
	int tab_width;
};

/* Reads a regular file, and never returns NULL. Under `directory`, if that is not NULL, it tries
 * the path and then ever shorter tails of it, so that a tree built elsewhere is found; then the
 * path as it stands. */
struct source_code *source_code_read(struct text path, const char *directory);
void source_code_free(struct source_code *code);

/* Returns when a regular file was last changed, in seconds; 0 for anything else. */
double source_code_date(const char *path);

static inline uint32_t source_code_length(const struct source_code *code)
{
	return (uint32_t)code->line_ends.count;
}

/* Returns a line as it is in the file, but for the end of a very long one. Lines count from 1, and
 * one that the file lacks is empty. */
struct text source_code_line(const struct source_code *code, uint32_t number);

/* Returns how many cells of white space a line starts with. */
int source_code_indent(const struct source_code *code, uint32_t number);

/* Appends a line with spaces for its tabs, less up to `margin` cells of its indentation. */
void source_code_expand(const struct source_code *code, uint32_t number, int margin,
			struct buffer *out);

#endif
