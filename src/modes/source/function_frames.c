#include "modes/source/function_frames.h"

#include "profile/location.h"

/* Of sites, only a position in a definition has a column. Returns the lines of such names, for
 * free(). */
static uint32_t *definition_lines(const struct samples *samples)
{
	uint32_t *lines = xcalloc(samples->names->entries.count, sizeof *lines);
	for (size_t i = 0; i < samples->sites.entries.count; i++) {
		const struct site *site = &samples->sites.entries.at[i];
		if (site->column > 0)
			lines[site->function] = location_of(samples->names, site->function).line;
	}
	return lines;
}

/* Returns what all the lines of one function have in common, in `key`. A name without a file, as
 * sites have, gives the function alone. */
static struct text function_key(const struct names *names, name_id name, struct buffer *key)
{
	struct location written = location_parse(names_text(names, name));
	buffer_truncate(key, 0);
	buffer_add(key, written.function);
	if (written.file.length > 0) {
		buffer_add_byte(key, '\0');
		buffer_add(key, location_of(names, name).file);
	}
	return buffer_text(key);
}

/* Adds the names that have one of the keys, unless a filter has hidden them. */
static void add_other_lines(struct function_frames *frames, const struct profile *profile,
			    const struct names *keys)
{
	struct buffer key = {0};
	for (name_id name = NAME_ROOT + 1; name < profile->names->entries.count; name++)
		if (profile_renamed(profile, name) != NAME_ROOT &&
		    names_find(keys, function_key(profile->names, name, &key)) != NAME_ROOT)
			frames->names[name] = true;
	buffer_free(&key);
}

struct function_frames function_frames_find(const struct profile *profile, name_id function)
{
	const struct names *names = profile->names;
	struct function_frames frames = {.names = xcalloc(names->entries.count, sizeof(bool))};
	uint32_t *definitions = definition_lines(profile->samples);
	struct names *keys = names_new();
	struct buffer key = {0};
	for (name_id name = NAME_ROOT + 1; name < names->entries.count; name++) {
		if (function == NAME_ROOT || profile_renamed(profile, name) != function)
			continue;
		frames.names[name] = true;
		struct location written = location_parse(names_text(names, name));
		if (written.is_definition)
			definitions[name] = written.line > 0 ? written.line : DEFINED_SOMEWHERE;
		if (definitions[name] > 0) {
			if (frames.defined_at == 0 || definitions[name] < frames.defined_at)
				frames.defined_at = definitions[name];
		} else if (written.line > 0) {
			names_intern(keys, written.function);
			names_intern(keys, function_key(names, name, &key));
			frames.running_at = location_parse(names_text(names, function)).line;
			if (names->entries.at[name].kinds & KIND_INLINED)
				frames.inlined = written.function;
		}
	}
	if (keys->entries.count > 1)
		add_other_lines(&frames, profile, keys);
	buffer_free(&key);
	names_release(keys);
	free(definitions);
	return frames;
}

bool function_frames_have_lines(const struct samples *samples, size_t most)
{
	size_t sites = samples->sites.entries.count;
	for (size_t i = 0; i < sites; i += sites / most + 1)
		if (samples->sites.entries.at[i].line > 0 || samples->sites.entries.at[i].debug)
			return true;
	size_t names = samples->names->entries.count;
	for (size_t name = NAME_ROOT + 1; name < names; name += names / most + 1) {
		struct location written = location_parse(names_text(samples->names, (name_id)name));
		if (written.line > 0 || written.is_definition)
			return true;
	}
	return false;
}

bool function_frames_have_code(const struct samples *samples, size_t most)
{
	size_t sites = samples->sites.entries.count;
	for (size_t i = 0; i < sites; i += sites / most + 1)
		if (samples->sites.entries.at[i].image &&
		    samples->sites.entries.at[i].image->binary)
			return true;
	return false;
}
