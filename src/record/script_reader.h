/* Reading the scripts' stacks of live threads, into records for the decoder. Each of serac's
 * threads that does so has a reader of its own. */
#ifndef SERAC_RECORD_SCRIPT_READER_H
#define SERAC_RECORD_SCRIPT_READER_H

#include "base/id_map.h"
#include "record/interpreted.h"

/* The caller sets `interpreted`, which may be NULL to read nothing, and zeroes the rest. */
struct script_reader {
	struct interpreted *interpreted;
	void *readers[INTERPRETER_KINDS];
	struct id_map own_ids; /* of the threads of nested processes */
	struct id_map parents; /* of the processes that are not known to be interpreted */
	script_stack stack;
};

/* A thread, and the time of the sample or the wait that its stack is for. */
struct script_moment {
	uint32_t pid, tid;
	uint64_t time;
};

/* Appends a RECORD_SCRIPT, if the process is interpreted. The thread must hold still meanwhile. */
void script_reader_read(struct script_reader *reader, struct script_moment moment,
			struct buffer *out);

/* Appends such a record without frames, for a moment that has passed. */
void script_reader_miss(struct script_reader *reader, struct script_moment moment,
			struct buffer *out);

void script_reader_free(struct script_reader *reader);

#endif
