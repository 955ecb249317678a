/* The symbols that Fedora and its relatives leave in a stripped binary: a small ELF file, packed by
 * xz into the section `.gnu_debugdata`. */
#ifndef SERAC_SYMBOLS_MINI_DEBUG_H
#define SERAC_SYMBOLS_MINI_DEBUG_H

#include "symbols/elf_file.h"

/* Takes the section's contents. Returns NULL if they are damaged, empty or absurdly large, and in a
 * build without liblzma. */
struct elf_file *mini_debug_unpack(struct text packed);

#endif
