/* What the readers of thread dumps share. A dump lists threads, each with its innermost frame
 * first, and may lie anywhere in a program's log. Every thread becomes one sample. */
#ifndef SERAC_FORMATS_DUMPS_THREAD_DUMP_H
#define SERAC_FORMATS_DUMPS_THREAD_DUMP_H

#include "formats/reader.h"

/* All but `reader` start as zero. */
struct thread_dump {
	struct reader *reader;
	ARRAY(frame_id) frames;	    /* of the current thread, innermost first */
	size_t threads;		    /* how many have been added */
	size_t cuts;		    /* in how many places a part is missing */
	size_t first_cut, last_cut; /* their lines */
};

/* A tag whose value is NAME_ROOT is left out. */
struct dump_tag {
	const char *key;
	name_id value;
};

enum { DUMP_TAG_LIMIT = 3 };

/* Returns a line without the blanks around it, or the byte-order mark of a file that was joined. */
struct text thread_dump_content(struct text line);

/* Interns a text. An empty one is NAME_ROOT. */
name_id thread_dump_name(struct thread_dump *dump, struct text text);

/* Removes `:LINE` from the end of a place and stores the number. False if it has none. A negative
 * one, which Go prints for some instructions, is stored as 0. */
bool thread_dump_take_line_number(struct text *place, uint32_t *line);

/* Each gives the current thread the caller of the frames that it has. The second is for a label in
 * brackets, which stands for frames that the dump lacks. */
void thread_dump_add_site(struct thread_dump *dump, const struct site *site);
void thread_dump_add_label(struct thread_dump *dump, const char *label);

/* Returns `base` with the current thread's frames on top of it, and forgets those. */
stack_id thread_dump_take_stack(struct thread_dump *dump, stack_id base);

/* Takes at most DUMP_TAG_LIMIT tags. */
context_id thread_dump_context(struct thread_dump *dump, const struct dump_tag *tags, size_t count);

void thread_dump_add_thread(struct thread_dump *dump, stack_id stack, context_id context);

/* Notes that a part of the dump is missing at the current line. A line counts only once. */
void thread_dump_note_cut(struct thread_dump *dump);

/* Warns of the cuts, or fails with `if_none` if there was no thread. Frees the dump, and returns
 * reader_ok(). */
bool thread_dump_finish(struct thread_dump *dump, const char *if_none);

/* Whether the head holds a dump, and is not folded stacks with a crash among them. `opens` is given
 * the content of each complete line and all that follows it, but only if the head has `word`. */
bool thread_dump_probe(struct text head, const char *word,
		       bool (*opens)(struct text line, struct text rest));

#endif
