#include "interpreters/interpreter.h"

#include "interpreters/cpython/cpython.h"

const struct language *const languages[LANGUAGE_COUNT] = {&language_python};
