#include "modes/source/extent.h"

#include <ctype.h>
#include <limits.h>

static bool is_word_byte(char byte)
{
	return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

/* Removes the first identifier, and all that is before it, from `*rest`, and returns it. */
static struct text take_identifier(struct text *rest)
{
	while (rest->length > 0 && !is_word_byte(rest->at[0]))
		*rest = text_from(*rest, 1);
	size_t length = 0;
	while (length < rest->length && is_word_byte(rest->at[length]))
		length++;
	struct text identifier = text_before(*rest, length);
	*rest = text_from(*rest, length);
	return identifier;
}

struct text extent_short_name(struct text name)
{
	static const char *const clones[] = {".part.", ".isra.", ".constprop.", ".cold", ".llvm."};
	for (size_t i = 0; i < COUNT_OF(clones); i++)
		name = text_before(name, text_find(name, clones[i]));
	struct text last = TEXT("");
	int depth = 0;
	while (name.length > 0) {
		char byte = name.at[0];
		depth += (byte == '<' || byte == '(' || byte == '[') -
			 (byte == '>' || byte == ')' || byte == ']');
		if (depth == 0 && is_word_byte(byte))
			last = take_identifier(&name);
		else
			name = text_from(name, 1);
	}
	return last;
}

static struct text trimmed(const struct source_code *code, uint32_t number)
{
	return text_trim(source_code_line(code, number));
}

static bool starts_with_one_of(struct text line, const char *bytes)
{
	return line.length > 0 && line.at[0] != '\0' && strchr(bytes, line.at[0]);
}

bool extent_shows_structure(const struct source_code *code, uint32_t number)
{
	struct text line = trimmed(code, number);
	bool label = text_ends(line, ":") && source_code_indent(code, number) == 0 &&
		     text_all(text_before(line, line.length - 1), is_word_byte);
	return line.length > 0 && !starts_with_one_of(line, "#/*") && !label;
}

/* Whether a line may define the function. It is a call, as in recursion, if it ends in a semicolon
 * or a keyword comes before the name. */
static bool may_define(struct text line, struct text name)
{
	static const char *const keywords[] = {"if", "elif", "else", "for", "while", "return"};
	if (text_ends(line, ";"))
		return false;
	while (line.length > 0) {
		struct text word = take_identifier(&line);
		if (word.length > 0 && text_equal(word, name))
			return true;
		for (size_t i = 0; i < COUNT_OF(keywords); i++)
			if (text_is(word, keywords[i]))
				return false;
	}
	return false;
}

static bool opens_block(const struct source_code *code, uint32_t number)
{
	uint32_t next = number + 1;
	while (next < source_code_length(code) && !extent_shows_structure(code, next))
		next++;
	return source_code_indent(code, next) > source_code_indent(code, number) ||
	       text_starts(trimmed(code, next), "{") || text_ends(trimmed(code, number), "}");
}

uint32_t extent_only_definition(const struct source_code *code, struct text name)
{
	uint32_t found = 0;
	struct text word = extent_short_name(name);
	for (uint32_t number = 1; number <= source_code_length(code); number++) {
		if (!extent_shows_structure(code, number) ||
		    !may_define(trimmed(code, number), word) || !opens_block(code, number))
			continue;
		if (found > 0)
			return 0;
		found = number;
	}
	return found;
}

/* Climbs through the blocks around a line, up to one with the name, or else to the outermost. */
static uint32_t find_definition(const struct source_code *code, struct text name, uint32_t from)
{
	int least = INT_MAX;
	for (uint32_t number = from; number > 0; number--) {
		int indent = source_code_indent(code, number);
		if (indent > least || !extent_shows_structure(code, number))
			continue;
		least = indent;
		struct text line = trimmed(code, number);
		if (may_define(line, name) && opens_block(code, number))
			return number;
		if (indent == 0 && !starts_with_one_of(line, number == from ? "{)}" : "{)"))
			return number;
	}
	return from;
}

/* A return type, a template's parameters or a decorator may have lines of their own. */
static uint32_t include_preamble(const struct source_code *code, uint32_t definition)
{
	enum { MOST_LINES = 3 };
	uint32_t first = definition;
	for (; first > 1 && definition - first < MOST_LINES; first--) {
		struct text line = trimmed(code, first - 1);
		if (!extent_shows_structure(code, first - 1) ||
		    source_code_indent(code, first - 1) != source_code_indent(code, definition) ||
		    (strchr(";:,{})", line.at[line.length - 1]) && !text_starts(line, "@")) ||
		    text_is(line, "end"))
			break;
	}
	return first;
}

/* The function ends with the first line that is no deeper than its definition, if that closes a
 * block, and otherwise before it. */
static uint32_t find_end(const struct source_code *code, uint32_t definition, uint32_t from)
{
	int indent = source_code_indent(code, definition);
	uint32_t last = from;
	for (uint32_t number = MAX_OF(from, definition + 1); number <= source_code_length(code);
	     number++) {
		if (!extent_shows_structure(code, number))
			continue;
		struct text line = trimmed(code, number);
		if (source_code_indent(code, number) <= indent && !starts_with_one_of(line, "{)"))
			return text_starts(line, "}") || text_is(line, "end") ? number : last;
		last = number;
	}
	return last;
}

struct extent extent_of_function(const struct source_code *code, struct text name,
				 uint32_t defined_at, struct extent sampled)
{
	uint32_t definition =
		defined_at > 0 && defined_at <= sampled.first
			? defined_at
			: find_definition(code, extent_short_name(name), sampled.first);
	return (struct extent){include_preamble(code, definition),
			       find_end(code, definition, sampled.last)};
}
