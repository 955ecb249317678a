/* How long the commands of a comparison took, which no count of their samples shows if they
 * wait. */
#ifndef SERAC_ANALYZE_COMPARE_WALL_TIME_H
#define SERAC_ANALYZE_COMPARE_WALL_TIME_H

#include "analyze/compare/change.h"

/* Whether the samples are of runs that were all timed. */
bool wall_time_is_known(const struct samples *samples);

/* Judges the mean wall times, in nanoseconds. A single pair has no margin, and is noise unless it
 * differs by a tenth. */
struct change wall_time_change(const struct samples *samples, const struct weighting *weighting);

/* Appends `312 ms → 915 ms (+193% ±4%)`. */
void wall_time_describe(struct buffer *out, const struct change *change);

#endif
