/* The fuzz targets for what is read from binaries. In a build without elfutils they do nothing. */
#ifndef SERAC_TESTS_FUZZ_BINARIES_H
#define SERAC_TESTS_FUZZ_BINARIES_H

#include "base/text.h"

/* These take Go's table of functions, the section .gnu_debugdata, and a whole ELF file. */
void fuzz_go_table(struct text input);
void fuzz_mini_debug(struct text input);
void fuzz_elf(struct text input);

#endif
