/* The modules of a recording: whatever holds code, be it a file, the kernel or a JIT's memory.
 * A module's symbols are looked for when they are first needed. One thread uses them. */
#ifndef SERAC_SYMBOLS_MODULE_H
#define SERAC_SYMBOLS_MODULE_H

#include "base/id_map.h"
#include "symbols/binary.h"
#include "symbols/jit_map.h"
#include "symbols/kallsyms.h"

enum module_kind {
	MODULE_BINARY,
	MODULE_VDSO,
	MODULE_JIT,
	MODULE_KERNEL,
	MODULE_KERNEL_LOADABLE,
	MODULE_KERNEL_GENERATED, /* a BPF program or a trampoline, whose path is its one name */
	MODULE_NAMELESS,	 /* memory for which no symbols can exist */
};

struct module {
	enum module_kind kind;
	struct file_identity identity; /* owns the path */
	size_t number;		       /* its place in the set */

	bool loaded;
	enum search_result result;
	bool wrong_debug_file;	     /* one was found, and only of another build */
	struct binary *binary;	     /* for a binary or the vdso, if it was found */
	struct image *image;	     /* for those, once they are loaded */
	struct symbol_table symbols; /* for the others */
	struct jit_map jit_map;
	unsigned version; /* rises whenever it gains symbols */
};

struct expected_build {
	char *path;
	struct build_id id;
};

/* Starts with its `search`, and zero otherwise. */
struct module_set {
	struct file_search search;
	struct kernel_identity kernel;
	ARRAY(struct module *) modules;
	ARRAY(struct image *) images; /* every one that a module has had */
	struct id_map by_hash;
	ARRAY(struct expected_build) builds;
	struct kallsyms kernel_list, loadable_list;
	bool loadable_list_read;
};

/* Notes the build id of a path, for the modules that are mapped without one. */
void module_set_expect(struct module_set *set, struct text path, struct build_id id);

/* The module of that kind and identity, added if it is new. It lasts as long as the set. When the
 * search is live, a new module is opened at once, while its process is there to lead to it. */
struct module *module_set_add(struct module_set *set, enum module_kind kind,
			      const struct file_identity *identity);

/* Reads what JIT compilers have added to their maps. */
void module_set_refresh(struct module_set *set);

void module_set_free(struct module_set *set);

/* Looks for the module's symbols, unless that has been done. */
void module_load(struct module_set *set, struct module *module);

/* Makes the next module_load() look for a binary's files afresh. Its image stays valid. */
void module_forget(struct module *module);

/* The name at an address of a loaded module that has no binary, or NULL. It lasts as long as the
 * set. */
const char *module_symbol(struct module *module, uint64_t address);

#endif
