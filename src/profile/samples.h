/* All that was read: a table with a row for each sample. It is built once, and then shared by every
 * profile that is derived from it. What a format lacks stays an empty array, and costs nothing.
 *
 *     sample     0    1    2
 *     stack      3    5    3      a node of `stacks`
 *     time       0  1e6  2e6      nanoseconds from the first sample
 *     context    1    2    1      a set of tags
 *     weights    1    1    1      one such row in each metric
 * */
#ifndef SERAC_PROFILE_SAMPLES_H
#define SERAC_PROFILE_SAMPLES_H

#include "base/warning.h"
#include "profile/comparison.h"
#include "profile/contexts.h"
#include "profile/ending.h"
#include "profile/metric.h"
#include "profile/sampling.h"
#include "profile/sites.h"
#include "profile/tree.h"

/* The frame that stands for a sample with no frames. */
#define NO_STACK "[no stack]"

/* The time of a sample that has none, among others that have. */
#define TIME_NONE INT64_MIN

enum order {
	ORDER_KEPT,    /* the samples are the input's, as it gave them */
	ORDER_SUMMED,  /* the format keeps no order */
	ORDER_DROPPED, /* the earliest samples were summed, to bound memory */
	ORDER_MIXED,   /* the samples come from several inputs */
};

typedef ARRAY(int64_t) time_list;
typedef ARRAY(bool) flag_list;

/* A stretch of a profile's time, from `from` up to `to`. Zeroed, it is all of that time. Time is in
 * nanoseconds. A profile with no clock counts it in samples, as if each lasted for 1; unlike a sum
 * of weights, that count is the same under every filter and metric. */
struct range {
	double from, to;
};

struct samples {
	struct names *names;
	struct sites sites;
	struct contexts contexts;
	struct tree *stacks; /* its nodes hold frame ids in place of names */
	metric_list metrics;

	/* By sample. All but the first may be empty. */
	node_list stack;
	time_list time;
	time_list duration; /* of a traced call; a sample taken at an instant has 0 */
	ARRAY(context_id) context;
	flag_list resumes; /* the sample is more time in a call that an earlier one opened */

	/* A single pair may go without runs. Those of BEFORE come first. Each weight is divided by
	 * the number of runs on its side, so that any sum of weights is a mean. */
	ARRAY(struct run) runs;
	struct comparison comparison;
	struct range cut; /* what was kept of each input, if their times were then dropped */

	struct sampling sampling;
	warning_list warnings;	 /* those that last, of every input */
	char *ended_by[ENDINGS]; /* the name of the first input that ended so, or NULL */

	enum order order;
	size_t summed;	     /* how many of the first samples are sums, which have no time */
	int64_t first, last; /* the earliest start and the latest end, or TIME_NONE */
	unsigned references;

	/* The table that this one divides into parts, or NULL. Only the metrics and the comparison
	 * are then this table's own, and the rest is borrowed. */
	struct samples *whole;
};

/* Samples are reference counted, by one thread at a time. Releasing NULL does nothing. */
struct samples *samples_new(void);
struct samples *samples_retain(struct samples *samples);
void samples_release(struct samples *samples);

/* Returns a table of the same samples that has no metrics yet, and retains `whole`. */
struct samples *samples_borrow(struct samples *whole);

/* Lengthens each array that is in use to one entry for each sample. */
void samples_pad(struct samples *samples);

/* Pads the table, and brings its first and last times and its metrics' figures up to date. */
void samples_tally(struct samples *samples);

/* Makes the times of a tallied table count from its first sample. */
void samples_start_at_zero(struct samples *samples);

/* Makes a tallied table fit to derive profiles from. It must not change afterwards. */
void samples_seal(struct samples *samples);

bool samples_are_comparison(const struct samples *samples);

/* Returns how many runs a side has, which is 1 unless there is a table of runs. */
size_t samples_runs_on(const struct samples *samples, enum side side);

/* Returns the weight that a saved comparison lacks of a metric, in one of the table's runs. A
 * table with no runs has only the run 0. */
double samples_omitted(const struct samples *samples, int metric, size_t run);

static inline size_t samples_count(const struct samples *samples)
{
	return samples->stack.count;
}

static inline bool samples_have_clock(const struct samples *samples)
{
	return samples->time.count > 0;
}

/* Returns the moment just after the last sample, as a range counts time. */
static inline double samples_end(const struct samples *samples)
{
	return samples_have_clock(samples) ? (double)samples->last + 1
					   : (double)samples_count(samples);
}

static inline context_id samples_context(const struct samples *samples, size_t sample)
{
	return samples->context.count > 0 ? samples->context.at[sample] : CONTEXT_NONE;
}

static inline bool range_is_whole(struct range range)
{
	return range.to == 0;
}

/* Returns how much of a sample lies in a range, from 0 to 1. */
static inline double samples_share_in(const struct samples *samples, size_t sample,
				      struct range range)
{
	if (range_is_whole(range))
		return 1;
	bool clock = samples_have_clock(samples);
	double start = clock ? (double)samples->time.at[sample] : (double)sample;
	double length = samples->duration.count > 0 ? (double)samples->duration.at[sample] : !clock;
	if (length == 0)
		return range.from <= start && start < range.to;
	return MAX_OF(MIN_OF(start + length, range.to) - MAX_OF(start, range.from), 0) / length;
}

#endif
