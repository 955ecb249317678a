/* The bounds of a binary's functions, from its table for unwinding, which stripping leaves. */
#ifndef SERAC_SYMBOLS_EH_FRAME_H
#define SERAC_SYMBOLS_EH_FRAME_H

#include "symbols/elf_file.h"
#include "symbols/ranges.h"

/* Returns ranges that are fit for ranges_find(), for array_free(). */
address_ranges eh_frame_functions(const struct elf_file *file);

#endif
