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

/* Fills `spare`, innermost first, as frames_apply() names a stack. A site is that of the first name
 * that it gives, since any others are calls that were inlined there. */
static void name_sites(struct shown_stack *stack, size_t sample)
{
	const struct samples *samples = stack->scene->samples;
	shown_frame_list *named = &stack->spare;
	named->count = 0;
	list_names(stack, samples->stacks, samples->stack.at[sample]);
	for (size_t i = 0; i < stack->names.count; i++) {
		struct name_span span = frame_names_of(&stack->table, stack->names.at[i]);
		for (uint32_t level = span.count; level-- > 0;) {
			name_id name = stack->table.names.at[span.first + level];
			bool merges = stack->table.frames >= FRAMES_FILE && named->count > 0 &&
				      array_last(named).name == name;
			if (!merges)
				array_push(named,
					   (struct shown_frame){
						   name, level == 0 ? stack->names.at[i] : name});
		}
	}
}

/* Whatever the unfiltered profile has above the named sites groups them, or says that there are
 * none. */
static void start_from_sites(struct shown_stack *stack, size_t sample)
{
	const struct profile *profile = stack->scene->unfiltered;
	name_sites(stack, sample);
	list_names(stack, profile->tree, profile_leaf(profile, sample));
	stack->frames.count = 0;
	for (size_t i = stack->names.count; i-- > 0;) {
		name_id name = stack->names.at[i];
		bool is_root = i >= stack->spare.count &&
			       !text_is(names_text(profile->names, name), NO_STACK);
		array_push(&stack->frames, i < stack->spare.count
						   ? stack->spare.at[i]
						   : (struct shown_frame){name, name, is_root});
	}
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
	start_from_sites(stack, sample);
	if (stack->renamed->tree != scene->unfiltered->tree)
		follow_into(stack, stack->renamed, sample);
	if (scene->selected->tree != stack->renamed->tree)
		follow_into(stack, scene->selected, sample);
}
