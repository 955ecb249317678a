/* The table of functions that Go's runtime needs for itself, and that stripping therefore leaves:
 * `.gopclntab`, as Go writes it from 1.18 on, for a 64-bit processor. */
#ifndef SERAC_SYMBOLS_GO_TABLE_H
#define SERAC_SYMBOLS_GO_TABLE_H

#include "symbols/elf_file.h"
#include "symbols/symbol_table.h"

/* The parts point into the table's bytes. A zeroed one is empty. */
struct go_table {
	struct text names, programs, functions;
	size_t count;	  /* of the functions */
	unsigned quantum; /* the length of every instruction is a multiple of this */
	uint64_t code;	  /* the address from which the functions' are counted */
};

/* Both return an empty table unless there is a sound one. The bytes, or the file, must outlast
 * the result. */
struct go_table go_table_parse(struct text bytes, uint64_t code);
struct go_table go_table_of(const struct elf_file *file);

void go_table_add_symbols(const struct go_table *table, struct symbol_table *symbols);

/* Gives how far the function at an address has lowered the stack pointer by then. Returns false if
 * the table does not say. */
bool go_table_frame_size(const struct go_table *table, uint64_t address, uint32_t *size);

#endif
