/* Folded stacks: `FRAME[;FRAME]... COUNT`, as doc/folded-format.md defines them. */
#include "formats/text/folded.h"

#include <math.h>

#include "base/number.h"
#include "formats/format.h"
#include "formats/head.h"
#include "formats/text/austin.h"
#include "formats/text/folded_probe.h"
#include "formats/text/parallel_read.h"
#include "stream/wrapper.h"

enum { LINES_AT_ONCE = 32, COUNTS_REMEMBERED = 20, SMALLEST_PERIOD = 1000 };

/* A line whose frames have been found. Most of them repeat the line before, and are not parsed
 * again. */
struct split_line {
	size_t shared, depth; /* how many frames it has in common with that line, and in all */
	double counts[SIDES];
};

/* Lines are split a few at a time, so that all their names can be looked up together. */
struct parser {
	struct reader *reader;
	int metrics[SIDES];
	enum austin_mode austin;
	struct id_map contexts; /* for Austin's threads */

	struct text last_stack;
	struct buffer saved; /* holds last_stack while the stream moves on */
	ARRAY(size_t) ends;  /* for each frame of last_stack, the offset past its `;` */

	struct split_line lines[LINES_AT_ONCE];
	size_t line_count;
	ARRAY(struct text) texts; /* the frames of `lines`, other than the shared ones */
	ARRAY(name_id) names;	  /* the ids of `texts` */
	ARRAY(name_id) stack;	  /* the frames of the latest sample */

	size_t added;			      /* how many samples */
	double counts[COUNTS_REMEMBERED + 1]; /* a ring of the latest samples' counts */
};

static size_t next_semicolon(struct text stack, size_t from)
{
	const char *found = memchr(stack.at + from, ';', stack.length - from);
	return found ? (size_t)(found - stack.at) : stack.length;
}

size_t folded_frame_end(struct text stack)
{
	size_t end = next_semicolon(stack, 0);
	size_t scanned = 0;
	size_t open = 0;
	while (end + 1 < stack.length && stack.at[end + 1] == ' ') {
		for (; scanned < end; scanned++) {
			open += stack.at[scanned] == '[';
			open -= stack.at[scanned] == ']' && open > 0;
		}
		if (open == 0)
			break;
		end = next_semicolon(stack, end + 1);
	}
	return end;
}

bool folded_cannot_start_line(struct text name)
{
	return wrapper_find(name) || (text_starts(name, "#") && folded_content(name).length == 0);
}

/* Forgets the last stack's frames from where this one differs. Returns that offset. */
static size_t keep_shared_frames(struct parser *parser, struct text stack)
{
	size_t shared = text_common_prefix(stack, parser->last_stack);
	/* The byte after a `;` decides whether it ends the frame, so that must be shared too. */
	while (parser->ends.count > 0 && array_last(&parser->ends) >= shared)
		parser->ends.count--;
	parser->last_stack = stack;
	return parser->ends.count > 0 ? array_last(&parser->ends) : 0;
}

/* Adds the frames that end at some of the stack's semicolons, or at its end, given as offsets from
 * `from`. Returns where the next frame starts. */
static size_t add_frames(struct parser *parser, struct text stack, size_t from,
			 const size_t *offsets, size_t count)
{
	array_reserve(&parser->texts, parser->texts.count + count);
	array_reserve(&parser->ends, parser->ends.count + count);
	struct text *texts = parser->texts.at + parser->texts.count;
	size_t *ends = parser->ends.at + parser->ends.count;
	size_t added = 0;
	size_t at = from;
	for (size_t i = 0; i < count; i++) {
		size_t end = from + offsets[i];
		if (end < at)
			continue;
		if (end + 1 < stack.length && stack.at[end + 1] == ' ')
			end = at + folded_frame_end(text_from(stack, at));
		struct text name = text_trim((struct text){stack.at + at, end - at});
		at = end + 1;
		if (name.length > 0) {
			texts[added] = name;
			ends[added++] = at;
		}
	}
	parser->texts.count += added;
	parser->ends.count += added;
	return at;
}

/* Adds the stack's new frames to parser->texts. False if it is too deep. */
static bool split_stack(struct parser *parser, struct text stack, struct split_line *line)
{
	size_t at = keep_shared_frames(parser, stack);
	line->shared = parser->ends.count;
	while (at < stack.length && parser->ends.count <= STACK_LIMIT) {
		size_t semicolons[TEXT_FIND_ROOM];
		size_t count = text_find_many(text_from(stack, at), ';', semicolons);
		if (count < TEXT_FIND_BATCH)
			semicolons[count++] = stack.length - at;
		at = add_frames(parser, stack, at, semicolons, count);
	}
	line->depth = parser->ends.count;
	return reader_allows_depth(parser->reader, line->depth);
}

static const char *take_count(struct text *line, double *count)
{
	return number_parse_weight(text_take_last_word(line), count);
}

static void parse_line(struct parser *parser, struct text text)
{
	struct reader *reader = parser->reader;
	struct split_line *line = &parser->lines[parser->line_count];
	text = folded_content(text);
	if (text.length == 0)
		return;
	const char *fault = take_count(&text, &line->counts[AFTER]);
	if (!fault && reader->options.counts == 2 && take_count(&text, &line->counts[BEFORE]))
		fault = "one count, in a file of two";
	if (!fault && !reader->options.forced && folded_is_remark(text))
		fault = "a message, and not a stack";
	if (fault)
		reader_skip(reader, fault);
	else if (split_stack(parser, text, line))
		parser->line_count++;
}

static void add_sample(struct parser *parser, const struct split_line *line)
{
	struct builder *builder = parser->reader->builder;
	const name_id *stack = parser->stack.at;
	struct sample sample = {0};
	if (parser->austin)
		sample.context = austin_context(&parser->contexts, builder, stack, line->depth);
	builder_add_frames(builder, stack, line->depth, line->shared, &sample);
	for (int side = SIDES - parser->reader->options.counts; side < SIDES; side++)
		builder_weigh(builder, parser->metrics[side], line->counts[side]);
	if (parser->austin)
		builder_weigh(builder, builder_samples_metric(builder), 1);
	parser->counts[parser->added++ % COUNT_OF(parser->counts)] = line->counts[AFTER];
}

static void add_samples(struct parser *parser)
{
	struct builder *builder = parser->reader->builder;
	array_reserve(&parser->names, parser->texts.count);
	builder_names(builder, parser->texts.at, parser->texts.count, parser->names.at);
	const name_id *names = parser->names.at;
	for (size_t i = 0; i < parser->line_count; i++) {
		const struct split_line *line = &parser->lines[i];
		size_t own = line->depth - line->shared;
		array_reserve(&parser->stack, line->depth);
		memcpy(parser->stack.at + line->shared, names, own * sizeof *names);
		names += own;
		add_sample(parser, line);
	}
	parser->line_count = parser->texts.count = 0;
}

static void save_last_stack(struct parser *parser)
{
	buffer_truncate(&parser->saved, 0);
	buffer_add(&parser->saved, parser->last_stack);
	parser->last_stack = buffer_text(&parser->saved);
}

/* The last line may lack its newline, so a cut inside its count cannot always be seen. It shows
 * only if the counts before it are multiples of a sampling period, and the last is not. */
static void check_last_count(const struct parser *parser)
{
	if (!parser->reader->in->lacks_newline || parser->added <= COUNTS_REMEMBERED)
		return;
	size_t last = (parser->added - 1) % COUNT_OF(parser->counts);
	double period = 0;
	for (size_t i = 0; i < COUNT_OF(parser->counts); i++)
		if (i != last)
			period = number_common_divisor(parser->counts[i], period);
	if (period >= SMALLEST_PERIOD && fmod(parser->counts[last], period) != 0)
		reader_warn_of_loss(parser->reader,
				    "the last line seems to be cut inside its count");
}

static bool read_lines(struct reader *reader, const void *austin)
{
	struct parser parser = {
		.reader = reader,
		.austin = *(const enum austin_mode *)austin,
		.last_stack = TEXT(""),
	};
	parser.metrics[AFTER] = parser.austin
					? austin_metric(reader->builder, parser.austin)
					: builder_metric(reader->builder, TEXT("samples"),
							 TEXT("samples"), METRIC_UNIT_ASSUMED);
	if (reader->options.counts == 2)
		parser.metrics[BEFORE] =
			builder_before_metric(reader->builder, parser.metrics[AFTER]);
	struct text line;
	while (reader_line(reader, &line)) {
		do
			parse_line(&parser, line);
		while (parser.line_count < LINES_AT_ONCE && reader_line_at_hand(reader, &line));
		if (parser.line_count > 0) {
			add_samples(&parser);
			save_last_stack(&parser);
		}
	}
	check_last_count(&parser);
	id_map_free(&parser.contexts);
	buffer_free(&parser.saved);
	array_free(&parser.stack);
	array_free(&parser.ends);
	array_free(&parser.texts);
	array_free(&parser.names);
	return reader_ok(reader);
}

/* Waits until the comments that open the input have all arrived. */
static enum austin_mode read_austin_mode(struct stream *in)
{
	struct text head;
	struct text line;
	do
		head = stream_peek(in);
	while (text_starts(head, "# austin") && head.length < MIB &&
	       !head_next_line(&head, &line) && stream_fill(in));
	return austin_mode_of(stream_peek(in));
}

static bool read_folded(struct reader *reader)
{
	enum austin_mode austin = read_austin_mode(reader->in);
	if (austin == AUSTIN_FULL)
		return reader_fail(reader, "Austin's full mode has three figures on a line; record "
					   "without --full");
	if (reader->options.counts == 0)
		reader->options.counts = folded_counts_per_line(reader->in);
	if (reader->options.counts == 2)
		austin = AUSTIN_NONE;
	return parallel_read(reader, "\n", read_lines, &austin);
}

const struct format format_folded = {
	.name = "folded",
	.title = "folded stacks",
	.probe = folded_probe,
	.read = read_folded,
};
