/* A growable string. A zeroed one is empty. */
#ifndef SERAC_BASE_BUFFER_H
#define SERAC_BASE_BUFFER_H

#include <stdarg.h>

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"

struct buffer {
	ARRAY(char) bytes;
};

/* These append to the buffer. What they are given must not lie in the buffer itself. */
void buffer_add(struct buffer *buffer, struct text text);
void buffer_add_byte(struct buffer *buffer, char byte);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Keeps only the first `length` bytes. */
void buffer_truncate(struct buffer *buffer, size_t length);

/* Both return the contents, which are valid until the next change. */
struct text buffer_text(const struct buffer *buffer);
const char *buffer_string(const struct buffer *buffer);

/* Empties the buffer and hands over its contents as a string, for free(). */
char *buffer_release(struct buffer *buffer);
void buffer_free(struct buffer *buffer);

/* A list that owns its strings. */
typedef ARRAY(char *) string_list;
void string_list_free(string_list *list);

/* Appends a copy of a string unless the list has it, and tells whether it did. */
bool string_list_add_once(string_list *list, const char *string);

/* Returns a new string, for free(). */
char *string_printf(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
