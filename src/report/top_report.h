/* The function table as a report, for --top and --check: its rows, and their text and JSON. */
#ifndef SERAC_REPORT_TOP_REPORT_H
#define SERAC_REPORT_TOP_REPORT_H

#include <stdio.h>

#include "state/view.h"

struct top {
	const struct view *view;
	function_list rows;
	enum rank_by by;
	struct function total; /* all that is under the zoom, as a row */
	const char *result;    /* of a check; NULL for the plain table */
};

/* Collects the view's table: `limit` rows of it, or all for 0. The caller frees `rows`. */
struct top top_collect(struct view *view, size_t limit);

/* A row of a comparison, rounded to the digits that mean something. */
struct top_change {
	double before, after, delta;
	double percent;	  /* NAN for a change from 0 */
	double low, high; /* the 95% interval of the delta; NAN for a single pair */
	const char *verdict;
	bool too_few;
};

struct top_change top_change_of(const struct top *top, const struct function *row);

/* What the heading says of one side's input. */
struct top_input {
	const char *name, *metric, *unit;
	double total;
	double period; /* of bare numbers that are multiples of one; else 0 */
	size_t runs;
};

struct top_input top_input_of(const struct top *top, enum side side);

void top_write_text(FILE *out, const struct top *top);

/* Only for builds with yajl. doc/comparing.md lists the keys. */
void top_write_json(FILE *out, const struct top *top);

#endif
