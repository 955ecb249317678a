#include "formats/reader.h"

bool reader_line(struct reader *reader, struct text *line)
{
	if (!reader_ok(reader))
		return false;
	bool found = stream_line(reader->in, line);
	reader->error_at_line = line->length > LINE_LIMIT;
	reader->line += found || reader->error_at_line;
	return found;
}

bool reader_line_at_hand(struct reader *reader, struct text *line)
{
	struct text rest = stream_peek(reader->in);
	const char *end = memchr(rest.at, '\n', MIN_OF(rest.length, LINE_LIMIT));
	if (!end || !reader_ok(reader))
		return false;
	*line = text_before(rest, (size_t)(end - rest.at));
	stream_skip(reader->in, line->length + 1);
	reader->line++;
	return true;
}

void reader_skip(struct reader *reader, const char *reason)
{
	reader_skip_line(reader, reader->line, reason);
}

void reader_skip_line(struct reader *reader, size_t line, const char *reason)
{
	if (reader->skipped < SKIPS_NAMED)
		reader->skips[reader->skipped] = (struct skip){line, reason};
	reader->skipped++;
	if (reader->watch)
		reader->watch->skipping = true;
}

void reader_warn(struct reader *reader, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	warning_list_vprintf(&reader->warnings, WARNING_TRANSIENT, format, arguments);
	va_end(arguments);
}

void reader_warn_of_loss(struct reader *reader, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	warning_list_vprintf(&reader->warnings, WARNING_LOSS, format, arguments);
	va_end(arguments);
}

void reader_warn_as(struct reader *reader, enum warning_kind kind, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	warning_list_vprintf(&reader->warnings, kind, format, arguments);
	va_end(arguments);
}

bool reader_fail(struct reader *reader, const char *reason)
{
	if (reader_ok(reader))
		reader->error_at_line = reader->line > 0;
	return error_set(&reader->error, "%s", reason);
}

bool reader_allows_depth(struct reader *reader, size_t depth)
{
	return depth <= STACK_LIMIT ||
	       reader_fail(reader, "a stack is deeper than the limit of 1,000,000 frames");
}
