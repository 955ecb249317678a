/* A profile's records laid out in time. All of this needs profile_has_records(). */
#ifndef SERAC_ANALYZE_CHART_H
#define SERAC_ANALYZE_CHART_H

#include "base/progress.h"
#include "profile/profile.h"

/* A tree in which a frame merges only with the same frame directly before it. With `by_calls`, a
 * record's leaf never does. It has `starts`, and weights in the given column only. */
struct profile *chart_build(const struct profile *profile, int column, bool by_calls,
			    struct progress *progress);

/* Whether a record has weight in a column. By calls, so does one that opens a call with no time of
 * its own, unless it may be another metric's. */
bool chart_takes_part(const struct profile *profile, int column, size_t record, bool by_calls);

/* By node: how many boxes the chart by calls has for it. For free(). */
uint32_t *chart_count_calls(const struct profile *profile, int column);

/* Whether the records seem to have been merged already, leaving no time order to show. */
bool chart_looks_merged(const struct profile *profile);

/* A stretch of time. Its ends are record numbers with a fraction, which, unlike distances along a
 * chart, mean the same under every filter and metric. Zeroed, it is the whole. */
struct span {
	double from, to;
};

static inline bool span_is_whole(struct span span)
{
	return span.to == 0;
}

/* From a distance along the chart to such a position, and back. */
double chart_position(const struct profile *profile, int column, double distance);
double chart_distance(const struct profile *profile, int column, double position);

/* The profile of a span alone. A record that it cuts keeps its share. */
struct profile *chart_slice(const struct profile *profile, struct span span);

#endif
