/* The symbols of an ELF file. */
#ifndef SERAC_SYMBOLS_ELF_SYMBOLS_H
#define SERAC_SYMBOLS_ELF_SYMBOLS_H

#include "symbols/elf_file.h"
#include "symbols/symbol_table.h"

/* Fills and indexes the table from a binary, and from a file with all of its symbols, which may be
 * the same or NULL. Both must stay open as long as the table is used. The stubs through which
 * libraries are called are named `FUNCTION@plt`. */
void elf_symbols_read(struct symbol_table *table, const struct elf_file *code,
		      const struct elf_file *full);

/* Finds a symbol that the file defines and exports. */
bool elf_symbols_exported(const struct elf_file *file, const char *name, GElf_Sym *symbol);

/* Whether the address lies in such a stub, with or without a name. */
bool elf_symbols_is_stub(const struct elf_file *code, uint64_t address);

#endif
