/* The instructions of one function, as objdump prints them. It is given nothing but their bytes, so
 * no name or path from a profile reaches it, and it need not find the binary. */
#ifndef SERAC_SYMBOLS_DISASSEMBLY_H
#define SERAC_SYMBOLS_DISASSEMBLY_H

#include "base/progress.h"
#include "profile/image.h"
#include "profile/names.h"

struct instruction {
	uint64_t address;
	struct text text;
	size_t target;		  /* the index of the one that it may jump to, or SIZE_MAX */
	bool ends;		  /* it never leads to the next */
	struct debug_line origin; /* the innermost line that it was compiled from; may be zero */
};

struct disassembly {
	ARRAY(struct instruction) instructions;
	struct names *texts;
};

enum disassembly_result {
	DISASSEMBLY_DONE,
	DISASSEMBLY_NO_CODE,	/* for this function */
	DISASSEMBLY_NO_OBJDUMP, /* it is missing, has stalled or was cancelled */
};

/* Fills a zeroed disassembly from a binary, or sets the error. `progress` may be NULL. */
enum disassembly_result disassembly_make(struct disassembly *disassembly, struct debug_info *binary,
					 struct code_bounds bounds, struct progress *progress,
					 struct error *error);
void disassembly_free(struct disassembly *disassembly);

/* Returns the index of the instruction that holds an address of the function. There must be one. */
size_t disassembly_find(const struct disassembly *disassembly, uint64_t address);

#endif
