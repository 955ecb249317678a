#include "perf/resolver.h"

static struct module_cache *cache_of(struct resolver *resolver, struct module *module)
{
	if (module->number >= resolver->caches.count)
		array_extend(&resolver->caches, module->number + 1);
	struct module_cache *cache = &resolver->caches.at[module->number];
	if (!cache->used) {
		module_load(resolver->modules, module);
		cache->version = module->version;
		cache->used = true;
	}
	return cache;
}

static uint32_t add_frame(struct resolver *resolver, const struct module *module,
			  struct decoded_frame frame)
{
	array_push(&resolver->batch->frames, frame);
	uint32_t number = resolver->frame_count++;
	if (module && (!frame.function || frame.flags & SITE_UNNAMED))
		id_map_intern(&resolver->unnamed, number, (uint32_t)module->number + 1);
	return number;
}

uint32_t resolver_add(struct resolver *resolver, struct decoded_frame frame)
{
	return add_frame(resolver, NULL, frame);
}

uint32_t resolver_unknown(struct resolver *resolver)
{
	if (resolver->unknown == 0)
		resolver->unknown =
			1 + resolver_add(resolver, (struct decoded_frame){.kind = KIND_PLAIN});
	return resolver->unknown - 1;
}

static enum kind kind_of(const struct module *module)
{
	switch (module->kind) {
	case MODULE_KERNEL:
	case MODULE_KERNEL_LOADABLE:
	case MODULE_KERNEL_GENERATED:
		return KIND_KERNEL;
	case MODULE_JIT:
		return KIND_JIT;
	default:
		/* `perf inject --jit` writes such a file for each compiled function. */
		return text_starts(text_basename(text_of(module->identity.path)), "jitted-")
			       ? KIND_JIT
			       : KIND_PLAIN;
	}
}

/* Fills in all of a frame that needs no symbols. Returns whether it lies in a binary that was
 * found. */
static bool place(const struct mapping *mapping, uint64_t address, bool returns,
		  struct decoded_frame *frame)
{
	const struct module *module = mapping->module;
	uint64_t offset = address + mapping->shift - returns;
	*frame = (struct decoded_frame){
		.module = module->identity.path, .kind = kind_of(module), .address = offset};
	if (module->binary && !binary_address(module->binary, offset, &frame->address))
		return false;
	frame->image = module->image;
	if (frame->image)
		frame->flags = SITE_PROVISIONAL | SITE_UNNAMED | (returns ? SITE_IN_CALL : 0);
	return module->binary != NULL;
}

static uint32_t new_frame(struct resolver *resolver, const struct mapping *mapping,
			  uint64_t address, bool returns)
{
	struct module *module = mapping->module;
	struct module_cache *cache = cache_of(resolver, module);
	struct decoded_frame frame;
	if (place(mapping, address, returns, &frame)) {
		frame.flags =
			binary_frames(module->binary, frame.address, frame.flags, &resolver->chain);
		frame.function = resolver->chain.at[0].function;
		frame.debug = frame.function ? binary_debug_info(module->binary) : NULL;
	} else {
		frame.function = module_symbol(module, frame.address);
	}
	uint32_t number = add_frame(resolver, module, frame);
	id_map_intern(&cache->frames[returns], address + mapping->shift, number + 1);
	return number;
}

static uint32_t frame_in(struct resolver *resolver, const struct mapping *mapping, uint64_t address,
			 bool returns)
{
	uint32_t known = id_map_find(&cache_of(resolver, mapping->module)->frames[returns],
				     address + mapping->shift);
	return known > 0 ? known - 1 : new_frame(resolver, mapping, address, returns);
}

uint32_t resolver_frame(struct resolver *resolver, const struct mappings *mappings,
			uint64_t address, bool returns)
{
	const struct mapping *mapping = mappings_find(mappings, address);
	return mapping ? frame_in(resolver, mapping, address, returns) : resolver_unknown(resolver);
}

void resolver_prefetch(const struct resolver *resolver, const struct mappings *mappings,
		       uint64_t address)
{
	const struct mapping *mapping = mappings_find(mappings, address);
	if (mapping && mapping->module->number < resolver->caches.count)
		id_map_prefetch(&resolver->caches.at[mapping->module->number].frames[false],
				address + mapping->shift);
}

static struct unwind_point *unwind_point_of(struct resolver *resolver,
					    const struct mapping *mapping, uint64_t address,
					    bool returns)
{
	struct module_cache *cache = cache_of(resolver, mapping->module);
	uint64_t key = address + mapping->shift;
	uint32_t known = id_map_find(&cache->points[returns], key);
	if (known > 0)
		return &resolver->points.at[known - 1];
	struct unwind_point point = {0};
	struct decoded_frame frame;
	if (place(mapping, address, returns, &frame))
		point.rule = binary_unwind_rule(mapping->module->binary, frame.address);
	array_push(&resolver->points, point);
	id_map_intern(&cache->points[returns], key, (uint32_t)resolver->points.count);
	return &array_last(&resolver->points);
}

const struct unwind_rule *resolver_rule(struct resolver *resolver, const struct mapping *mapping,
					uint64_t address, bool returns)
{
	return unwind_point_of(resolver, mapping, address, returns)->rule;
}

static void add_inlined_frames(struct resolver *resolver, struct module *module,
			       struct decoded_frame frame)
{
	source_chain *chain = &resolver->chain;
	frame.flags =
		binary_frames(module->binary, frame.address, frame.flags | SITE_UNWOUND, chain);
	for (size_t i = 0; i < chain->count; i++) {
		frame.function = chain->at[i].function;
		frame.file = chain->at[i].file;
		frame.line = chain->at[i].line;
		add_frame(resolver, module, frame);
		frame.kind = KIND_INLINED;
		frame.flags = 0;
	}
}

void resolver_expand(struct resolver *resolver, const struct mapping *mapping, uint64_t address,
		     bool returns, frame_numbers *stack)
{
	struct decoded_frame frame;
	struct unwind_point *point = unwind_point_of(resolver, mapping, address, returns);
	if (point->count == 0 && place(mapping, address, returns, &frame)) {
		point->first = resolver->frame_count;
		add_inlined_frames(resolver, mapping->module, frame);
		point->count = resolver->frame_count - point->first;
	}
	for (uint32_t i = point->count; i-- > 0;)
		array_push(stack, point->first + i);
	if (point->count == 0) {
		uint32_t only = frame_in(resolver, mapping, address, returns);
		array_push(stack, only);
	}
}

void resolver_count_leaf(struct resolver *resolver, uint32_t frame)
{
	uint32_t module = id_map_find(&resolver->unnamed, frame);
	if (module > 0)
		resolver->caches.at[module - 1].unnamed_samples++;
}

static void free_pair(struct id_map maps[static 2])
{
	id_map_free(&maps[0]);
	id_map_free(&maps[1]);
}

bool resolver_refresh(struct resolver *resolver)
{
	module_set_refresh(resolver->modules);
	bool changed = false;
	for (size_t i = 0; i < resolver->caches.count; i++) {
		struct module_cache *cache = &resolver->caches.at[i];
		unsigned version = resolver->modules->modules.at[i]->version;
		if (cache->version == version)
			continue;
		free_pair(cache->frames);
		/* Only a binary's points hold anything. */
		if (resolver->modules->modules.at[i]->binary)
			free_pair(cache->points);
		cache->version = version;
		changed = true;
	}
	return changed;
}

void resolver_free(struct resolver *resolver)
{
	for (size_t i = 0; i < resolver->caches.count; i++) {
		free_pair(resolver->caches.at[i].frames);
		free_pair(resolver->caches.at[i].points);
	}
	for (size_t i = 0; i < resolver->points.count; i++)
		unwind_rule_free(resolver->points.at[i].rule);
	array_free(&resolver->caches);
	array_free(&resolver->points);
	id_map_free(&resolver->unnamed);
	array_free(&resolver->chain);
}
