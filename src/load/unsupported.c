#include "load/unsupported.h"

#include "base/array.h"
#include "formats/head.h"

enum { BINARY_WINDOW = 512, TAR_MAGIC_AT = 257, LINES_SEARCHED = 50 };

#define LEGACY_PPROF                                                                               \
	"a profile in pprof's legacy format; convert it with `pprof -proto PROGRAM FILE`"
#define TABLE "a table (CSV); write each row as a folded stack, such as `main;parse 300`"
#define GO_TEXT "Go's text profile; fetch it without `?debug=`"
#define MACOS_SAMPLE                                                                               \
	"a report of macOS's `sample`; fold it with FlameGraph's stackcollapse-sample.awk"

/* In a pattern, `?` stands for any byte. */
struct signature {
	struct text pattern;
	const char *description;
};

#define PATTERN(bytes)                                                                             \
	{                                                                                          \
		bytes, sizeof(bytes) - 1                                                           \
	}

static const struct signature magic_numbers[] = {
	{PATTERN("\177ELF"), "a program; record it with `serac --record`"},
	{PATTERN("PK\3\4"), "a zip archive; unpack it first"},
	{PATTERN("BZh?1AY&SY"), "bzip2 data; pipe it through `bzip2 -dc`"},
	{PATTERN("\x04\x22\x4d\x18"), "lz4 data; pipe it through `lz4 -dc`"},
	{PATTERN("MOJ?\1"), "Austin's binary format; convert it with `mojo2austin`"},
	{PATTERN("\x89PNG"), "a picture; open the profile it was drawn from"},
	{PATTERN("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0"), LEGACY_PPROF},
	{PATTERN("\0\0\0\0\3\0\0\0\0\0\0\0"), LEGACY_PPROF},
};

/* One of these starts an early line of the report. */
static const struct signature headings[] = {
	{PATTERN("{\\rtf"), "rich text; save it as plain text"},
	{PATTERN("goroutine profile: total "), GO_TEXT},
	{PATTERN("threadcreate profile: total "), GO_TEXT},
	{PATTERN("--- contention:"), GO_TEXT},
	{PATTERN("--- mutex:"), GO_TEXT},
	{PATTERN("heap profile: "),
	 "a text heap profile; convert it with `pprof -proto PROGRAM FILE`"},
	{PATTERN("--- heapz "), LEGACY_PPROF},
	{PATTERN("--- contentionz "), LEGACY_PPROF},
	{PATTERN("--- threadz "), LEGACY_PPROF},
	{PATTERN("heap_v2/"),
	 "jemalloc's heap profile; fold it with `jeprof --collapsed PROGRAM FILE`"},
	{PATTERN("Analysis of sampling "), MACOS_SAMPLE},
	{PATTERN("Sampling process "), MACOS_SAMPLE},
	{PATTERN("??? ??? ?? ??:?? ???? Time and Allocation Profiling Report"),
	 "GHC's profiling report; fold it with ghc-prof-flamegraph"},
	{PATTERN("Showing nodes accounting for "), "a report of pprof; open the profile itself"},
	{PATTERN("Flat profile:"), "gprof's report, which holds no stacks; use `perf record -g`"},
	{PATTERN("# Total Lost Samples: "),
	 "the output of `perf report`; open perf.data itself, or pipe `perf script`"},
	{PATTERN("Tracing blocked time (us)"),
	 "a report of bcc's wakeup tools; run the tool with -f"},
};

static bool starts_like(struct text head, struct text pattern)
{
	if (head.length < pattern.length)
		return false;
	for (size_t i = 0; i < pattern.length; i++)
		if (pattern.at[i] != '?' && pattern.at[i] != head.at[i])
			return false;
	return true;
}

static const char *look_up(struct text head, const struct signature *signatures, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (starts_like(head, signatures[i].pattern))
			return signatures[i].description;
	return NULL;
}

/* heaptrack starts with `v VERSION FORMAT`, and then names the program. */
static bool opens_heaptrack(struct text head)
{
	struct text line = text_take_until(&head, '\n');
	return text_is(text_take_word(&line), "v") &&
	       text_all(text_take_word(&line), is_hex_digit) &&
	       text_all(text_trim(line), is_hex_digit) &&
	       (text_starts(head, "X ") || text_starts(head, "x ") || text_starts(head, "I "));
}

static bool is_markup(struct text head)
{
	return text_starts(head, "<?xml") || text_starts(head, "<!") || text_starts(head, "<html");
}

static const char *look_up_heading(struct text head)
{
	const char *description = NULL;
	for (int i = 0; i < LINES_SEARCHED && head.length > 0 && !description; i++)
		description = look_up(text_trim(text_take_until(&head, '\n')), headings,
				      COUNT_OF(headings));
	return description;
}

static size_t count_fields(struct text row, char separator)
{
	size_t fields = 1;
	bool quoted = false;
	for (size_t i = 0; i < row.length; i++) {
		quoted ^= row.at[i] == '"';
		fields += !quoted && row.at[i] == separator;
	}
	return fields;
}

static bool is_table(struct text head, char separator)
{
	size_t rows = 0;
	size_t fields = 0;
	for (struct text row; rows < LINES_SEARCHED && head_next_line(&head, &row); rows++) {
		if (rows > 0 && count_fields(row, separator) != fields)
			return false;
		fields = count_fields(row, separator);
	}
	return rows > 1 && fields > 1;
}

static bool is_not_digit(char c)
{
	return !is_digit(c);
}

/* Under a heading, even rows that would pass for stacks are a table's. */
static bool is_headed_table(struct text head)
{
	struct text rest = head;
	struct text heading;
	return head_next_line(&rest, &heading) && text_all(heading, is_not_digit) &&
	       (is_table(head, '\t') || is_table(head, ';'));
}

static const char *describe_text(struct text head)
{
	if (is_headed_table(head))
		return TABLE;
	/* A function may be called anything, and a log line before the stacks may say anything. */
	if (head_has_early_stack(head))
		return NULL;
	head = head_skip_space(head);
	const char *known = look_up_heading(head);
	if (known)
		return known;
	if (opens_heaptrack(head))
		return "heaptrack's data; fold it with `heaptrack_print -F FOLDED FILE`";
	if (is_markup(head))
		return "an HTML or XML page; ask the profiler for folded (collapsed) stacks";
	return NULL;
}

static const char *describe_binary(struct text head)
{
	struct text window = text_before(head, MIN_OF(head.length, BINARY_WINDOW));
	if (!memchr(window.at, '\0', window.length))
		return NULL;
	if (head.length > TAR_MAGIC_AT && text_starts(text_from(head, TAR_MAGIC_AT), "ustar"))
		return "a tar archive; unpack it first";
	if (head.length >= 4 && (head.at[0] == '\0') != (head.at[1] == '\0') &&
	    (head.at[2] == '\0') != (head.at[3] == '\0'))
		return "UTF-16 text with no byte-order mark; convert it with iconv";
	return "binary data in no format serac knows; see --format";
}

const char *unsupported_describe(struct text head)
{
	const char *description = look_up(head, magic_numbers, COUNT_OF(magic_numbers));
	if (!description)
		description = describe_text(head);
	return description ? description : describe_binary(head);
}

const char *unsupported_describe_table(struct text head)
{
	if (!is_table(head, ',') && !is_table(head, '\t'))
		return NULL;
	return TABLE;
}
