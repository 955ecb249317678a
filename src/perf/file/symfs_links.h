/* With --symfs=DIR serac finds a binary as DIR/NAME too, and perf does not. So perf is given a
 * temporary folder of links instead, which has all that DIR has, and those binaries in its cache.
 */
#ifndef SERAC_PERF_FILE_SYMFS_LINKS_H
#define SERAC_PERF_FILE_SYMFS_LINKS_H

#include "symbols/module.h"

/* A zeroed one is empty. */
struct symfs_links {
	string_list made; /* the folder first, and each thing after the folder that holds it */
};

/* Returns the folder to give to perf. It is the search's own if that will do, or if no other can be
 * made, and so may be NULL. */
const char *symfs_links_make(struct symfs_links *links, const struct module_set *modules);

void symfs_links_remove(struct symfs_links *links);

#endif
