#include "modes/source/line_profile.h"

#include "base/id_map.h"
#include "profile/location.h"
#include "profile/tier.h"

/* How far a recorded stack has been translated. Both nodes are in the new tree. */
struct translation {
	node_id end;
	node_id own_end; /* the last node that is a line of the function itself, or inlined in it */
	name_id line;	 /* the line that the next frame is called from, or NAME_ROOT if outside */
};

struct translator {
	const struct samples *samples;
	const struct function_frames *function;
	enum cost_grain grain;
	struct line_profile lines;
	struct names *keys; /* interns each line frame's bytes, and so gives it its name */
	struct tree *tree;
	struct id_map located; /* maps a recorded frame to its own_line(), plus 1 */
	name_list path;
};

static name_id word_for(struct translator *translator, struct text text)
{
	return text.length > 0 ? names_intern(translator->lines.words, text) : NAME_ROOT;
}

static name_id intern(struct translator *translator, struct line_frame frame)
{
	name_id name =
		names_intern(translator->keys, (struct text){(const char *)&frame, sizeof frame});
	if (name == translator->lines.frames.count)
		array_push(&translator->lines.frames, frame);
	return name;
}

/* Returns a line of the body that lies under `parent`. A function's tiers share one body. */
static name_id intern_line(struct translator *translator, name_id parent,
			   const struct debug_line *line)
{
	bool known = line->file.length > 0;
	struct buffer function = {0};
	tier_function(line->function, &function);
	struct line_frame body = {COST_BODY, parent, word_for(translator, buffer_text(&function)),
				  word_for(translator, line->file)};
	buffer_free(&function);
	return intern(translator, (struct line_frame){COST_LINE, intern(translator, body),
						      .line = known ? line->line : 0});
}

/* A way down through the calls that are inlined at an address. */
struct descent {
	struct translator *translator;
	name_id line;
	struct text from; /* the function to start at, if that is not the first */
};

static void descend(void *context, const struct debug_line *line)
{
	struct descent *descent = context;
	if (descent->line != NAME_ROOT || descent->from.length == 0 ||
	    text_equal(descent->from, line->function))
		descent->line = intern_line(descent->translator, descent->line, line);
}

/* Returns the innermost line that a recorded frame was running, under `parent`. */
static name_id locate(struct translator *translator, name_id parent, const struct site *site)
{
	struct descent descent = {translator, parent};
	if (site->file == NAME_ROOT && site->debug)
		site->debug->locate(site->debug, site->address, descend, &descent);
	if (descent.line == parent) {
		struct location location = location_of_site(translator->samples->names, site);
		descend(&descent,
			&(struct debug_line){location.function, location.file, location.line});
	}
	return descent.line;
}

/* The sides of a comparison share a block if they have the same build. */
static uint32_t block_of(struct translator *translator, const struct site *site)
{
	struct code_block block = {site->address != 0 ? site->image : NULL};
	struct debug_info *binary = block.image ? block.image->binary : NULL;
	if (binary)
		binary->bound(binary, site->address, &block.bounds);
	code_blocks *blocks = &translator->lines.blocks;
	for (uint32_t i = 0; i < blocks->count; i++)
		if (blocks->at[i].bounds.start == block.bounds.start &&
		    (blocks->at[i].image == block.image ||
		     (block.bounds.start != 0 &&
		      image_is_same_build(blocks->at[i].image, block.image))))
			return i;
	array_push(blocks, block);
	return (uint32_t)blocks->count - 1;
}

/* Returns the line that stands for a site's address. A block is named for the function that holds
 * it, which is another if the site is inlined. */
static name_id intern_address(struct translator *translator, const struct site *site)
{
	const struct names *names = translator->samples->names;
	uint32_t index = block_of(translator, site);
	struct code_block block = translator->lines.blocks.at[index];
	const char *holder = block.bounds.start != 0
				     ? block.image->binary->name(block.image->binary, site->address)
				     : NULL;
	struct line_frame body = {
		COST_BODY,
		NAME_ROOT,
		word_for(translator, holder ? text_of(holder) : names_text(names, site->function)),
		site->module != NAME_ROOT ? word_for(translator, names_text(names, site->module))
					  : NAME_ROOT,
		.block = index,
		.address = block.bounds.start};
	return intern(translator, (struct line_frame){COST_LINE, intern(translator, body),
						      .address = block.image ? site->address : 0});
}

/* Returns the innermost line that a recorded frame was running within the function, or NAME_ROOT if
 * the frame is no part of it. */
static name_id own_line(struct translator *translator, frame_id frame, const struct site *site)
{
	bool belongs = translator->function->names[site->function];
	struct descent descent = {translator, NAME_ROOT, translator->function->inlined};
	if (!belongs && (descent.from.length == 0 || !site->debug))
		return NAME_ROOT;
	uint32_t known = id_map_find(&translator->located, frame);
	if (known > 0)
		return known - 1;
	if (belongs && translator->grain == BY_LINE)
		descent.line = locate(translator, NAME_ROOT, site);
	else if (!belongs && site->file == NAME_ROOT)
		site->debug->locate(site->debug, site->address, descend, &descent);
	if (translator->grain == BY_INSTRUCTION && (belongs || descent.line != NAME_ROOT))
		descent.line = intern_address(translator, site);
	translator->lines.has_code |=
		descent.line != NAME_ROOT && site->image && site->image->binary;
	id_map_intern(&translator->located, frame, descent.line + 1);
	return descent.line;
}

/* Adds the frames that lead from `above` down to `line`. */
static void add_line(struct translator *translator, struct translation *stack, name_id above,
		     name_id line)
{
	name_list *path = &translator->path;
	for (name_id at = line; at != above; at = translator->lines.frames.at[at].parent)
		array_push(path, at);
	while (path->count > 0)
		stack->end = tree_child(translator->tree, stack->end, array_pop(path));
	stack->line = line;
}

static void translate(struct translator *translator, struct translation *stack, frame_id frame)
{
	struct site site = sites_at(&translator->samples->sites, frame);
	const struct names *names = translator->samples->names;
	name_id line = own_line(translator, frame, &site);
	if (line != NAME_ROOT) {
		add_line(translator, stack, NAME_ROOT, line);
		stack->own_end = stack->end;
	} else if (stack->line != NAME_ROOT && site.kind == KIND_INLINED) {
		if (translator->grain == BY_LINE)
			add_line(translator, stack, stack->line,
				 locate(translator, stack->line, &site));
		stack->own_end = stack->end;
	} else if (stack->line != NAME_ROOT) {
		struct line_frame callee = {COST_CALLEE, stack->line,
					    word_for(translator, names_text(names, site.function))};
		add_line(translator, stack, stack->line, intern(translator, callee));
		stack->line = NAME_ROOT;
	}
}

/* Returns the translation of each segment of the recorded stacks, for free(). */
static struct translation *translate_stacks(struct translator *translator)
{
	const struct tree *stacks = translator->samples->stacks;
	struct translation *done = xcalloc(stacks->segments.count, sizeof *done);
	for (size_t s = 1; s < stacks->segments.count; s++) {
		const struct segment *segment = &stacks->segments.at[s];
		done[s] = done[segment->parent];
		for (node_id node = segment->first; node <= segment->last; node++)
			translate(translator, &done[s], stacks->names.at[node]);
	}
	return done;
}

/* Returns the node at which each sample ends, or NODE_ROOT, for free(). Where a filter has hidden
 * the callees, the sample ends in the function, and is self weight of the line that made the
 * call. */
static node_id *place_samples(struct translator *translator, const struct profile *from)
{
	const struct samples *samples = from->samples;
	struct translation *stacks = translate_stacks(translator);
	node_id *ends = xcalloc(samples_count(samples), sizeof *ends);
	for (size_t i = 0; i < samples_count(samples); i++) {
		if (!profile_has_sample(from, i))
			continue;
		const struct translation *stack =
			&stacks[segment_of(&samples->stacks->segments, samples->stack.at[i])];
		bool own = translator->function->names[from->tree->names.at[profile_leaf(from, i)]];
		ends[i] = own ? stack->own_end : stack->end;
		tree_end_stack_at(translator->tree, ends[i]);
	}
	free(stacks);
	return ends;
}

struct line_profile line_profile_new(const struct profile *from,
				     const struct function_frames *function, enum cost_grain grain)
{
	struct translator translator = {
		from->samples,	     function,		grain, .lines.words = names_new(),
		.keys = names_new(), .tree = tree_new()};
	array_push(&translator.lines.frames, (struct line_frame){COST_FUNCTION});
	node_id *ends = place_samples(&translator, from);
	id_map_free(&translator.located);
	array_free(&translator.path);

	tree_cut(translator.tree);
	for (size_t i = 0; i < samples_count(from->samples); i++)
		ends[i] = ends[i] == NODE_ROOT ? SEGMENT_NONE
					       : segment_of(&translator.tree->segments, ends[i]);
	struct profile *profile = profile_new(from->samples, translator.tree);
	profile->names = translator.keys;
	profile->range = from->range;
	profile_set_leaves(profile, ends);
	translator.lines.profile = profile;
	return translator.lines;
}

void line_profile_free(struct line_profile *lines)
{
	names_release(lines->profile->names);
	profile_release(lines->profile);
	array_free(&lines->frames);
	array_free(&lines->blocks);
	names_release(lines->words);
}
