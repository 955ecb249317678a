/* The gate for continuous integration: which changes are regressions, and whether to pass. */
#ifndef SERAC_REPORT_CHECK_H
#define SERAC_REPORT_CHECK_H

#include "state/view.h"

enum outcome { OUTCOME_PASSED, OUTCOME_FAILED, OUTCOME_INCONCLUSIVE, OUTCOME_INVALID };

struct check {
	enum outcome outcome;
	char *reason; /* why it did not pass, or NULL */

	/* The total if it regressed, which has NAME_ROOT, and then the causes. */
	cause_list regressions;

	/* For a pass: the largest growth that could have gone unseen, in percent of the total. */
	double unseen_in_total, unseen_in_function;
};

/* Checks the part of a comparison that a view's zoom and search leave. A regression is a growth by
 * more than noise, and by at least `percent` of the total before. */
struct check check_run(const struct view *view, double percent);
void check_free(struct check *check);

/* Unless the check passed, sets an error that says why not, with the exit status for that. */
void check_set_error(const struct check *check, struct error *error);

/* Returns `passed`, `failed`, `inconclusive` or `invalid`. */
const char *check_outcome_name(enum outcome outcome);

/* Appends, for a pass, a clause that says how large a change could have hidden. */
void check_describe_unseen(struct buffer *out, const struct check *check);

#endif
