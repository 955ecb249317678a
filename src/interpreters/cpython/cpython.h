/* CPython, read from outside. From its one global variable, pointers lead to every frame:
 *
 *     _PyRuntime -> interpreter -> thread -> frame -> frame -> ...
 *                        |            |        |
 *                    the next     the next    code -> name, file and table of lines
 *
 * python_threads.c finds a thread, python_frames.c walks its frames, and python_code.c names them.
 */
#ifndef SERAC_INTERPRETERS_CPYTHON_CPYTHON_H
#define SERAC_INTERPRETERS_CPYTHON_CPYTHON_H

#include "interpreters/interpreter.h"

extern const struct interpreter_kind interpreter_cpython;

#endif
