#include "load/formats.h"

#include "formats/text/folded_probe.h"
#include "load/unsupported.h"
#include "stream/wrapper.h"

enum { HEAD_LIMIT = MIB, LONGEST_MAGIC = 6, WRAPPER_LIMIT = 4 };

/* Folded stacks come last, because many a line ends in a number. bcc comes before perf, whose
 * frames its old versions imitate. Thread dumps come after the tracers, whose output may hold that
 * of a program that crashed. */
const struct format *const formats[] = {
	/* clang-format off */
	&format_perf_data,
	&format_jfr, &format_svg, &format_pstats,
	&format_callgrind,
	&format_pprof,
	&format_json,
	&format_speedscope,
	&format_cpuprofile,
	&format_heapprofile,
	&format_trace,
	&format_emacs,
	&format_bcc,
	&format_perf_script,
	&format_bpftrace,
	&format_dtrace,
	&format_goroutines, &format_jstack,
	&format_folded,
	NULL,
	/* clang-format on */
};

const struct format *formats_find(const char *name)
{
	const struct format *const *format = formats;
	while (*format && strcmp((*format)->name, name) != 0)
		format++;
	return *format;
}

void formats_list(struct buffer *out, const char *separator)
{
	for (size_t i = COUNT_OF(formats) - 1; i-- > 0;)
		buffer_printf(out, "%s%s", formats[i]->name, i > 0 ? separator : "");
}

/* What an input's first bytes turned out to be. At most one is set. */
struct detection {
	const struct wrapper *wrapper;
	const struct format *format;
};

/* A program's log may be lines of JSON, with a thread dump among them. */
static const struct format *json_or_dump(struct text head)
{
	if (format_goroutines.probe(head))
		return &format_goroutines;
	return format_jstack.probe(head) ? &format_jstack : &format_json;
}

static struct detection probe(struct text head, const struct format *forced)
{
	const struct wrapper *wrapper = wrapper_find(head);
	if (wrapper)
		return (struct detection){.wrapper = wrapper};
	if (forced == &format_folded && wrapper_carriage_return.probe(head))
		return (struct detection){.wrapper = &wrapper_carriage_return};
	if (forced)
		return (struct detection){.format = head.length >= LONGEST_MAGIC ? forced : NULL};
	const struct format *const *format = formats;
	while (*format && !(*format)->probe(head))
		format++;
	return (struct detection){.format = *format == &format_json ? json_or_dump(head) : *format};
}

/* Returns NULL to leave the input to the reader of folded stacks. */
static const char *describe_other_text(struct text head, bool is_whole)
{
	enum folded_verdict verdict = folded_judge(head, is_whole);
	const char *table = verdict != FOLDED_STACKS ? unsupported_describe_table(head) : NULL;
	if (table || verdict != FOLDED_OTHER_TEXT)
		return table;
	return "text, but not folded stacks or any other profile that serac knows; "
	       "--format=folded reads the lines that end in a number";
}

/* Reads until the head is recognised, or it is clear that it will not be. */
static struct detection examine(struct reader *reader, const struct format *forced)
{
	const char *unsupported = NULL;
	reader->options.forced = forced != NULL;
	while (stream_peek(reader->in).length == 0 && stream_fill(reader->in))
		continue;
	do {
		struct text head = stream_peek(reader->in);
		struct detection found = probe(head, forced);
		/* A format may yet claim what looks unsupported, once more of it has arrived. */
		unsupported = forced ? NULL : unsupported_describe(head);
		if (found.wrapper ||
		    (found.format && !(unsupported && found.format == &format_folded)))
			return found;
	} while (stream_peek(reader->in).length < HEAD_LIMIT && stream_fill(reader->in));
	struct text head = stream_peek(reader->in);
	if (forced)
		return (struct detection){.format = forced};
	if (!unsupported && wrapper_carriage_return.probe(head))
		return (struct detection){.wrapper = &wrapper_carriage_return};
	if (!unsupported)
		unsupported = describe_other_text(head, reader->in->ended);
	if (unsupported)
		error_set(&reader->error, "this looks like %s", unsupported);
	return (struct detection){.format = &format_folded};
}

static void refuse_without(struct reader *reader, const char *title, const char *library)
{
	error_set(&reader->error, "%s needs %s, which this serac was built without", title,
		  library);
}

const struct format *formats_detect(struct reader *reader, const struct format *forced)
{
	for (int wrappers = 0; wrappers <= WRAPPER_LIMIT; wrappers++) {
		struct detection found = examine(reader, forced);
		if (found.format && !found.format->read)
			refuse_without(reader, found.format->title, found.format->needs);
		if (!found.wrapper)
			return reader_ok(reader) ? found.format : NULL;
		if (!found.wrapper->unwrap) {
			refuse_without(reader, found.wrapper->title, found.wrapper->needs);
			return NULL;
		}
		reader->in = found.wrapper->unwrap(reader->in);
	}
	error_set(&reader->error, "wrapped more than %d times; unpack it first", WRAPPER_LIMIT);
	return NULL;
}
