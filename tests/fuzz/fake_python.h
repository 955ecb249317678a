/* A stand-in for the memory of a Python process, and the fuzz target that reads one. */
#ifndef SERAC_TESTS_FUZZ_FAKE_PYTHON_H
#define SERAC_TESTS_FUZZ_FAKE_PYTHON_H

#include "base/text.h"

/* The first byte is the minor version. All of them are the memory from FAKE_PYTHON_START on, where
 * _PyRuntime lies. The thread that is read is FAKE_PYTHON_THREAD. */
enum { FAKE_PYTHON_START = 0x10000, FAKE_PYTHON_THREAD = 7 };

struct fake_python;

/* These three are only in a build with elfutils. A read returns the frames as `f (a.py):3`,
 * innermost first and with semicolons between, or `failed`. That lasts until the next. */
struct fake_python *fake_python_new(void);
const char *fake_python_read(struct fake_python *python, struct text bytes, double now);
void fake_python_free(struct fake_python *python);

void fuzz_python(struct text input);

#endif
