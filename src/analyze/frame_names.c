#include "analyze/frame_names.h"

#include "profile/location.h"
#include "profile/thread_state.h"

#define UNKNOWN "[unknown]"

/* One function that a frame stands for. */
struct level {
	name_id function;
	struct identity identity;
	uint32_t line; /* 0 unless a site gives the one that was running */
	bool inlined;
};

static struct level level_of(const struct names *names, frame_id frame, const struct site *site)
{
	enum kind kind = frame >= FRAME_SITE ? site->kind : names_kind(names, site->function);
	return (struct level){site->function, identity_of(names, site),
			      site->file != NAME_ROOT ? site->line : 0, kind == KIND_INLINED};
}

/* A name that holds its file keeps that spelling, which may be what tells it from a namesake. */
static name_id name_of_line(struct names *names, const struct level *level)
{
	struct location own = location_parse(names_text(names, level->function));
	struct text file = text_basename(level->identity.file);
	struct buffer text = {0};
	buffer_add(&text, own.function);
	buffer_add(&text, TEXT(" ("));
	buffer_add(&text, text_equal(text_basename(own.file), file) ? own.file : file);
	buffer_printf(&text, ":%u)", level->line);
	name_id name = names_intern(names, buffer_text(&text));
	buffer_free(&text);
	names_locate(names, name, level->identity.file, level->line);
	names->entries.at[name].kinds |=
		level->inlined ? KIND_INLINED : names_kind(names, level->function);
	return name;
}

/* Code with no source file is named after its module. Brackets show that this is not a file, as in
 * perf's `[kernel]`. */
static name_id name_of_file(struct names *names, const struct level *level)
{
	if (level->identity.file.length > 0)
		return names_intern(names, level->identity.file);
	struct text module = level->identity.module.length > 0
				     ? text_basename(level->identity.module)
				     : TEXT(UNKNOWN);
	if (text_starts(module, "["))
		return names_intern(names, module);
	char *bracketed = string_printf("[%.*s]", (int)module.length, module.at);
	name_id name = names_intern(names, text_of(bracketed));
	free(bracketed);
	return name;
}

/* The name of a module or a package has the kernel's colour if its functions do. */
static name_id name_of_group(struct names *names, const struct level *level, struct text group)
{
	name_id name = names_intern(names, group.length > 0 ? group : TEXT(UNKNOWN));
	if (group.length > 0 && names_kind(names, level->function) == KIND_KERNEL)
		names->entries.at[name].kinds |= KIND_KERNEL;
	return name;
}

/* A wait is in no package, and stays in sight. */
static name_id name_of_package(struct frame_names *table, const struct level *level)
{
	if (frame_is_waiting(level->identity.name))
		return level->function;
	struct buffer package = {0};
	table->rulebook = table->rulebook ? table->rulebook : rulebook_new();
	rulebook_add_package(table->rulebook, &level->identity, &package);
	name_id name = name_of_group(table->samples->names, level, buffer_text(&package));
	buffer_free(&package);
	return name;
}

static name_id name_of(struct frame_names *table, const struct level *level, enum frames frames)
{
	struct names *names = table->samples->names;
	if (frames == FRAMES_FILE)
		return name_of_file(names, level);
	if (frames == FRAMES_PACKAGE)
		return name_of_package(table, level);
	if (frames == FRAMES_MODULE)
		return name_of_group(names, level, text_basename(level->identity.module));
	return frames == FRAMES_LINE && level->line > 0 ? name_of_line(names, level)
							: level->function;
}

static bool hides(struct frame_names *table, const struct filter *filter, const struct level *level)
{
	struct names *names = table->samples->names;
	if (filter->kind == FILTER_HIDE && filter->frames != table->frames)
		return pattern_matches(filter->pattern,
				       names_text(names, name_of(table, level, filter->frames)));
	if (filter->kind != FILTER_HIDE_IN)
		return filter->kind == FILTER_NO_INLINE && level->inlined;
	return identity_is_in(&level->identity, filter->pattern);
}

static bool is_hidden(struct frame_names *table, const struct level *level)
{
	uint64_t matched = 0;
	for (size_t i = 0; i < table->filter_count; i++)
		matched |= (uint64_t)hides(table, table->filters[i], level) << i;
	table->filters_matched |= matched;
	return matched != 0;
}

static void add_level(struct frame_names *table, const struct level *level)
{
	if (is_hidden(table, level))
		return;
	name_id name = name_of(table, level, table->frames);
	array_push(&table->names, name);
	if (table->watch)
		table->watch(table->context, name, level->function, &level->identity);
}

/* A site whose address is being looked up in its binary's debug information. */
struct lookup {
	struct frame_names *table;
	struct level holder;
	size_t levels;
};

static void add_debug_line(void *context, const struct debug_line *line)
{
	struct lookup *lookup = context;
	enum frames frames = lookup->table->frames;
	struct level level = lookup->holder;
	level.identity.file = line->file;
	level.line = line->file.length > 0 ? line->line : 0;
	if (lookup->levels++ > 0) {
		/* Inlined calls become frames only when frames are lines or files. Otherwise
		 * --hide-in, which also looks them up, would add frames. */
		if (frames != FRAMES_LINE && frames != FRAMES_FILE)
			return;
		level.function = names_intern(lookup->table->samples->names, line->function);
		level.identity.name = names_text(lookup->table->samples->names, level.function);
		level.inlined = true;
	}
	add_level(lookup->table, &level);
}

static bool needs_files(const struct frame_names *table)
{
	for (size_t i = 0; i < table->filter_count; i++)
		if (table->filters[i]->kind == FILTER_HIDE_IN ||
		    table->filters[i]->frames == FRAMES_LINE ||
		    table->filters[i]->frames == FRAMES_FILE)
			return true;
	return table->watch || table->frames == FRAMES_LINE || table->frames == FRAMES_FILE;
}

static void add_frame(struct frame_names *table, frame_id frame)
{
	struct site site = sites_at(&table->samples->sites, frame);
	if (table->frames == FRAMES_FUNCTION && table->filter_count == 0 && !table->watch) {
		array_push(&table->names, site.function);
		return;
	}
	struct lookup lookup = {table, level_of(table->samples->names, frame, &site)};
	if (site.debug && site.file == NAME_ROOT && needs_files(table))
		site.debug->locate(site.debug, site.address, add_debug_line, &lookup);
	if (lookup.levels == 0)
		add_level(table, &lookup.holder);
}

struct name_span frame_names_of(struct frame_names *table, frame_id frame)
{
	if (!table->of_functions.at) {
		array_extend(&table->of_functions, table->samples->names->entries.count);
		array_extend(&table->of_sites, table->samples->sites.entries.count);
	}
	struct name_span *span = frame >= FRAME_SITE ? &table->of_sites.at[frame - FRAME_SITE]
						     : &table->of_functions.at[frame];
	if (!span->known) {
		uint32_t first = (uint32_t)table->names.count;
		add_frame(table, frame);
		*span = (struct name_span){first, (uint32_t)table->names.count - first, true};
	}
	return *span;
}

/* There are far fewer frames than nodes, and in their own order their names are next to each other
 * in memory. */
void frame_names_of_all(struct frame_names *table, struct progress *progress)
{
	const struct samples *samples = table->samples;
	const name_list *frames = &samples->stacks->names;
	size_t functions = samples->names->entries.count;
	size_t count = functions + samples->sites.entries.count;
	bool *used = xcalloc(count, sizeof *used);
	for (size_t node = 1; node < frames->count; node++) {
		frame_id frame = frames->at[node];
		used[frame >= FRAME_SITE ? functions + (frame - FRAME_SITE) : frame] = true;
	}
	for (size_t i = 0; i < count && progress_continues(progress, i, count); i++) {
		if (!used[i])
			continue;
		frame_names_of(table, (frame_id)(i < functions ? i : FRAME_SITE + (i - functions)));
		/* Looking up a line takes as long as some hundreds of ordinary steps. */
		progress_spend(progress, 256);
	}
	free(used);
}

void frame_names_free(struct frame_names *table)
{
	rulebook_free(table->rulebook);
	array_free(&table->names);
	array_free(&table->of_sites);
	array_free(&table->of_functions);
}

static bool has_package(struct rulebook *rulebook, const struct identity *identity)
{
	struct buffer package = {0};
	rulebook_add_package(rulebook, identity, &package);
	bool found = package.bytes.count > 0;
	buffer_free(&package);
	return found;
}

static bool tells(const struct samples *samples, struct rulebook *rulebook, frame_id frame,
		  enum frames frames)
{
	struct site site = sites_at(&samples->sites, frame);
	struct level level = level_of(samples->names, frame, &site);
	if (frames == FRAMES_PACKAGE)
		return has_package(rulebook, &level.identity);
	if (frames == FRAMES_MODULE)
		return level.identity.module.length > 0;
	if (frames == FRAMES_FILE)
		return site.debug || level.identity.file.length > 0;
	return site.debug || level.line > 0 ||
	       location_parse(names_text(samples->names, site.function)).line > 0;
}

bool frame_names_available(const struct samples *samples, enum frames frames)
{
	bool found = frames == FRAMES_FUNCTION;
	struct rulebook *rulebook = rulebook_new();
	for (size_t i = 0; !found && i < samples->sites.entries.count; i++)
		found = tells(samples, rulebook, FRAME_SITE + (frame_id)i, frames);
	const name_list *stacks = &samples->stacks->names;
	bool *asked = xcalloc(samples->names->entries.count, sizeof *asked);
	for (node_id node = NODE_ROOT + 1; !found && node < stacks->count; node++) {
		frame_id frame = stacks->at[node];
		if (frame < FRAME_SITE && !asked[frame]) {
			asked[frame] = true;
			found = tells(samples, rulebook, frame, frames);
		}
	}
	free(asked);
	rulebook_free(rulebook);
	return found;
}

struct text frame_names_module(const struct samples *samples, name_id function)
{
	for (size_t i = 0; i < samples->sites.entries.count; i++) {
		const struct site *site = &samples->sites.entries.at[i];
		if (site->function == function && site->module != NAME_ROOT)
			return names_text(samples->names, site->module);
	}
	return TEXT("");
}
