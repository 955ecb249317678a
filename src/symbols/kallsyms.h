/* The kernel's symbols, from the list that it shows as /proc/kallsyms or from a copy of that. */
#ifndef SERAC_SYMBOLS_KALLSYMS_H
#define SERAC_SYMBOLS_KALLSYMS_H

#include "symbols/file_search.h"
#include "symbols/symbol_table.h"

/* What perf calls the kernel. */
#define KERNEL_PATH "[kernel.kallsyms]"

/* What a recording says of its kernel. Unknown fields are zero. */
struct kernel_identity {
	struct build_id build_id;
	char landmark[32]; /* a symbol, and where it lay: the kernel moves at every boot */
	uint64_t landmark_address;
};

/* A zeroed one is empty. */
struct kallsyms {
	struct buffer text;
	uint64_t shift; /* from an address in the list to the one in the recording */
};

/* Reads a list of that kernel, and returns false if there is none with addresses. perf's cache is
 * quicker to read than the kernel's own list, but may have been saved before a module was loaded:
 * it is passed over if `for_modules`. */
bool kallsyms_read(struct kallsyms *list, const struct file_search *search,
		   const struct kernel_identity *kernel, bool for_modules);

/* Fills and indexes the table with the functions of a loadable module, or of the kernel itself if
 * `module` is empty, at their addresses in the recording. The list must outlast the table. */
void kallsyms_fill(const struct kallsyms *list, const char *module, struct symbol_table *table);

void kallsyms_free(struct kallsyms *list);

#endif
