/* A borrowed run of bytes: not terminated, and not necessarily valid in any encoding. */
#ifndef SERAC_BASE_TEXT_H
#define SERAC_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct text {
	const char *at;
	size_t length;
};

#define TEXT(literal) ((struct text){(literal), sizeof(literal) - 1})

static inline bool is_blank(char c)
{
	return c == ' ' || c == '\t' || c == '\r';
}

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool is_hex_digit(char c)
{
	return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

static inline struct text text_of(const char *string)
{
	return (struct text){string, strlen(string)};
}

/* The first returns the bytes before an offset, and the second those from it on. The offset must
 * be at most the length. */
static inline struct text text_before(struct text text, size_t offset)
{
	return (struct text){text.at, offset};
}

static inline struct text text_from(struct text text, size_t offset)
{
	return (struct text){text.at + offset, text.length - offset};
}

static inline bool text_equal(struct text a, struct text b)
{
	return a.length == b.length && memcmp(a.at, b.at, a.length) == 0;
}

static inline struct text text_trim(struct text text)
{
	while (text.length > 0 && is_blank(text.at[text.length - 1]))
		text.length--;
	while (text.length > 0 && is_blank(text.at[0]))
		text = text_from(text, 1);
	return text;
}

static inline bool text_is(struct text text, const char *string)
{
	return text_equal(text, text_of(string));
}

static inline bool text_starts(struct text text, const char *prefix)
{
	size_t length = strlen(prefix);
	return text.length >= length && memcmp(text.at, prefix, length) == 0;
}

static inline bool text_ends(struct text text, const char *suffix)
{
	size_t length = strlen(suffix);
	return text.length >= length && memcmp(text.at + text.length - length, suffix, length) == 0;
}

/* These return the offset of the first or last occurrence, or text.length if there is none. */
size_t text_find(struct text text, const char *needle);
size_t text_find_last(struct text text, char byte);
bool text_contains(struct text text, const char *needle);

/* These take a capital letter for its small one. */
bool text_starts_in_any_case(struct text text, struct text prefix);
bool text_contains_in_any_case(struct text text, struct text needle);

/* Stores the offsets of a byte's first occurrences, in order, and returns how many. It stops early
 * only once it has found TEXT_FIND_BATCH or more. Where the byte is frequent, this is faster than a
 * memchr() for each. */
enum { TEXT_FIND_BATCH = 64, TEXT_FIND_ROOM = 2 * TEXT_FIND_BATCH };
size_t text_find_many(struct text text, char byte, size_t offsets[static TEXT_FIND_ROOM]);

/* Whether the text is not empty and every byte passes the test. */
bool text_all(struct text text, bool (*test)(char));

/* Orders two texts by their bytes, as memcmp() does. */
int text_compare(struct text a, struct text b);

/* Returns how many leading bytes two texts share. */
size_t text_common_prefix(struct text a, struct text b);

/* Each removes a piece from `*rest` and returns it: everything up to a separator, which is
 * dropped, or the first or last blank-separated word. */
struct text text_take_until(struct text *rest, char separator);
struct text text_take_word(struct text *rest);
struct text text_take_last_word(struct text *rest);

/* Returns what follows the last slash, or all of a path that has none. */
struct text text_basename(struct text path);

/* Returns a terminated copy, for free(). */
char *text_copy(struct text text);

#endif
