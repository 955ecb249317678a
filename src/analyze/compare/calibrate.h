/* Fitting the noise rules to a comparison: how much its runs differ, and how many tests it
 * makes. */
#ifndef SERAC_ANALYZE_COMPARE_CALIBRATE_H
#define SERAC_ANALYZE_COMPARE_CALIBRATE_H

#include "analyze/weighting.h"

/* Sets weighting->noise, without which no change can be judged. The functions of `shown` are the
 * ones that will be tested. What is usual is learnt from `unfiltered` where its names match, so
 * that a filter which keeps only what changed does not make that change look usual. Does nothing
 * unless the weighting compares. */
void calibrate_noise(struct weighting *weighting, const struct profile *shown,
		     const struct profile *unfiltered);

#endif
