/* What Python's cProfile and its other profilers save: a marshalled dict, with times in seconds.
 *
 *	{(FILE, LINE, NAME): (OUTERMOST_CALLS, CALLS, SELF, TOTAL, {CALLER: COST, ...}), ...}
 *
 * A CALLER is a key like the first. cProfile's COST is (CALLS, OUTERMOST_CALLS, SELF, TOTAL) for
 * the calls from that caller, and the others' is only CALLS. */
#include <math.h>

#include "base/id_map.h"
#include "formats/call_graph/marshal.h"
#include "formats/call_graph/pstats_graph.h"
#include "formats/format.h"

enum { SIZE_LIMIT = 256 * MIB, NAME_LIMIT = 4096 };

struct parser {
	struct reader *reader;
	struct marshal marshal;
	struct pstats stats;
	struct id_map numbers; /* of each function's frame, plus 1 */
	struct buffer name;
	size_t calls_left; /* References could make a small file stand for endless calls. */
};

static const struct marshal_value *item(const struct parser *parser,
					const struct marshal_value *container, size_t index)
{
	return marshal_item(&parser->marshal, container, index);
}

/* `shape` has a letter for each item: n for a number, s for a string and d for a dict. */
static bool is_tuple(const struct parser *parser, const struct marshal_value *value,
		     const char *shape)
{
	static const char letters[] = {
		[MARSHAL_NUMBER] = 'n', [MARSHAL_STRING] = 's', [MARSHAL_DICT] = 'd'};
	if (value->type != MARSHAL_TUPLE || value->count != strlen(shape))
		return false;
	for (size_t i = 0; i < value->count; i++) {
		const struct marshal_value *part = item(parser, value, i);
		if (letters[part->type] != shape[i] ||
		    (part->type == MARSHAL_NUMBER && !(fabs(part->number) < 1e18)))
			return false;
	}
	return true;
}

/* A calibrated profiler can report a time just below zero. */
static double number_at(const struct parser *parser, const struct marshal_value *tuple,
			size_t index)
{
	return MAX_OF(item(parser, tuple, index)->number, 0);
}

static struct text string_at(const struct parser *parser, const struct marshal_value *tuple,
			     size_t index)
{
	struct text string = item(parser, tuple, index)->string;
	return text_before(string, MIN_OF(string.length, NAME_LIMIT));
}

/* Every package has an __init__.py, so that name alone would not say which is meant. */
static struct text short_path(struct text path)
{
	size_t start = path.length;
	for (int parts = text_ends(path, "__init__.py") ? 2 : 1; start > 0; start--)
		if ((path.at[start - 1] == '/' || path.at[start - 1] == '\\') && --parts == 0)
			break;
	return text_from(path, start);
}

static frame_id frame_for(struct parser *parser, const struct marshal_value *key)
{
	struct builder *builder = parser->reader->builder;
	struct text file = string_at(parser, key, 0);
	struct site site = {.line = (uint32_t)MIN_OF(number_at(parser, key, 1), UINT32_MAX)};
	buffer_truncate(&parser->name, 0);
	buffer_add(&parser->name, string_at(parser, key, 2));
	if (!text_is(file, "~")) { /* which stands for a built-in function */
		site.file = builder_name(builder, file);
		buffer_add(&parser->name, TEXT(" ("));
		buffer_add(&parser->name, short_path(file));
		buffer_printf(&parser->name, ":%u)", (unsigned)site.line);
	}
	site.function = builder_name(builder, buffer_text(&parser->name));
	if (site.file != NAME_ROOT)
		builder_locate(builder, site.function, file, site.line);
	return builder_site(builder, &site);
}

static uint32_t function_for(struct parser *parser, const struct marshal_value *key)
{
	frame_id frame = frame_for(parser, key);
	size_t count = parser->stats.functions.count;
	uint32_t number = id_map_intern(&parser->numbers, frame, (uint32_t)count + 1);
	if (number > count)
		array_push(&parser->stats.functions, (struct pstats_function){.frame = frame});
	return number - 1;
}

static struct pstats_cost cost_of(const struct parser *parser, const struct marshal_value *tuple,
				  size_t calls_at)
{
	return (struct pstats_cost){number_at(parser, tuple, calls_at),
				    round(number_at(parser, tuple, 2) * NANOSECONDS),
				    round(number_at(parser, tuple, 3) * NANOSECONDS)};
}

static bool read_caller(struct parser *parser, uint32_t callee, const struct marshal_value *key,
			const struct marshal_value *value)
{
	struct pstats_call call = {.callee = callee};
	struct pstats_cost all = parser->stats.functions.at[callee].cost;
	if (!is_tuple(parser, key, "sns") || parser->calls_left-- == 0)
		return false;
	if (is_tuple(parser, value, "nnnn")) {
		call.cost = cost_of(parser, value, 0);
	} else if (value->type == MARSHAL_NUMBER && value->number >= 0) {
		call.cost.calls = MIN_OF(value->number, all.calls);
		call.only_counted = true;
	} else {
		return false;
	}
	call.caller = function_for(parser, key);
	array_push(&parser->stats.calls, call);
	return true;
}

static bool read_function(struct parser *parser, const struct marshal_value *key,
			  const struct marshal_value *value)
{
	if (is_tuple(parser, key, "s")) /* The sampling profiler's mark, `("__sampled__",)`. */
		return true;
	if (!is_tuple(parser, key, "sns") || !is_tuple(parser, value, "nnnnd"))
		return false;
	uint32_t number = function_for(parser, key);
	struct pstats_function *function = &parser->stats.functions.at[number];
	pstats_cost_add(&function->cost, cost_of(parser, value, 1), 1);
	function->outermost_calls += number_at(parser, value, 0);

	const struct marshal_value *callers = item(parser, value, 4);
	for (size_t i = 0; i + 1 < callers->count && reader_continues(parser->reader); i += 2)
		if (!read_caller(parser, number, item(parser, callers, i),
				 item(parser, callers, i + 1)))
			return false;
	return true;
}

static bool has_any_time(const struct pstats *stats)
{
	for (size_t i = 0; i < stats->functions.count; i++)
		if (stats->functions.at[i].cost.self > 0)
			return true;
	return false;
}

static void read_functions(struct parser *parser, struct text input)
{
	struct reader *reader = parser->reader;
	const struct marshal_value *dict = marshal_read(&parser->marshal, input, reader);
	size_t count = dict->type == MARSHAL_DICT ? dict->count / 2 : 0;
	parser->calls_left = input.length;
	for (size_t i = 0; i < count && reader_continues(reader); i++)
		if (!read_function(parser, item(parser, dict, 2 * i),
				   item(parser, dict, 2 * i + 1)))
			error_set(
				&reader->error,
				"not a sound Python profile: entry %zu is not a function with its "
				"times and callers",
				i + 1);

	const char *fault = parser->marshal.fault;
	size_t offset = parser->marshal.offset;
	if (!has_any_time(&parser->stats) && (fault || dict->type != MARSHAL_DICT))
		error_set(&reader->error, "byte %zu: not a sound Python profile: %s", offset,
			  fault ? fault : "it is not a dict");
	else if (fault)
		reader_warn_of_loss(reader, "byte %zu: %s; the functions from there on are missing",
				    offset, fault);
	else if (offset < input.length)
		reader_warn_of_loss(reader, "byte %zu: what follows the profile is left out",
				    offset);
}

static bool read_pstats(struct reader *reader)
{
	struct parser parser = {.reader = reader};
	struct text input;
	if (stream_whole(reader->in, SIZE_LIMIT, &input))
		read_functions(&parser, input);
	marshal_free(&parser.marshal);
	if (reader_ok(reader))
		pstats_add_samples(&parser.stats, reader);
	array_free(&parser.stats.functions);
	array_free(&parser.stats.calls);
	id_map_free(&parser.numbers);
	buffer_free(&parser.name);
	return reader_ok(reader);
}

/* A dict whose first key is a tuple of three, or an empty one. The top bit of a type is a flag. */
static bool probe(struct text head)
{
	if (head.length < 3 || (head.at[0] & 0x7f) != '{')
		return text_equal(head, TEXT("\xfb\x30"));
	return ((head.at[1] & 0x7f) == ')' || (head.at[1] & 0x7f) == '(') && head.at[2] == 3;
}

const struct format format_pstats = {
	.name = "pstats",
	.title = "a Python profile",
	.probe = probe,
	.read = read_pstats,
};
