/* The functions of a binary: their names and bounds, from whichever of its tables stripping has
 * left. Each table is read when it is first needed. */
#ifndef SERAC_SYMBOLS_BINARY_NAMES_H
#define SERAC_SYMBOLS_BINARY_NAMES_H

#include "symbols/go_table.h"

struct binary_names {
	const char *path;		     /* of the module */
	const struct elf_file *code, *debug; /* the second may be NULL */
	bool is_stripped;		     /* neither has all of the symbols */

	bool has_symbols, has_unwound;
	struct symbol_table symbols;
	struct elf_file *mini_debug;
	struct go_table go;	/* empty unless the binary is stripped */
	address_ranges unwound; /* the functions that the table for unwinding covers */
	string_list stand_ins;	/* by those; NULL until one is asked for */
};

/* The path and the files must outlast the result. */
struct binary_names binary_names_of(const char *path, const struct elf_file *code,
				    const struct elf_file *debug);

/* The first returns the symbol at an address, and the second the name that stands in for one. Both
 * last as long as `names`, and are NULL if there is none. With `in_call` the address is the last
 * byte of a call, or what stands for one. */
const char *binary_names_symbol(struct binary_names *names, uint64_t address, bool in_call);
const char *binary_names_stand_in(struct binary_names *names, uint64_t address);

/* Returns the bounds of the function that holds an address, or NULL. */
const struct address_range *binary_names_function(struct binary_names *names, uint64_t address);

const struct go_table *binary_names_go_table(struct binary_names *names);

void binary_names_free(struct binary_names *names);

#endif
