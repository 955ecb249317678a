/* The maps that bpftrace prints: `@name[KEY]: COUNT`, where a stack in the key takes a line for
 * each frame and commas separate the key's fields. Each map is a metric. */
#include "base/number.h"
#include "formats/format.h"
#include "formats/head.h"
#include "formats/text/folded_probe.h"
#include "formats/text/perf_line.h"
#include "formats/text/stack_key.h"
#include "profile/location.h"

enum { LINES_PROBED = 50 };

struct parser {
	struct reader *reader;
	bool in_key;
	struct buffer map;
	struct stack_key key;
};

static bool is_banner(struct text line)
{
	return text_starts(line, "Attach") && text_contains(line, " probe");
}

static bool is_name_byte(char c)
{
	return is_digit(c) || c == '_' || c == '@' || (c >= 'a' && c <= 'z') ||
	       (c >= 'A' && c <= 'Z');
}

static bool opens_entry(struct text line)
{
	line = text_trim(line);
	return text_starts(line, "@") && text_contains(line, "[") &&
	       text_all(text_before(line, text_find(line, "[")), is_name_byte) &&
	       (text_ends(line, "[") || text_ends(line, ",") || text_contains(line, "]:"));
}

/* Parses the fields that share a line with the key's brackets or commas, and perhaps the key's
 * end. */
static void parse_fields(struct parser *parser, struct text line)
{
	size_t close = text_find_last(line, ']');
	bool ends = text_starts(text_from(line, close), "]:");
	stack_key_end_stack(&parser->key);
	for (struct text fields = ends ? text_before(line, close) : line; fields.length > 0;)
		stack_key_add_value(&parser->key, parser->reader, text_take_until(&fields, ','),
				    true);
	if (!ends)
		return;
	parser->in_key = false;
	double count = 0;
	const char *fault = number_parse_weight(text_trim(text_from(line, close + 2)), &count);
	if (fault)
		reader_skip(parser->reader, fault);
	else
		stack_key_record(&parser->key, parser->reader, buffer_text(&parser->map), count);
}

static void open_entry(struct parser *parser, struct text line)
{
	if (parser->in_key)
		reader_skip(parser->reader, "the entry before this one never ends");
	struct text name = text_from(text_take_until(&line, '['), 1);
	buffer_truncate(&parser->map, 0);
	buffer_add(&parser->map, name.length > 0 ? name : TEXT("samples"));
	stack_key_clear(&parser->key);
	parser->in_key = true;
	parse_fields(parser, line);
}

/* With debug information a frame ends in `@FILE:LINE`. Symbols and paths may hold `@` too, so this
 * prefers one that follows an offset or comes before an absolute path. */
static void take_location(struct key_frame *frame)
{
	struct text text = frame->symbol;
	uint32_t line = 0;
	if (!location_take_number(&text, &line))
		return;
	size_t at = text.length;
	for (size_t i = 0; i < text.length; i++) {
		if (text.at[i] != '@')
			continue;
		at = i;
		if (text_starts(text_from(text, i), "@/") ||
		    perf_without_offset(text_before(text, i)).length < i)
			break;
	}
	if (at == text.length)
		return;
	frame->symbol = text_before(text, at);
	frame->file = text_from(text, at + 1);
	frame->line = line;
}

static void parse_frame(struct parser *parser, struct text line)
{
	struct key_frame frame = {.symbol = line};
	struct perf_frame perf; /* `ustack(perf)` prints frames as perf does */
	if (perf_parse_frame(line, &perf) && perf.symbol.length > 0) {
		frame.symbol = perf.symbol;
		frame.kind = perf_frame_kind(&perf);
		if (frame.kind != KIND_INLINED)
			frame.module = perf.module;
	} else if (text_starts(line, "[inlined] ")) {
		frame.symbol = text_from(line, strlen("[inlined] "));
		frame.kind = KIND_INLINED;
	}
	take_location(&frame);
	stack_key_add_frame(&parser->key, parser->reader, &frame);
}

static void parse_line(struct parser *parser, struct text line)
{
	if (opens_entry(line))
		open_entry(parser, line);
	else if (!parser->in_key && !is_banner(line) && !text_is(line, "^C"))
		reader_skip(parser->reader, "not part of a bpftrace map");
	else if (!parser->in_key)
		return;
	else if (line.at[0] == ',' || line.at[0] == ']')
		parse_fields(parser, line);
	else
		parse_frame(parser, line);
}

static bool read_bpftrace(struct reader *reader)
{
	struct parser parser = {.reader = reader};
	struct text line;
	while (reader_line(reader, &line)) {
		if (text_trim(line).length > 0)
			parse_line(&parser, text_trim(line));
		if (!parser.in_key && !text_contains(line, "]:"))
			map_prints_break(&parser.key.prints, reader->builder);
		stack_key_check_line(reader, line);
	}
	if (parser.in_key)
		reader_skip(reader, "the input ends inside an entry");
	map_prints_finish(&parser.key.prints, reader, parser.in_key);
	buffer_free(&parser.map);
	stack_key_free(&parser.key);
	return reader_ok(reader);
}

/* An entry on one line passes for a folded stack if its key holds a semicolon. */
static bool is_folded_stack(struct text line)
{
	struct text key = line;
	text_take_last_word(&key);
	return folded_is_stack(line) && !(opens_entry(line) && text_ends(text_trim(key), "]:"));
}

static bool probe(struct text head)
{
	return head_has_line(head, LINES_PROBED, opens_entry) &&
	       !head_has_line(head, 1, is_folded_stack);
}

const struct format format_bpftrace = {
	.name = "bpftrace",
	.title = "bpftrace output",
	.probe = probe,
	.read = read_bpftrace,
};
