/* Where CPython keeps things, in bytes from the start of each structure, on a 64-bit processor and
 * with the GIL. tests/tools/python_offsets.c checks these against the interpreters' headers. */
#ifndef SERAC_INTERPRETERS_CPYTHON_PYTHON_LAYOUT_H
#define SERAC_INTERPRETERS_CPYTHON_PYTHON_LAYOUT_H

#include <stdint.h>

/* These are the same in every version. */
enum {
	PYTHON_OBJECT_TYPE = 8,
	PYTHON_OBJECT_SIZE = 16, /* of code, of bytes and of a string */
	PYTHON_TYPE_NAME = 24,
	PYTHON_THREAD_NEXT = 8,
	PYTHON_FRAME_INSTRUCTION = 56,
	PYTHON_CODE_FILE = 112,
	PYTHON_CODE_NAME = 128,
	PYTHON_CODE_LINES = 136,
	PYTHON_BYTES_START = 32,
	PYTHON_STRING_STATE = 32,
};

/* The values of a frame's owner. From the second on, a frame only marks a call of the loop. */
enum { PYTHON_OWNED_BY_GENERATOR = 1, PYTHON_OWNED_BY_LOOP = 3 };

/* Of the fields that a version may lack, none is at 0, which stands for that. */
struct python_layout {
	unsigned minor; /* of Python 3 */
	uint16_t runtime_interpreters, interpreter_next, interpreter_threads, thread_id;

	/* A thread points to its innermost frame, or else to a record of the innermost call of the
	 * loop. That has the frame, and points to the record of the call before. */
	uint16_t thread_frame, thread_call, call_frame, call_previous;

	uint16_t frame_code, frame_previous, frame_owner;
	uint16_t frame_is_entry; /* set in the first frame of a call of the loop, where none marks
				    it */

	uint16_t code_first_line, code_first_traceable, code_instructions;
	uint16_t code_version; /* a number that no other code has */

	uint16_t ascii_start, string_start; /* of the characters */
};

/* Returns NULL for a version that is not known. */
const struct python_layout *python_layout_of(unsigned minor);

#endif
