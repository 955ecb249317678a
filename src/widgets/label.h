/* Fitting a name into a few cells while keeping the part that identifies it. */
#ifndef SERAC_WIDGETS_LABEL_H
#define SERAC_WIDGETS_LABEL_H

#include "base/buffer.h"
#include "profile/names.h"

/* A label that would be cut to fewer cells than this is left out. svg.js has this limit too. */
enum { NARROWEST_LABEL = 3 };

/* Whether a byte may be part of an identifier. */
static inline bool is_word_byte(char c)
{
	return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
	       c == '$' || (c & 0x80);
}

/* Appends the fullest form of the name that fits `width` cells with the suffix after it. A
 * function loses arguments, template parameters, package path, location and class, and a process or
 * thread only folders; then the suffix goes. What is left may still be too wide, for the caller to
 * cut. */
void label_fit(struct buffer *out, struct text name, int width, const char *suffix);

/* Appends all of a name as people are shown it, which is without the marks of V8's tiers. */
void label_whole(struct buffer *out, struct text name);

/* Whether another name, shortened as label_fit() would shorten this one, reads the same. */
bool label_is_like(struct text name, struct text other, int width, const char *suffix);

/* The file, library, package or namespace that a name belongs to; empty if it does not say. */
struct text label_module(const struct names *names, name_id name);

#endif
