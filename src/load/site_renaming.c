#include "load/site_renaming.h"

struct inlined_span {
	uint32_t first, count;
};

struct renaming {
	struct samples *samples;
	source_chain chain;
	name_list inlined; /* the new frames, which follow those that they are inlined in */
	struct inlined_span *spans; /* by site */
};

static name_id name_or_none(struct names *names, const char *string)
{
	return string ? names_intern(names, text_of(string)) : NAME_ROOT;
}

static void take_frame(struct names *names, const struct source_frame *frame, struct site *site)
{
	site->function = name_or_none(names, frame->function);
	site->file = name_or_none(names, frame->file);
	site->line = frame->line;
	names->entries.at[site->function].kinds |= site->kind;
	if (frame->file)
		names_locate(names, site->function, text_of(frame->file), frame->line);
}

static struct inlined_span add_inlined(struct renaming *renaming, struct site holder)
{
	struct inlined_span span = {(uint32_t)renaming->inlined.count};
	for (; span.count + 1 < renaming->chain.count; span.count++) {
		struct site site = {.module = holder.module,
				    .kind = KIND_INLINED,
				    .address = holder.address,
				    .image = holder.image};
		take_frame(renaming->samples->names, &renaming->chain.at[span.count + 1], &site);
		frame_id frame = sites_intern(&renaming->samples->sites, &site);
		array_push(&renaming->inlined, frame);
	}
	return span;
}

/* The machine that recorded it may have had more than this one has. */
static struct inlined_span name_site(struct renaming *renaming, struct binary *binary,
				     struct site *site)
{
	struct binary_contents has = binary_contents(binary);
	bool is_named = !(site->flags & SITE_UNNAMED);
	if (is_named && !has.symbols && !has.lines)
		return (struct inlined_span){0};
	unsigned flags = binary_frames(binary, site->address, site->flags, &renaming->chain);
	if (!renaming->chain.at[0].function || (is_named && flags & SITE_UNNAMED))
		return (struct inlined_span){0};
	site->flags = flags;
	site->debug = flags & SITE_UNWOUND ? NULL : binary_debug_info(binary);
	take_frame(renaming->samples->names, &renaming->chain.at[0], site);
	return add_inlined(renaming, *site);
}

static void rename_site(struct renaming *renaming, size_t index, const struct module *module)
{
	struct site site = renaming->samples->sites.entries.at[index];
	const struct image *old = site.image;
	if (!binary_address_in(module->binary, old, &site.address))
		return;
	/* The recorder may hold a binary that can no longer be found. */
	if (!old->binary || binary_contents(module->binary).code)
		site.image = module->image;
	if (site.flags & SITE_PROVISIONAL)
		renaming->spans[index] = name_site(renaming, module->binary, &site);
	sites_replace(&renaming->samples->sites, FRAME_SITE + (frame_id)index, &site);
}

static void insert_inlined(const struct renaming *renaming)
{
	struct samples *samples = renaming->samples;
	const struct tree *old = samples->stacks;
	struct tree *tree = tree_new();
	node_id *nodes = xcalloc(old->names.count, sizeof *nodes);
	for (node_id node = NODE_ROOT + 1; node < old->names.count; node++) {
		frame_id frame = old->names.at[node];
		nodes[node] = tree_child(tree, nodes[tree_parent(old, node)], frame);
		struct inlined_span span = frame >= FRAME_SITE ? renaming->spans[frame - FRAME_SITE]
							       : (struct inlined_span){0};
		if (span.count > 0)
			nodes[node] = tree_descend(tree, nodes[node],
						   renaming->inlined.at + span.first, span.count);
	}
	for (size_t i = 0; i < samples_count(samples); i++)
		samples->stack.at[i] = nodes[samples->stack.at[i]];
	free(nodes);
	tree_release(samples->stacks);
	samples->stacks = tree;
}

void site_renaming_apply(struct samples *samples, module_finder *find, void *context)
{
	size_t count = samples->sites.entries.count;
	struct renaming renaming = {samples, .spans = xcalloc(count, sizeof *renaming.spans)};
	for (size_t i = 0; i < count; i++) {
		const struct module *module = find(context, samples->sites.entries.at[i].image);
		if (module)
			rename_site(&renaming, i, module);
	}
	if (renaming.inlined.count > 0)
		insert_inlined(&renaming);
	array_free(&renaming.chain);
	array_free(&renaming.inlined);
	free(renaming.spans);
}
