/* The single runs of a comparison that has several. A run is an index in samples->runs. */
#ifndef SERAC_ANALYZE_COMPARE_RUNS_H
#define SERAC_ANALYZE_COMPARE_RUNS_H

#include "analyze/weighting.h"

/* Returns the side that a run is shown on, which a swap changes. */
enum side runs_side(const struct samples *samples, const struct weighting *weighting, size_t run);

/* Returns the weight of a whole run, as it was recorded. */
double runs_total(const struct samples *samples, const struct weighting *weighting, size_t run);

/* Returns a run's self weights in a profile, by segment, for free(). A weighting that normalises
 * scales each run to the mean total of its side. */
double *runs_selves(const struct profile *profile, const struct weighting *weighting, size_t run);

/* Returns a run's self weights as runs_selves() does, but by function. */
double *runs_selves_by_function(const struct profile *profile, const struct weighting *weighting,
				size_t run);

/* Both serve any comparison, and give every track without the cost of a graph. The first returns
 * the profile's total, and the second each function's self weight, by name and for free(). */
struct weight runs_weigh_all(const struct profile *profile, const struct weighting *weighting);
struct weight *runs_function_selves(const struct profile *profile,
				    const struct weighting *weighting);

/* Adds a run's value to the variances of a weight that has its means already. */
void runs_add_value(struct weight *weight, const struct samples *samples,
		    const struct weighting *weighting, size_t run, double value);

/* Returns the end of the tracks of variances that a weighting fills. */
static inline int runs_tracks_end(const struct weighting *weighting)
{
	return weighting->noise.has_run_drifts ? TRACKS : TRACK_RESIDUAL;
}

/* Returns what a run's value adds to a track of variances on its side, whose mean is known. */
static inline double runs_variance_part(const struct weighting *weighting, size_t run, int track,
					double value, double mean)
{
	size_t runs = weighting->side[track % SIDES].runs;
	double expected = track >= TRACK_RESIDUAL ? mean * weighting->noise.run_drifts[run] : mean;
	return runs > 1 ? (value - expected) * (value - expected) / (double)(runs - 1) : 0;
}

#endif
