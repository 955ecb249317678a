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
	id_map_free(&writer->images);
	id_map_free(&writer->mappings);
	id_map_free(&writer->functions);
	id_map_free(&writer->frames);
	id_map_free(&writer->chains);
	array_free(&writer->locations);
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

static void describe_image(struct table_writer *writer, const struct image *image,
			   Pprof__Mapping *mapping, Pprof__Image *message)
{
	mapping->has_start = (mapping->start = image->start) != 0;
	mapping->end = image->end;
	mapping->has_offset = (mapping->offset = image->offset) != 0;
	mapping->has_build_id = image->build_id[0] != '\0';
	if (mapping->has_build_id)
		mapping->build_id = table_writer_string(writer, text_of(image->build_id));
	mapping->image = message;
	message->has_linked = message->linked = image->is_linked;
	message->has_checksum = (message->checksum = image->checksum) != 0;
}

/* Saying that everything is resolved keeps pprof from looking for the binary. A location with no
 * module has a mapping too, for pprof would give it one that does not say so. */
static uint64_t mapping_of(struct table_writer *writer, const struct site *site)
{
	Pprof__Mapping mapping = PPROF__MAPPING__INIT;
	Pprof__Image image = PPROF__IMAGE__INIT;
	uint64_t build = 0;
	is_new(&writer->images, (uintptr_t)site->image, &build);
	if (!is_new(&writer->mappings, build << 32 | site->module, &mapping.id))
		return mapping.id;
	mapping.end = UINT64_MAX;
	mapping.file = table_writer_name(writer, site->module);
	mapping.has_functions = mapping.has_files = mapping.has_lines = mapping.has_inlined = true;
	mapping.has_id = mapping.has_end = mapping.has_file = true;
	mapping.has_has_functions = mapping.has_has_files = true;
	mapping.has_has_lines = mapping.has_has_inlined = true;
	if (site->image)
		describe_image(writer, site->image, &mapping, &image);
	Pprof__Profile part = PPROF__PROFILE__INIT;
	part.n_mappings = 1;
	part.mappings = &(Pprof__Mapping *){&mapping};
	table_writer_put(writer, &part);
	return mapping.id;
}

/* pprof takes the first mapping for the program, and shows its name. */
static const struct site *site_in_program(const struct samples *samples)
{
	static const struct site nowhere;
	for (size_t i = 0; i < samples->sites.entries.count; i++) {
		name_id module = samples->sites.entries.at[i].module;
		struct text name = text_basename(names_text(samples->names, module));
		if (module != NAME_ROOT && !text_starts(name, "[") && !text_contains(name, ".so"))
			return &samples->sites.entries.at[i];
	}
	return &nowhere;
}

void table_writer_begin(struct table_writer *writer, const struct scene *scene, FILE *out)
{
	*writer = (struct table_writer){.samples = scene->samples,
					.with_inlined = scene->settings.frames == FRAMES_FUNCTION,
					.gzip = gzip_writer_new(out),
					.strings = names_new()};
	put_string(writer, TEXT(""));
	mapping_of(writer, site_in_program(scene->samples));
}

/* Returns the line at which a function is defined, if that is known to be in the file; else 0. */
static uint32_t first_line_of(const struct names *names, struct text name, struct text file)
{
	name_id id = names_find(names, name);
	const struct name *entry = &names->entries.at[id];
	return names_has_trait(names, id, TRAIT_DEFINED) &&
			       text_equal(names_text(names, entry->file), file)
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
	size_t first;	  /* of its lines */
};

/* The first level is the frame's own. The others are calls inlined into it. */
static void add_debug_line(void *context, const struct debug_line *line)
{
	const struct lookup *lookup = context;
	struct table_writer *writer = lookup->writer;
	if (writer->lines.count == lookup->first)
		add_line(writer, lookup->name, line->file, line->line);
	else if (writer->with_inlined && writer->lines.count < PPROF_INLINED_LIMIT)
		add_line(writer, line->function, line->file, line->line);
}

/* Adds a frame's line to `lines`. One that has not been looked up yet is looked up now, while the
 * binary is at hand, and any calls that were inlined there follow it. */
static void add_lines(struct table_writer *writer, name_id name, const struct site *site)
{
	const struct names *names = writer->samples->names;
	struct lookup lookup = {writer, names_text(names, name), writer->lines.count};
	if (site->file == NAME_ROOT && site->debug)
		site->debug->locate(site->debug, site->address, add_debug_line, &lookup);
	if (writer->lines.count == lookup.first)
		add_line(writer, lookup.name,
			 site->file != NAME_ROOT ? names_text(names, site->file) : TEXT(""),
			 site->line);
	writer->lines.at[lookup.first].kind = site->kind;
	writer->lines.at[lookup.first].has_kind = true;
}

/* A bare name may still have a file and a kind. */
static struct site site_of(const struct samples *samples, struct shown_frame frame)
{
	const struct name *name = &samples->names->entries.at[frame.name];
	return frame.frame >= FRAME_SITE ? sites_at(&samples->sites, frame.frame)
					 : (struct site){.file = name->file, .kind = name->kinds};
}

/* A location has one module and one address. */
static bool is_inlined_into(struct site inner, struct site outer)
{
	return inner.kind == KIND_INLINED && inner.module == outer.module &&
	       inner.address == outer.address && !inner.debug && !outer.debug;
}

size_t table_writer_location_length(const struct table_writer *writer,
				    const struct shown_frame *frames, size_t count)
{
	struct site holder = site_of(writer->samples, frames[0]);
	size_t length = 1;
	while (length < MIN_OF(count, PPROF_INLINED_LIMIT) &&
	       is_inlined_into(site_of(writer->samples, frames[length]), holder))
		length++;
	return length;
}

static uint32_t put_location(struct table_writer *writer, const struct shown_frame *frames,
			     size_t count)
{
	writer->lines.count = writer->line_pointers.count = 0;
	struct site site = {0};
	for (size_t i = count; i-- > 0;) {
		site = site_of(writer->samples, frames[i]);
		add_lines(writer, frames[i].name, &site);
	}
	for (size_t i = 0; i < writer->lines.count; i++)
		array_push(&writer->line_pointers, &writer->lines.at[i]);

	Pprof__Location location = PPROF__LOCATION__INIT;
	location.id = ++writer->location_count;
	location.mapping_id = mapping_of(writer, &site);
	location.address = site.address;
	location.n_lines = count;
	location.lines = writer->line_pointers.at;
	location.n_inlined = writer->lines.count - count;
	location.inlined = writer->line_pointers.at + count;
	location.has_id = location.has_mapping_id = true;
	location.has_address = site.address != 0;
	/* A name that the user has changed must stay. */
	location.has_naming =
		site.flags & SITE_PROVISIONAL && count == 1 && frames[0].name == site.function;
	location.naming = site.flags;
	Pprof__Profile part = PPROF__PROFILE__INIT;
	part.n_locations = 1;
	part.locations = &(Pprof__Location *){&location};
	table_writer_put(writer, &part);
	return writer->location_count;
}

static uint32_t number_in(struct id_map *map, uint32_t high, uint32_t low)
{
	return id_map_intern(map, (uint64_t)high << 32 | low, (uint32_t)map->count + 1);
}

uint64_t table_writer_location(struct table_writer *writer, const struct shown_frame *frames,
			       size_t count)
{
	uint32_t chain = 0;
	for (size_t i = 0; i < count; i++)
		chain = number_in(&writer->chains, chain,
				  number_in(&writer->frames, frames[i].name, frames[i].frame));
	if (chain >= writer->locations.count || writer->locations.at[chain] == 0) {
		uint32_t id = put_location(writer, frames, count);
		array_set(&writer->locations, chain, id);
	}
	return writer->locations.at[chain];
}
