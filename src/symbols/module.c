#include "symbols/module.h"

void module_set_expect(struct module_set *set, struct text path, struct build_id id)
{
	array_push(&set->builds, (struct expected_build){text_copy(path), id});
}

/* perf lists a path once for each file that it saw there, but does not say which is which. */
static void apply_expected_build(const struct module_set *set, struct file_identity *identity)
{
	if (build_id_known(&identity->build_id))
		return;
	size_t listed = 0;
	for (size_t i = 0; i < set->builds.count; i++) {
		const struct expected_build *build = &set->builds.at[i];
		if (strcmp(build->path, identity->path) != 0)
			continue;
		bool agrees = listed++ == 0 || strcmp(build->id.hex, identity->build_id.hex) == 0;
		identity->build_id = agrees ? build->id : (struct build_id){{0}};
	}
	identity->path_reused = listed > 1;
}

static uint64_t hash_of(const struct file_identity *identity)
{
	uint64_t hash = identity->inode ^ identity->generation << 32 ^ identity->checksum;
	for (const char *at = identity->path; *at; at++)
		hash = hash * 31 + (unsigned char)*at;
	for (const char *at = identity->build_id.hex; *at; at++)
		hash = hash * 31 + (unsigned char)*at;
	return hash;
}

static bool is_same(const struct file_identity *a, const struct file_identity *b)
{
	return a->inode == b->inode && a->device == b->device && a->generation == b->generation &&
	       a->checksum == b->checksum && a->needs_no_code == b->needs_no_code &&
	       strcmp(a->path, b->path) == 0 && strcmp(a->build_id.hex, b->build_id.hex) == 0;
}

/* Tries again through another process, since the first may have ended before its files in /proc
 * were read. */
static void load_again(struct module_set *set, struct module *module,
		       const struct file_identity *identity)
{
	const char *path = module->identity.path;
	module->identity = *identity;
	module->identity.path = path;
	module->loaded = false;
	module_load(set, module);
	module->version += module->binary != NULL;
}

struct module *module_set_add(struct module_set *set, enum module_kind kind,
			      const struct file_identity *identity)
{
	uint32_t fresh = (uint32_t)set->modules.count + 1;
	/* A module whose hash is taken by another goes under the next free key. */
	uint64_t key = hash_of(identity);
	for (uint32_t id = 0; (id = id_map_intern(&set->by_hash, key, fresh)) != fresh; key++) {
		struct module *known = set->modules.at[id - 1];
		if (known->kind != kind || !is_same(&known->identity, identity))
			continue;
		if (set->search.live && kind == MODULE_BINARY && !known->binary)
			load_again(set, known, identity);
		return known;
	}
	struct module *module = xcalloc(1, sizeof *module);
	*module = (struct module){kind, *identity, set->modules.count};
	module->identity.path = xstrdup(identity->path);
	module->jit_map.process = (struct jit_process){identity->pid, identity->time};
	array_push(&set->modules, module);
	if (set->search.live && (kind == MODULE_BINARY || kind == MODULE_JIT))
		module_load(set, module);
	return module;
}

static enum search_result found_if(bool found)
{
	return found ? SEARCH_FOUND : SEARCH_MISSING;
}

/* Without the binary, an address can only be given as an offset in its file. If that was replaced,
 * the build id may be its successor's. */
static struct image *image_of_missing(struct file_identity *identity, enum search_result result)
{
	return image_new(&(struct image){result == SEARCH_REPLACED ? "" : identity->build_id.hex,
					 .end = UINT64_MAX, .is_sought = true});
}

static void load_binary(struct module_set *set, struct module *module)
{
	struct file_identity identity = module->identity;
	apply_expected_build(set, &identity);
	struct elf_file *code =
		module->kind == MODULE_VDSO
			? file_search_vdso(&set->search, &identity.build_id, &module->result)
			: file_search_binary(&set->search, &identity, &module->result);
	struct elf_file *debug = code ? file_search_debug_file(&set->search, &identity, code,
							       &module->wrong_debug_file)
				      : NULL;
	if (!code && identity.needs_no_code)
		code = file_search_debug_file_alone(&set->search, &identity);
	if (code)
		module->binary = binary_new(
			identity.path, code, debug,
			file_search_supplement(&set->search, &identity, debug ? debug : code));
	array_push(&set->images, code ? binary_image(module->binary)
				      : image_of_missing(&identity, module->result));
	module->image = array_last(&set->images);
}

static const struct kernel_identity *kernel_of(struct module_set *set)
{
	struct file_identity identity = {KERNEL_PATH, set->kernel.build_id};
	apply_expected_build(set, &identity);
	set->kernel.build_id = identity.build_id;
	return &set->kernel;
}

static void load_kernel(struct module_set *set, struct module *module)
{
	if (set->kernel_list.text.bytes.count > 0 ||
	    kallsyms_read(&set->kernel_list, &set->search, kernel_of(set), false))
		kallsyms_fill(&set->kernel_list, "", &module->symbols);
	module->result = found_if(module->symbols.symbols.count > 0);
}

/* The module `/lib/modules/.../snd-pcm.ko.xz` is `[snd_pcm]` to the kernel. For free(). */
static char *kernel_name_of(const char *path)
{
	struct text base = text_basename(text_of(path));
	char *name = path[0] == '[' ? xstrdup(path)
				    : string_printf("[%.*s]", (int)text_find(base, ".ko"), base.at);
	for (char *dash = name; (dash = strchr(dash, '-'));)
		*dash = '_';
	return name;
}

static void load_loadable(struct module_set *set, struct module *module)
{
	if (!set->loadable_list_read)
		kallsyms_read(&set->loadable_list, &set->search, kernel_of(set), true);
	set->loadable_list_read = true;
	char *name = kernel_name_of(module->identity.path);
	kallsyms_fill(&set->loadable_list, name, &module->symbols);
	free(name);
	module->result = found_if(module->symbols.symbols.count > 0);
}

static void read_jit_map(struct module_set *set, struct module *module)
{
	module->version += jit_map_read(&module->jit_map, &set->search, &module->symbols);
	module->result = module->jit_map.result;
}

void module_load(struct module_set *set, struct module *module)
{
	if (module->loaded)
		return;
	module->loaded = true;
	if (module->kind == MODULE_BINARY || module->kind == MODULE_VDSO)
		load_binary(set, module);
	else if (module->kind == MODULE_JIT)
		read_jit_map(set, module);
	else if (module->kind == MODULE_KERNEL)
		load_kernel(set, module);
	else if (module->kind == MODULE_KERNEL_LOADABLE)
		load_loadable(set, module);
}

void module_forget(struct module *module)
{
	binary_release(module->binary);
	module->binary = NULL;
	module->loaded = module->wrong_debug_file = false;
}

const char *module_symbol(struct module *module, uint64_t address)
{
	return module->kind == MODULE_KERNEL_GENERATED
		       ? module->identity.path
		       : symbol_table_find(&module->symbols, address);
}

void module_set_refresh(struct module_set *set)
{
	for (size_t i = 0; i < set->modules.count; i++)
		if (set->modules.at[i]->kind == MODULE_JIT && set->modules.at[i]->loaded)
			read_jit_map(set, set->modules.at[i]);
}

void module_set_free(struct module_set *set)
{
	for (size_t i = 0; i < set->modules.count; i++) {
		struct module *module = set->modules.at[i];
		binary_release(module->binary);
		symbol_table_free(&module->symbols);
		jit_map_close(&module->jit_map);
		free((char *)module->identity.path);
		free(module);
	}
	for (size_t i = 0; i < set->builds.count; i++)
		free(set->builds.at[i].path);
	while (set->images.count > 0)
		image_release(array_pop(&set->images));
	array_free(&set->images);
	array_free(&set->modules);
	array_free(&set->builds);
	id_map_free(&set->by_hash);
	kallsyms_free(&set->kernel_list);
	kallsyms_free(&set->loadable_list);
}
