/* The output of `perf script`: for each sample a header line, then its frames, innermost first. */
#include "formats/format.h"
#include "formats/perf_event.h"
#include "formats/text/parallel_read.h"
#include "formats/text/perf_header.h"
#include "formats/text/perf_line.h"
#include "formats/text/perf_probe.h"
#include "formats/text/perf_stack.h"

enum { OUTERMOST_REMEMBERED = 64 };

enum state {
	BETWEEN_SAMPLES,
	IN_SIDE_BAND,  /* after a line from --show-mmap-events or its like */
	AFTER_ADDRESS, /* after a sample that is only a frame, from `-F ip,sym` */
	AFTER_HEADER,
	IN_CALL_GRAPH,
};

struct parser {
	struct reader *reader;
	bool lacks_headers;
	struct perf_contexts contexts;
	struct names *event_names;
	ARRAY(struct perf_event) events; /* by the id of the name */

	/* The sample being read. */
	enum state state;
	struct sample sample;
	name_id event;
	double period;
	struct perf_stack stack;

	size_t finished;			 /* how many samples came before that one */
	name_id outermost[OUTERMOST_REMEMBERED]; /* the outermost functions of the latest of them */
};

static bool in_sample(const struct parser *parser)
{
	return parser->state >= AFTER_ADDRESS;
}

static void add_sample(struct parser *parser)
{
	struct builder *builder = parser->reader->builder;
	const struct perf_stack *stack = &parser->stack;
	builder_add_frames(builder, stack->frames.at, stack->frames.count, 0, &parser->sample);
	perf_event_weigh(builder, &parser->events.at[parser->event], parser->period);
	parser->outermost[parser->finished++ % OUTERMOST_REMEMBERED] = stack->outermost;
}

static void finish_sample(struct parser *parser)
{
	if (in_sample(parser)) {
		perf_stack_finish(&parser->stack, parser->reader);
		add_sample(parser);
	}
	parser->state = BETWEEN_SAMPLES;
}

static bool has_recent_outermost(const struct parser *parser)
{
	for (size_t i = 0; i < MIN_OF(parser->finished, OUTERMOST_REMEMBERED); i++)
		if (parser->outermost[i] == parser->stack.outermost)
			return true;
	return parser->finished == 0;
}

/* perf ends each call graph with a blank line, but editors and shells drop the last one. So the
 * last sample counts as cut short only if no recent sample had the same outermost function. */
static void finish_input(struct parser *parser)
{
	struct reader *reader = parser->reader;
	if (!in_sample(parser) || !reader_ok(reader))
		return;
	struct text lines = text_trim(buffer_text(&parser->stack.text));
	bool in_line = reader->in->lacks_newline && !text_ends(lines, ")");
	bool in_stack = parser->state == IN_CALL_GRAPH || lines.length == 0;
	perf_stack_finish(&parser->stack, reader);
	if (in_line && !has_recent_outermost(parser)) {
		reader_warn_of_loss(reader, "the last sample is cut short, and was left out");
		return;
	}
	if (in_stack && !has_recent_outermost(parser))
		reader_warn_of_loss(reader, "the last sample's stack seems to be cut short");
	add_sample(parser);
}

static name_id event_of(struct parser *parser, const struct perf_header *header)
{
	bool has_period = header->period >= 0;
	struct text key = header->event.length == 0 && has_period ? TEXT("period") : header->event;
	name_id id = names_intern(parser->event_names, key);
	if (id >= parser->events.count)
		perf_event_declare(parser->reader, header->event, has_period,
				   &array_extend(&parser->events, (size_t)id + 1)[id]);
	return id;
}

static void start_sample(struct parser *parser, const struct perf_header *header)
{
	struct builder *builder = parser->reader->builder;
	struct perf_task task = {header->pid, header->tid, header->cpu};
	if (header->comm.length > 0)
		task.thread = builder_name(builder, header->comm);
	parser->sample = (struct sample){
		.context = perf_context(&parser->contexts, builder, &task),
		.timed = header->time >= 0,
		.time = header->time,
	};
	parser->event = event_of(parser, header);
	parser->period = header->period < 0 ? 1 : header->period;
	parser->state = perf_header_is_only_a_frame(header) ? AFTER_ADDRESS : AFTER_HEADER;
	parser->stack.starts_in_header = header->frame.length > 0;
	if (header->frame.length > 0)
		perf_stack_add_frame(&parser->stack, parser->reader, header->frame);
}

static void take_header(struct parser *parser, const struct perf_header *header)
{
	finish_sample(parser);
	struct text record = header->event.length > 0 ? header->event : text_trim(header->rest);
	/* `-F +metric` repeats a header for each figure that it works out. */
	if (text_starts(record, "PERF_RECORD_") || text_is(header->event, "metric"))
		parser->state = IN_SIDE_BAND;
	else
		start_sample(parser, header);
	if (text_starts(record, "PERF_RECORD_LOST"))
		reader_skip(parser->reader, "perf lost samples here");
}

static void take_frame(struct parser *parser, struct text line)
{
	if (!in_sample(parser)) {
		struct perf_header header = perf_header_empty();
		start_sample(parser, &header);
	}
	parser->state = IN_CALL_GRAPH;
	perf_stack_add_frame(&parser->stack, parser->reader, line);
}

/* Pasting may strip the indentation of a call graph. A line of a log can start with a word such as
 * `added`, so the frame must also have a module, an offset or a long address. */
static bool is_unindented_frame(const struct parser *parser, struct text line)
{
	enum { LONGER_THAN_A_WORD = 8 };
	struct perf_frame frame;
	if (parser->state < AFTER_HEADER || parser->stack.starts_in_header ||
	    !perf_parse_frame(line, &frame))
		return false;
	return frame.module.length > 0 || text_contains(line, "+0x") ||
	       text_take_word(&line).length >= LONGER_THAN_A_WORD;
}

/* Without call graphs a header is indented, and where tabs became blanks so is a frame. */
static bool is_header(const struct parser *parser, struct text line, struct perf_header *header)
{
	if (line.at[0] == '\t' || !perf_parse_header(line, header))
		return false;
	if (header->time >= 0)
		return true;
	if (perf_header_is_only_a_frame(header))
		return parser->state <= AFTER_ADDRESS && perf_is_lone_frame(line);
	bool indented = line.at[0] == ' ' || is_unindented_frame(parser, line);
	return line.at[0] != '#' && !(indented && in_sample(parser) && parser->sample.timed) &&
	       !(indented && parser->state == IN_CALL_GRAPH);
}

static bool is_frame(const struct parser *parser, struct text line)
{
	struct perf_frame frame;
	return (in_sample(parser) || parser->lacks_headers) &&
	       (line.at[0] == '\t' || (line.at[0] == ' ' ? perf_parse_frame(line, &frame)
							 : is_unindented_frame(parser, line)));
}

/* Finds the lines of `-F +srccode`, `-F +bpf-output` and --show-round-events. */
static bool is_annotation(struct text line)
{
	struct text rest = text_trim(line);
	if (text_starts(rest, "BPF output:") || text_starts(rest, "BPF string:") ||
	    text_starts(line, "PERF_RECORD_"))
		return true;
	struct text first = text_take_word(&rest);
	if (line.at[0] == '|')
		return text_all(text_from(first, 1), is_digit);
	return first.length == strlen("0008:") && text_ends(first, ":") &&
	       text_all(text_before(first, first.length - 1), is_hex_digit);
}

static void parse_line(struct parser *parser, struct text line)
{
	struct perf_header header;
	if (perf_ends_sample(line))
		finish_sample(parser);
	else if (is_annotation(line) || (parser->state == IN_SIDE_BAND && line.at[0] == '\t'))
		return;
	else if (is_header(parser, line, &header))
		take_header(parser, &header);
	else if (is_frame(parser, line))
		take_frame(parser, line);
	else if (parser->stack.calls.count > 0 && text_starts(line, "  "))
		perf_stack_add_source(&parser->stack, parser->reader, line);
	else if (line.at[0] != '#')
		reader_skip(parser->reader, "not part of a perf script sample");
}

/* Nearly every line is a frame, so this test comes before all others. */
static bool is_plainly_a_frame(struct text line)
{
	return text_starts(line, "\t") && !is_blank(line.at[line.length - 1]);
}

static bool read_samples(struct reader *reader, const void *lacks_headers)
{
	struct parser parser = {
		.reader = reader,
		.lacks_headers = *(const bool *)lacks_headers,
		.event_names = names_new(),
	};
	builder_samples_metric(reader->builder);
	struct text line;
	while (reader_line(reader, &line)) {
		if (in_sample(&parser) && is_plainly_a_frame(line))
			take_frame(&parser, line);
		else
			parse_line(&parser, line);
	}
	finish_input(&parser);
	perf_stack_free(&parser.stack);
	perf_contexts_free(&parser.contexts);
	names_release(parser.event_names);
	array_free(&parser.events);
	return reader_ok(reader);
}

static bool read_perf_script(struct reader *reader)
{
	bool lacks_headers = perf_lacks_headers(stream_peek(reader->in));
	return parallel_read(reader, "\n\n", read_samples, &lacks_headers) &&
	       perf_events_within_limit(reader);
}

static bool probe(struct text head)
{
	/* bpftrace can print its frames as perf does. */
	return perf_probe(head) && !format_bpftrace.probe(head);
}

const struct format format_perf_script = {
	.name = "perf",
	.title = "perf script output",
	.probe = probe,
	.read = read_perf_script,
};
