#include "interpreters/cpython/python_objects.h"

#include "base/unicode.h"

/* In characters, and in bytes. */
enum { LONGEST_STRING = 4096, LONGEST_TABLE = 1 << 20 };

/* A copy starts with the object's size. */
enum { STATE_IN_COPY = PYTHON_STRING_STATE - PYTHON_OBJECT_SIZE };

bool python_type_is(struct remote_memory *memory, uint64_t type, const char *name)
{
	uint64_t address = 0;
	char actual[16];
	size_t size = MIN_OF(strlen(name) + 1, sizeof actual);
	return remote_read(memory, type + PYTHON_TYPE_NAME, &address, sizeof address) &&
	       remote_read(memory, address, actual, size) && memcmp(actual, name, size) == 0;
}

static bool copy_object(struct remote_memory *memory, uint64_t address, size_t end,
			struct buffer *copy)
{
	copy->bytes.count = end - PYTHON_OBJECT_SIZE;
	return remote_read(memory, address + PYTHON_OBJECT_SIZE,
			   array_reserve(&copy->bytes, copy->bytes.count + 1), copy->bytes.count);
}

static uint64_t size_in(struct text copy)
{
	uint64_t size = 0;
	memcpy(&size, copy.at, sizeof size);
	return size;
}

struct characters {
	size_t start, width; /* the width is 0 if they do not follow the string's header */
};

static struct characters characters_in(const struct python_layout *layout, struct text copy)
{
	enum { WIDTH_SHIFT = 2, WIDTH_MASK = 7, COMPACT = 1 << 5, ASCII = 1 << 6 };
	unsigned state = (unsigned char)copy.at[STATE_IN_COPY];
	size_t width = state >> WIDTH_SHIFT & WIDTH_MASK;
	bool is_sound = state & COMPACT && (width == 1 || width == 2 || width == 4);
	return (struct characters){state & ASCII ? layout->ascii_start : layout->string_start,
				   is_sound ? width : 0};
}

/* The string may change between the two reads, and the copy must agree with itself. */
bool python_string_copy(const struct python_layout *layout, struct remote_memory *memory,
			uint64_t address, struct buffer *copy)
{
	if (!copy_object(memory, address, PYTHON_STRING_STATE + 1, copy))
		return false;
	uint64_t length = size_in(buffer_text(copy));
	struct characters characters = characters_in(layout, buffer_text(copy));
	char state = copy->bytes.at[STATE_IN_COPY];
	return length <= LONGEST_STRING && characters.width > 0 &&
	       copy_object(memory, address, characters.start + length * characters.width, copy) &&
	       copy->bytes.at[STATE_IN_COPY] == state;
}

bool python_bytes_copy(struct remote_memory *memory, uint64_t address, struct buffer *copy)
{
	if (!copy_object(memory, address, PYTHON_BYTES_START, copy))
		return false;
	uint64_t length = size_in(buffer_text(copy));
	return length <= LONGEST_TABLE &&
	       copy_object(memory, address, PYTHON_BYTES_START + length, copy);
}

/* Python reads a byte of a path that is not UTF-8 as a lone surrogate. */
void python_string_decode(const struct python_layout *layout, struct text copy, struct buffer *out)
{
	enum { FIRST_ESCAPE = 0xdc80, LAST_ESCAPE = 0xdcff, LAST = 0x10ffff, REPLACEMENT = 0xfffd };
	struct characters characters = characters_in(layout, copy);
	for (size_t at = characters.start - PYTHON_OBJECT_SIZE; at < copy.length;
	     at += characters.width) {
		uint32_t code = 0;
		memcpy(&code, copy.at + at, characters.width);
		if (code >= FIRST_ESCAPE && code <= LAST_ESCAPE)
			buffer_add_byte(out, (char)(code & 0xff));
		else
			unicode_encode(out, code > 0 && code <= LAST ? code : REPLACEMENT);
	}
}

struct text python_bytes_contents(struct text copy)
{
	return text_from(copy, PYTHON_BYTES_START - PYTHON_OBJECT_SIZE);
}

/* Reads a number of 6 bits to the byte, lowest first, whose lowest bit is its sign. */
static int64_t signed_number_at(struct text bytes)
{
	enum { MORE = 1 << 6, LONGEST = 6 };
	uint64_t number = 0;
	for (size_t i = 0; i < MIN_OF(bytes.length, LONGEST); i++) {
		number |= (uint64_t)(bytes.at[i] & (MORE - 1)) << 6 * i;
		if (!(bytes.at[i] & MORE))
			break;
	}
	return number & 1 ? -(int64_t)(number >> 1) : (int64_t)(number >> 1);
}

/* Only the first byte of an entry has its top bit set. It holds the entry's form, which says how
 * the line changes, and how many instructions it covers. */
uint32_t python_line_at(struct text table, int32_t first_line, uint64_t index)
{
	enum { STARTS = 0x80, SAME_LINE = 10, TWO_LINES_ON = 12, NO_COLUMNS = 13, LONG_FORM = 14 };
	int64_t line = first_line;
	uint64_t covered = 0;
	for (size_t at = 0; at < table.length && covered <= index; at++) {
		unsigned first = (unsigned char)table.at[at];
		unsigned form = first >> 3 & 15;
		if (!(first & STARTS))
			continue;
		if (form >= SAME_LINE && form <= TWO_LINES_ON)
			line += form - SAME_LINE;
		else if (form == NO_COLUMNS || form == LONG_FORM)
			line += signed_number_at(text_from(table, at + 1));
		covered += (first & 7) + 1;
	}
	return covered > index && line > 0 && line <= INT32_MAX ? (uint32_t)line : 0;
}
