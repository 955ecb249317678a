/* All that serac knows about particular processors. */
#ifndef SERAC_SYMBOLS_ARCHITECTURE_H
#define SERAC_SYMBOLS_ARCHITECTURE_H

#include <stdint.h>

/* Registers go by their DWARF numbers, which are below this. */
enum { REGISTER_LIMIT = 33 };

/* Each has 64-bit words, and frame pointers that lead to the caller's and then a return address. */
struct architecture {
	const char *name; /* as `uname -m` gives it */
	unsigned elf_machine;
	unsigned pc, sp, fp;
	unsigned link;	       /* where a call leaves its return address; `pc` if on the stack */
	uint64_t address_mask; /* clears the signature of a return address */
	unsigned plt_header, plt_entry;
	/* The registers to ask perf_event_open for, as `sample_regs_user`, and the DWARF number
	 * that goes with each bit of that mask. */
	uint64_t sampled_registers;
	uint8_t dwarf_number[REGISTER_LIMIT];

	/* objdump's name for it. Then regular expressions for its text of a jump, of a call, and of
	 * an instruction that never leads to the next. */
	const char *objdump_name, *jumps, *calls, *endings;
};

/* Both return NULL for one that is not known. */
const struct architecture *architecture_named(const char *name);
const struct architecture *architecture_of_elf(unsigned machine);

#endif
