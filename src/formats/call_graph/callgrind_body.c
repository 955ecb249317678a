#include "formats/call_graph/callgrind.h"

bool callgrind_parse_number(struct text word, uint64_t *number)
{
	bool hexadecimal = text_starts(word, "0x");
	uint64_t base = hexadecimal ? 16 : 10;
	word = text_from(word, hexadecimal ? 2 : 0);
	*number = 0;
	for (size_t i = 0; i < word.length; i++) {
		char c = word.at[i];
		uint64_t digit = (uint64_t)(is_digit(c) ? c - '0' : (c | ' ') - 'a' + 10);
		if (!is_hex_digit(c) || digit >= base || *number > (UINT64_MAX - digit) / base)
			return false;
		*number = *number * base + digit;
	}
	return word.length > 0;
}

/* Valgrind adds the depth of recursion to a name, and on request the callers: `fib'2'main`. In a
 * name itself, a quote follows punctuation, as in Rust's `Iter<'a>`. */
static struct text without_context(const struct callgrind *parser, struct text name)
{
	for (size_t i = 1; i < name.length; i++)
		if (name.at[i] == '\'' && !strchr("<&: ", name.at[i - 1]) &&
		    (parser->by_valgrind || text_all(text_from(name, i + 1), is_digit)))
			return text_before(name, i);
	return name;
}

static uint32_t number_pair(struct id_map *map, uint32_t first, uint32_t second)
{
	return id_map_intern(map, (uint64_t)first << 32 | second, (uint32_t)map->count + 1);
}

static struct callgrind_name new_function(struct callgrind *parser, struct text name, bool called)
{
	struct builder *builder = parser->reader->builder;
	name_id object = called && parser->called_object ? parser->called_object : parser->object;
	name_id file = called && parser->called_file ? parser->called_file : parser->file;
	if (!called)
		file = parser->function_file;
	uint32_t place = number_pair(&parser->places, object, file);
	return (struct callgrind_name){
		builder_name(builder, without_context(parser, name)),
		number_pair(&parser->identities, place, builder_name(builder, name))};
}

/* Reads `NAME`, `(ID) NAME` or `(ID)`. The result is zeroed for an id that has no name. */
static struct callgrind_name read_symbol(struct callgrind *parser, enum name_space space,
					 struct text value, bool called)
{
	size_t close = text_find(value, ")");
	uint64_t id = 0;
	bool has_id = text_starts(value, "(") && close < value.length &&
		      callgrind_parse_number(text_from(text_before(value, close), 1), &id);
	struct text name = has_id ? text_trim(text_from(value, close + 1)) : value;
	if (has_id && name.length == 0) {
		uint32_t number = id_map_find(&parser->ids[space], id);
		return number > 0 ? parser->symbols.at[number - 1] : (struct callgrind_name){0};
	}
	if (name.length == 0)
		name = TEXT("???");
	struct callgrind_name symbol =
		space == SPACE_FUNCTION
			? new_function(parser, name, called)
			: (struct callgrind_name){builder_name(parser->reader->builder, name)};
	if (has_id) {
		size_t number =
			id_map_intern(&parser->ids[space], id, (uint32_t)parser->symbols.count + 1);
		array_set(&parser->symbols, number - 1, symbol);
	}
	return symbol;
}

/* Sets one of the names. Returns it, or NAME_ROOT if its id is unknown. */
static name_id read_name(struct callgrind *parser, struct text key, struct text value)
{
	if (text_is(key, "fn")) {
		parser->file = parser->function_file;
		return (parser->function = read_symbol(parser, SPACE_FUNCTION, value, false)).name;
	}
	if (text_is(key, "cfn"))
		return (parser->callee = read_symbol(parser, SPACE_FUNCTION, value, true)).name;
	if (text_is(key, "jfn"))
		return read_symbol(parser, SPACE_FUNCTION, value, false).name;

	name_id name =
		read_symbol(parser, text_ends(key, "ob") ? SPACE_OBJECT : SPACE_FILE, value, false)
			.name;
	if (text_is(key, "ob"))
		parser->object = name;
	else if (text_is(key, "cob"))
		parser->called_object = name;
	else if (text_is(key, "fl"))
		parser->file = parser->function_file = name;
	else if (text_starts(key, "f")) /* inlined code begins or ends */
		parser->file = name;
	else if (text_starts(key, "c"))
		parser->called_file = name;
	return name;
}

const char *callgrind_read_setting(struct callgrind *parser, struct text key, struct text value)
{
	static const char *const names[] = {"fn", "fl", "cfn", "cfl", "cfi", "cob",
					    "fi", "fe", "ob",  "jfi", "jfn"};
	if (text_is(key, "calls")) {
		parser->association = ASSOCIATION_CALL;
		return NULL;
	}
	if (text_is(key, "jump") || text_is(key, "jcnd")) {
		parser->association = ASSOCIATION_JUMP;
		return NULL;
	}
	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (text_is(key, names[i]))
			return read_name(parser, key, value) ? NULL : "no name has this id";
	return "not a name or a call";
}

/* A position is a number, a difference from the one before, or `*` for no difference. */
static bool read_position(struct text word, uint64_t *position)
{
	if (text_is(word, "*"))
		return true;
	bool up = text_starts(word, "+");
	bool down = text_starts(word, "-");
	uint64_t number = 0;
	if (!callgrind_parse_number(text_from(word, up || down), &number))
		return false;
	*position = up ? *position + number : down ? *position - number : number;
	return true;
}

/* Each thread has its own functions, so that its stacks follow its own calls. */
static function_id function_for(struct callgrind *parser, struct callgrind_name symbol)
{
	function_id id = number_pair(&parser->functions, parser->context, symbol.identity);
	array_set(&parser->graph.contexts, id, parser->context);
	return id;
}

static name_id if_known(const struct callgrind *parser, name_id name)
{
	struct text text = builder_text(parser->reader->builder, name);
	return text_is(text, "???") || text_is(text, "php:internal") ? NAME_ROOT : name;
}

static frame_id current_frame(const struct callgrind *parser)
{
	struct site site = {parser->function.name, if_known(parser, parser->object),
			    if_known(parser, parser->file)};
	if (site.file != NAME_ROOT && parser->line_position < POSITION_LIMIT &&
	    parser->positions[parser->line_position] <= UINT32_MAX)
		site.line = (uint32_t)parser->positions[parser->line_position];
	return builder_site(parser->reader->builder, &site);
}

/* Xdebug 2 gives a negative cost to a function that frees memory. No picture can show that, and
 * Xdebug 3 writes 0. */
static const char *parse_costs(struct text line, size_t count, double *costs)
{
	struct text word;
	for (size_t i = 0; (word = text_take_word(&line)).length > 0; i++) {
		bool negative = text_starts(word, "-");
		uint64_t cost = 0;
		if (i == count)
			return "more costs than there are events";
		if (!text_is(word, ".") &&
		    !callgrind_parse_number(text_from(word, negative), &cost))
			return "a cost is not a whole number";
		costs[i] = negative ? 0 : (double)cost;
	}
	return NULL;
}

const char *callgrind_read_cost(struct callgrind *parser, struct text line)
{
	enum association association = parser->association;
	bool call = association == ASSOCIATION_CALL;
	parser->association = ASSOCIATION_NONE;
	if (call)
		parser->called_object = parser->called_file = NAME_ROOT;
	for (size_t i = 0; i < parser->position_count; i++)
		if (!read_position(text_take_word(&line), &parser->positions[i]))
			return "expected a position and its costs";
	if (parser->graph.metric_count == 0)
		return "a cost comes before the `events:` line";
	if (parser->function.name == NAME_ROOT || (call && parser->callee.name == NAME_ROOT))
		return "a cost belongs to no function";

	double costs[EVENT_LIMIT] = {0};
	const char *fault = parse_costs(line, parser->graph.metric_count, costs);
	if (fault || association == ASSOCIATION_JUMP)
		return fault;
	struct arc cost = {function_for(parser, parser->function), .frame = current_frame(parser)};
	if (call)
		cost.callee = function_for(parser, parser->callee);

	double *weights = call_graph_weights(&parser->graph, cost);
	for (size_t i = 0; i < parser->graph.metric_count; i++) {
		weights[i] += costs[i];
		parser->part_totals[i] += call ? 0 : costs[i];
	}
	return NULL;
}
