/* What a thread is doing, and the names under which a profile keeps the time that it waits. */
#ifndef SERAC_PROFILE_THREAD_STATE_H
#define SERAC_PROFILE_THREAD_STATE_H

#include "base/text.h"

enum thread_state {
	STATE_RUNNING,
	STATE_RUNNABLE, /* it waits for a processor */
	STATE_SLEEPING,
	STATE_DISK, /* a sleep that no signal can end, which is mostly for a disk */
	THREAD_STATES,
};

/* Metrics, in nanoseconds: the time not running, and that with the time running. */
#define METRIC_OFF_CPU "off-cpu"
#define METRIC_WALL "wall"

/* The last frame of a stack that waits. The first goes on with `: futex]`, or with `]`. */
#define FRAME_WAITING "[waiting"
#define FRAME_RUNNABLE "[runnable]"

static inline bool frame_is_waiting(struct text name)
{
	return text_starts(name, FRAME_WAITING ": ") || text_is(name, FRAME_WAITING "]") ||
	       text_is(name, FRAME_RUNNABLE);
}

#endif
