/* How far a change stands out from noise. doc/comparing.md gives the rules and their error rates.
 *
 * Noise has three parts. Sampling gives a count of n a variance of n. A whole run is slower or
 * faster than another by some factor, its drift, which the median function shows. And each function
 * varies by some fraction of its weight, its spread. The rules compare square roots of weights,
 * whose sampling error is the same at every size, and close to normal even for a few samples. */
#ifndef SERAC_ANALYZE_COMPARE_NOISE_H
#define SERAC_ANALYZE_COMPARE_NOISE_H

#include "analyze/graph.h"

/* A side with fewer samples than this, in all of its runs, can show only the largest changes. */
enum { ENOUGH_SAMPLES = 200 };

/* Returns how many samples the side with fewer has in all its runs; infinity for exact weights. */
double noise_fewest_samples(const struct weighting *weighting);

/* Returns the same for a part of what is compared. */
double noise_fewest_samples_in(const struct weighting *weighting, struct weight weight);

/* Whether a weight has the samples to be tested at all. A weight with fewer is always noise. */
bool noise_is_testable(const struct weighting *weighting, struct weight weight);

/* The bounds below which no weight is testable. They spare judging most frames of a large graph. */
struct testable {
	double weight;	/* of the scaled BEFORE and AFTER together */
	double samples; /* of the side that has more, where both sides count theirs */
};

struct testable noise_least_testable(const struct weighting *weighting);

static inline bool noise_may_test(const struct graph *graph, struct testable least,
				  segment_id segment)
{
	if (least.samples == 0)
		return graph_both_sides(graph, segment) >= least.weight;
	return graph->totals[TRACK_SAMPLES + BEFORE][segment] >= least.samples ||
	       graph->totals[TRACK_SAMPLES + AFTER][segment] >= least.samples;
}

/* Returns how many samples, of both sides together, lie behind a weight in one run of each.
 * That is infinity for exact weights. */
double noise_samples(const struct weighting *weighting, struct weight weight);

/* For one run a side: returns by how many standard errors AFTER exceeds `ratio` times BEFORE. */
double noise_pair_score(const struct weighting *weighting, struct weight weight, double ratio);

/* Returns the size of the change in one function or frame, in standard errors. */
double noise_score(const struct weighting *weighting, struct weight weight);

/* Whether a weight holds all that is compared. */
bool noise_is_all(const struct weighting *weighting, struct weight weight);

/* Whether a change stands out. A weight that holds all that is compared is one test and not one of
 * many, and a drift of everything is a change of it. */
bool noise_is_exceeded(const struct weighting *weighting, struct weight weight);

/* Returns the degrees of freedom of the scores. */
size_t noise_freedom(const struct weighting *weighting);

/* For several runs: returns the spread that a weight shows beyond its sampling error, in
 * TRACK_VARIANCE or TRACK_RESIDUAL. */
double noise_seen_spread(const struct weighting *weighting, struct weight weight, int track);

/* For several runs: returns half the width of the 95% interval of a change. */
double noise_margin(const struct weighting *weighting, struct weight weight);

/* Whether several runs differ so much that even a large change of this total could be noise. */
bool noise_is_wild(const struct weighting *weighting, struct weight total);

#endif
