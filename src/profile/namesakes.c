#include "profile/namesakes.h"

/* A `data:` URL is a path of megabytes, whose every ending it would take too long to try. */
enum { LONGEST_ENDING = 4096 };

/* A name is `before`, its file's base name, `line` and a closing parenthesis. */
struct name_parts {
	struct text before;
	struct text line; /* `:3`, or empty */
};

/* Where a function is defined. Its line is part of its name. */
struct definition {
	name_id function;
	uint32_t column;
	struct text path;
	struct name_parts parts;
};

/* Returns false if the site's function is not named after the site's file. */
static bool split_name(const struct names *names, const struct site *site, struct name_parts *parts)
{
	struct text name = names_text(names, site->function);
	if (site->file == NAME_ROOT || !text_ends(name, ")"))
		return false;
	name.length--;
	size_t end = text_find_last(name, ':');
	if (end == name.length || !text_all(text_from(name, end + 1), is_digit))
		end = name.length;
	struct text base = text_basename(names_text(names, site->file));
	if (base.length > end)
		return false;
	*parts = (struct name_parts){text_before(name, end - base.length), text_from(name, end)};
	return text_ends(parts->before, " (") &&
	       text_equal(text_from(text_before(name, end), parts->before.length), base);
}

/* Returns the shortest ending of a path that has whole folders and is longer than `length`, or
 * else the whole path. */
static struct text ending_longer_than(struct text path, size_t length)
{
	size_t start = path.length - MIN_OF(length + 1, path.length);
	while (start > 0 && path.at[start - 1] != '/')
		start--;
	return text_from(path, start);
}

/* Returns the name with an ending of its path, and a column unless that is 0. */
static struct text spell(struct buffer *out, struct name_parts parts, struct text ending,
			 uint32_t column)
{
	buffer_truncate(out, 0);
	buffer_add(out, parts.before);
	buffer_add(out, ending);
	buffer_add(out, parts.line);
	if (column > 0)
		buffer_printf(out, ":%u", column);
	buffer_add_byte(out, ')');
	return buffer_text(out);
}

static size_t common_suffix(struct text a, struct text b)
{
	size_t same = 0;
	while (same < MIN_OF(a.length, b.length) &&
	       a.at[a.length - same - 1] == b.at[b.length - same - 1])
		same++;
	return same;
}

/* Compares paths from their ends, so that those which are hardest to tell apart are neighbours. */
static int compare_definitions(const void *left, const void *right)
{
	const struct definition *a = left;
	const struct definition *b = right;
	if (a->function != b->function)
		return COMPARE(a->function, b->function);
	size_t same = common_suffix(a->path, b->path);
	if (same < MIN_OF(a->path.length, b->path.length))
		return COMPARE(a->path.at[a->path.length - same - 1],
			       b->path.at[b->path.length - same - 1]);
	return a->path.length != b->path.length ? COMPARE(a->path.length, b->path.length)
						: COMPARE(a->column, b->column);
}

/* Returns the folders that all the paths start with. */
static struct text common_folders(const struct definition *group, size_t count)
{
	struct text root = group[0].path;
	for (size_t i = 1; i < count; i++)
		root.length = text_common_prefix(root, group[i].path);
	while (root.length > 0 && root.at[root.length - 1] != '/')
		root.length--;
	return root;
}

/* The common folders say where the program was checked out, which may differ between inputs, so
 * they are left out. That is unsafe only for `app/a.js` under `/app/`, beside `/app/a.js`. */
static struct text without_root(struct text ending, struct text path, struct text root)
{
	struct text relative = text_from(path, root.length);
	size_t slash = text_find(relative, "/");
	bool repeats = slash < relative.length &&
		       memmem(root.at, root.length, relative.at, slash + 1) != NULL;
	return relative.length < ending.length && !repeats ? relative : ending;
}

static void add_name(struct namesakes *namesakes, struct name_parts parts, struct text ending,
		     bool needs_column)
{
	struct buffer name = {0};
	if (!namesakes->names)
		namesakes->names = names_new();
	name_id id = names_intern(namesakes->names, spell(&name, parts, ending, 0));
	array_extend(&namesakes->needs_column, id + 1)[id] |= needs_column;
	buffer_free(&name);
}

/* Notes the name that each file needs, among the sorted definitions that share one name. */
static void note_group(struct namesakes *namesakes, const struct definition *group, size_t count)
{
	struct text root = common_folders(group, count);
	for (size_t first = 0, end = 0; first < count; first = end) {
		struct text path = group[first].path;
		bool needs_column = false;
		for (end = first + 1; end < count && text_equal(group[end].path, path); end++)
			needs_column |= group[end - 1].column > 0 &&
					group[end - 1].column != group[end].column;
		if (end - first == count && !needs_column)
			return;
		size_t shared = first > 0 ? common_suffix(path, group[first - 1].path) : 0;
		shared = MAX_OF(shared, end < count ? common_suffix(path, group[end].path) : 0);
		add_name(namesakes, group->parts, text_basename(path), false);
		add_name(namesakes, group->parts,
			 without_root(ending_longer_than(path, shared), path, root), needs_column);
	}
}

void namesakes_note(struct namesakes *namesakes, const struct samples *input)
{
	ARRAY(struct definition) definitions = {0};
	for (size_t i = 0; i < input->sites.entries.count; i++) {
		const struct site *site = &input->sites.entries.at[i];
		struct name_parts parts;
		if (split_name(input->names, site, &parts))
			array_push(&definitions,
				   (struct definition){site->function, site->column,
						       names_text(input->names, site->file),
						       parts});
	}
	array_sort(&definitions, compare_definitions);
	for (size_t first = 0, end = 0; first < definitions.count; first = end) {
		while (end < definitions.count &&
		       definitions.at[end].function == definitions.at[first].function)
			end++;
		note_group(namesakes, definitions.at + first, end - first);
	}
	array_free(&definitions);
}

/* Gives a site's function the longest of the noted names that its path ends in. */
static void lengthen(const struct namesakes *namesakes, struct names *names, struct site *site,
		     struct name_parts parts)
{
	struct text path = names_text(names, site->file);
	struct buffer name = {0};
	struct text longest = text_basename(path);
	bool needs_column = false;
	for (struct text ending = longest;; ending = ending_longer_than(path, ending.length)) {
		name_id id = names_find(namesakes->names, spell(&name, parts, ending, 0));
		if (id != NAME_ROOT) {
			longest = ending;
			needs_column = needs_column || namesakes->needs_column.at[id];
		}
		if (ending.length == path.length || ending.length > LONGEST_ENDING)
			break;
	}
	struct name old = names->entries.at[site->function];
	bool defined =
		parts.line.length > 0 && names_has_trait(names, site->function, TRAIT_DEFINED);
	site->function =
		names_intern(names, spell(&name, parts, longest, needs_column ? site->column : 0));
	names->entries.at[site->function].kinds |= old.kinds;
	if (defined)
		names_define(names, site->function, path, old.line);
	else
		names_locate(names, site->function, path,
			     parts.line.length > 0 ? old.line : site->line);
	buffer_free(&name);
}

void namesakes_lengthen(const struct namesakes *namesakes, struct samples *samples)
{
	for (size_t i = 0; namesakes->names && i < samples->sites.entries.count; i++) {
		struct site *site = &samples->sites.entries.at[i];
		struct text name = names_text(samples->names, site->function);
		struct name_parts parts;
		if (names_find(namesakes->names, name) != NAME_ROOT &&
		    split_name(samples->names, site, &parts))
			lengthen(namesakes, samples->names, site, parts);
	}
}

void namesakes_free(struct namesakes *namesakes)
{
	names_release(namesakes->names);
	array_free(&namesakes->needs_column);
	namesakes->names = NULL;
}
