/* Finding a process's perf map. It goes by a process id alone, in a folder that anyone may write
 * to, so the file there may well be another's. */
#ifndef SERAC_SYMBOLS_JIT_SEARCH_H
#define SERAC_SYMBOLS_JIT_SEARCH_H

#include "symbols/file_search.h"

/* The caller sets the first two, and zeroes the rest. */
struct jit_process {
	uint32_t pid;
	uint64_t first_code; /* when it first mapped memory for code, as in a file_identity */

	/* What /proc said of it while it ran. */
	uid_t owner;
	double started; /* in seconds since 1970 */

	bool map_is_later; /* than the recording, which is as it should be if the process outlived
			      that */
};

/* Returns a descriptor of the map, or -1; `result` says why. */
int jit_search_open(struct jit_process *process, const struct file_search *search,
		    enum search_result *result);

#endif
