/* The frames of one `perf script` sample. Frame lines come again and again, so each distinct line
 * is parsed once and remembered. */
#ifndef SERAC_FORMATS_TEXT_PERF_STACK_H
#define SERAC_FORMATS_TEXT_PERF_STACK_H

#include "formats/reader.h"
#include "profile/builder.h"

/* One frame line of a sample. */
struct perf_call {
	size_t text_end;   /* the offset of the line's end in the text of the sample's lines */
	size_t input_line; /* the line's number in the input */
	uint64_t address;
	uint32_t site; /* the number of the line among all distinct ones */
	name_id name, module;
	name_id file; /* from -F +srcline, or NAME_ROOT */
	uint32_t line;
	bool inlined;
};

typedef ARRAY(struct perf_call) perf_call_list;

/* What a frame line says. */
struct perf_site {
	uint64_t address;
	name_id name; /* NAME_ROOT if the line is no frame */
	name_id module, file;
	enum kind kind;
	bool is_chain;	 /* the name is several Java methods */
	bool is_listing; /* the line is an instruction, which is passed over */
};

/* A zeroed one is empty. */
struct perf_stack {
	/* The sample being read. */
	perf_call_list calls;	  /* innermost first */
	bool starts_in_header;	  /* the first call is the header's; a call graph replaces it */
	bool has_source;	  /* some call has a source line */
	struct buffer text;	  /* the calls' lines, end to end */
	ARRAY(struct text) texts; /* by call: its line */
	ARRAY(name_id) ids;	  /* by call: the id of its line in `seen` */

	/* Every distinct line, and by its id there, what it says. A plain frame is the one for a
	 * call that is not inlined and has no source line; it is NAME_ROOT until there has been
	 * one. */
	struct names *seen;
	ARRAY(struct perf_site) sites;
	ARRAY(frame_id) plain_frames;

	/* The results of perf_stack_finish(). */
	ARRAY(frame_id) frames; /* outermost first */
	name_id outermost;	/* the first frame's function, or NAME_ROOT */
};

void perf_stack_add_frame(struct perf_stack *stack, struct reader *reader, struct text line);

/* Attaches `file.c:12`, or the `module[address]` that perf prints instead, to the last frame. */
void perf_stack_add_source(struct perf_stack *stack, struct reader *reader, struct text line);

/* Turns the lines into frames, and gets ready for the next sample. */
void perf_stack_finish(struct perf_stack *stack, struct reader *reader);

void perf_stack_free(struct perf_stack *stack);

#endif
