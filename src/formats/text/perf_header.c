#include "formats/text/perf_header.h"

#include "base/number.h"
#include "formats/text/perf_line.h"

/* perf right-aligns these fields. Each width counts the blank before the field. */
enum { ID_WIDTH = 6, SECONDS_WIDTH = 6, PERIOD_WIDTH = 11, BARE_CPU_WIDTH = 4 };

/* With -L, perf cuts or pads the name of a thread to this. */
enum { SHORT_NAME_WIDTH = 8 };

enum { NANOSECOND_DIGITS = 9, DIGITS_RARE_IN_A_NAME = 4 };

/* The last word of some fields. */
struct field {
	struct text word;
	struct text before; /* the other fields */
	size_t width;	    /* with the blanks before the word */
};

static struct field last_field(struct text fields)
{
	struct text rest = fields;
	struct field field = {.word = text_take_last_word(&rest)};
	size_t start = (size_t)(field.word.at - fields.at);
	field.before = text_before(fields, start);
	while (field.before.length > 0 && is_blank(fields.at[field.before.length - 1]))
		field.before.length--;
	/* The first field of a line has no blank before it, but is measured like the others. */
	field.width = start - field.before.length + field.word.length + (field.before.length == 0);
	return field;
}

static bool is_time(struct text word)
{
	if (!text_ends(word, ":"))
		return false;
	word.length--;
	return text_all(text_take_until(&word, '.'), is_digit) && text_all(word, is_digit);
}

/* perf prints six decimals or nine. A time with fewer was probably typed, or is part of a name. */
static bool is_precise_time(struct text word)
{
	return is_time(word) && word.length - text_find(word, ".") > 7;
}

static int64_t nanoseconds_of(struct text time)
{
	const int64_t second = 1000000000;
	int64_t result = 0;
	for (struct text whole = text_take_until(&time, '.'); whole.length > 0;
	     whole = text_from(whole, 1))
		result = MIN_OF(result * 10 + (whole.at[0] - '0'), INT64_MAX / second - 1);
	for (size_t i = 0; i < NANOSECOND_DIGITS; i++)
		result = result * 10 + (i + 1 < time.length ? time.at[i] - '0' : 0);
	return result;
}

static bool is_mode_letter(char c)
{
	return c != '\0' && strchr("KUHGgMESp", c);
}

static bool is_id_byte(char c)
{
	return is_digit(c) || c == '/' || c == '-';
}

static bool is_clock_byte(char c)
{
	return is_digit(c) || c == ':' || c == '.';
}

static bool is_event(struct text word)
{
	return word.length > 1 && text_ends(word, ":") && !text_is(word, "VM:") && !is_time(word);
}

static bool is_cpu(struct text word)
{
	return word.length > 2 && text_starts(word, "[") && text_ends(word, "]") &&
	       text_all((struct text){word.at + 1, word.length - 2}, is_id_byte);
}

static int32_t id_of(struct text word)
{
	long id = 0;
	return number_parse_whole(word, INT32_MAX, &id) ? (int32_t)id : -1;
}

/* Returns the first word that passes the test; empty, at the line's end, if none does. */
static struct text find_word(struct text line, bool (*test)(struct text))
{
	struct text word;
	do
		word = text_take_word(&line);
	while (word.length > 0 && !test(word));
	return word;
}

static struct text without_time_of_day(struct text fields)
{
	struct field clock = last_field(fields);
	if (!text_all(clock.word, is_clock_byte) || !text_contains(clock.word, ":"))
		return fields;
	struct field date = last_field(clock.before);
	return date.word.length == strlen("2000-01-01") && text_all(date.word, is_id_byte)
		       ? date.before
		       : fields;
}

/* -L prints the processor without brackets. The padding of a `pid/tid` before it adds to its own.
 */
static bool is_bare_cpu(struct field field)
{
	if (!text_all(field.word, is_digit) || field.word.length >= BARE_CPU_WIDTH)
		return false;
	struct field ids = last_field(field.before);
	return text_all(ids.word, is_id_byte) && ids.width >= ID_WIDTH && ids.before.length > 0 &&
	       ids.before.length <= SHORT_NAME_WIDTH &&
	       (field.width == BARE_CPU_WIDTH || text_contains(ids.word, "/"));
}

/* `-F +misc` prints letters for the processor's mode. A name may end in such a word too, so they
 * are taken for the mode only after an id or a processor. */
static struct text without_mode(struct text fields)
{
	struct field mode = last_field(fields);
	if (!text_all(mode.word, is_mode_letter))
		return fields;
	struct field previous = last_field(mode.before);
	bool after_id = text_all(previous.word, is_id_byte) && previous.width >= ID_WIDTH;
	return after_id || is_cpu(previous.word) || is_bare_cpu(previous) ? mode.before : fields;
}

/* A sample from a virtual machine starts with `VM:PID VCPU:N`. */
static struct text without_guest(struct text comm)
{
	struct text rest = comm;
	if (text_starts(comm, "VM:")) {
		rest = text_from(comm, 3);
		if (text_all(text_take_word(&rest), is_digit) && rest.length > 0)
			comm = text_trim(rest);
	}
	rest = comm;
	return text_starts(text_take_word(&rest), "VCPU:") ? text_trim(rest) : comm;
}

/* Parses the fields before the time. A thread's name may end in a number, as `worker 1` does. If
 * the line is `aligned` as perf prints it, such a number differs from an id by having no
 * padding. */
static void parse_task(struct text fields, bool aligned, struct perf_header *header)
{
	fields = without_mode(without_time_of_day(fields));
	struct field field = last_field(fields);
	bool bracketed = is_cpu(field.word);
	if (bracketed || (aligned && is_bare_cpu(field))) {
		header->cpu =
			id_of(bracketed ? (struct text){field.word.at + 1, field.word.length - 2}
					: field.word);
		fields = field.before;
		field = last_field(fields);
	}
	if (text_all(field.word, is_id_byte) &&
	    (!aligned || field.width >= ID_WIDTH || field.word.length >= DIGITS_RARE_IN_A_NAME)) {
		struct text ids = field.word;
		if (text_contains(ids, "/"))
			header->pid = id_of(text_take_until(&ids, '/'));
		header->tid = id_of(ids);
		fields = field.before.length > 0 ? field.before : field.word;
	}
	header->comm = without_guest(text_trim(fields));
}

static void parse_rest(struct text rest, struct perf_header *header)
{
	header->rest = rest;
	rest = perf_without_trailer(rest);
	struct text field = perf_aligned_frame(rest);
	struct perf_frame frame;
	if (field.length > 0 || perf_parse_frame(rest, &frame))
		header->frame = field.length > 0 ? field : rest;
}

static void parse_after_time(struct text rest, struct perf_header *header)
{
	struct text after_word = rest;
	struct text word = text_take_word(&after_word);
	struct text after_next = after_word;
	struct text next = text_take_word(&after_next);
	bool period_width = rest.length - after_word.length < PERF_ADDRESS_WIDTH;
	if (text_all(word, is_digit) && (period_width || is_event(next)) &&
	    !number_parse_weight(word, &header->period)) {
		rest = after_word;
		word = next;
		after_word = after_next;
	}
	if (is_event(word)) {
		header->event = text_before(word, word.length - 1);
		rest = after_word;
	}
	parse_rest(rest, header);
}

/* Whether the blanks around the time are as perf left them. A large time has no padding of its own,
 * so the period's is looked at instead. */
static bool is_aligned(struct text line, struct text time)
{
	size_t at = (size_t)(time.at - line.at);
	size_t seconds = text_find(time, ".");
	if (seconds + 1 >= SECONDS_WIDTH)
		return text_starts(text_from(line, at + time.length), "  ");
	return last_field(text_before(line, at + seconds)).width == SECONDS_WIDTH;
}

static void parse_timed(struct text line, struct text time, struct perf_header *header)
{
	size_t at = (size_t)(time.at - line.at);
	header->time = nanoseconds_of(time);
	parse_task(text_before(line, at), is_aligned(line, time), header);
	parse_after_time(text_from(line, at + time.length), header);
}

static bool parse_untimed(struct text line, struct perf_header *header)
{
	struct text content = perf_without_trailer(line);
	struct text fields =
		text_before(line, content.length - perf_from_wide_field(content).length);
	struct text event = find_word(fields, is_event);
	if (event.length > 0) {
		header->event = text_before(event, event.length - 1);
		fields.length = (size_t)(event.at - line.at);
	}
	parse_rest(text_from(line, fields.length + event.length), header);
	struct field period = last_field(fields);
	if (text_all(period.word, is_digit) && period.width >= PERIOD_WIDTH &&
	    !number_parse_weight(period.word, &header->period))
		fields = period.before;
	parse_task(fields, true, header);

	/* Messages have words that end in a colon too, but only a tracepoint has arguments. */
	bool ends_at_field = text_trim(header->rest).length == 0 &&
			     (text_ends(line, " ") || (event.length > 0 && fields.length > 0));
	return ends_at_field || header->frame.length > 0 || text_contains(header->event, ":");
}

struct perf_header perf_header_empty(void)
{
	const struct text none = TEXT("");
	return (struct perf_header){none, -1, -1, -1, -1, -1, none, none, none};
}

/* Returns the time of a header, or an empty text if it has none. */
static struct text find_time(struct text line)
{
	struct text time = find_word(line, is_precise_time);
	if (time.length > 0)
		return time;
	time = find_word(line, is_time);
	size_t at = (size_t)(time.at - line.at);
	struct text previous = last_field(text_before(line, at)).word;
	struct text rest = text_from(line, at + time.length);
	struct text next = text_take_word(&rest);
	bool among_fields = text_all(previous, is_id_byte) || is_cpu(previous) ||
			    next.length == 0 || text_all(next, is_digit) || is_event(next);
	return among_fields ? time : text_before(time, 0);
}

bool perf_parse_header(struct text line, struct perf_header *header)
{
	if (text_ends(line, "\r"))
		line.length--;
	*header = perf_header_empty();
	struct text time = find_time(line);
	if (time.length == 0)
		return parse_untimed(line, header);
	parse_timed(line, time, header);
	return true;
}
