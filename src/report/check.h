/* The gate for continuous integration: which changes are regressions, and whether to pass. */
#ifndef SERAC_REPORT_CHECK_H
#define SERAC_REPORT_CHECK_H

#include "report/top_report.h"

/* Narrows the rows of a comparison's table to its regressions, and sets its result. A regression is
 * a self weight, or the total, that grew by more than noise and by at least `percent` of the total
 * before. Unless the check passes, the error says why not. Its status is STATUS_REGRESSED if there
 * is a regression in input that can be trusted. */
void check_apply(struct top *top, double percent, struct error *error);

#endif
