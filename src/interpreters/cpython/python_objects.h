/* Reading CPython's strings, bytes and tables of lines. */
#ifndef SERAC_INTERPRETERS_CPYTHON_PYTHON_OBJECTS_H
#define SERAC_INTERPRETERS_CPYTHON_PYTHON_OBJECTS_H

#include "base/buffer.h"
#include "interpreters/cpython/python_layout.h"
#include "interpreters/remote.h"

/* Whether the type at an address has that name, of at most 15 bytes. */
bool python_type_is(struct remote_memory *memory, uint64_t type, const char *name);

/* Each replaces `copy` with an object's bytes from its size on, which leaves out its count of
 * references. They return false for one that is unsound or absurdly long. */
bool python_string_copy(const struct python_layout *layout, struct remote_memory *memory,
			uint64_t address, struct buffer *copy);
bool python_bytes_copy(struct remote_memory *memory, uint64_t address, struct buffer *copy);

/* Both take such a copy. The first appends its characters in UTF-8. */
void python_string_decode(const struct python_layout *layout, struct text copy, struct buffer *out);
struct text python_bytes_contents(struct text copy);

/* Returns the line of the instruction at an index. One that has none gets the last before it, and
 * a damaged table gives 0. */
uint32_t python_line_at(struct text table, int32_t first_line, uint64_t index);

#endif
