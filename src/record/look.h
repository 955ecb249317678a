/* One look at a thread, through /proc: how long it has run, whether it sleeps, and where. The
 * thread is not stopped, so it may wake, or end, at any moment of this. */
#ifndef SERAC_RECORD_LOOK_H
#define SERAC_RECORD_LOOK_H

#include <stdint.h>
#include <sys/types.h>

#include "base/buffer.h"
#include "profile/thread_state.h"
#include "record/script_reader.h"

/* The scheduler's own counts. The first two are in nanoseconds, and may lag while the thread runs
 * or waits to. All are 0 under a kernel that does not keep them. */
struct schedule_counts {
	uint64_t ran, delayed;
	uint64_t turns; /* on a processor */
};

struct look {
	uint64_t time; /* in nanoseconds, by the monotonic clock */
	struct schedule_counts counts;
	enum thread_state state; /* STATE_RUNNING stands for runnable too */
	bool same_sleep;	 /* it has not run since the last look, so there is nothing below */
	const char *reason;	 /* a constant, or NULL */
	uint64_t sp, pc;	 /* 0 if its stack could not be had */
	struct text stack;
	struct text script; /* a RECORD_SCRIPT that goes with the stack, or nothing */
	bool was_put_off;   /* since the thread had slept for long */
	bool is_late;	    /* serac was held up, so this stands for no more than its own moment */
};

/* What the texts of the latest look point into. The caller readies `scripts`. */
struct look_room {
	struct buffer stack, script;
	struct script_reader scripts;
};

void look_room_free(struct look_room *room);

/* The caller sets the first three fields, and both descriptors to -1. */
struct watched_thread {
	pid_t pid, tid;
	bool keeps_files; /* open between looks, which is faster */
	int schedstat, syscall;
	bool forbidden; /* its stack may not be read */
};

/* Looks at a thread. `asleep_at` has the counts of the last look if that found it asleep, and is
 * otherwise NULL. With `in_haste`, equal counts are taken to mean that it sleeps on, though it may
 * have become runnable. The stack goes into `room`. Returns false if the thread has ended. */
bool look_at(struct watched_thread *thread, const struct schedule_counts *asleep_at, bool in_haste,
	     struct look_room *room, struct look *look);

/* Returns how often the thread has had to give up its processor unwillingly. */
uint64_t look_count_preemptions(const struct watched_thread *thread);

void look_close(struct watched_thread *thread);

#endif
