#include "report/shown_stack.h"

bool shown_stack_init(struct shown_stack *stack, const struct scene *scene,
		      struct progress *progress, struct error *error)
{
	const struct settings *settings = &scene->settings;
	*stack = (struct shown_stack){
		.scene = scene,
		.table = {scene->samples, settings->frames, settings->filters,
			  settings->filter_count},
		.renamed = profile_retain(scene->unfiltered),
	};
	for (size_t i = 0; i < settings->filter_count && stack->renamed; i++) {
		const struct filter *filter = settings->filters[i];
		if (!filter_renames(filter))
			continue;
		struct profile *next = filter_apply(stack->renamed, filter, progress, error);
		profile_release(stack->renamed);
		stack->renamed = next;
	}
	return stack->renamed && !progress_cancelled(progress);
}

void shown_stack_free(struct shown_stack *stack)
{
	profile_release(stack->renamed);
	frame_names_free(&stack->table);
	array_free(&stack->frames);
	array_free(&stack->path);
	array_free(&stack->named);
	array_free(&stack->spare);
	array_free(&stack->names);
}

/* Fills `names`, innermost first, with those below the root of a tree. */
static void list_names(struct shown_stack *stack, const struct tree *tree, node_id node)
{
	stack->names.count = 0;
	while (node != NODE_ROOT) {
		struct branch branch = tree_branch_of(tree, node);
		for (; node >= MAX_OF(branch.first, 1); node--)
			array_push(&stack->names, tree->names.at[node]);
		node = branch.parent;
	}
}

/* Cuts `path` and `named` back to the callers that a stack has in common with them. Fills `names`
 * with the stack's other nodes, innermost first. A node's id is above its callers'. */
static void keep_common_callers(struct shown_stack *stack, node_id node)
{
	stack->names.count = 0;
	for (;; node = tree_parent(stack->scene->samples->stacks, node)) {
		while (stack->path.count > 0 && array_last(&stack->path).node > node)
			stack->path.count--;
		if (node == NODE_ROOT ||
		    (stack->path.count > 0 && array_last(&stack->path).node == node))
			break;
		array_push(&stack->names, node);
	}
	stack->named.count = stack->path.count > 0 ? array_last(&stack->path).named : 0;
}

/* Fills `named` as frames_apply() names a stack, and returns how many names were there already. A
 * site is that of the first name that it gives, since any others are calls that were inlined there.
 * Where frames merge, the innermost stands for all, so none can be kept from the last stack. */
static size_t name_sites(struct shown_stack *stack, size_t sample)
{
	const struct samples *samples = stack->scene->samples;
	shown_frame_list *named = &stack->named;
	bool merges = stack->table.frames >= FRAMES_FILE;
	if (merges)
		stack->path.count = 0;
	keep_common_callers(stack, samples->stack.at[sample]);
	size_t kept = named->count;
	while (stack->names.count > 0) {
		node_id node = array_pop(&stack->names);
		frame_id frame = samples->stacks->names.at[node];
		struct name_span span = frame_names_of(&stack->table, frame);
		for (uint32_t level = 0; level < span.count; level++) {
			name_id name = stack->table.names.at[span.first + level];
			if (merges && named->count > 0 && array_last(named).name == name)
				named->count--;
			array_push(named, (struct shown_frame){name, level == 0 ? frame : name});
		}
		array_push(&stack->path, (struct named_node){node, (uint32_t)named->count});
	}
	return kept;
}

/* Whatever the unfiltered profile has above the named sites groups them, or says that there are
 * none. `frames` must be as this function left it, or empty. */
static void start_from_sites(struct shown_stack *stack, size_t sample)
{
	const struct profile *profile = stack->scene->unfiltered;
	size_t kept = name_sites(stack, sample);
	node_id above =
		tree_ancestor(profile->tree, profile_leaf(profile, sample), stack->named.count);
	list_names(stack, profile->tree, above);
	size_t roots = stack->names.count;
	stack->shared = stack->frames.count > 0 && above == stack->above ? roots + kept : 0;
	stack->above = above;
	stack->frames.count = stack->shared;
	for (size_t i = stack->shared; i < roots; i++) {
		name_id name = stack->names.at[roots - 1 - i];
		bool is_root = !text_is(names_text(profile->names, name), NO_STACK);
		array_push(&stack->frames, (struct shown_frame){name, name, is_root});
	}
	for (size_t i = stack->frames.count - roots; i < stack->named.count; i++)
		array_push(&stack->frames, stack->named.at[i]);
}

/* A step that keeps the depth has only changed names. Any other has removed frames, and each name
 * that is left is the innermost frame so called: of a collapsed recursion, that is the one which
 * was running. From a name that was not there outwards, the sites are unknown. */
static void follow_into(struct shown_stack *stack, const struct profile *profile, size_t sample)
{
	list_names(stack, profile->tree, profile_leaf(profile, sample));
	shown_frame_list before = stack->frames;
	stack->frames = stack->spare;
	stack->spare = before;
	size_t depth = stack->frames.count = stack->names.count;
	array_reserve(&stack->frames, depth);
	size_t left = before.count;
	for (size_t i = 0; i < depth; i++) {
		name_id name = stack->names.at[i];
		while (depth != before.count && left > 0 && before.at[left - 1].name != name)
			left--;
		struct shown_frame frame =
			left > 0 ? before.at[--left] : (struct shown_frame){.frame = name};
		frame.name = name;
		stack->frames.at[depth - 1 - i] = frame;
	}
}

void shown_stack_find(struct shown_stack *stack, size_t sample)
{
	const struct scene *scene = stack->scene;
	if (stack->renamed->tree != scene->unfiltered->tree ||
	    scene->selected->tree != stack->renamed->tree)
		stack->frames.count = 0;
	start_from_sites(stack, sample);
	if (stack->renamed->tree != scene->unfiltered->tree)
		follow_into(stack, stack->renamed, sample);
	if (scene->selected->tree != stack->renamed->tree)
		follow_into(stack, scene->selected, sample);
}
