/* Source lines and inlined calls, from DWARF. A unit is indexed when it is first asked about. */
#ifndef SERAC_SYMBOLS_SCOPES_H
#define SERAC_SYMBOLS_SCOPES_H

#include <elfutils/libdw.h>

#include "base/array.h"

struct source_frame {
	const char *function; /* NULL when it is not known */
	const char *file;     /* likewise */
	uint32_t line;
};

typedef ARRAY(struct source_frame) source_chain;

struct scopes;

/* The DWARF data must outlast the result. */
struct scopes *scopes_new(Dwarf *dwarf);
void scopes_free(struct scopes *scopes);

/* Whether the .dwo of the first split unit is missing, or that of one that has been asked about. */
bool scopes_lack_split_unit(const struct scopes *scopes);

/* Appends the function that holds the address and then each call inlined there, every one with
 * the line that it is running. Appends nothing if DWARF does not cover the address. The strings
 * last as long as `scopes`. The holder has no name when its symbol has a better one. */
void scopes_locate(struct scopes *scopes, uint64_t address, source_chain *chain);

#endif
