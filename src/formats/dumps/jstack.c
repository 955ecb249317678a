/* The thread dump that HotSpot prints for `jstack`, `jcmd Thread.print` and SIGQUIT:
 *
 *	Full thread dump VM:
 *
 *	"NAME" #NUMBER prio=5 tid=ADDRESS nid=ID WHAT IT DOES [ADDRESS]
 *	   java.lang.Thread.State: STATE (DETAIL)
 *		at INNERMOST(MODULE@VERSION/FILE:LINE)
 *		- locked <ADDRESS> (a CLASS)
 *		at OUTERMOST(FILE:LINE)
 *
 *	JNI global refs: COUNT
 *
 * Frames outside those first and last lines do not count. They are a log's exceptions, or the
 * report of a deadlock, which repeats threads.
 */
#include <inttypes.h>

#include "base/number.h"
#include "formats/dumps/thread_dump.h"
#include "formats/format.h"

#define HEADING "Full thread dump "
#define STATE_LABEL "java.lang.Thread.State:"
#define CARRYING "Carrying virtual thread"

/* The JVM stops a stack at -XX:MaxJavaStackTraceDepth, and leaves no mark. This is its default. */
enum { DEPTH_PRINTED = 1024 };

struct java_thread {
	bool open;
	name_id name, id, state;
	stack_id carrier; /* its own frames, once those of a virtual thread have begun */
};

struct parser {
	struct thread_dump dump;
	bool in_dump;
	struct java_thread current;
	struct buffer name; /* the lines so far of a name that holds newlines, from its quote */
	struct buffer text;
};

/* Returns the fields after a thread's name, or an empty text if the line does not end a header. The
 * name may hold anything, and no quote follows the one that closes it. */
static struct text header_fields(struct text line)
{
	struct text fields = text_from(line, text_find_last(line, '"'));
	bool is_header = text_starts(fields, "\" ") && text_contains(fields, " tid=0x");
	return is_header ? fields : text_before(line, 0);
}

static stack_id take_stack(struct parser *parser)
{
	if (parser->dump.frames.count == DEPTH_PRINTED)
		thread_dump_add_label(&parser->dump, "[truncated]");
	return thread_dump_take_stack(&parser->dump, parser->current.carrier);
}

static void close_thread(struct parser *parser)
{
	struct thread_dump *dump = &parser->dump;
	const struct java_thread *current = &parser->current;
	if (!current->open)
		return;
	if (dump->frames.count == 0 && current->carrier == STACK_EMPTY)
		thread_dump_add_label(dump, "[no Java frames]");
	struct dump_tag tags[] = {
		{"thread", current->name}, {"tid", current->id}, {"state", current->state}};
	thread_dump_add_thread(dump, take_stack(parser),
			       thread_dump_context(dump, tags, COUNT_OF(tags)));
	parser->current = (struct java_thread){0};
}

/* Ends a dump, if there is one, that has not come to its last line. */
static void abandon_dump(struct parser *parser)
{
	if (parser->current.open)
		thread_dump_add_label(&parser->dump, "[truncated]");
	close_thread(parser);
	if (parser->in_dump)
		thread_dump_note_cut(&parser->dump);
}

/* Older JVMs write the system's id of a thread in hexadecimal. Other formats have it in decimal. */
static name_id name_of_id(struct parser *parser, struct text id)
{
	uint64_t number = 0;
	if (!text_starts(id, "0x") || !number_parse_hex(text_from(id, 2), &number))
		return text_all(id, is_digit) ? thread_dump_name(&parser->dump, id) : NAME_ROOT;
	buffer_truncate(&parser->text, 0);
	buffer_printf(&parser->text, "%" PRIu64, number);
	return thread_dump_name(&parser->dump, buffer_text(&parser->text));
}

/* The JVM's own threads have no line for their state, so the words after the id stand for it. */
static void open_thread(struct parser *parser, struct text name, struct text fields)
{
	close_thread(parser);
	if (!parser->in_dump)
		thread_dump_note_cut(&parser->dump);
	parser->in_dump = true;
	fields = text_from(fields, text_find(fields, " nid="));
	text_take_until(&fields, '=');
	name_id id = name_of_id(parser, text_take_word(&fields));
	parser->current = (struct java_thread){
		.open = true,
		.name = thread_dump_name(&parser->dump, name),
		.id = id,
		.state = thread_dump_name(&parser->dump, text_trim(text_take_until(&fields, '['))),
	};
}

/* Reads a line of a header. False if it is none, or does not end one. */
static bool parse_header(struct parser *parser, struct text line)
{
	/* JDK 17 gives the flight recorder's sampler no name, and no quotes either. */
	if (parser->in_dump && text_starts(line, "os_prio=") && text_contains(line, " nid=")) {
		open_thread(parser, TEXT(""), line);
		return true;
	}
	struct buffer *name = &parser->name;
	struct text fields = header_fields(line);
	struct text before = text_before(line, line.length - fields.length);
	if (text_starts(before, "\"") || line.length == 0)
		buffer_truncate(name, 0);
	if (name->bytes.count > 0)
		buffer_add_byte(name, ' ');
	else if (!text_starts(before, "\"") || (fields.length == 0 && !parser->in_dump))
		return false;
	buffer_add(name, before);
	if (fields.length == 0)
		return false;
	open_thread(parser, text_trim(text_from(buffer_text(name), 1)), fields);
	buffer_truncate(name, 0);
	return true;
}

/* Removes `LOADER/MODULE@VERSION/` from the start of a text, and returns the module. The slash in
 * the name of a hidden class, such as `A$$Lambda/0x1f`, has a digit after it. */
static struct text take_module(struct text *text)
{
	struct text module = text_before(*text, 0);
	for (size_t slash;
	     (slash = text_find(*text, "/")) + 1 < text->length && !is_digit(text->at[slash + 1]);)
		module = text_take_until(text, '/');
	return text_take_until(&module, '@');
}

static void add_replacing(struct buffer *out, struct text text, char from, char to)
{
	for (size_t i = 0; i < text.length; i++)
		buffer_add_byte(out, (char)(text.at[i] == from ? to : text.at[i]));
}

/* A file lies in the folder of its package. Where the dump names none, as for a native method, it
 * is taken to be that of the outermost class, as in a flight recording. */
static name_id file_of(struct parser *parser, struct text method, struct text file)
{
	struct text class = text_before(method, text_find_last(method, '.'));
	size_t dot = text_find_last(class, '.');
	size_t package = dot < class.length ? dot + 1 : 0;
	buffer_truncate(&parser->text, 0);
	add_replacing(&parser->text, text_before(class, package), '.', '/');
	if (file.length == 0 || text_is(file, "Native Method") || text_is(file, "Unknown Source")) {
		class = text_from(class, package);
		file = text_take_until(&class, '$');
		buffer_add(&parser->text, file);
		buffer_add(&parser->text, TEXT(".java"));
	} else {
		buffer_add(&parser->text, file);
	}
	return file.length > 0 ? thread_dump_name(&parser->dump, buffer_text(&parser->text))
			       : NAME_ROOT;
}

/* Reads what follows `at`. The JVM puts the module before the file, and Java's own code puts it
 * before the class. */
static bool parse_frame(struct parser *parser, struct text frame)
{
	size_t open = text_find_last(frame, '(');
	if (open == frame.length || !text_ends(frame, ")"))
		return false;
	struct text method = text_before(frame, open);
	struct text place = {frame.at + open + 1, frame.length - open - 2};
	struct text module = take_module(&method);
	if (module.length == 0)
		module = take_module(&place);
	if (!text_contains(method, "."))
		return false;
	struct site site = {.module = thread_dump_name(&parser->dump, module), .kind = KIND_PLAIN};
	thread_dump_take_line_number(&place, &site.line);
	site.file = file_of(parser, method, place);
	buffer_truncate(&parser->text, 0);
	add_replacing(&parser->text, method, '/', '.');
	site.function = thread_dump_name(&parser->dump, buffer_text(&parser->text));
	thread_dump_add_site(&parser->dump, &site);
	return true;
}

/* Whether the line tells of locks, or of what a compiler's thread is working on. */
static bool is_remark(struct text line)
{
	return text_starts(line, "- ") || text_is(line, "Locked ownable synchronizers:") ||
	       text_is(line, "No compile task") || text_starts(line, "Compiling:");
}

static void parse_in_thread(struct parser *parser, struct text line)
{
	struct thread_dump *dump = &parser->dump;
	struct java_thread *current = &parser->current;
	struct text rest = line;
	struct text word = text_take_word(&rest);
	if (text_is(word, "at")) {
		if (parse_frame(parser, text_trim(rest)))
			return;
		reader_skip(dump->reader, "a frame cannot be read");
		thread_dump_add_label(dump, "[unknown]");
	} else if (text_is(word, STATE_LABEL) && dump->frames.count == 0) {
		current->state = thread_dump_name(dump, text_take_word(&rest));
	} else if (text_starts(line, CARRYING)) {
		current->state = thread_dump_name(dump, TEXT(CARRYING));
	} else if (text_starts(line, "Mounted virtual thread") && current->carrier == STACK_EMPTY) {
		/* The virtual thread is listed second, but runs on top of its carrier. */
		current->carrier = take_stack(parser);
	} else if (!is_remark(line)) {
		reader_skip(dump->reader, "not part of the thread's stack");
	}
}

/* Between threads, only what belongs under a header shows that one was lost. */
static bool needs_header(struct text line)
{
	return text_starts(line, "at ") || text_starts(line, STATE_LABEL) ||
	       text_contains(line, " nid=") || text_contains(line, " os_prio=");
}

static void parse_line(struct parser *parser, struct text line)
{
	if (parse_header(parser, line))
		return;
	if (text_starts(line, HEADING)) {
		abandon_dump(parser);
		parser->in_dump = true;
	} else if (text_starts(line, "JNI global ref")) {
		close_thread(parser);
		parser->in_dump = false;
	} else if (line.length == 0) {
		close_thread(parser);
	} else if (parser->current.open) {
		parse_in_thread(parser, line);
	} else if (parser->in_dump && needs_header(line)) {
		reader_skip(parser->dump.reader, "part of a thread whose header cannot be read");
	}
}

static bool read_jstack(struct reader *reader)
{
	struct parser parser = {.dump.reader = reader};
	struct text line;
	while (reader_line(reader, &line))
		parse_line(&parser, thread_dump_content(line));
	abandon_dump(&parser);
	buffer_free(&parser.name);
	buffer_free(&parser.text);
	return thread_dump_finish(&parser.dump,
				  "the input ends with no thread as jstack prints it; expected a "
				  "line such as `\"main\" #1 prio=5 tid=0x1f ...`");
}

/* A folded stack may have such a line for its name, but ends in a count. */
static bool opens_dump(struct text line, struct text rest)
{
	(void)rest;
	bool opens = text_starts(line, HEADING) ||
		     (text_starts(line, "\"") && text_contains(header_fields(line), " nid="));
	double count = 0;
	return opens && number_parse_weight(text_take_last_word(&line), &count) != NULL;
}

static bool probe(struct text head)
{
	return thread_dump_probe(head, HEADING, opens_dump) ||
	       thread_dump_probe(head, " nid=", opens_dump);
}

const struct format format_jstack = {
	.name = "jstack",
	.title = "a JVM's thread dump",
	.probe = probe,
	.read = read_jstack,
};
