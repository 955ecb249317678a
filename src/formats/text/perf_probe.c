#include "formats/text/perf_probe.h"

#include "base/number.h"
#include "formats/head.h"
#include "formats/text/folded_probe.h"
#include "formats/text/perf_line.h"

enum { LINES_PROBED = 10, LINES_SEARCHED_FOR_A_HEADER = 1000 };

/* Returns the column at which the line's first word ends, if that is an address, or else 0. */
static size_t address_end(struct text line)
{
	struct text rest = line;
	bool address = text_all(text_take_word(&rest), is_hex_digit);
	return address && is_blank(line.at[0]) ? line.length - rest.length : 0;
}

bool perf_is_lone_frame(struct text line)
{
	return address_end(line) == PERF_ADDRESS_WIDTH && line.at[0] == ' ';
}

bool perf_header_is_only_a_frame(const struct perf_header *header)
{
	return header->comm.length == 0 && header->event.length == 0 && header->cpu < 0 &&
	       header->time < 0 && header->period < 0;
}

bool perf_ends_sample(struct text line)
{
	return line.length == 0 ||
	       (is_blank(line.at[0]) && text_trim(perf_without_trailer(line)).length == 0);
}

static bool ends_in_number(struct text line)
{
	double number = 0;
	return !number_parse_weight(text_take_last_word(&line), &number);
}

/* perf indents a frame with a tab, which an editor may have turned into blanks. */
static bool is_call_graph_line(struct text line)
{
	size_t end = address_end(line);
	if (end > 0 && line.at[0] == '\t')
		return end == PERF_ADDRESS_WIDTH;
	return end > PERF_ADDRESS_WIDTH;
}

static bool is_header(struct text line)
{
	struct perf_header header;
	if (line.at[0] == '\t' || !perf_parse_header(line, &header) ||
	    text_contains(header.comm, ";") || (header.frame.length == 0 && folded_is_stack(line)))
		return false;
	/* A folded stack may have a time in a name, and a count that is aligned like an address. */
	bool counted = ends_in_number(perf_without_trailer(line));
	bool has_id = header.tid >= 0 || header.cpu >= 0;
	if (header.time >= 0 && header.event.length > 0)
		return has_id || header.period >= 0 || !counted;
	if (header.time >= 0)
		return !counted &&
		       (has_id || text_trim(header.rest).length == 0 || header.frame.length > 0);
	if (perf_header_is_only_a_frame(&header))
		return !counted && perf_is_lone_frame(line);
	return !counted && (perf_aligned_frame(header.rest).length > 0 ||
			    (header.frame.length > 0 && text_ends(text_trim(line), ")")) ||
			    (has_id && header.event.length > 0 && header.frame.length == 0));
}

/* A header without a time or a module is little more than a word and a number in columns, as the
 * rows of many a table are. */
static bool is_telling_header(struct text line)
{
	struct perf_header header;
	return is_header(line) && perf_parse_header(line, &header) &&
	       (header.time >= 0 || text_contains(header.frame, " (/") ||
		text_contains(header.frame, " (["));
}

static bool is_telling_line(struct text line)
{
	/* An address with no symbol may be all digits, but a count has a name before it. */
	bool alone = address_end(line) == line.length;
	bool is_frame =
		is_call_graph_line(line) &&
		(line.at[0] == '\t' ? alone || !ends_in_number(line)
				    : !ends_in_number(line) && text_ends(text_trim(line), ")"));
	return is_frame || is_telling_header(line);
}

bool perf_probe(struct text head)
{
	return head_has_line(head, 1, is_header) ||
	       head_has_line(head, LINES_PROBED, is_telling_line);
}

bool perf_lacks_headers(struct text head)
{
	return head_has_line(head, 1, is_call_graph_line) &&
	       !head_has_line(head, LINES_SEARCHED_FOR_A_HEADER, is_header);
}
