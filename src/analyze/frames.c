#include "analyze/frames.h"

#include "analyze/tags.h"
#include "base/error.h"
#include "profile/samples.h"

enum { LOOK_AHEAD = 8 };

struct rooting {
	struct tree *tree;
	struct names *names;
	const bool *functions;
	size_t known; /* how many names `functions` covers */
	struct buffer text;
};

static node_id add_root(struct rooting *rooting, node_id parent, name_id name, struct text key)
{
	if (rooting->functions && name < rooting->known && rooting->functions[name]) {
		buffer_truncate(&rooting->text, 0);
		buffer_add(&rooting->text, names_text(rooting->names, name));
		buffer_printf(&rooting->text, " [%.*s]", (int)key.length, key.at);
		name = names_intern(rooting->names, buffer_text(&rooting->text));
	}
	return tree_child(rooting->tree, parent, name);
}

static node_id add_tag(struct rooting *rooting, node_id parent, name_id key, name_id value)
{
	struct text spelt = names_text(rooting->names, key);
	if (value != NAME_ROOT && (text_is(spelt, "thread") || text_is(spelt, "process")))
		return add_root(rooting, parent, value, spelt);
	buffer_truncate(&rooting->text, 0);
	buffer_add(&rooting->text, spelt);
	buffer_add_byte(&rooting->text, '=');
	buffer_add(&rooting->text,
		   value != NAME_ROOT ? names_text(rooting->names, value) : TEXT(TAG_NONE));
	return tree_child(rooting->tree, parent,
			  names_intern(rooting->names, buffer_text(&rooting->text)));
}

static bool parse_keys(const struct samples *samples, const char *group, name_list *keys,
		       struct error *error)
{
	for (struct text rest = text_of(strcmp(group, "none") == 0 ? "" : group);
	     rest.length > 0;) {
		name_id key = tags_require_key(samples, text_take_until(&rest, ','), error);
		if (key == NAME_ROOT)
			return false;
		array_push(keys, key);
	}
	return true;
}

/* Folded stacks have their threads among their frames. Where such an input is compared or merged
 * with a recording, the recording's roots must keep their names in order to match. */
static bool has_rootless_samples(const struct samples *samples)
{
	for (size_t i = 0; i < samples_count(samples); i++)
		if (samples->contexts.entries.at[samples_context(samples, i)].root == NAME_ROOT)
			return true;
	return false;
}

/* Adds the roots of every context to a tree, and returns each context's last, for free().
 *
 * `group` is `KEY[,KEY]`, or `none`, or NULL for the roots that the format gives. An unknown key
 * returns NULL, with a usage error. `functions` tells which names the stacks use: a root with such
 * a name gets its key added, since a thread is no function. It may be NULL. */
static node_id *place_roots(struct tree *tree, const struct samples *samples, const char *group,
			    const bool *functions, struct error *error)
{
	name_list keys = {0};
	if (group && !parse_keys(samples, group, &keys, error)) {
		array_free(&keys);
		return NULL;
	}
	if (!group && samples->order == ORDER_MIXED && has_rootless_samples(samples))
		functions = NULL;
	struct rooting rooting = {tree, samples->names, functions, samples->names->entries.count};
	node_id *roots = xcalloc(samples->contexts.entries.count, sizeof *roots);
	for (size_t c = 0; c < samples->contexts.entries.count; c++) {
		const struct context *context = &samples->contexts.entries.at[c];
		if (!group && context->root != NAME_ROOT)
			roots[c] = add_root(&rooting, NODE_ROOT, context->root, TEXT("thread"));
		for (size_t k = 0; k < keys.count; k++)
			roots[c] = add_tag(&rooting, roots[c], keys.at[k],
					   context_value(context, keys.at[k]));
	}
	buffer_free(&rooting.text);
	array_free(&keys);
	return roots;
}

const char *const frames_names[] = {"function", "line", "file", "module", "package", NULL};

/* A tree of names that is being filled from the samples' stacks, one root at a time. */
struct naming {
	struct samples *samples;
	struct frame_names table;
	struct tree *tree;
	node_id *context_roots;

	/* By segment of the stacks: where its last frame went, and under which root that was. */
	node_id *nodes, *roots;
	ARRAY(segment_id) unplaced;
	name_list names;
};

/* Names every frame, and returns which names that gives, for free(). */
static bool *name_frames(struct naming *naming, struct progress *progress)
{
	frame_names_of_all(&naming->table, progress);
	bool *used = xcalloc(naming->samples->names->entries.count, sizeof *used);
	for (size_t i = 0; i < naming->table.names.count; i++)
		used[naming->table.names.at[i]] = true;
	return used;
}

static node_id place_segment(struct naming *naming, segment_id id, node_id parent, node_id root)
{
	const struct tree *stacks = naming->samples->stacks;
	const struct segment *segment = &stacks->segments.at[id];
	bool merges = naming->table.frames >= FRAMES_FILE;
	name_id above = parent != root ? naming->tree->names.at[parent] : NAME_ROOT;
	naming->names.count = 0;
	for (node_id node = segment->first; node <= segment->last; node++) {
		struct name_span span = frame_names_of(&naming->table, stacks->names.at[node]);
		for (uint32_t i = 0; i < span.count; i++) {
			name_id name = naming->table.names.at[span.first + i];
			if (!merges || name != above)
				array_push(&naming->names, name);
			above = name;
		}
	}
	return naming->names.count > 0
		       ? tree_descend(naming->tree, parent, naming->names.at, naming->names.count)
		       : parent;
}

/* Returns the node for a stack under a root, and adds only the part that the root lacks. */
static node_id place_stack(struct naming *naming, node_id stack, node_id root)
{
	const struct segments *segments = &naming->samples->stacks->segments;
	segment_id id = segment_of(segments, stack);
	for (; id != SEGMENT_ROOT && naming->roots[id] != root; id = segments->at[id].parent)
		array_push(&naming->unplaced, id);
	node_id node = id == SEGMENT_ROOT ? root : naming->nodes[id];
	while (naming->unplaced.count > 0) {
		id = array_pop(&naming->unplaced);
		node = naming->nodes[id] = place_segment(naming, id, node, root);
		naming->roots[id] = root;
	}
	if (node == NODE_ROOT)
		return tree_child(naming->tree, node,
				  names_intern(naming->samples->names, TEXT(NO_STACK)));
	return node;
}

/* Returns the samples' numbers in the order of their roots, which are nodes below `limit`. */
static uint32_t *sort_by_root(const struct samples *samples, const node_id *roots, size_t limit)
{
	uint32_t *starts = xcalloc(limit + 1, sizeof *starts);
	for (size_t i = 0; i < samples_count(samples); i++)
		starts[roots[samples_context(samples, i)] + 1]++;
	for (size_t root = 1; root < limit; root++)
		starts[root] += starts[root - 1];
	uint32_t *order = xrealloc(NULL, samples_count(samples), sizeof *order);
	for (uint32_t i = 0; i < samples_count(samples); i++)
		order[starts[roots[samples_context(samples, i)]]++] = i;
	free(starts);
	return order;
}

/* A stack's new part hangs from a segment anywhere in the tree, which is slow to fetch. */
static void prefetch_parent(const struct naming *naming, node_id stack)
{
	const struct segments *segments = &naming->samples->stacks->segments;
	segment_id parent = segments->at[segment_of(segments, stack)].parent;
	__builtin_prefetch(&naming->roots[parent]);
	__builtin_prefetch(&naming->nodes[parent]);
	__builtin_prefetch(&segments->at[parent]);
}

/* Fills the tree, and returns the node of each sample, for free(). */
static node_id *place_samples(struct naming *naming, struct progress *progress)
{
	const struct samples *samples = naming->samples;
	const node_id *roots = naming->context_roots;
	uint32_t *order = sort_by_root(samples, roots, naming->tree->names.count);
	size_t count = samples_count(samples);
	node_id *leaves = xcalloc(count, sizeof *leaves);
	for (size_t i = 0; i < count && progress_continues(progress, i, count); i++) {
		prefetch_parent(naming,
				samples->stack.at[order[MIN_OF(i + LOOK_AHEAD, count - 1)]]);
		leaves[order[i]] = place_stack(naming, samples->stack.at[order[i]],
					       roots[samples_context(samples, order[i])]);
		tree_end_stack_at(naming->tree, leaves[order[i]]);
	}
	free(order);
	return leaves;
}

/* Takes a finished tree, and the node in it of each sample. */
static struct profile *profile_with(struct samples *samples, struct tree *tree, node_id *leaves)
{
	struct profile *profile = profile_new(samples, tree);
	for (size_t i = 0; i < samples_count(samples); i++)
		leaves[i] = segment_of(&tree->segments, leaves[i]);
	array_copy(&profile->resumes, &samples->resumes);
	profile_set_leaves(profile, leaves);
	return profile;
}

/* A sample whose last frame is hidden no longer opens a call: it is more time in the caller's. */
static void mark_resumed(struct profile *profile, struct frame_names *table)
{
	const struct samples *samples = profile->samples;
	for (size_t i = 0; table->filters_matched != 0 && i < samples_count(samples); i++)
		if (frame_names_of(table, samples->stacks->names.at[samples->stack.at[i]]).count ==
		    0)
			array_extend(&profile->resumes, samples_count(samples))[i] = true;
}

static struct profile *build(struct naming *naming, struct progress *progress)
{
	size_t segments = naming->samples->stacks->segments.count;
	naming->nodes = xcalloc(segments, sizeof *naming->nodes);
	naming->roots = xcalloc(segments, sizeof *naming->roots);
	for (size_t s = 0; s < segments; s++)
		naming->roots[s] = NODE_NONE;
	node_id *leaves = place_samples(naming, progress);
	free(naming->nodes);
	free(naming->roots);
	array_free(&naming->unplaced);
	array_free(&naming->names);
	tree_cut(naming->tree);
	struct profile *profile = profile_with(naming->samples, tree_retain(naming->tree), leaves);
	mark_resumed(profile, &naming->table);
	return profile;
}

/* Stacks of bare names, such as folded ones, are a tree of functions already. */
static bool is_named_already(const struct samples *samples, const struct frames_choice *choice)
{
	return samples->sites.entries.count == 0 && samples->context.count == 0 &&
	       choice->frames == FRAMES_FUNCTION && choice->filter_count == 0 && !choice->group;
}

struct profile *frames_apply(struct samples *samples, const struct frames_choice *choice,
			     uint64_t *matched, struct progress *progress, struct error *error)
{
	if (is_named_already(samples, choice))
		return profile_with(
			samples, tree_retain(samples->stacks),
			xmemdup(samples->stack.at, samples_count(samples), sizeof(node_id)));
	if (!frame_names_available(samples, choice->frames)) {
		error_usage(error, "the profile does not tell the %s of any frame",
			    frames_names[choice->frames]);
		return NULL;
	}
	struct naming naming = {samples,
				{samples, choice->frames, choice->filters, choice->filter_count},
				tree_new()};
	for (size_t i = 0; i < choice->filter_count; i++)
		if (choice->filters[i]->pattern)
			pattern_begin(choice->filters[i]->pattern);
	bool *functions = name_frames(&naming, progress);
	for (size_t i = 0; i < choice->filter_count; i++)
		if (choice->filters[i]->kind == FILTER_HIDE_IN)
			pattern_check(choice->filters[i]->pattern, error);
	naming.context_roots = place_roots(naming.tree, samples, choice->group,
					   choice->verbatim ? NULL : functions, error);
	struct profile *profile = error->status == STATUS_OK ? build(&naming, progress) : NULL;
	*matched |= naming.table.filters_matched;
	free(functions);
	free(naming.context_roots);
	frame_names_free(&naming.table);
	tree_release(naming.tree);
	return profile;
}
