#include "read/reading.h"

bool reading_line(struct reading *reading, struct text *line)
{
	if (!reading_ok(reading))
		return false;
	bool found = stream_line(reading->in, line);
	reading->error_at_line = line->length > LINE_LIMIT;
	reading->line += found || reading->error_at_line;
	return found;
}

bool reading_line_at_hand(struct reading *reading, struct text *line)
{
	struct text rest = stream_peek(reading->in);
	const char *end = memchr(rest.at, reading->in->newline, MIN_OF(rest.length, LINE_LIMIT));
	if (!end || !reading_ok(reading))
		return false;
	*line = text_before(rest, (size_t)(end - rest.at));
	stream_skip(reading->in, line->length + 1);
	reading->line++;
	return true;
}

void reading_skip(struct reading *reading, const char *reason)
{
	reading_skip_line(reading, reading->line, reason);
}

void reading_skip_line(struct reading *reading, size_t line, const char *reason)
{
	if (reading->skipped < SKIPS_NAMED)
		reading->skips[reading->skipped] = (struct skip){line, reason};
	reading->skipped++;
	if (reading->watch)
		reading->watch->skipping = true;
}

bool reading_fail(struct reading *reading, const char *reason)
{
	if (reading_ok(reading))
		reading->error_at_line = reading->line > 0;
	return error_set(&reading->error, "%s", reason);
}

bool reading_allows_depth(struct reading *reading, size_t depth)
{
	return depth <= STACK_LIMIT ||
	       reading_fail(reading, "a stack is deeper than the limit of 1,000,000 frames");
}

static bool head_next_line(struct text *head, struct text *line)
{
	while (memchr(head->at, '\n', head->length)) {
		*line = text_take_until(head, '\n');
		struct text trimmed = text_trim(*line);
		if (trimmed.length > 0 && trimmed.at[0] != '#')
			return true;
	}
	return false;
}

bool head_has_line(struct text head, int count, bool (*test)(struct text line))
{
	struct text line;
	while (count-- > 0 && head_next_line(&head, &line))
		if (test(line))
			return true;
	return false;
}
