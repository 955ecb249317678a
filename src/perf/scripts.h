/* The stacks of scripts, which the recorder reads from their interpreters. Each comes as a record
 * just before the sample or the wait that it belongs to, and is woven into its native frames:
 *
 *     native                         script              shown
 *     _start, main, ...
 *     the interpreter's loop   <---  <module>, pack      <module>, pack
 *     more of the interpreter
 *     an extension, which calls back                     the extension
 *     the interpreter's loop   <---  on_chunk            on_chunk
 *     more of the interpreter
 *     deflate                                            deflate */
#ifndef SERAC_PERF_SCRIPTS_H
#define SERAC_PERF_SCRIPTS_H

#include "interpreters/interpreter.h"
#include "perf/resolver.h"
#include "perf/wire.h"

/* A RECORD_SCRIPT. Its frames follow, innermost first. It has none if none could be read. */
struct script_record {
	struct record_header header;
	uint32_t tid;
	uint32_t kind; /* an index */
	uint64_t time; /* of the sample or the wait */
	uint64_t loop_start, loop_end;
};

static inline struct script_record script_record_of(struct text record)
{
	struct script_record script;
	memcpy(&script, record.at, sizeof script);
	return script;
}

enum { SCRIPTS_AWAITING = 8 };

/* The caller sets `functions`, and zeroes the rest. */
struct scripts {
	struct script_functions *functions;
	struct buffer awaiting[SCRIPTS_AWAITING]; /* the latest records */
	size_t next;
	struct id_map frames; /* from a function and a line to the number of their frame, plus 1 */
	uint64_t woven, failed; /* of the stacks that pass through the interpreter's loop */
};

void scripts_note(struct scripts *scripts, struct text record);

/* Returns the record for a thread's sample or wait, or an empty text. */
struct text scripts_record_for(const struct scripts *scripts, uint32_t tid, uint64_t time);

void scripts_free(struct scripts *scripts);

/* One frame of a native stack. Without a copy of the stack, both of its bounds are 0. */
struct native_frame {
	const struct mapping *mapping;
	uint64_t pc;
	bool returns;
	uint64_t sp, caller_sp;
};

/* Innermost first. */
typedef ARRAY(struct native_frame) native_stack;

struct weave {
	struct scripts *scripts;
	struct resolver *resolver;
	const struct mappings *mappings;
	const native_stack *native;
	bool is_whole; /* the native stack reaches its outermost function */
};

/* Appends the frames to show, innermost first. Returns false, and appends none, if the record has
 * no frames or does not agree with the native stack. */
bool scripts_weave(const struct weave *weave, struct text record, frame_numbers *frames);

#endif
