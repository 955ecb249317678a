#include "report/pprof_table_writer.h"

#include "formats/pprof/pprof_wire.h"

void table_writer_put(struct table_writer *writer, const Pprof__Profile *part)
{
	array_reserve(&writer->packed, pprof__profile__get_packed_size(part));
	size_t length = pprof__profile__pack(part, writer->packed.at);
	gzip_writer_add(writer->gzip, (struct text){(const char *)writer->packed.at, length});
}

static void put_string(struct table_writer *writer, struct text text)
{
	Pprof__Profile part = PPROF__PROFILE__INIT;
	part.n_strings = 1;
	part.strings = &(ProtobufCBinaryData){text.length, (uint8_t *)text.at};
	table_writer_put(writer, &part);
}

void table_writer_end(struct table_writer *writer)
{
	gzip_writer_finish(writer->gzip);
	array_free(&writer->packed);
	array_free(&writer->lines);
	array_free(&writer->line_pointers);
	names_release(writer->strings);
	id_map_free(&writer->mappings);
	id_map_free(&writer->functions);
	id_map_free(&writer->locations);
}

int64_t table_writer_string(struct table_writer *writer, struct text text)
{
	size_t known = writer->strings->entries.count;
	name_id index = names_intern(writer->strings, text);
	if (index == known)
		put_string(writer, text);
	return index;
}

int64_t table_writer_name(struct table_writer *writer, name_id name)
{
	return name == NAME_ROOT
		       ? 0
		       : table_writer_string(writer, names_text(writer->samples->names, name));
}

/* Gives the id of a key, and returns whether the key is new. Ids count from 1. */
static bool is_new(struct id_map *map, uint64_t key, uint64_t *id)
{
	size_t known = map->count;
	*id = id_map_intern(map, key, (uint32_t)known + 1);
	return map->count > known;
}

/* Saying that everything is resolved keeps pprof from looking for the binary. A location with no
 * module has a mapping too, for pprof would give it one that does not say so. */
static uint64_t mapping_of(struct table_writer *writer, name_id module)
{
	Pprof__Mapping mapping = PPROF__MAPPING__INIT;
	if (!is_new(&writer->mappings, module, &mapping.id))
		return mapping.id;
	mapping.end = UINT64_MAX;
	mapping.file = table_writer_name(writer, module);
	mapping.has_functions = mapping.has_files = mapping.has_lines = mapping.has_inlined = true;
	mapping.has_id = mapping.has_end = mapping.has_file = true;
	mapping.has_has_functions = mapping.has_has_files = true;
	mapping.has_has_lines = mapping.has_has_inlined = true;
	Pprof__Profile part = PPROF__PROFILE__INIT;
	part.n_mappings = 1;
	part.mappings = &(Pprof__Mapping *){&mapping};
	table_writer_put(writer, &part);
	return mapping.id;
}

/* pprof takes the first mapping for the program, and shows its name. */
static name_id main_module(const struct samples *samples)
{
	for (size_t i = 0; i < samples->sites.entries.count; i++) {
		name_id module = samples->sites.entries.at[i].module;
		struct text name = text_basename(names_text(samples->names, module));
		if (module != NAME_ROOT && !text_starts(name, "[") && !text_contains(name, ".so"))
			return module;
	}
	return NAME_ROOT;
}

void table_writer_begin(struct table_writer *writer, const struct scene *scene, FILE *out)
{
	*writer = (struct table_writer){.samples = scene->samples,
					.with_inlined = scene->settings.frames == FRAMES_FUNCTION,
					.gzip = gzip_writer_new(out),
					.strings = names_new()};
	put_string(writer, TEXT(""));
	mapping_of(writer, main_module(scene->samples));
}

/* Returns the line at which a function is defined, if that is known to be in the file; else 0. */
static uint32_t first_line_of(const struct names *names, struct text name, struct text file)
{
	const struct name *entry = &names->entries.at[names_find(names, name)];
	return entry->file != NAME_ROOT && text_equal(names_text(names, entry->file), file)
		       ? entry->line
		       : 0;
}

static uint64_t function_of(struct table_writer *writer, struct text name, struct text file)
{
	Pprof__Function function = PPROF__FUNCTION__INIT;
	function.name = table_writer_string(writer, name);
	function.file = file.length > 0 ? table_writer_string(writer, file) : 0;
	if (!is_new(&writer->functions, (uint64_t)(function.file << 32 | function.name),
		    &function.id))
		return function.id;
	function.first_line = first_line_of(writer->samples->names, name, file);
	function.has_id = function.has_name = true;
	function.has_file = function.file != 0;
	function.has_first_line = function.first_line != 0;
	Pprof__Profile part = PPROF__PROFILE__INIT;
	part.n_functions = 1;
	part.functions = &(Pprof__Function *){&function};
	table_writer_put(writer, &part);
	return function.id;
}

static void add_line(struct table_writer *writer, struct text function, struct text file,
		     uint32_t number)
{
	Pprof__Line line = PPROF__LINE__INIT;
	line.function_id = function_of(writer, function, file);
	line.number = number;
	line.has_function_id = true;
	line.has_number = number > 0 && file.length > 0;
	array_push(&writer->lines, line);
}

struct lookup {
	struct table_writer *writer;
	struct text name; /* of the frame */
};

/* The first level is the frame's own. The others are calls inlined into it. */
static void add_debug_line(void *context, const struct debug_line *line)
{
	const struct lookup *lookup = context;
	struct table_writer *writer = lookup->writer;
	if (writer->lines.count == 0)
		add_line(writer, lookup->name, line->file, line->line);
	else if (writer->with_inlined && writer->lines.count < PPROF_INLINED_LIMIT)
		add_line(writer, line->function, line->file, line->line);
}

/* Fills `lines`. Those that have not been looked up yet are looked up now, while the binary is at
 * hand. */
static void find_lines(struct table_writer *writer, name_id name, const struct site *site)
{
	const struct names *names = writer->samples->names;
	struct lookup lookup = {writer, names_text(names, name)};
	writer->lines.count = 0;
	if (site->file == NAME_ROOT && site->debug)
		site->debug->locate(site->debug, site->address, add_debug_line, &lookup);
	if (writer->lines.count == 0)
		add_line(writer, lookup.name,
			 site->file != NAME_ROOT ? names_text(names, site->file) : TEXT(""),
			 site->line);
	writer->lines.at[0].kind = site->kind;
	writer->lines.at[0].has_kind = true;
}

/* A bare name may still have a file and a kind. */
static struct site site_of(const struct samples *samples, struct shown_frame frame)
{
	const struct name *name = &samples->names->entries.at[frame.name];
	return frame.frame >= FRAME_SITE ? sites_at(&samples->sites, frame.frame)
					 : (struct site){.file = name->file, .kind = name->kinds};
}

uint64_t table_writer_location(struct table_writer *writer, struct shown_frame frame)
{
	Pprof__Location location = PPROF__LOCATION__INIT;
	if (!is_new(&writer->locations, (uint64_t)frame.name << 32 | frame.frame, &location.id))
		return location.id;
	struct site site = site_of(writer->samples, frame);
	find_lines(writer, frame.name, &site);
	array_reserve(&writer->line_pointers, writer->lines.count);
	for (size_t i = 0; i < writer->lines.count; i++)
		writer->line_pointers.at[i] = &writer->lines.at[i];
	location.mapping_id = mapping_of(writer, site.module);
	location.address = site.address;
	location.n_lines = 1;
	location.lines = writer->line_pointers.at;
	location.n_inlined = writer->lines.count - 1;
	location.inlined = writer->line_pointers.at + 1;
	location.has_id = location.has_mapping_id = true;
	location.has_address = site.address != 0 && !site.debug;
	Pprof__Profile part = PPROF__PROFILE__INIT;
	part.n_locations = 1;
	part.locations = &(Pprof__Location *){&location};
	table_writer_put(writer, &part);
	return location.id;
}
