/* The files that follow --before and --after. */
#ifndef SERAC_CLI_SIDES_H
#define SERAC_CLI_SIDES_H

#include "base/buffer.h"
#include "load/load.h"

/* A zeroed one has no files. */
struct sides {
	ARRAY(const char *) paths; /* those of BEFORE come first */
	size_t before_count;
	char *names[SIDES];
};

/* The path must outlive the sides. */
void sides_add(struct sides *sides, enum side side, const char *path);

/* Divides a plan whose inputs are these files into its sides, and gives each a name for the header,
 * such as `old-*.data`. Fails with a usage error, as for a file that followed neither option.
 * The sides must outlive the names. */
bool sides_apply(struct sides *sides, struct load_plan *plan, const char *names[SIDES],
		 struct error *error);

void sides_free(struct sides *sides);

#endif
