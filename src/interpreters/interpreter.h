/* What serac needs of an interpreter to show the functions that it runs. Such a function is called
 * a script's here, and a function in machine code a native one.
 *
 * The process is never stopped, so a read may meet anything, and trusts nothing that it meets. */
#ifndef SERAC_INTERPRETERS_INTERPRETER_H
#define SERAC_INTERPRETERS_INTERPRETER_H

#include "base/buffer.h"
#include "interpreters/remote.h"
#include "interpreters/script_functions.h"
#include "symbols/elf_file.h"

/* A deeper stack is not read. */
enum { DEEPEST_SCRIPT_STACK = 4000 };

struct script_frame {
	uint32_t function; /* from script_functions_intern() */
	uint32_t line;	   /* 0 if it is not known */
	/* An address on the native stack, within the call of the interpreter's loop that runs this
	 * frame. It says where the frame belongs among the native ones. */
	uint64_t anchor;
};

/* Innermost first. */
typedef ARRAY(struct script_frame) script_stack;

/* An interpreter in a binary. Its addresses are the linker's, until `bias` is added. */
struct interpreter {
	const struct interpreter_kind *kind;
	const void *version;	       /* its kind's own description of it */
	uint64_t state;		       /* from which all of its threads can be found */
	uint64_t loop_start, loop_end; /* the native function that runs scripts */
	uint64_t bias;
};

struct script_thread {
	const struct interpreter *interpreter;
	uint32_t process; /* a number that no other process or program of the recording has */
	uint32_t id;	  /* the thread's, in its own pid namespace */
	struct remote_memory *memory;
	double now; /* in seconds */
};

struct interpreter_kind {
	const char *name;

	/* Whether a binary with such a name is worth opening. */
	bool (*may_be_in)(struct text name);

	/* Fills in the interpreter that a binary has, and returns whether it has one that can be
	 * read. For one that cannot, it appends what that is, such as `Python 3.9`, to `unknown`.
	 */
	bool (*recognise)(const struct elf_file *file, struct text name,
			  struct interpreter *interpreter, struct buffer *unknown);
	const char *known; /* completes "serac reads" */

	/* A reader remembers what it has met, and serves one thread of serac's. A read returns
	 * false if the stack fails a check, or the thread runs no script. */
	void *(*open_reader)(struct script_functions *functions);
	bool (*read)(void *reader, const struct script_thread *thread, script_stack *stack);
	void (*close_reader)(void *reader);

	/* Whether a module is a part of the interpreter that was loaded on its own, and whether it
	 * swaps native stacks, so that calls of the loop lie there whose frames are put aside. */
	bool (*is_built_in)(struct text path);
	bool (*swaps_stacks)(struct text path);
};

enum { INTERPRETER_KINDS = 1 };
extern const struct interpreter_kind *const interpreter_kinds[INTERPRETER_KINDS];

#endif
