#include "formats/pprof/pprof_stacks.h"

#include <inttypes.h>

#include "base/regex.h"
#include "formats/pprof/pprof_inlined.h"
#include "formats/pprof/pprof_wire.h"

struct resolved_function {
	bool resolved;
	bool dropped;	    /* drop_frames matches it, and keep_frames does not */
	name_id name, file; /* NAME_ROOT where it has none */
};

struct resolved_mapping {
	bool resolved;
	name_id module;
	struct image *image; /* NULL unless its addresses are those of a binary */
};

/* A location's frames lie together in pprof_stacks.frames, outermost first. */
struct resolved_location {
	uint32_t first;
	uint16_t count; /* 0 until it is resolved */
	uint16_t kept;	/* how many come before the first that is dropped */
};

struct pprof_stacks {
	struct pprof_tables *tables;
	struct builder *builder;
	struct regex *drop, *keep; /* either may be NULL */

	/* By message number. Entry 0 stands for an id that is not in the table. */
	struct resolved_function *functions;
	struct resolved_location *locations;
	struct resolved_mapping *mappings;
	pprof_frame_list frames;
	struct pprof_inlined *inlined;
};

/* Sets an error to a prefix and a failure of base/regex.h. */
static void explain(struct error *error, const char *prefix, int failure)
{
	char *cause = regex_explain(failure);
	error_set(error, "%s%s", prefix, cause);
	free(cause);
}

/* pprof's patterns match whole names, and heed case. */
static struct regex *compile(struct pprof_tables *tables, int64_t string, struct error *error)
{
	char *expression = text_copy(pprof_string(tables, string));
	int failure = 0;
	struct regex *regex = *expression ? regex_compile(expression, REGEX_WHOLE, &failure) : NULL;
	if (*expression && !regex)
		explain(error, "", failure);
	free(expression);
	return regex;
}

struct pprof_stacks *pprof_stacks_new(struct pprof_tables *tables)
{
	struct error error = {0};
	struct pprof_stacks stacks = {
		.tables = tables,
		.builder = tables->reader->builder,
		.drop = compile(tables, tables->header->drop_frames, &error),
		.functions = xcalloc(tables->functions.messages.count + 1,
				     sizeof(struct resolved_function)),
		.locations = xcalloc(tables->locations.messages.count + 1,
				     sizeof(struct resolved_location)),
		.mappings = xcalloc(tables->mappings.messages.count + 1,
				    sizeof(struct resolved_mapping)),
		.inlined = pprof_inlined_new(),
	};
	stacks.keep = stacks.drop ? compile(tables, tables->header->keep_frames, &error) : NULL;
	if (error.status != STATUS_OK) {
		reader_warn(tables->reader, "the frames that it asks to drop are shown: %s",
			    error.text);
		regex_free(stacks.drop);
		stacks.drop = NULL;
	}
	return xmemdup(&stacks, 1, sizeof stacks);
}

void pprof_stacks_free(struct pprof_stacks *stacks)
{
	if (!stacks)
		return;
	regex_free(stacks->drop);
	regex_free(stacks->keep);
	pprof_inlined_release(stacks->inlined);
	for (size_t i = 0; i <= stacks->tables->mappings.messages.count; i++)
		image_release(stacks->mappings[i].image);
	free(stacks->functions);
	free(stacks->locations);
	free(stacks->mappings);
	array_free(&stacks->frames);
	free(stacks);
}

/* pprof matches a name without its parameters, and without the dot that PowerPC puts first. */
static struct text name_to_match(struct text name)
{
	name = text_from(name, text_starts(name, ".") ? 1 : 0);
	for (size_t i = 0; i < name.length; i++) {
		struct text before = text_before(name, i);
		struct text rest = text_from(name, i);
		if (name.at[i] == '(' && !text_starts(rest, "(anonymous namespace)") &&
		    !(text_ends(before, "operator") && text_starts(rest, "()")))
			return before;
	}
	return name;
}

static bool matches(struct pprof_stacks *stacks, struct regex *regex, struct text name)
{
	if (!regex)
		return false;
	struct regex_result result = regex_match(regex, name_to_match(name));
	if (result.failure != 0)
		explain(&stacks->tables->reader->error,
			"its drop_frames cannot be applied: ", result.failure);
	return result.matched;
}

static name_id name_or_none(struct pprof_stacks *stacks, struct text text)
{
	return text.length > 0 ? builder_name(stacks->builder, text) : NAME_ROOT;
}

static uint32_t line_number(int64_t number)
{
	return number > 0 && number <= INT32_MAX ? (uint32_t)number : 0;
}

static struct resolved_function describe(struct pprof_stacks *stacks,
					 const Pprof__Function *message)
{
	struct pprof_tables *tables = stacks->tables;
	struct text name =
		pprof_string(tables, message->name ? message->name : message->linker_name);
	struct text file = pprof_string(tables, message->file);
	struct resolved_function function = {
		.resolved = true,
		.dropped = message->name != 0 && matches(stacks, stacks->drop, name) &&
			   !matches(stacks, stacks->keep, name),
		.name = tables->header->saved ? builder_name(stacks->builder, name)
					      : name_or_none(stacks, name),
		.file = name_or_none(stacks, file),
	};
	if (function.name != NAME_ROOT && file.length > 0 && line_number(message->first_line) > 0)
		builder_locate(stacks->builder, function.name, file,
			       line_number(message->first_line));
	return function;
}

static struct resolved_function function_of(struct pprof_stacks *stacks, uint64_t id)
{
	const struct pprof_table *table = &stacks->tables->functions;
	uint32_t number = pprof_table_find(table, id);
	if (number == 0 && id != 0)
		pprof_damaged(stacks->tables,
			      "a function is missing, as when the file is truncated");
	if (number != 0 && !stacks->functions[number].resolved) {
		Pprof__Function *message =
			pprof_unpack(stacks->tables, &pprof__function__descriptor,
				     table->messages.at[number - 1]);
		if (message)
			stacks->functions[number] = describe(stacks, message);
		pprof_free_message(message);
	}
	return stacks->functions[number];
}

/* Profilers that know no addresses give a mapping that is empty, or that covers everything. */
static struct image *image_of(struct pprof_tables *tables, const Pprof__Mapping *message)
{
	enum { LONGEST_ID = 256 };
	struct text id = pprof_string(tables, message->build_id);
	bool is_real =
		message->start < message->end && (message->end < UINT64_MAX || id.length > 0);
	if (tables->header->saved ? !message->image : !is_real)
		return NULL;
	struct image model = {text_copy(text_before(id, MIN_OF(id.length, LONGEST_ID))),
			      message->image ? message->image->checksum : 0,
			      message->start,
			      message->end,
			      message->offset,
			      message->image && message->image->linked};
	struct image *image = image_new(&model);
	free(model.build_id);
	return image;
}

static struct resolved_mapping mapping_of(struct pprof_stacks *stacks, uint64_t id)
{
	struct pprof_tables *tables = stacks->tables;
	uint32_t number = pprof_table_find(&tables->mappings, id);
	struct resolved_mapping *mapping = &stacks->mappings[number];
	if (number != 0 && !mapping->resolved) {
		Pprof__Mapping *message = pprof_unpack(tables, &pprof__mapping__descriptor,
						       tables->mappings.messages.at[number - 1]);
		mapping->resolved = true;
		if (message)
			mapping->module = name_or_none(stacks, pprof_string(tables, message->file));
		if (message && mapping->module != NAME_ROOT)
			mapping->image = image_of(tables, message);
		pprof_free_message(message);
	}
	return *mapping;
}

/* Returns what the frames of a location have in common. */
static struct site site_of(struct pprof_stacks *stacks, const Pprof__Location *message)
{
	struct resolved_mapping mapping = mapping_of(stacks, message->mapping_id);
	struct site site = {.module = mapping.module, .address = message->address};
	if (mapping.image && site.address >= mapping.image->start &&
	    site.address < mapping.image->end)
		site.image = mapping.image;
	if (site.image && message->n_lines == 1)
		site.flags = message->naming & SITE_FLAGS;
	return site;
}

static name_id name_of_address(struct pprof_stacks *stacks, const struct site *site)
{
	struct text module = site->module == NAME_ROOT
				     ? TEXT("")
				     : text_basename(builder_text(stacks->builder, site->module));
	struct buffer text = {0};
	buffer_printf(&text, "0x%" PRIx64, site->address);
	if (module.length > 0)
		buffer_printf(&text, " [%.*s]", (int)module.length, module.at);
	name_id name = builder_name(stacks->builder, buffer_text(&text));
	buffer_free(&text);
	return name;
}

static enum kind kind_of(struct pprof_stacks *stacks, const Pprof__Line *line, name_id module,
			 bool inlined)
{
	if (line->has_kind)
		return line->kind & (2 * KIND_WAKER - 1);
	if (inlined)
		return KIND_INLINED;
	return text_starts(builder_text(stacks->builder, module), "[kernel.kallsyms]") ? KIND_KERNEL
										       : KIND_PLAIN;
}

static struct debug_line level_of(struct pprof_stacks *stacks, name_id function, name_id file,
				  uint32_t line)
{
	struct text path = file != NAME_ROOT ? builder_text(stacks->builder, file) : TEXT("");
	return (struct debug_line){builder_text(stacks->builder, function), path, line};
}

/* Moves a site's line into a chain, and adds the calls that were inlined there. */
static void attach_inlined(struct pprof_stacks *stacks, const Pprof__Location *message,
			   struct site *site)
{
	struct debug_line *levels = xcalloc(1 + message->n_inlined, sizeof *levels);
	levels[0] = level_of(stacks, site->function, site->file, site->line);
	for (size_t i = 0; i < message->n_inlined; i++) {
		struct resolved_function function =
			function_of(stacks, message->inlined[i]->function_id);
		levels[1 + i] = level_of(stacks, function.name, function.file,
					 line_number(message->inlined[i]->number));
	}
	site->debug = pprof_inlined_chain(stacks->inlined, levels, 1 + message->n_inlined);
	site->file = NAME_ROOT;
	site->line = 0;
	free(levels);
}

static struct resolved_location add_frames(struct pprof_stacks *stacks,
					   const Pprof__Location *message)
{
	static const Pprof__Line no_line = PPROF__LINE__INIT;
	size_t count = MAX_OF(message->n_lines, 1);
	struct resolved_location location = {(uint32_t)stacks->frames.count, (uint16_t)count,
					     (uint16_t)count};
	struct site site = site_of(stacks, message);
	for (size_t i = 0; i < count && reader_continues(stacks->tables->reader); i++) {
		const Pprof__Line *line =
			message->n_lines > 0 ? message->lines[count - 1 - i] : &no_line;
		struct resolved_function function = function_of(stacks, line->function_id);
		site.function =
			function.name != NAME_ROOT ? function.name : name_of_address(stacks, &site);
		if (function.name == NAME_ROOT && count == 1 && site.image)
			site.flags = SITE_PROVISIONAL | SITE_UNNAMED | SITE_UNWOUND;
		site.file = function.file;
		site.line = line_number(line->number);
		site.kind = kind_of(stacks, line, site.module, i > 0);
		if (stacks->tables->header->saved && count == 1 && message->n_inlined > 0)
			attach_inlined(stacks, message, &site);
		array_push(&stacks->frames, builder_site(stacks->builder, &site));
		if (function.dropped)
			location.kept = (uint16_t)MIN_OF(location.kept, i);
	}
	debug_info_release(site.debug);
	return location;
}

static bool resolve_location(struct pprof_stacks *stacks, uint32_t number)
{
	struct pprof_tables *tables = stacks->tables;
	if (number == 0)
		return pprof_damaged(tables, "a sample's location does not exist");
	Pprof__Location *message = pprof_unpack(tables, &pprof__location__descriptor,
						tables->locations.messages.at[number - 1]);
	if (message && message->n_lines + message->n_inlined > PPROF_INLINED_LIMIT)
		error_set(&tables->reader->error,
			  "a location has more than the limit of %d inlined calls",
			  PPROF_INLINED_LIMIT);
	else if (message)
		stacks->locations[number] = add_frames(stacks, message);
	pprof_free_message(message);
	return reader_ok(tables->reader);
}

void pprof_stacks_resolve_all(struct pprof_stacks *stacks)
{
	size_t count = stacks->tables->locations.messages.count;
	for (uint32_t number = 1; number <= count && reader_continues(stacks->tables->reader);
	     number++)
		resolve_location(stacks, number);
}

/* Cuts the stack at the outermost function that drop_frames matches. As in pprof, a match before
 * the first location that has none does not cut it, and loses only what is inlined into it. */
bool pprof_stacks_resolve(struct pprof_stacks *stacks, const uint64_t *ids, size_t count,
			  pprof_frame_list *frames)
{
	bool may_end = false;
	size_t depth = 0;
	for (size_t i = count; i-- > 0 && depth <= STACK_LIMIT;) {
		uint32_t number = pprof_table_find(&stacks->tables->locations, ids[i]);
		if (stacks->locations[number].count == 0 && !resolve_location(stacks, number))
			return false;
		struct resolved_location location = stacks->locations[number];
		size_t shown = location.kept > 0 || may_end ? location.kept : location.count;
		if (depth + shown > frames->capacity)
			array_reserve(frames, depth + shown);
		for (size_t f = 0; f < shown; f++)
			frames->at[depth++] = stacks->frames.at[location.first + f];
		if (location.kept == location.count)
			may_end = true;
		else if (may_end)
			break;
	}
	frames->count = depth;
	return reader_allows_depth(stacks->tables->reader, depth);
}
