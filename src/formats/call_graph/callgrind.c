/* The Callgrind format, which Valgrind's Callgrind and Cachegrind write, and PHP's Xdebug:
 *
 *	events: Ir           what is counted
 *	fl=(1) sort.c
 *	fn=(1) main
 *	16 20                line 16 of main costs 20 itself
 *	cfn=(2) sort
 *	calls=1 50
 *	+1 400               and the call on line 17 costs 400
 *	totals: 20
 *
 * A file may have several parts, each with a header: one for each thread or each dump. */
#include "formats/call_graph/callgrind.h"

#include <math.h>

#include "formats/format.h"

enum { LINES_PROBED = 50 };
enum { TAG_PROCESS, TAG_PID, TAG_TID, TAGS };

struct header {
	struct buffer events; /* their names, with a blank after each */
	name_id values[TAGS]; /* NAME_ROOT where unknown */
	bool by_xdebug;
	bool in_part; /* there have been costs since the last total */
};

/* Takes the word that opens `key: value` or `key=value`, and returns the sign after it, or 0. */
static char take_key(struct text *line, struct text *key)
{
	size_t length = 0;
	while (length < line->length && line->at[length] >= 'a' && line->at[length] <= 'z')
		length++;
	if (length == 0 || length == line->length ||
	    (line->at[length] != ':' && line->at[length] != '='))
		return 0;
	*key = text_before(*line, length);
	*line = text_trim(text_from(*line, length + 1));
	return key->at[length];
}

/* Xdebug puts the unit in the name: `Time_(10ns)`. Before version 3 its `Time` was microseconds. */
static void add_metric(struct callgrind *parser, struct text event, bool by_xdebug)
{
	struct text name = text_before(event, text_find(event, "_("));
	struct text unit = event;
	if (name.length > 0 && name.length < event.length && text_ends(event, ")"))
		unit = text_from(text_before(event, event.length - 1), name.length + 2);
	else
		name = event;
	if (text_is(unit, "µs") || (by_xdebug && text_is(event, "Time")))
		unit = TEXT("microseconds");
	else if (by_xdebug && text_is(event, "Memory"))
		unit = TEXT("bytes");
	if (builder_metric(parser->reader->builder, name, unit, METRIC_ESTIMATED) !=
	    (int)parser->graph.metric_count++)
		reader_fail(parser->reader, "two events have one name");
}

/* Metric i is event i. */
static void read_events(struct callgrind *parser, struct header *header, struct text value)
{
	bool first = parser->graph.metric_count == 0;
	struct buffer events = {0};
	for (struct text event; (event = text_take_word(&value)).length > 0;) {
		buffer_add(&events, event);
		buffer_add_byte(&events, ' ');
		if (first && parser->graph.metric_count == EVENT_LIMIT)
			reader_fail(parser->reader, "more events than the limit of 32");
		else if (first)
			add_metric(parser, event, header->by_xdebug);
	}
	if (first)
		buffer_add(&header->events, buffer_text(&events));
	else if (!text_equal(buffer_text(&events), buffer_text(&header->events)))
		reader_fail(parser->reader, "this part counts other events than the first; save it "
					    "as a file of its own");
	buffer_free(&events);
}

static void read_positions(struct callgrind *parser, struct text value)
{
	parser->position_count = 0;
	parser->line_position = POSITION_LIMIT;
	for (struct text word; (word = text_take_word(&value)).length > 0;) {
		if (parser->position_count == POSITION_LIMIT) {
			reader_fail(parser->reader, "more positions than `instr bb line`");
			return;
		}
		if (text_is(word, "line"))
			parser->line_position = parser->position_count;
		parser->position_count++;
	}
}

static void set_tag(struct callgrind *parser, struct header *header, int which, struct text value)
{
	static const char *const keys[TAGS] = {"process", "pid", "tid"};
	struct builder *builder = parser->reader->builder;
	header->values[which] = value.length > 0 ? builder_name(builder, value) : NAME_ROOT;
	struct tag tags[TAGS];
	size_t count = 0;
	for (size_t i = 0; i < TAGS; i++)
		if (header->values[i] != NAME_ROOT)
			tags[count++] = (struct tag){builder_name(builder, text_of(keys[i])),
						     header->values[i]};
	parser->context = builder_context(builder, tags, count, NAME_ROOT);
}

/* Compares a part's costs with the totals that it states, which are in the order of the events. */
static void check_totals(struct callgrind *parser, struct text totals)
{
	uint64_t total = 0;
	for (size_t i = 0; i < parser->graph.metric_count &&
			   callgrind_parse_number(text_take_word(&totals), &total);
	     i++) {
		double sum = parser->part_totals[i];
		if (fabs(sum - (double)total) <= (double)total * 1e-12)
			continue;
		reader_warn_of_loss(
			parser->reader,
			"line %zu: the costs come to %.0f of a total of %.0f; some are %s",
			parser->reader->line, sum, (double)total,
			sum < (double)total ? "missing" : "repeated or wrong");
		return;
	}
}

/* A `summary` may count more than the costs do, and Xdebug's is the script's time and peak memory.
 * One mismatch is enough to tell of. */
static void end_part(struct callgrind *parser, struct header *header, struct text key,
		     struct text value)
{
	bool is_sum = parser->by_valgrind || (text_is(key, "totals") && !header->by_xdebug);
	if (is_sum && parser->reader->warnings.count == 0)
		check_totals(parser, value);
	memset(parser->part_totals, 0, sizeof parser->part_totals);
	header->in_part = false;
}

/* The format lets a header have keys that a reader does not know. */
static void read_header_line(struct callgrind *parser, struct header *header, struct text key,
			     struct text value)
{
	if (text_is(key, "events")) {
		read_events(parser, header, value);
	} else if (text_is(key, "positions")) {
		read_positions(parser, value);
	} else if (text_is(key, "version") && !text_starts(value, "0") &&
		   !text_starts(value, "1")) {
		reader_fail(parser->reader, "only version 1 of the Callgrind format is known");
	} else if (text_is(key, "creator")) {
		parser->by_valgrind = text_starts(value, "callgrind-");
		header->by_xdebug = text_starts(value, "xdebug");
	} else if (text_is(key, "cmd")) {
		set_tag(parser, header, TAG_PROCESS, text_basename(text_take_word(&value)));
	} else if (text_is(key, "pid") || text_is(key, "thread")) {
		set_tag(parser, header, text_is(key, "pid") ? TAG_PID : TAG_TID, value);
	} else if (text_is(key, "totals") || (text_is(key, "summary") && header->in_part)) {
		end_part(parser, header, key, value);
	}
}

/* Xdebug puts a row of equals signs between the runs that it appends to one file. */
static bool is_remark(struct text line)
{
	return line.length == 0 || line.at[0] == '#' ||
	       text_starts(line, "==== NEW PROFILING FILE");
}

static void read_line(struct callgrind *parser, struct header *header, struct text line)
{
	struct text key;
	char sign = take_key(&line, &key);
	const char *fault = NULL;
	if (sign == ':') {
		read_header_line(parser, header, key, line);
	} else if (sign == '=') {
		fault = callgrind_read_setting(parser, key, line);
	} else {
		fault = callgrind_read_cost(parser, line);
		header->in_part = header->in_part || !fault;
	}
	if (fault)
		reader_skip(parser->reader, fault);
}

static void free_parser(struct callgrind *parser)
{
	call_graph_free(&parser->graph);
	for (size_t i = 0; i < SPACES; i++)
		id_map_free(&parser->ids[i]);
	array_free(&parser->symbols);
	id_map_free(&parser->places);
	id_map_free(&parser->identities);
	id_map_free(&parser->functions);
}

static bool read_callgrind(struct reader *reader)
{
	struct callgrind parser = {.reader = reader, .position_count = 1};
	struct header header = {0};
	for (struct text line; reader_line(reader, &line);)
		if (!is_remark(text_trim(line)))
			read_line(&parser, &header, text_trim(line));
	if (header.in_part && (parser.by_valgrind || header.by_xdebug))
		reader_warn_of_loss(reader, "the file is cut off before its totals, so some "
					    "functions and callers are missing");
	if (parser.graph.metric_count > 0 && parser.graph.arcs.count == 0 && reader->skipped == 0)
		error_set(&reader->error, "no samples: this dump of Callgrind's has no costs; open "
					  "another of the files that the run wrote");
	if (reader_ok(reader))
		call_graph_add_entries(&parser.graph);
	for (size_t i = 0; i < parser.graph.metric_count && reader_continues(reader); i++)
		call_graph_add_samples(&parser.graph, reader, i, (int)i, 1);
	free_parser(&parser);
	buffer_free(&header.events);
	return reader_ok(reader);
}

/* The first line names the format, or else a header that has `events:` leads to a name or to
 * the totals. */
static bool probe(struct text head)
{
	bool has_events = false;
	for (int i = 0; i < LINES_PROBED && memchr(head.at, '\n', head.length); i++) {
		struct text line = text_trim(text_take_until(&head, '\n'));
		if (i == 0 && text_is(line, "# callgrind format"))
			return true;
		if (is_remark(line))
			continue;
		struct text key;
		char sign = take_key(&line, &key);
		if (sign != ':')
			return sign == '=' && has_events;
		if (has_events && text_is(key, "totals"))
			return true;
		has_events = has_events || text_is(key, "events");
	}
	return false;
}

const struct format format_callgrind = {
	.name = "callgrind",
	.title = "Callgrind output",
	.probe = probe,
	.read = read_callgrind,
};
