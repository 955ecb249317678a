#include "base/buffer.h"

#include <stdio.h>

/* Returns where `length` more bytes go, with a terminator already after them. */
static char *lengthen(struct buffer *buffer, size_t length)
{
	size_t start = buffer->bytes.count;
	array_reserve(&buffer->bytes, start + length + 1);
	buffer->bytes.count += length;
	buffer->bytes.at[buffer->bytes.count] = '\0';
	return buffer->bytes.at + start;
}

void buffer_add(struct buffer *buffer, struct text text)
{
	if (text.length > 0)
		memcpy(lengthen(buffer, text.length), text.at, text.length);
}

void buffer_add_byte(struct buffer *buffer, char byte)
{
	*lengthen(buffer, 1) = byte;
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
	va_list trial;
	va_copy(trial, arguments);
	int length = vsnprintf(NULL, 0, format, trial);
	va_end(trial);
	if (length > 0)
		vsnprintf(lengthen(buffer, (size_t)length), (size_t)length + 1, format, arguments);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	buffer_vprintf(buffer, format, arguments);
	va_end(arguments);
}

void buffer_truncate(struct buffer *buffer, size_t length)
{
	if (length < buffer->bytes.count) {
		buffer->bytes.count = length;
		buffer->bytes.at[length] = '\0';
	}
}

struct text buffer_text(const struct buffer *buffer)
{
	return (struct text){buffer_string(buffer), buffer->bytes.count};
}

const char *buffer_string(const struct buffer *buffer)
{
	return buffer->bytes.at ? buffer->bytes.at : "";
}

char *buffer_release(struct buffer *buffer)
{
	char *string = buffer->bytes.at ? buffer->bytes.at : xstrdup("");
	*buffer = (struct buffer){0};
	return string;
}

void buffer_free(struct buffer *buffer)
{
	array_free(&buffer->bytes);
}

void string_list_free(string_list *list)
{
	while (list->count > 0)
		free(array_pop(list));
	array_free(list);
}

bool string_list_add_once(string_list *list, const char *string)
{
	for (size_t i = 0; i < list->count; i++)
		if (strcmp(list->at[i], string) == 0)
			return false;
	array_push(list, xstrdup(string));
	return true;
}

char *string_printf(const char *format, ...)
{
	struct buffer buffer = {0};
	va_list arguments;
	va_start(arguments, format);
	buffer_vprintf(&buffer, format, arguments);
	va_end(arguments);
	return buffer_release(&buffer);
}
