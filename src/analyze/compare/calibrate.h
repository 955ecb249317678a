/* Fitting the noise rules to a comparison: how much its runs differ, and how many tests it
 * makes. */
#ifndef SERAC_ANALYZE_COMPARE_CALIBRATE_H
#define SERAC_ANALYZE_COMPARE_CALIBRATE_H

#include "analyze/functions.h"

/* Sets weighting->noise but for its tests. The functions of `shown` are the ones that will be
 * tested. What is usual is learnt from `unfiltered` where its names match, so
 * that a filter which keeps only what changed does not make that change look usual. Does nothing
 * unless the weighting compares. */
void calibrate_noise(struct weighting *weighting, const struct profile *shown,
		     const struct profile *unfiltered);

/* Completes the noise of a graph's weighting, without which no change can be judged. The self
 * weights of `functions`, which are all of the graph's, are tests, and so are the totals in which
 * several calls come together. One correction is made over them all. */
void calibrate_tests(struct graph *graph, const function_list *functions);

#endif
