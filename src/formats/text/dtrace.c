/* The aggregations that DTrace prints: deeply indented frames, values such as a process name
 * nearer the margin, and a count that closes each entry. */
#include "base/number.h"
#include "formats/format.h"
#include "formats/head.h"
#include "formats/text/stack_key.h"

enum { VALUE_INDENT = 2, COUNT_WIDTH = 16, LINES_PROBED = 10 };

struct parser {
	struct reader *reader;
	struct stack_key key;
	/* A line that ends in a number and has no frames before it. The number is a count or, like
	 * a pid, part of the key of the stack that follows; only the next line tells which. */
	struct buffer pending;
};

static size_t indent_of(struct text line)
{
	return (size_t)(text_trim(line).at - line.at);
}

static bool is_heading(struct text line)
{
	return text_starts(text_trim(line), "CPU ") && text_ends(text_trim(line), "FUNCTION:NAME");
}

/* Finds lines such as `  0  64091   :tick-60s`, which stand under the heading. */
static bool is_probe_firing(struct text line)
{
	struct text cpu = text_take_word(&line);
	struct text id = text_take_word(&line);
	return text_all(cpu, is_digit) && text_all(id, is_digit) && text_contains(line, ":");
}

static bool is_status_line(struct text line)
{
	return is_heading(line) || is_probe_firing(line) ||
	       text_starts(line, "dtrace: description") || text_starts(line, "dtrace: script") ||
	       text_is(text_trim(line), "^C");
}

static bool take_number(struct text *line, double *number)
{
	struct text rest = *line;
	if (number_parse_weight(text_take_last_word(&rest), number))
		return false;
	*line = rest;
	return true;
}

static bool is_number_byte(char c)
{
	return is_digit(c) || is_blank(c);
}

static bool is_lone_number(struct text line)
{
	double number = 0;
	return take_number(&line, &number) && line.length == 0;
}

static bool is_frame(struct text line)
{
	return (indent_of(line) > VALUE_INDENT || line.at[0] == '\t' || text_contains(line, "`")) &&
	       indent_of(line) > 0 && !text_all(line, is_number_byte) && !is_lone_number(line);
}

static void add_frame(struct parser *parser, struct text line)
{
	struct key_frame frame = {.symbol = text_trim(line)};
	if (text_contains(line, "`"))
		frame.module = text_before(frame.symbol, text_find(frame.symbol, "`"));
	stack_key_add_frame(&parser->key, parser->reader, &frame);
}

static void record(struct parser *parser, struct text line)
{
	double count = 0;
	take_number(&line, &count);
	stack_key_add_value(&parser->key, parser->reader, line, true);
	stack_key_record(&parser->key, parser->reader, TEXT("samples"), count);
}

/* Takes the pending line, if there is one, as part of a key or else as an entry with its count. */
static void resolve_pending(struct parser *parser, bool is_key)
{
	struct text line = buffer_text(&parser->pending);
	if (line.length > 0 && is_key) {
		struct text number = text_take_last_word(&line);
		stack_key_add_value(&parser->key, parser->reader, line, true);
		stack_key_add_value(&parser->key, parser->reader, number, false);
	} else if (line.length > 0) {
		record(parser, line);
	}
	buffer_truncate(&parser->pending, 0);
}

/* DTrace pads a count to 16 columns, and a pid to fewer. */
static void parse_blank_line(struct parser *parser)
{
	struct text line = buffer_text(&parser->pending);
	if (line.length >= COUNT_WIDTH && is_lone_number(line))
		resolve_pending(parser, false);
	stack_key_end_stack(&parser->key);
}

static void parse_line(struct parser *parser, struct text line)
{
	bool lone = is_lone_number(line);
	if (indent_of(line) == 0 && !lone) {
		reader_skip(parser->reader, "not part of a DTrace aggregation");
		return;
	}
	resolve_pending(parser, lone || is_frame(line));
	const struct stack_key *key = &parser->key;
	struct text rest = line;
	double number = 0;
	if (is_frame(line))
		add_frame(parser, line);
	else if (!take_number(&rest, &number))
		stack_key_add_value(&parser->key, parser->reader, line, true);
	else if (key->frames.count > 0 || (lone && key->values.count > 0))
		record(parser, line);
	else
		buffer_add(&parser->pending, line);
}

static bool read_dtrace(struct reader *reader)
{
	struct parser parser = {.reader = reader};
	struct text line;
	while (reader_line(reader, &line)) {
		if (text_trim(line).length == 0)
			parse_blank_line(&parser);
		else if (!is_status_line(line))
			parse_line(&parser, line);
		else if (parser.pending.bytes.count == 0)
			map_prints_break(&parser.key.prints, reader->builder);
		stack_key_check_line(reader, line);
	}
	/* A narrow number at the very end is a pid whose stack was cut off. */
	struct text last = buffer_text(&parser.pending);
	resolve_pending(&parser, last.length < COUNT_WIDTH);
	bool cut = parser.key.frames.count > 0 || parser.key.values.count > 0;
	if (cut)
		reader_skip(reader, "the input ends before a stack's count");
	map_prints_finish(&parser.key.prints, reader, cut);
	stack_key_free(&parser.key);
	buffer_free(&parser.pending);
	return reader_ok(reader);
}

/* A frame is `0x4005` or ``module`function``, whereas prose has its backquotes in pairs. */
static bool is_dtrace_line(struct text line)
{
	struct text rest = line;
	struct text word = text_take_word(&rest);
	size_t quote = text_find(word, "`");
	bool address = indent_of(line) > VALUE_INDENT && text_starts(word, "0x") &&
		       text_all(text_from(word, 2), is_hex_digit) && text_trim(rest).length == 0;
	bool symbol = quote > 0 && quote < word.length &&
		      text_find_last(line, '`') == indent_of(line) + quote;
	double count = 0;
	bool frame = indent_of(line) > 0 && (address || symbol) && !text_contains(line, ";") &&
		     !take_number(&line, &count);
	return frame || is_heading(line);
}

static bool probe(struct text head)
{
	return head_has_line(head, LINES_PROBED, is_dtrace_line);
}

const struct format format_dtrace = {
	.name = "dtrace",
	.title = "DTrace output",
	.probe = probe,
	.read = read_dtrace,
};
