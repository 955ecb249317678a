/* Noticing when a comparison does not set like against like. */
#ifndef SERAC_ANALYZE_COMPARE_MISMATCH_H
#define SERAC_ANALYZE_COMPARE_MISMATCH_H

#include "analyze/weighting.h"

/* Returns the weight of both sides together, on the scale of AFTER. */
double mismatch_whole(const struct profile *profile, const struct weighting *weighting);

/* Returns the share of that weight which lies in stacks which both of them have. */
double mismatch_shared(const struct profile *profile, const struct weighting *weighting);

/* Returns a sentence, for free(), if the sides measure different things; else NULL. */
char *mismatch_of_metrics(const struct samples *samples, const struct weighting *weighting);

/* Whether an absolute comparison sets samples against multiples of a sampling period. */
bool mismatch_of_periods(const struct weighting *weighting);

/* Whether an absolute comparison's totals differ by a quarter or more. */
bool mismatch_of_totals(const struct weighting *weighting);

#endif
