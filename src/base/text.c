#include "base/text.h"

#include <stdint.h>
#include <strings.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/array.h"

size_t text_find(struct text text, const char *needle)
{
	const char *found = memmem(text.at, text.length, needle, strlen(needle));
	return found ? (size_t)(found - text.at) : text.length;
}

size_t text_find_last(struct text text, char byte)
{
	const char *found = memrchr(text.at, byte, text.length);
	return found ? (size_t)(found - text.at) : text.length;
}

bool text_starts_in_any_case(struct text text, struct text prefix)
{
	return text.length >= prefix.length && strncasecmp(text.at, prefix.at, prefix.length) == 0;
}

bool text_contains_in_any_case(struct text text, struct text needle)
{
	for (size_t at = 0; at + needle.length <= text.length; at++)
		if (text_starts_in_any_case(text_from(text, at), needle))
			return true;
	return false;
}

size_t text_find_many(struct text text, char byte, size_t offsets[static TEXT_FIND_ROOM])
{
	size_t count = 0;
	size_t at = 0;
#ifdef __SSE2__ /* which every x86-64 has */
	for (; at + 64 <= text.length && count < TEXT_FIND_BATCH; at += 64) {
		uint64_t found = 0;
		for (size_t part = 0; part < 64; part += 16) {
			__m128i bytes = _mm_loadu_si128((const void *)(text.at + at + part));
			found |= (uint64_t)_mm_movemask_epi8(
					 _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte)))
				 << part;
		}
		for (; found != 0; found &= found - 1)
			offsets[count++] = at + (size_t)__builtin_ctzll(found);
	}
#endif
	for (const char *next;
	     count < TEXT_FIND_BATCH && (next = memchr(text.at + at, byte, text.length - at));) {
		offsets[count++] = (size_t)(next - text.at);
		at = offsets[count - 1] + 1;
	}
	return count;
}

bool text_contains(struct text text, const char *needle)
{
	return text_find(text, needle) < text.length;
}

bool text_all(struct text text, bool (*test)(char))
{
	for (size_t i = 0; i < text.length; i++)
		if (!test(text.at[i]))
			return false;
	return text.length > 0;
}

int text_compare(struct text a, struct text b)
{
	int order = memcmp(a.at, b.at, MIN_OF(a.length, b.length));
	return order != 0 ? order : COMPARE(a.length, b.length);
}

size_t text_common_prefix(struct text a, struct text b)
{
	size_t limit = MIN_OF(a.length, b.length);
	size_t same = 0;
	/* memcmp is vectorised but does not say where it stopped, so narrow down in strides. */
	while (same + 128 <= limit && memcmp(a.at + same, b.at + same, 128) == 0)
		same += 128;
	while (same + 8 <= limit && memcmp(a.at + same, b.at + same, 8) == 0)
		same += 8;
	while (same < limit && a.at[same] == b.at[same])
		same++;
	return same;
}

struct text text_take_until(struct text *rest, char separator)
{
	const char *found = memchr(rest->at, separator, rest->length);
	struct text piece = text_before(*rest, found ? (size_t)(found - rest->at) : rest->length);
	*rest = text_from(*rest, piece.length + (found != NULL));
	return piece;
}

struct text text_take_word(struct text *rest)
{
	struct text text = *rest;
	while (text.length > 0 && is_blank(text.at[0]))
		text = text_from(text, 1);
	size_t end = 0;
	while (end < text.length && !is_blank(text.at[end]))
		end++;
	*rest = text_from(text, end);
	return text_before(text, end);
}

struct text text_take_last_word(struct text *rest)
{
	struct text text = text_trim(*rest);
	size_t start = text.length;
	while (start > 0 && !is_blank(text.at[start - 1]))
		start--;
	*rest = text_before(text, start);
	return text_from(text, start);
}

struct text text_basename(struct text path)
{
	size_t slash = text_find_last(path, '/');
	return slash < path.length ? text_from(path, slash + 1) : path;
}

char *text_copy(struct text text)
{
	return memcpy(xcalloc(text.length + 1, 1), text.at, text.length);
}
