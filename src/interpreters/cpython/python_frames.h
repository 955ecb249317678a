/* Walking the frames of one thread. */
#ifndef SERAC_INTERPRETERS_CPYTHON_PYTHON_FRAMES_H
#define SERAC_INTERPRETERS_CPYTHON_PYTHON_FRAMES_H

#include "interpreters/cpython/python_layout.h"
#include "interpreters/interpreter.h"

/* A frame as the process has it. The first two are addresses. */
struct python_frame {
	uint64_t code, instruction;
	uint64_t anchor;
	bool is_generator;
};

/* Innermost first. */
typedef ARRAY(struct python_frame) python_frames;

/* Where a thread's frames start. A call is 0 in the versions that keep no record of one. */
struct python_top {
	uint64_t call, frame;
};

struct python_top python_frames_top(const struct python_layout *layout, struct remote_pages *pages,
				    uint64_t state);

/* Fills `frames`, and returns whether they lead to the thread's first call of the loop. */
bool python_frames_walk(const struct python_layout *layout, struct remote_pages *pages,
			struct python_top top, python_frames *frames);

#endif
