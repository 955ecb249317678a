#include "base/unicode.h"

#include <langinfo.h>
#include <locale.h>
#include <wchar.h>

enum { ESCAPE_WIDTH = 4 };

static bool is_continuation(char byte)
{
	return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Returns the length of the multi-byte sequence that starts the text, or 0 if it is invalid. */
static size_t decode(struct text text, uint32_t *code)
{
	static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
	unsigned char lead = (unsigned char)text.at[0];
	size_t length = 2U + (lead >= 0xe0) + (lead >= 0xf0);
	if (lead < 0xc0 || lead >= 0xf8 || length > text.length)
		return 0;
	*code = lead & (0x7fU >> length);
	for (size_t i = 1; i < length; i++) {
		if (!is_continuation(text.at[i]))
			return 0;
		*code = *code << 6 | ((unsigned char)text.at[i] & 0x3fU);
	}
	bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
	return *code < smallest[length] || *code > 0x10ffff || surrogate ? 0 : length;
}

static bool is_unsafe(uint32_t code)
{
	bool control = code < 0xa0;
	bool reorders = code == 0x61c || code == 0x200e || code == 0x200f ||
			(code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
	return control || reorders || code == 0x200b || code == 0xfeff;
}

/* Some terminals merge these with their neighbours into one emoji, or change a neighbour's width
 * for them, and others do not: the joiner, variation selectors, skin tones and flags' tags. */
static bool is_emoji_modifier(uint32_t code)
{
	return code == 0x200d || (code >= 0xfe00 && code <= 0xfe0f) ||
	       (code >= 0x1f3fb && code <= 0x1f3ff) || (code >= 0xe0020 && code <= 0xe007f);
}

uint32_t unicode_for_cell(uint32_t code)
{
	enum { REGIONAL_A = 0x1f1e6, REGIONAL_Z = 0x1f1ff, REPLACEMENT = 0xfffd };
	if (code < 0x80)
		return code;
	if (is_emoji_modifier(code))
		return 0;
	if (code >= REGIONAL_A && code <= REGIONAL_Z)
		return 'A' + (code - REGIONAL_A);
	return wcwidth((wchar_t)code) < 0 ? REPLACEMENT : code;
}

struct rune unicode_first(struct text text)
{
	unsigned char byte = (unsigned char)text.at[0];
	if (byte >= ' ' && byte < 0x7f)
		return (struct rune){byte, 1, 1, false};
	uint32_t code = 0;
	size_t length = decode(text, &code);
	if (length == 0 || is_unsafe(code))
		return (struct rune){byte, 1, ESCAPE_WIDTH, true};
	int width = is_emoji_modifier(code) ? 0 : wcwidth((wchar_t)code);
	return (struct rune){code, length, width < 0 ? 1 : width, false};
}

size_t unicode_previous(struct text text, size_t offset)
{
	do
		offset--;
	while (offset > 0 && is_continuation(text.at[offset]));
	return offset;
}

void unicode_encode(struct buffer *out, uint32_t code)
{
	static const uint32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
	int tail = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
	buffer_add_byte(out, (char)(lead[tail] | code >> 6 * tail));
	while (tail-- > 0)
		buffer_add_byte(out, (char)(0x80 | (code >> 6 * tail & 0x3f)));
}

void unicode_escape(struct buffer *out, struct text text)
{
	while (text.length > 0) {
		struct rune rune = unicode_first(text);
		if (rune.escaped)
			buffer_printf(out, "\\x%02x", rune.code);
		else
			buffer_add(out, text_before(text, rune.length));
		text = text_from(text, rune.length);
	}
}

int unicode_width(struct text text)
{
	int width = 0;
	while (text.length > 0) {
		struct rune rune = unicode_first(text);
		width += rune.width;
		text = text_from(text, rune.length);
	}
	return width;
}

struct text unicode_prefix(struct text text, int width)
{
	size_t end = 0;
	while (end < text.length) {
		struct rune rune = unicode_first(text_from(text, end));
		width -= rune.width;
		if (width < 0)
			break;
		end += rune.length;
	}
	return text_before(text, end);
}

struct text unicode_first_line(struct text text, int width)
{
	struct text line = unicode_prefix(text, width);
	size_t blank = text_find_last(line, ' ');
	if (line.length < text.length && blank < line.length && blank > line.length / 2)
		line.length = blank + 1;
	return line;
}

bool unicode_use_locale(void)
{
	/* SSH often forwards a locale that the server lacks, or none, from a UTF-8 terminal. */
	const char *chosen = setlocale(LC_CTYPE, "");
	if (!chosen || strcmp(chosen, "C") == 0 || strcmp(chosen, "POSIX") == 0)
		setlocale(LC_CTYPE, "C.UTF-8");
	return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}
