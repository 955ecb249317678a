#include "interpreters/interpreter.h"

#include "interpreters/cpython/cpython.h"

const struct interpreter_kind *const interpreter_kinds[INTERPRETER_KINDS] = {&interpreter_cpython};
