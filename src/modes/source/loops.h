/* The loops among a function's instructions, each with a column in which to draw its jump. */
#ifndef SERAC_MODES_SOURCE_LOOPS_H
#define SERAC_MODES_SOURCE_LOOPS_H

#include "symbols/disassembly.h"

enum { LOOP_COLUMNS = 3 };

struct loop {
	size_t head, tail; /* instructions; the tail is the last that jumps back to the head */
	int column;	   /* 0 is nearest to the code */
};

typedef ARRAY(struct loop) loop_list;

/* Returns the loops that hold a sampled instruction, as many as the columns have room for, and the
 * shortest first. `sampled` is by instruction. The caller frees the array. */
loop_list loops_find(const struct disassembly *disassembly, const bool *sampled);

#endif
