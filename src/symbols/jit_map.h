/* /tmp/perf-PID.map, in which a runtime names the code that it compiles: `START SIZE NAME`. */
#ifndef SERAC_SYMBOLS_JIT_MAP_H
#define SERAC_SYMBOLS_JIT_MAP_H

#include "symbols/file_search.h"
#include "symbols/symbol_table.h"

/* Starts with its `pid`, and zero otherwise. */
struct jit_map {
	uint32_t pid;
	bool found;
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
