#include "record/bulletin.h"

enum { TAB_WIDTH = 8 };

void bulletin_free(struct bulletin *bulletin)
{
	if (!bulletin)
		return;
	warning_list_free(&bulletin->warnings);
	buffer_free(&bulletin->output);
	free(bulletin);
}

bool bulletin_equal(const struct bulletin *a, const struct bulletin *b)
{
	bool equal = a->dropped == b->dropped && strcmp(a->stage, b->stage) == 0 &&
		     a->warnings.count == b->warnings.count &&
		     text_equal(buffer_text(&a->output), buffer_text(&b->output));
	for (size_t i = 0; equal && i < a->warnings.count; i++)
		equal = strcmp(a->warnings.at[i].text, b->warnings.at[i].text) == 0;
	return equal;
}

/* A control sequence has parameters up to its final byte, which is from `@` on. */
static size_t sequence_length(struct text text)
{
	size_t length = strlen("\033[");
	while (length < text.length && text.at[length] >= ' ' && text.at[length] < '@')
		length++;
	return MIN_OF(length + 1, text.length);
}

void bulletin_take_line(struct text *output, struct buffer *line)
{
	struct text rest = text_take_until(output, '\n');
	while (text_ends(rest, "\r"))
		rest.length--;
	buffer_truncate(line, 0);
	while (rest.length > 0) {
		bool is_sequence = text_starts(rest, "\033[");
		if (rest.at[0] == '\r')
			buffer_truncate(line, 0);
		else if (rest.at[0] == '\t')
			buffer_printf(line, "%*s", (int)(TAB_WIDTH - line->bytes.count % TAB_WIDTH),
				      "");
		else if (!is_sequence)
			buffer_add_byte(line, rest.at[0]);
		rest = text_from(rest, is_sequence ? sequence_length(rest) : 1);
	}
}
