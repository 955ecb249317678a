#include "symbols/kallsyms.h"

#include "symbols/list_file.h"

/* The last function has no successor to end it. perf gives it the rest of its page and one more. */
enum { LAST_FUNCTION_SIZE = 8192 };

/* A line is `ADDRESS TYPE NAME`, and then a tab and `[MODULE]` if it belongs to one. */
struct entry {
	uint64_t address;
	char type;
	struct text name, module;
};

/* Takes the next line of a list whose tabs and newlines have become NULs. */
static bool take_entry(struct text *rest, struct entry *entry)
{
	while (rest->length > 0) {
		struct text line = text_take_until(rest, '\0');
		struct text module =
			text_starts(*rest, "[") ? text_take_until(rest, '\0') : TEXT("");
		if (!list_take_hex(&line, &entry->address) || line.length < 3)
			continue;
		entry->type = line.at[0];
		entry->name = text_from(line, 2);
		entry->module = module;
		return true;
	}
	return false;
}

/* Finds how far the kernel has moved. A list read without privilege has only zeros. */
static bool align(struct kallsyms *list, const struct kernel_identity *kernel)
{
	const char *landmark = kernel->landmark[0] ? kernel->landmark : "_stext";
	struct entry entry;
	for (struct text rest = buffer_text(&list->text); take_entry(&rest, &entry);) {
		if (!text_is(entry.name, landmark))
			continue;
		list->shift =
			kernel->landmark_address ? kernel->landmark_address - entry.address : 0;
		return entry.address != 0;
	}
	return false;
}

static bool load(struct kallsyms *list, const char *path, const struct kernel_identity *kernel)
{
	list_file_load(path, &list->text);
	char *bytes = list->text.bytes.at;
	for (size_t i = 0, count = list->text.bytes.count; i < count; i++)
		bytes[i] = (char)(bytes[i] == '\n' || bytes[i] == '\t' ? '\0' : bytes[i]);
	if (align(list, kernel))
		return true;
	kallsyms_free(list);
	return false;
}

static bool is_running(const struct file_search *search, const struct kernel_identity *kernel)
{
	if (!build_id_known(&kernel->build_id))
		return !search->other_kernel;
	struct buffer notes = {0};
	list_file_load("/sys/kernel/notes", &notes);
	struct build_id running = build_id_in_notes(buffer_text(&notes));
	buffer_free(&notes);
	return build_id_known(&running) ? build_id_matches(&kernel->build_id, &running)
					: !search->other_kernel;
}

static bool load_cached(struct kallsyms *list, const struct file_search *search,
			const struct kernel_identity *kernel)
{
	string_list paths = {0};
	file_search_list_cached(search, &kernel->build_id, "kallsyms", &paths);
	bool loaded = false;
	for (size_t i = 0; i < paths.count && !loaded; i++)
		loaded = load(list, paths.at[i], kernel);
	string_list_free(&paths);
	return loaded;
}

bool kallsyms_read(struct kallsyms *list, const struct file_search *search,
		   const struct kernel_identity *kernel, bool for_modules)
{
	if (search->kallsyms && load(list, search->kallsyms, kernel))
		return true;
	if (!for_modules && load_cached(list, search, kernel))
		return true;
	if (is_running(search, kernel) && load(list, "/proc/kallsyms", kernel) &&
	    (!for_modules || list->shift == 0))
		return true;
	kallsyms_free(list);
	/* Modules move on their own, so only a list from the same boot says where they were. */
	if (for_modules && load_cached(list, search, kernel) && list->shift == 0)
		return true;
	kallsyms_free(list);
	return false;
}

void kallsyms_fill(const struct kallsyms *list, const char *module, struct symbol_table *table)
{
	struct entry entry;
	struct text wanted = text_of(module);
	for (struct text rest = buffer_text(&list->text); take_entry(&rest, &entry);) {
		if (!strchr("tTwW", entry.type) || entry.name.at[0] == '$' ||
		    !text_equal(entry.module, wanted))
			continue;
		uint64_t start = entry.address + list->shift;
		symbol_table_add(table, start, UINT64_MAX, (struct symbol){.name = entry.name.at});
	}
	ranges_sort(&table->ranges);
	if (table->ranges.count > 0) {
		struct address_range *last = &array_last(&table->ranges);
		last->end = last->start + LAST_FUNCTION_SIZE;
	}
	symbol_table_index(table);
}

void kallsyms_free(struct kallsyms *list)
{
	buffer_free(&list->text);
}
