/* The DWARF of one binary, which may be spread over several files: the one that holds most of it, a
 * supplement from dwz, and a .dwo for each unit. It is opened when it is first needed. */
#ifndef SERAC_SYMBOLS_DWARF_DATA_H
#define SERAC_SYMBOLS_DWARF_DATA_H

#include "symbols/elf_file.h"
#include "symbols/scopes.h"

/* Why DWARF that a binary has gives less than it should. */
enum dwarf_fault {
	DWARF_SOUND,
	DWARF_COMPRESSED, /* in a way that this elfutils does not know */
	DWARF_NO_SUPPLEMENT,
	DWARF_NO_SPLIT_UNIT,
};

/* The caller sets the two files, and zeroes the rest. */
struct dwarf_data {
	const struct elf_file *holder; /* must outlast this */
	struct elf_file *supplement;   /* is taken over; may be NULL */

	bool opened, tried_unpacking, stays_packed;
	Dwarf *dwarf, *shared;
	struct scopes *scopes;
};

/* Both return NULL if there is none that can be read. */
struct scopes *dwarf_data_scopes(struct dwarf_data *data);
Dwarf_CFI *dwarf_data_unwind_table(struct dwarf_data *data);

/* This is quick for most files, since it opens only DWARF that may be split. */
enum dwarf_fault dwarf_data_fault(struct dwarf_data *data);

void dwarf_data_free(struct dwarf_data *data);

#endif
