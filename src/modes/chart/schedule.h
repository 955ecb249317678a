/* What each thread was doing at each moment: its samples in order of time, as stretches that never
 * overlap. A chart on the clock is drawn from this. */
#ifndef SERAC_MODES_CHART_SCHEDULE_H
#define SERAC_MODES_CHART_SCHEDULE_H

#include "analyze/time/lanes.h"

struct stint {
	double start;
	double busy_before; /* the lengths of all earlier stints, of every lane */
	uint32_t sample;
};

/* With more threads than this, those that ran one after another share a lane. */
enum { MOST_THREADS_APART = 16 };

struct lane_stints {
	size_t first, end; /* its stints */
	context_id
		context; /* of its thread's last sample; of its first thread, if it has several */
	size_t threads;
	double weight;
};

struct schedule {
	struct profile *profile; /* retained */
	int metric;
	struct timing timing;
	name_id key;			 /* the tag that tells threads apart, or NAME_ROOT */
	ARRAY(struct lane_stints) lanes; /* busiest first */
	ARRAY(struct stint) stints;	 /* lane after lane, and one more to end the last */
	bool *waits;			 /* by context, if the metric has waiting; else NULL */
	unsigned references;
};

/* The profile must have a clock. Schedules are reference counted. */
struct schedule *schedule_new(struct profile *profile, int metric);
struct schedule *schedule_retain(struct schedule *schedule);
void schedule_release(struct schedule *schedule);

/* Returns a lane's first stint that ends after a moment, or else the lane's `end`. */
size_t schedule_stint_after(const struct schedule *schedule, size_t lane, double time);

/* A lane's busy time is the sum of its stints' lengths. The first function tells how much of it,
 * counted as `busy_before` is, has passed by a moment. The second finds the stint at such a
 * point. */
double schedule_busy_until(const struct schedule *schedule, size_t lane, double time);
size_t schedule_stint_at_busy(const struct schedule *schedule, size_t lane, double busy);

/* Returns for how long a lane ran within a window, which is less than it was busy if it waited. */
double schedule_running_in(const struct schedule *schedule, size_t lane, struct range window);

static inline double schedule_end_of(const struct schedule *schedule, size_t stint)
{
	const struct stint *at = &schedule->stints.at[stint];
	return at->start + (at[1].busy_before - at->busy_before);
}

#endif
