/* Untrusted bytes as characters: what is safe to show, and how wide it is.
 * Text is always read as UTF-8, whatever the locale, since a bare server may have none. */
#ifndef SERAC_BASE_UNICODE_H
#define SERAC_BASE_UNICODE_H

#include <stdint.h>

#include "base/buffer.h"

/* One character, or one byte that must not be shown raw and stands as the four cells "\xNN". */
struct rune {
	uint32_t code; /* the byte itself when escaped */
	size_t length; /* bytes it takes in the text */
	int width;     /* cells; 0 for a combining mark or an emoji modifier */
	bool escaped;
};

/* Returns the first rune of a text that is not empty. Controls, invalid UTF-8 and characters that
 * reorder or hide their neighbours are escaped. */
struct rune unicode_first(struct text text);

/* Returns the character to draw for a rune that is not escaped, or 0 for none, so that every
 * terminal gives it the rune's width. A joined emoji becomes its parts, a flag its country's two
 * letters, and a character newer than the C library U+FFFD. */
uint32_t unicode_for_cell(uint32_t code);

/* Returns the start of the rune that ends at `offset`, which must be above 0. */
size_t unicode_previous(struct text text, size_t offset);

/* Appends a character in UTF-8. */
void unicode_encode(struct buffer *out, uint32_t code);

/* Appends the text in a form that a terminal can only display. */
void unicode_escape(struct buffer *out, struct text text);

/* Returns how many cells the text takes once it is escaped. */
int unicode_width(struct text text);

/* Returns the longest prefix that takes at most `width` cells. */
struct text unicode_prefix(struct text text, int width);

/* Returns as much as fits, and ends that after a blank if there is one in its second half. */
struct text unicode_first_line(struct text text, int width);

/* Sets LC_CTYPE to a UTF-8 locale unless the user has chosen an installed one other than C.
 * Returns whether output may be UTF-8. */
bool unicode_use_locale(void);

#endif
