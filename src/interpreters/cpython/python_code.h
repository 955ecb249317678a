/* From frames to functions and lines. What a code object says is read once and remembered. CPython
 * frees such objects and uses their addresses again, so each is checked again and again. */
#ifndef SERAC_INTERPRETERS_CPYTHON_PYTHON_CODE_H
#define SERAC_INTERPRETERS_CPYTHON_PYTHON_CODE_H

#include "interpreters/cpython/python_frames.h"

struct python_codes;

struct python_codes *python_codes_new(struct script_functions *functions);
void python_codes_free(struct python_codes *codes);

/* Fills the stack, without any frames that have yet to start. Returns false unless every frame is
 * at an instruction of a sound code object. */
bool python_codes_name(struct python_codes *codes, const struct script_thread *thread,
		       const python_frames *frames, script_stack *stack);

#endif
