#include "formats/dumps/goroutine_line.h"

#include <limits.h>

#include "base/number.h"
#include "formats/dumps/thread_dump.h"

static struct text before_first(struct text text, const char *needle)
{
	return text_before(text, text_find(text, needle));
}

/* Reads what follows the word `goroutine`. A crash adds fields such as `m=0` after the number. */
static bool parse_id_and_state(struct text rest, struct goroutine_header *header)
{
	if (!number_parse_whole(text_take_word(&rest), LONG_MAX, &header->id))
		return false;
	struct text word = text_take_word(&rest);
	while (text_contains(word, "=") && !text_starts(word, "["))
		word = text_take_word(&rest);
	if (!text_starts(word, "["))
		return false;
	struct text state = {word.at + 1, word.length - 1 + rest.length};
	state = before_first(before_first(state, "]"), ",");
	/* Whether the collector was scanning the stack just then says nothing of the goroutine. */
	header->state = text_trim(before_first(before_first(state, " labels:{"), " (scan)"));
	return true;
}

bool goroutine_parse_header(struct text line, struct goroutine_header *header)
{
	static const char word[] = "goroutine ";
	if (!text_ends(line, "]:"))
		return false;
	for (size_t at; (at = text_find(line, word)) < line.length;) {
		line = text_from(line, at + strlen(word));
		if (parse_id_and_state(line, header))
			return true;
	}
	return false;
}

/* Only a type that is spelled out, as in `struct { io.Reader }.Read`, puts a blank in a name. This
 * keeps out the lines of a log. */
static bool is_function(struct text name)
{
	size_t blank = text_find(name, " ");
	return text_contains(name, ".") &&
	       (blank == name.length || text_starts(text_from(name, blank), " {"));
}

bool goroutine_parse_call(struct text line, struct goroutine_call *call)
{
	if (text_starts(line, "created by ")) {
		struct text name = text_from(line, strlen("created by "));
		*call = (struct goroutine_call){before_first(name, " in goroutine "),
						.is_creator = true};
		return is_function(call->function);
	}
	size_t open = text_find_last(line, '(');
	if (open == line.length || !text_ends(line, ")"))
		return false;
	*call = (struct goroutine_call){text_before(line, open),
					.inlined = text_ends(line, "(...)")};
	if (text_is(call->function, "panic"))
		call->function = TEXT("runtime.gopanic");
	/* The functions that cgo exports, and a few in assembly, belong to no package. */
	return is_function(call->function) || (open > 0 && !text_contains(call->function, " "));
}

/* Removes the last word of a line if it starts with the prefix. */
static bool take_field(struct text *line, const char *prefix)
{
	struct text rest = *line;
	if (!text_starts(text_take_last_word(&rest), prefix))
		return false;
	*line = text_trim(rest);
	return true;
}

bool goroutine_parse_place(struct text line, bool indented, struct goroutine_place *place)
{
	bool has_pc = take_field(&line, "pc=0x");
	bool has_frame = take_field(&line, "sp=0x") && take_field(&line, "fp=0x");
	bool has_offset = take_field(&line, "+0x");
	*place = (struct goroutine_place){
		.file = line, .verbose = has_frame, .foreign = has_pc && !has_frame};
	if (line.length == 0)
		return place->foreign;
	if (!thread_dump_take_line_number(&place->file, &place->line))
		return false;
	/* A log's `listening on localhost:80` has none of these. */
	return has_pc || has_offset || indented || text_ends(place->file, ".go");
}

bool goroutine_is_register(struct text line)
{
	text_take_word(&line);
	line = text_trim(line);
	return text_starts(line, "0x") && text_all(text_from(line, 2), is_hex_digit);
}
