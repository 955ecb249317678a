#include "formats/text/folded_probe.h"

#include <ctype.h>

#include "base/buffer.h"
#include "base/number.h"

enum { LINES_THAT_DECIDE = 1000, LINES_THAT_OUTWEIGH_A_CUT = 20 };

/* What a line says for or against folded stacks. */
enum evidence {
	LINE_STACK,   /* main;parse 3 */
	LINE_NAME,    /* main 3 */
	LINE_PHRASE,  /* operator new 3, or the end of a sentence */
	LINE_NEUTRAL, /* 3 */
	LINE_TORN,    /* main;parse, or a row with semicolons between its fields */
	LINE_OTHER,
	EVIDENCE_KINDS
};

/* A title and a log may lie among stacks. A name alone proves less than a stack does, so fewer
 * other lines may lie among names. */
enum { OTHERS_AMONG_STACKS = 25, OTHERS_FOR_EACH_STACK = 4, FEW_LINES = 10 };

struct text folded_content(struct text line)
{
	/* Joining files with cat leaves byte-order marks in the middle. */
	if (text_starts(line, "\xef\xbb\xbf"))
		line = text_from(line, 3);
	line = text_trim(line);
	bool comment = text_starts(line, "#") && (line.length == 1 || is_blank(line.at[1]));
	return comment ? text_before(line, 0) : line;
}

/* Returns how many counts, up to two, a line ends in. */
static int counts_on(struct text line)
{
	line = folded_content(line);
	double count = 0;
	int counts = 0;
	while (counts < 2 && !number_parse_weight(text_take_last_word(&line), &count))
		counts++;
	return counts;
}

/* In prose a blank follows a semicolon, and a coloured log has them in its escape sequences. */
static bool has_separator(struct text stack)
{
	if (text_contains(stack, "\033["))
		return false;
	for (text_take_until(&stack, ';'); stack.length > 0; text_take_until(&stack, ';'))
		if (!is_blank(stack.at[0]))
			return true;
	return false;
}

/* A `9` in the shape stands for any digit. */
static bool starts_with_shape(struct text text, const char *shape)
{
	size_t i = 0;
	while (shape[i] && i < text.length &&
	       (shape[i] == '9' ? is_digit(text.at[i]) : shape[i] == text.at[i]))
		i++;
	return !shape[i];
}

/* Logs put a date or a time of day in the first few words of each line. */
static bool has_timestamp(struct text line)
{
	static const char *const shapes[] = {"9999-99-99", "9999/99/99", "99:99:99"};
	for (int words = 0; words < 4; words++) {
		struct text word = text_take_word(&line);
		word = text_from(word, text_starts(word, "["));
		/* A web server writes `[25/Dec/2026:19:00:00`. */
		if (word.length > 12 && starts_with_shape(word, "99/"))
			word = text_from(word, 12);
		for (size_t i = 0; i < COUNT_OF(shapes); i++)
			if (starts_with_shape(word, shapes[i]))
				return true;
	}
	return false;
}

bool folded_is_remark(struct text stack)
{
	static const char *const before_ids[] = {"pid", "PID", "port"};
	if (stack.length == 0 || memchr(stack.at, ';', stack.length))
		return false;
	struct text rest = text_trim(stack);
	struct text last = text_take_last_word(&rest);
	for (size_t i = 0; i < COUNT_OF(before_ids); i++)
		if (rest.length > 0 && text_is(last, before_ids[i]))
			return true;
	bool is_label = text_ends(last, ":") && isalpha((unsigned char)last.at[0]);
	return is_label || text_is(last, "=") || (rest.length > 0 && has_timestamp(rest));
}

/* Returns how many counts a line has, if it is to be read at all. */
static int counts_to_read(struct text line)
{
	struct text stack = folded_content(line);
	text_take_last_word(&stack);
	return folded_is_remark(stack) ? 0 : counts_on(line);
}

int folded_counts_per_line(struct stream *in)
{
	size_t start = 0;
	size_t searched = 0;
	int pairs = 0;
	while (pairs < LINES_THAT_DECIDE && searched <= LINE_LIMIT) {
		struct text seen = stream_peek(in);
		const char *newline = memchr(seen.at + searched, '\n', seen.length - searched);
		searched = newline ? (size_t)(newline - seen.at) : seen.length;
		if (!newline && stream_fill(in))
			continue;
		int counts =
			counts_to_read(text_from(text_before(stream_peek(in), searched), start));
		/* A last line with no newline may have lost its second count. */
		if (counts == 1 && (newline || pairs < LINES_THAT_OUTWEIGH_A_CUT))
			return 1;
		pairs += counts == 2;
		if (!newline)
			break;
		start = ++searched;
	}
	return pairs > 0 ? 2 : 1;
}

/* Returns a name without what its brackets hold, in `out`. Anything may be in there. */
static struct text outside_brackets(struct text name, struct buffer *out)
{
	size_t depth = 0;
	for (size_t i = 0; i < name.length; i++) {
		char c = name.at[i];
		depth -= depth > 0 && (c == ')' || c == ']' || c == '>');
		if (depth == 0)
			buffer_add_byte(out, c);
		depth += c == '(' || c == '[' || c == '<';
	}
	return buffer_text(out);
}

static bool is_not_letter(char c)
{
	return !isalpha((unsigned char)c);
}

/* Tables and settings have figures, labels and signs among their words. A name may end in a number,
 * as `worker 7` does, and the caller has taken that off. */
static bool has_fields(struct text name)
{
	if (text_contains(name, "\t") || text_contains(name, "  ") || text_contains(name, ",") ||
	    text_contains(name, "=\""))
		return true;
	/* A word by itself may start with a digit, as `7za` does. */
	bool is_lone_word = !text_contains(name, " ") && !text_all(name, is_not_letter);
	for (struct text word; (word = text_take_word(&name)).length > 0;) {
		bool is_figure = is_digit(word.at[0]) && !text_starts(word, "0x") && !is_lone_word;
		if (is_figure || text_ends(word, ":") || text_is(word, "=") || text_is(word, "|"))
			return true;
	}
	return false;
}

static enum evidence evidence_of_name(struct text name)
{
	struct buffer bare = {0};
	struct text words = outside_brackets(name, &bare);
	enum evidence evidence = LINE_OTHER;
	if (!has_fields(words) && !has_timestamp(name))
		evidence = text_contains(words, " ") ? LINE_PHRASE : LINE_NAME;
	buffer_free(&bare);
	return evidence;
}

/* A web server's log has semicolons in the names of browsers. */
static bool is_log_entry(struct text line)
{
	struct text start = text_take_until(&line, ';');
	bool timed = has_timestamp(start);
	for (int words = 0; words < 3; words++)
		text_take_word(&start);
	return timed && text_trim(start).length > 0;
}

static enum evidence evidence_of(struct text content)
{
	int counts = counts_on(content);
	for (int i = 0; i < counts; i++)
		text_take_last_word(&content);
	struct text stack = text_trim(content);
	if (has_separator(stack) && !is_log_entry(stack))
		return counts > 0 ? LINE_STACK : LINE_TORN;
	if (counts == 0)
		return LINE_OTHER;
	return stack.length == 0 ? LINE_NEUTRAL : evidence_of_name(stack);
}

bool folded_is_stack(struct text line)
{
	return evidence_of(text_trim(line)) == LINE_STACK;
}

struct tally {
	size_t of[EVIDENCE_KINDS];
	size_t lines;
	bool any_count;
};

static void tally_line(struct tally *tally, struct text line)
{
	line = folded_content(line);
	if (line.length == 0)
		return;
	tally->of[evidence_of(line)]++;
	tally->lines++;
	tally->any_count = tally->any_count || counts_on(line) > 0;
}

/* Removes complete lines from the head and weighs them, until more could not change the verdict. */
static struct tally tally_lines(struct text *head)
{
	struct tally tally = {0};
	while (tally.of[LINE_STACK] + tally.of[LINE_NAME] < LINES_THAT_DECIDE &&
	       memchr(head->at, '\n', head->length))
		tally_line(&tally, text_take_until(head, '\n'));
	return tally;
}

static bool shows_stacks(const struct tally *tally)
{
	size_t stacks = tally->of[LINE_STACK];
	size_t names = tally->of[LINE_NAME];
	size_t phrases = tally->of[LINE_PHRASE];
	size_t others = tally->of[LINE_TORN] + tally->of[LINE_OTHER];
	if (stacks > 0 && tally->of[LINE_TORN] < FEW_LINES + stacks &&
	    others <= OTHERS_AMONG_STACKS + OTHERS_FOR_EACH_STACK * stacks)
		return true;
	return others < 2 * names + phrases && others <= FEW_LINES + (names + phrases) / 10;
}

bool folded_probe(struct text head)
{
	struct tally tally = tally_lines(&head);
	/* A pipe that starts `Listening on port 80` is given time to show what it is. */
	bool early = tally.lines < FEW_LINES && tally.of[LINE_STACK] + tally.of[LINE_NAME] == 0;
	return !early && shows_stacks(&tally);
}

enum folded_verdict folded_judge(struct text head, bool is_whole)
{
	struct tally tally = tally_lines(&head);
	if (is_whole)
		tally_line(&tally, head);
	else /* A stack may be longer than the whole head. */
		tally.of[LINE_STACK] += has_separator(head);
	if (shows_stacks(&tally))
		return FOLDED_STACKS;
	return (is_whole ? tally.any_count : tally.lines > 0) ? FOLDED_OTHER_TEXT
							      : FOLDED_NO_COUNTS;
}
