/* /tmp/perf-PID.map, in which a runtime names the code that it compiles: `START SIZE NAME`. */
#ifndef SERAC_SYMBOLS_JIT_MAP_H
#define SERAC_SYMBOLS_JIT_MAP_H

#include "symbols/jit_search.h"
#include "symbols/symbol_table.h"

/* In bytes. A runtime never takes an entry out, and serac would hold them all. */
enum { LARGEST_JIT_MAP = 512 << 20 };

/* Starts with its `process`, and zero otherwise. */
struct jit_map {
	struct jit_process process;
	enum search_result result;
	bool open;  /* `fd` stays open, since the file vanishes with its container */
	bool ended; /* its process has exited, so nothing more will come */
	int fd;
	off_t offset;		 /* of the first line that has not been read */
	struct buffer last_line; /* the last that was read, to notice if the file is rewritten */
};

/* Adds to the table what the file has gained, and tells whether that is anything. */
bool jit_map_read(struct jit_map *map, const struct file_search *search,
		  struct symbol_table *table);

void jit_map_close(struct jit_map *map);

#endif
