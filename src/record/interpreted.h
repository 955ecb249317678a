/* Which of the recorded processes have an interpreter whose scripts can be read. The decoder learns
 * of mappings too late for this, so the kernel's records are heard here as they are collected. */
#ifndef SERAC_RECORD_INTERPRETED_H
#define SERAC_RECORD_INTERPRETED_H

#include "base/warning.h"
#include "interpreters/interpreter.h"
#include "record/sampler.h"

struct interpreted_process {
	uint32_t pid;
	uint32_t number; /* which no other process or program of the recording has */
	bool is_nested;	 /* in a pid namespace, where its threads have other ids */
	struct interpreter interpreter;
};

struct interpreted;

/* `functions` takes the names that are read. */
struct interpreted *interpreted_new(const struct sampler *sampler,
				    struct script_functions *functions);
void interpreted_free(struct interpreted *interpreted);

/* One thread at a time may call these. The first looks at processes that are running, and at their
 * descendants. The second takes any record of the kernel's, and the third applies those that have
 * been heard, in order of time. */
void interpreted_add_existing(struct interpreted *interpreted, const pid_list *pids);
void interpreted_hear(struct interpreted *interpreted, struct text record);
void interpreted_settle(struct interpreted *interpreted);

/* Any thread may call the rest. */

bool interpreted_has_any(struct interpreted *interpreted);
bool interpreted_find(struct interpreted *interpreted, uint32_t pid,
		      struct interpreted_process *process);
struct script_functions *interpreted_functions(const struct interpreted *interpreted);

/* The kernel has refused a read. */
void interpreted_note_refusal(struct interpreted *interpreted);
bool interpreted_was_refused(const struct interpreted *interpreted);

/* Appends a warning for each interpreter that was met and cannot be read. */
void interpreted_warn(struct interpreted *interpreted, warning_list *warnings);

#endif
