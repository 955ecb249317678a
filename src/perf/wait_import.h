/* Putting into a profile the time that threads wait: the metrics `off-cpu` and `wall`, the tag
 * `state`, and a last frame that says what a stack waits in. */
#ifndef SERAC_PERF_WAIT_IMPORT_H
#define SERAC_PERF_WAIT_IMPORT_H

#include "formats/perf_event.h"
#include "perf/batch.h"

/* A thread's last stack that waited. */
struct last_wait {
	stack_id stack;
	size_t sample; /* the number of its last sleep, plus 1; or 0 */
};

/* The caller sets `builder` and `contexts`, and zeroes the rest. */
struct wait_import {
	struct builder *builder;
	struct perf_contexts *contexts;
	bool has_off_cpu, has_wall;
	struct perf_metric off_cpu, wall;
	name_id states[THREAD_STATES];
	ARRAY(struct last_wait) last; /* by label */
	struct id_map system_calls;   /* maps the kernel's frame for one to its name */
	struct buffer text;
};

/* Adds the metrics, unless they are there. `wall` takes a recording that samples a clock. */
void wait_import_declare(struct wait_import *import, bool with_wall);

/* Notes a frame of the kernel's, which may be where a system call begins. */
void wait_import_note_kernel_frame(struct wait_import *import, frame_id frame,
				   const char *function);

/* Adds the builder's latest sample, which is of a clock, to `wall`. */
void wait_import_weigh_running(const struct wait_import *import, double period);

/* Adds a stretch of a task. `stack` is that of its call. */
void wait_import_add(struct wait_import *import, const struct decoded_stretch *stretch,
		     struct perf_task task, stack_id stack);

/* Makes `off-cpu` the default metric. */
void wait_import_prefer(const struct wait_import *import);

void wait_import_free(struct wait_import *import);

#endif
