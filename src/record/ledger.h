/* Turning the looks at one thread into stretches that, with its samples, add up to its lifetime.
 *
 * A look that finds the thread asleep stands for the time since the look before, as a sample does.
 * That is right on average. The scheduler's counts tell exactly how long it has slept in all, so
 * whatever the looks have got wrong is owed, and is paid off by the next few. */
#ifndef SERAC_RECORD_LEDGER_H
#define SERAC_RECORD_LEDGER_H

#include "perf/waits.h"
#include "record/look.h"

/* Times are in nanoseconds. A ledger starts with its first six fields. */
struct ledger {
	uint32_t pid, tid;
	struct buffer *out; /* takes the records */
	uint64_t began;	    /* when the thread was first heard of */
	uint64_t looked_at; /* which is the same until the first look */
	bool has_counts;    /* of a new thread, they are known to be 0 */

	struct schedule_counts counts;
	uint64_t ran, sampled; /* since the ledger began, by those counts and by the samples */
	uint64_t running;      /* the greater of those, at the last look */
	int64_t owed;

	bool asleep;
	bool naps; /* its last sleep that was seen, and all the time since, was one of many short
		      ones */
	struct stretch_of_time sleep; /* the part of it that has not been written */
	uint64_t written;	      /* and how much has */

	/* Of its last sleep: the count of turns then, and how many looks have missed it since. */
	uint64_t turns_at_sleep;
	unsigned looks_since_sleep;
	bool has_slept;

	/* What is too little to write yet. */
	uint64_t woken_delay, other_delay;
	uint64_t unsampled;
};

/* Whether ledger_add_look() would have use for `only_woken`, which is costly to find. */
bool ledger_wonders_at_delay(const struct ledger *ledger, const struct look *look);

/* `only_woken` says that the thread has lately waited for a processor only on waking, and so with
 * the stack of a sleep. */
void ledger_add_look(struct ledger *ledger, const struct look *look, bool only_woken);

/* Writes the time that the thread has run for beyond its samples, which are of `period`. They miss
 * a little of each switch, and without privileges all that the kernel does. */
void ledger_add_unsampled(struct ledger *ledger, uint64_t period);

/* Writes all that is left, for a thread that ended, or was let go of, at a time. */
void ledger_close(struct ledger *ledger, uint64_t time);

#endif
