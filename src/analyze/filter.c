#include "analyze/filter.h"

#include "analyze/compare/ids.h"
#include "analyze/search.h"
#include "analyze/tags.h"
#include "profile/location.h"
#include "profile/stand_in.h"

static const struct hiding plainly = {.filler = NO_STACK};

struct filter *filter_new(enum filter_kind kind, struct pattern *pattern, const char *text)
{
	struct filter filter = {kind, pattern, text ? xstrdup(text) : NULL};
	return xmemdup(&filter, 1, sizeof filter);
}

void filter_free(struct filter *filter)
{
	if (!filter)
		return;
	pattern_free(filter->pattern);
	free(filter->text);
	free(filter);
}

/* Keeps the stacks that have, or that lack, a frame with one of the names. */
static struct profile *select_stacks(const struct profile *profile, const bool *names, bool having)
{
	bool *kept = profile_segments_through(profile, names);
	for (size_t s = 0; !having && s < profile->tree->segments.count; s++)
		kept[s] = !kept[s];
	struct profile *result = profile_select(profile, &(struct selection){.segments = kept});
	free(kept);
	return result;
}

/* Returns a node's name in the rebuilt tree, or NAME_ROOT to remove the frame. A NULL `renamed`
 * means that recursion is being collapsed, which removes each frame that repeats its caller. */
static name_id new_name(const struct tree *tree, const name_id *renamed, node_id node)
{
	name_id name = tree->names.at[node];
	if (renamed)
		return renamed[name];
	return name == tree->names.at[tree_parent(tree, node)] ? NAME_ROOT : name;
}

/* A sample whose leaf was removed no longer opens a call: it is more time in the caller's. */
static void mark_resumed(struct profile *result, const struct profile *profile,
			 const name_id *renamed)
{
	size_t count = samples_count(profile->samples);
	for (size_t i = 0; i < count; i++) {
		if (!profile_has_sample(profile, i))
			continue;
		node_id leaf = profile_leaf(profile, i);
		if (new_name(profile->tree, renamed, leaf) == NAME_ROOT &&
		    tree_parent(profile->tree, leaf) != NODE_ROOT)
			array_extend(&result->resumes, count)[i] = true;
	}
}

/* `map` has the new node of each segment of the profile. Returns which segments have nothing left
 * of their stacks, for free(). */
static bool *find_emptied(const struct profile *profile, const node_id *map, const bool *counted)
{
	size_t count = profile->tree->segments.count;
	bool *emptied = counted ? profile_segments_through(profile, counted)
				: xcalloc(count, sizeof *emptied);
	for (size_t s = 1; s < count; s++)
		emptied[s] = counted ? !emptied[s] : map[s] == NODE_ROOT;
	return emptied;
}

/* Rebuilds the tree with the new_name() of each node. Of `hiding`, only what is said of empty
 * stacks is used. */
static struct profile *rebuild(const struct profile *profile, const name_id *renamed,
			       size_t name_count, const struct hiding *hiding,
			       struct progress *progress)
{
	struct tree *tree = tree_new();
	size_t count = profile->tree->segments.count;
	node_id *map = xcalloc(count, sizeof *map);
	name_list frames = {0};
	for (size_t s = 1; s < count && progress_continues(progress, s, count); s++) {
		const struct segment *segment = &profile->tree->segments.at[s];
		frames.count = 0;
		array_reserve(&frames, segment_length(segment));
		for (node_id node = segment->first; node <= segment->last; node++) {
			frames.at[frames.count] = new_name(profile->tree, renamed, node);
			frames.count += frames.at[frames.count] != NAME_ROOT;
		}
		map[s] = tree_descend(tree, map[segment->parent], frames.at, frames.count);
	}
	array_free(&frames);
	bool *emptied = find_emptied(profile, map, hiding->counted);
	for (size_t s = 1; s < count; s++)
		if (emptied[s])
			map[s] = tree_child(tree, map[s],
					    names_intern(profile->names, text_of(hiding->filler)));
	free(emptied);
	struct profile *result = profile_remap(profile, tree, map);
	mark_resumed(result, profile, renamed);
	for (name_id name = 0; renamed && name < name_count; name++)
		array_set(&result->renamed, name, renamed[profile_renamed(profile, name)]);
	free(map);
	return result;
}

struct profile *filter_hide(const struct profile *profile, const struct hiding *hiding,
			    struct progress *progress)
{
	size_t count = profile->names->entries.count;
	name_id *renamed = xcalloc(count, sizeof *renamed);
	for (name_id name = 0; name < count; name++)
		renamed[name] = hiding->hidden[name] ? NAME_ROOT : name;
	struct profile *result = rebuild(profile, renamed, count, hiding, progress);
	free(renamed);
	return result;
}

/* A name that loses its line keeps it on record, so that its source can still be shown. */
static void inherit(struct names *names, name_id name, name_id old)
{
	struct location location = location_of(names, old);
	names_inherit(names, name, names, old);
	names_locate(names, name, location.file, location.line);
}

struct profile *filter_rename(struct profile *profile, renamer *rename, const void *context,
			      struct progress *progress)
{
	struct names *names = profile->names;
	size_t count = names->entries.count;
	/* The shared table also holds the results of earlier renames. Renaming those again would
	 * grow it without end, so only the names in this tree are renamed. */
	bool *used = profile_names_in_use(profile);
	name_id *renamed = xcalloc(count, sizeof *renamed);
	struct buffer buffer = {0};
	bool changed = false;
	for (name_id old = 1; old < count && progress_continues(progress, old, count); old++) {
		renamed[old] = old;
		if (!used[old])
			continue;
		buffer_truncate(&buffer, 0);
		rename(context, names_text(names, old), &buffer);
		/* A rename may take milliseconds, as a costly pattern does. */
		progress_spend(progress, PROGRESS_STRIDE / 8);
		struct text text = text_trim(buffer_text(&buffer));
		renamed[old] = text.length > 0 ? names_intern(names, text) : NAME_ROOT;
		changed = changed || renamed[old] != old;
		if (renamed[old] != old && renamed[old] != NAME_ROOT)
			inherit(names, renamed[old], old);
	}
	struct profile *result = changed ? rebuild(profile, renamed, count, &plainly, progress)
					 : profile_retain(profile);
	buffer_free(&buffer);
	free(renamed);
	free(used);
	return result;
}

void filter_strip_lines(const void *context, struct text name, struct buffer *out)
{
	(void)context;
	struct text line = location_parse(name).line_text;
	size_t at = (size_t)(line.at - name.at);
	buffer_add(out, text_before(name, at));
	buffer_add(out, text_from(name, at + line.length));
}

void filter_strip_hex(const void *context, struct text name, struct buffer *out)
{
	(void)context;
	if (stand_in_widen(name, out))
		return;
	while (name.length > 0) {
		size_t digits = MIN_OF(text_find(name, "0x") + 2, name.length);
		size_t end = digits;
		while (end < name.length && is_hex_digit(name.at[end]))
			end++;
		buffer_add(out, text_before(name, digits));
		if (end > digits)
			buffer_add(out, TEXT("..."));
		name = text_from(name, end);
	}
}

static struct profile *strip_ids(struct profile *profile, struct progress *progress)
{
	struct ids *ids = ids_new(profile);
	struct profile *result = filter_rename(profile, ids_strip, ids, progress);
	ids_free(ids);
	return result;
}

static void substitute(const void *context, struct text name, struct buffer *out)
{
	const struct filter *filter = context;
	pattern_replace(filter->pattern, name, filter->text, out);
}

static struct profile *apply_rename(struct profile *profile, const struct filter *filter,
				    struct progress *progress, struct error *error)
{
	pattern_begin(filter->pattern);
	struct profile *result = filter_rename(profile, substitute, filter, progress);
	if (pattern_check(filter->pattern, error))
		return result;
	profile_release(result);
	return NULL;
}

static bool has_any(const struct profile *profile, const bool *names)
{
	for (node_id node = NODE_ROOT + 1; node < profile_size(profile); node++)
		if (names[profile->tree->names.at[node]])
			return true;
	return false;
}

static struct profile *apply_to_names(struct profile *profile, const struct filter *filter,
				      struct progress *progress, struct error *error)
{
	bool *names = search_names(profile->names, filter->pattern, progress, error);
	if (!names)
		return NULL;
	struct profile *result = NULL;
	if (filter->kind != FILTER_FOCUS && !has_any(profile, names))
		result = profile_retain(profile);
	else if (filter->kind == FILTER_HIDE)
		result =
			filter_hide(profile, &(struct hiding){names, .filler = NO_STACK}, progress);
	else
		result = select_stacks(profile, names, filter->kind == FILTER_FOCUS);
	free(names);
	return result;
}

struct profile *filter_select_by_both(struct profile *profile, const struct profile *other,
				      const struct filter *filter, struct progress *progress,
				      struct error *error)
{
	bool *names = search_names(profile->names, filter->pattern, progress, error);
	if (!names)
		return NULL;
	bool *here = profile_segments_through(profile, names);
	bool *there = profile_segments_through(other, names);
	bool *kept = xcalloc(samples_count(profile->samples), sizeof *kept);
	bool keeps = filter->kind == FILTER_FOCUS;
	bool any = false;
	for (size_t i = 0; i < samples_count(profile->samples); i++) {
		bool matches = profile_has_sample(profile, i) &&
			       (here[profile->leaves[i]] || there[other->leaves[i]]);
		any = any || matches;
		kept[i] = matches == keeps;
	}
	struct profile *result =
		keeps || any ? profile_select(profile, &(struct selection){.samples = kept})
			     : profile_retain(profile);
	free(kept);
	free(there);
	free(here);
	free(names);
	return result;
}

bool *filter_keep_contexts(const struct samples *samples, const struct filter *filter,
			   struct progress *progress, struct error *error)
{
	name_id key = tags_require_key(samples, text_of(filter->text), error);
	if (key == NAME_ROOT)
		return NULL;
	size_t count = samples->contexts.entries.count;
	bool *kept = xcalloc(count, sizeof *kept);
	pattern_begin(filter->pattern);
	for (context_id c = 0; c < count && pattern_continues(filter->pattern, progress, c, count);
	     c++)
		kept[c] = pattern_matches(filter->pattern, tags_value(samples, c, key)) ==
			  (filter->kind == FILTER_KEEP_TAG);
	if (pattern_check(filter->pattern, error))
		return kept;
	free(kept);
	return NULL;
}

static struct profile *apply_to_tags(struct profile *profile, const struct filter *filter,
				     struct progress *progress, struct error *error)
{
	bool *kept = filter_keep_contexts(profile->samples, filter, progress, error);
	if (!kept)
		return NULL;
	bool acts = filter->kind == FILTER_KEEP_TAG ||
		    memchr(kept, false, profile->samples->contexts.entries.count);
	struct profile *result =
		acts ? profile_select(profile, &(struct selection){.contexts = kept})
		     : profile_retain(profile);
	free(kept);
	return result;
}

struct profile *filter_apply(struct profile *profile, const struct filter *filter,
			     struct progress *progress, struct error *error)
{
	switch (filter->kind) {
	case FILTER_STRIP_HEX:
		return filter_rename(profile, filter_strip_hex, NULL, progress);
	case FILTER_STRIP_LINES:
		return filter_rename(profile, filter_strip_lines, NULL, progress);
	case FILTER_STRIP_IDS:
		return strip_ids(profile, progress);
	case FILTER_RENAME:
		return apply_rename(profile, filter, progress, error);
	case FILTER_COLLAPSE:
		return rebuild(profile, NULL, 0, &plainly, progress);
	case FILTER_FOCUS:
	case FILTER_IGNORE:
	case FILTER_HIDE:
		return apply_to_names(profile, filter, progress, error);
	case FILTER_KEEP_TAG:
	case FILTER_DROP_TAG:
		return apply_to_tags(profile, filter, progress, error);
	case FILTER_OWN:
	case FILTER_HIDE_IN:
	case FILTER_NO_INLINE:
	case FILTER_KINDS:
		break;
	}
	return profile_retain(profile);
}

void filter_describe(const struct filter *filter, struct buffer *out)
{
	static const char *const verbs[FILTER_KINDS] = {
		[FILTER_STRIP_HEX] = "no addresses",
		[FILTER_STRIP_LINES] = "no lines",
		[FILTER_STRIP_IDS] = "no ids",
		[FILTER_RENAME] = "rename",
		[FILTER_FOCUS] = "only",
		[FILTER_IGNORE] = "without",
		[FILTER_OWN] = "own code",
		[FILTER_HIDE] = "hide",
		[FILTER_COLLAPSE] = "no recursion",
		[FILTER_HIDE_IN] = "hide in",
		[FILTER_NO_INLINE] = "no inlined calls",
		[FILTER_KEEP_TAG] = "only",
		[FILTER_DROP_TAG] = "without",
	};
	buffer_add(out, text_of(verbs[filter->kind]));
	const char *pattern = filter->pattern ? pattern_text(filter->pattern) : NULL;
	if (filter_is_of_tags(filter))
		buffer_printf(out, " %s=%s", filter->text,
			      pattern && *pattern ? pattern : TAG_NONE);
	else if (pattern)
		buffer_printf(out, " %s", pattern);
}
