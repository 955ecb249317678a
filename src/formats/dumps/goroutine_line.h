/* The lines of Go's tracebacks. Each function takes a line without the blanks around it, and the
 * texts that it gives lie in that line. */
#ifndef SERAC_FORMATS_DUMPS_GOROUTINE_LINE_H
#define SERAC_FORMATS_DUMPS_GOROUTINE_LINE_H

#include <stdint.h>

#include "base/text.h"

struct goroutine_header {
	long id;
	struct text state; /* without how long it has lasted, or any other remark */
};

/* Reads `goroutine 7 [select, 5 minutes]:`. A logger may have put anything before it. */
bool goroutine_parse_header(struct text line, struct goroutine_header *header);

struct goroutine_call {
	struct text function; /* as pprof names it */
	bool inlined;
	bool is_creator; /* it started the goroutine, and so is not on its stack */
};

/* Reads `main.(*T).f(0x1, {0x2, 0x3})` or `created by main.g in goroutine 1`. */
bool goroutine_parse_call(struct text line, struct goroutine_call *call);

struct goroutine_place {
	struct text file; /* empty where it is unknown */
	uint32_t line;
	bool verbose; /* it gives the frame's address, so the runtime's own frames are listed too */
	bool foreign; /* it is in C, where the function's name may have any shape */
};

/* Reads `/src/main.go:12 +0x1d`, which follows each call. */
bool goroutine_parse_place(struct text line, bool indented, struct goroutine_place *place);

/* Whether the line is like `rax 0x1f`. */
bool goroutine_is_register(struct text line);

#endif
