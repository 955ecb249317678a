/* The tracebacks that Go prints for `?debug=2`, on SIGQUIT and in a panic:
 *
 *	goroutine ID [STATE, REMARKS]:
 *	INNERMOST(ARGUMENTS)
 *		FILE:LINE +OFFSET
 *	OUTERMOST(ARGUMENTS)
 *		FILE:LINE +OFFSET
 *	created by FUNCTION in goroutine ID
 *		FILE:LINE +OFFSET
 *
 * Nothing marks where a dump starts or ends, so the lines between goroutines are taken for a log.
 */
#include "formats/dumps/goroutine_line.h"
#include "formats/dumps/thread_dump.h"
#include "formats/format.h"
#include "formats/head.h"

#define UNAVAILABLE "goroutine running on other thread; stack unavailable"

/* Each thread's scheduler is listed under the first id. */
enum { SCHEDULER_ID = 0, MAIN_ID = 1 };

/* A dump has at most one running goroutine for each processor. */
enum { HELD_LIMIT = 1024 };

/* What follows the last line of a goroutine. */
enum sequel { SEQUEL_BLANK, SEQUEL_REGISTERS, SEQUEL_OTHER, SEQUEL_NOTHING };

struct goroutine {
	bool open;
	long id;
	name_id state, creator;
	bool whole;	  /* its last frame so far is one that nothing calls */
	bool unavailable; /* it was running, and Go could not walk its stack */
	size_t stray;	  /* the first line since its last frame that is no part of it, or 0 */
};

struct held_goroutine {
	long id;
	context_id context;
};

struct parser {
	struct thread_dump dump;
	struct goroutine current;
	struct buffer call; /* the line that waits for its place */
	size_t call_line;   /* its number, or 0 if none waits */
	bool aside;	    /* the frames that follow are not those of a goroutine */
	bool registers_due; /* the dump is a signal's, which ends with them */

	/* With GOTRACEBACK=crash, each thread goes on to print a rule, the goroutine that it is in
	 * and its registers. That goroutine has been listed already, though with no stack if it was
	 * running. Those that had none are held back, for the second listing to replace. */
	bool after_rule;
	ARRAY(struct held_goroutine) held;
};

static void add_held(struct parser *parser)
{
	struct thread_dump *dump = &parser->dump;
	while (parser->held.count > 0) {
		thread_dump_add_label(dump, "[stack unavailable]");
		thread_dump_add_thread(dump, thread_dump_take_stack(dump, STACK_EMPTY),
				       array_pop(&parser->held).context);
	}
}

/* Forgets a goroutine that was held back. False if it was not. */
static bool drop_held(struct parser *parser, long id)
{
	for (size_t i = parser->held.count; i-- > 0;) {
		if (parser->held.at[i].id == id) {
			struct held_goroutine last = array_pop(&parser->held);
			if (i < parser->held.count)
				parser->held.at[i] = last;
			return true;
		}
	}
	return false;
}

static void add_goroutine(struct parser *parser, enum sequel sequel)
{
	struct thread_dump *dump = &parser->dump;
	const struct goroutine *current = &parser->current;
	struct dump_tag tags[] = {{"state", current->state}, {"creator", current->creator}};
	context_id context = thread_dump_context(dump, tags, COUNT_OF(tags));
	bool again = parser->after_rule && sequel == SEQUEL_REGISTERS;
	if (current->unavailable && dump->frames.count == 0) {
		if (parser->held.count == HELD_LIMIT)
			add_held(parser);
		array_push(&parser->held, ((struct held_goroutine){current->id, context}));
	} else if (!again || current->id == SCHEDULER_ID || drop_held(parser, current->id)) {
		thread_dump_add_thread(dump, thread_dump_take_stack(dump, STACK_EMPTY), context);
	}
	dump->frames.count = 0;
	parser->after_rule = parser->after_rule && current->id == SCHEDULER_ID && !again;
}

/* Go does not name the creator of a goroutine that the runtime or C started, so only what follows
 * such a stack shows that it is all there. */
static bool is_cut(const struct parser *parser, enum sequel sequel)
{
	const struct goroutine *current = &parser->current;
	if (current->whole || current->unavailable)
		return false;
	if (parser->dump.frames.count == 0 || parser->call_line > 0 || current->stray > 0)
		return true;
	return sequel == SEQUEL_NOTHING || (sequel == SEQUEL_OTHER && current->id != SCHEDULER_ID);
}

static void close_goroutine(struct parser *parser, enum sequel sequel)
{
	if (parser->current.open && is_cut(parser, sequel)) {
		thread_dump_add_label(&parser->dump, "[truncated]");
		thread_dump_note_cut(&parser->dump);
	}
	if (parser->current.open)
		add_goroutine(parser, sequel);
	parser->current = (struct goroutine){0};
	parser->call_line = 0;
	parser->aside = false;
}

static void open_goroutine(struct parser *parser, const struct goroutine_header *header)
{
	close_goroutine(parser, SEQUEL_OTHER);
	parser->current = (struct goroutine){
		.open = true,
		.id = header->id,
		.state = thread_dump_name(&parser->dump, header->state),
	};
}

/* The main goroutine has no creator. It starts in main.main, or before that in a package's `init`
 * or `init.0`. */
static bool starts_main(struct text function)
{
	size_t dot = text_find_last(function, '.');
	if (dot < function.length && text_all(text_from(function, dot + 1), is_digit))
		function = text_before(function, dot);
	return text_is(function, "main.main") ||
	       (text_ends(function, ".init") && !text_ends(function, ").init"));
}

/* A line that frames follow lay inside the stack, and may be a frame that was damaged. */
static void report_stray(struct parser *parser)
{
	if (parser->current.stray > 0)
		reader_skip_line(parser->dump.reader, parser->current.stray,
				 "not part of the goroutine's stack");
	parser->current.stray = 0;
}

static void add_call(struct parser *parser, const struct goroutine_call *call,
		     const struct goroutine_place *place)
{
	struct thread_dump *dump = &parser->dump;
	struct goroutine *current = &parser->current;
	/* Every goroutine seems to be called by runtime.goexit, which Go's profiles leave out. */
	bool is_exit = text_is(call->function, "runtime.goexit") && dump->frames.count > 0;
	current->whole = call->is_creator || is_exit ||
			 (current->id == MAIN_ID && !place->verbose && starts_main(call->function));
	if (call->is_creator && dump->frames.count == 0 && !current->unavailable) {
		thread_dump_add_label(dump, "[unknown]");
		reader_skip(dump->reader, "a goroutine has a creator, but no frames");
	}
	if (call->is_creator)
		current->creator = thread_dump_name(dump, call->function);
	else if (!is_exit)
		thread_dump_add_site(dump,
				     &(struct site){
					     .function = thread_dump_name(dump, call->function),
					     .file = thread_dump_name(dump, place->file),
					     .line = place->line,
					     .kind = call->inlined ? KIND_INLINED : KIND_PLAIN,
				     });
}

static void parse_place(struct parser *parser, const struct goroutine_place *place)
{
	struct reader *reader = parser->dump.reader;
	struct text line = buffer_text(&parser->call);
	struct goroutine_call call;
	bool named = parser->call_line > 0 && goroutine_parse_call(line, &call);
	if (parser->call_line > 0 && place->foreign) {
		call = (struct goroutine_call){.function = line};
		named = true;
	}
	if (!parser->current.open || parser->current.creator != NAME_ROOT) {
		if (named)
			reader_skip_line(reader, parser->call_line, "a frame of no goroutine");
	} else if (named) {
		report_stray(parser);
		add_call(parser, &call, place);
	} else {
		report_stray(parser);
		reader_skip_line(reader, parser->call_line > 0 ? parser->call_line : reader->line,
				 "a frame's function cannot be read");
		thread_dump_add_label(&parser->dump, "[unknown]");
	}
	parser->call_line = 0;
}

/* Only the next line tells a function from a line of the log, so this one has to wait. */
static void keep_line(struct parser *parser, struct text line)
{
	struct goroutine *current = &parser->current;
	size_t number = parser->dump.reader->line;
	struct goroutine_call call;
	bool is_call = goroutine_parse_call(line, &call);
	bool call_waits =
		parser->call_line > 0 && goroutine_parse_call(buffer_text(&parser->call), &call);
	if (!is_call && call_waits && current->open) {
		current->stray = current->stray > 0 ? current->stray : number;
		return;
	}
	if (!is_call && current->whole)
		close_goroutine(parser, SEQUEL_OTHER);
	if (current->stray == 0)
		current->stray = parser->call_line;
	buffer_truncate(&parser->call, 0);
	buffer_add(&parser->call, line);
	parser->call_line = number;
}

/* Reads a line that stands for frames. False if it is no such line. */
static bool parse_gap(struct parser *parser, struct text line)
{
	if (text_is(line, UNAVAILABLE)) {
		parser->current.unavailable = true;
	} else if (text_is(line, "...additional frames elided...")) {
		thread_dump_add_label(&parser->dump, "[truncated]");
		parser->current.whole = true;
	} else if (text_starts(line, "...") && text_ends(line, " frames elided...")) {
		thread_dump_add_label(&parser->dump, "[frames elided]");
	} else if (text_starts(line, "non-Go function at pc=")) {
		thread_dump_add_label(&parser->dump, "[non-Go function]");
	} else {
		return false;
	}
	return true;
}

/* Reads a line that ends a goroutine, or tells what is to come. False if it is no such line. */
static bool parse_boundary(struct parser *parser, struct text line)
{
	if (line.length == 0) {
		close_goroutine(parser, SEQUEL_BLANK);
	} else if (parser->registers_due && goroutine_is_register(line)) {
		close_goroutine(parser, SEQUEL_REGISTERS);
		parser->registers_due = false;
	} else if (text_starts(line, "PC=0x") && text_contains(line, " m=")) {
		close_goroutine(parser, SEQUEL_OTHER);
		if (parser->registers_due)
			thread_dump_note_cut(&parser->dump);
		parser->registers_due = true;
	} else if (text_is(line, "-----")) {
		close_goroutine(parser, SEQUEL_OTHER);
		parser->after_rule = true;
	} else if (text_is(line, "runtime stack:")) {
		/* The runtime was working for a goroutine, which is listed next. */
		close_goroutine(parser, SEQUEL_OTHER);
		parser->aside = true;
	} else if (text_starts(line, "[originating from goroutine ")) {
		parser->current.whole = true;
		parser->aside = true;
	} else {
		return false;
	}
	return true;
}

static void parse_line(struct parser *parser, struct text line, bool indented)
{
	struct goroutine_header header;
	struct goroutine_place place;
	if (goroutine_parse_header(line, &header))
		open_goroutine(parser, &header);
	else if (parse_boundary(parser, line) || parser->aside)
		return;
	else if (goroutine_parse_place(line, indented, &place))
		parse_place(parser, &place);
	else if (!parser->current.open || !parse_gap(parser, line))
		keep_line(parser, line);
}

static bool begins_like(struct text line, struct text start)
{
	return line.length > 0 &&
	       text_common_prefix(line, start) == MIN_OF(line.length, start.length);
}

/* Whether a last line with no newline is part of a longer one. An editor may have left the newline
 * out, but a goroutine's last line ends in an offset. */
static bool is_torn(const struct parser *parser, struct text line)
{
	if (parser->current.open)
		return !text_contains(line, " +0x") && !text_ends(line, " elided...");
	return begins_like(line, TEXT("goroutine ")) || begins_like(line, TEXT("created by "));
}

static bool read_goroutines(struct reader *reader)
{
	struct parser parser = {.dump.reader = reader};
	struct text line;
	while (reader_line(reader, &line)) {
		struct text content = thread_dump_content(line);
		parse_line(&parser, content, content.at != line.at);
		if (reader->in->lacks_newline && is_torn(&parser, content))
			thread_dump_note_cut(&parser.dump);
	}
	bool creator_waits = parser.call_line > 0 && parser.current.open &&
			     text_starts(buffer_text(&parser.call), "created by ");
	if (parser.registers_due || creator_waits)
		thread_dump_note_cut(&parser.dump);
	close_goroutine(&parser, SEQUEL_NOTHING);
	add_held(&parser);
	array_free(&parser.held);
	buffer_free(&parser.call);
	return thread_dump_finish(&parser.dump, "the input ends with no goroutine; expected a line "
						"such as `goroutine 1 [running]:`");
}

static bool opens_goroutine(struct text line, struct text rest)
{
	struct goroutine_header header;
	struct goroutine_call call;
	if (!goroutine_parse_header(line, &header) || !head_next_line(&rest, &line))
		return false;
	line = text_trim(line);
	return goroutine_parse_call(line, &call) || text_is(line, UNAVAILABLE);
}

static bool probe(struct text head)
{
	return thread_dump_probe(head, "goroutine ", opens_goroutine);
}

const struct format format_goroutines = {
	.name = "goroutines",
	.title = "a goroutine dump",
	.probe = probe,
	.read = read_goroutines,
};
