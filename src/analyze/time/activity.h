/* How much weight lies in each stretch of time, as rows of bars. */
#ifndef SERAC_ANALYZE_TIME_ACTIVITY_H
#define SERAC_ANALYZE_TIME_ACTIVITY_H

#include "analyze/time/lanes.h"

struct bar {
	double weight;
	double lit;	/* the part of it in samples that are lit */
	double waiting; /* and the part in which threads did not run */
};

/* A zeroed one has no bars. */
struct activity {
	struct range window;
	int columns;
	size_t rows;
	ARRAY(struct bar) bars; /* row after row */
	double peak;		/* the weight from which a bar has full height */
};

struct activity_request {
	const struct lanes *lanes;
	const struct timing *timing;
	struct range window;
	int columns;
	size_t rows;	 /* one for each of the busiest lanes, or 0 for one row of them all */
	const bool *lit; /* by the segment that a sample ends in; may be NULL */
};

/* Replaces the bars. */
void activity_measure(struct activity *activity, const struct activity_request *request);

static inline struct bar activity_bar(const struct activity *activity, size_t row, int column)
{
	return activity->bars.at[row * (size_t)activity->columns + (size_t)column];
}

/* Convert between a time and a distance in columns from the window's start. */
static inline double activity_column(const struct activity *activity, double time)
{
	return (time - activity->window.from) / (activity->window.to - activity->window.from) *
	       activity->columns;
}

static inline double activity_time(const struct activity *activity, double column)
{
	return activity->window.from +
	       (activity->window.to - activity->window.from) * column / activity->columns;
}

#endif
