/* What the user asked to have recorded, and how. */
#ifndef SERAC_RECORD_REQUEST_H
#define SERAC_RECORD_REQUEST_H

#include <stdbool.h>
#include <sys/types.h>

#include "base/array.h"
#include "perf/generic_events.h"

typedef ARRAY(pid_t) pid_list;

enum unwind { UNWIND_BY_DWARF, UNWIND_BY_FRAME_POINTER };

struct record_request {
	char *const *command; /* ends with NULL; if it is NULL itself, `pids` are attached to */
	pid_list pids;
	double duration; /* in seconds; 0 for as long as the processes run */
	long frequency;	 /* in samples for each second that a thread runs; 0 for the default */
	enum unwind unwind;
	const struct generic_event *event; /* NULL for cpu-clock */
	bool no_waiting;
	bool native;	 /* interpreters show their own stacks, and not their scripts' */
	bool for_viewer; /* the command must keep off the terminal */
	/* The command is a shell, and one of several runs. It gets no input, which the first would
	 * use up, and it is started when serac already has threads and signal handlers. */
	bool repeated;
};

#endif
