/* The function table as a report, for --top and --check: its rows, and their text, JSON and
 * Markdown. */
#ifndef SERAC_REPORT_TOP_REPORT_H
#define SERAC_REPORT_TOP_REPORT_H

#include <stdio.h>

#include "report/check.h"
#include "report/outlet.h"

struct top {
	const struct view *view;
	function_list rows;
	enum rank_by by;
	struct weight total;	   /* of all that is under the zoom */
	const struct check *check; /* if this is set, its regressions stand for the rows */
	struct outlet outlet;	   /* on a terminal, text is in units for people */
};

/* Collects the view's table: `limit` rows of it, or all for 0. The caller frees `rows`. */
struct top top_collect(struct view *view, size_t limit);

static inline size_t top_count(const struct top *top)
{
	return top->check ? top->check->regressions.count : top->rows.count;
}

/* A row of a comparison. */
struct top_change {
	struct text name;
	const struct cause *cause; /* NULL unless a check blames a function */
	struct change exact;

	/* Rounded to the digits that mean something. */
	double before, after, delta;
	double percent;	  /* NAN for a change from 0 */
	double low, high; /* the 95% interval of the delta; NAN for a single pair */
};

struct top_change top_change_at(const struct top *top, size_t row);
struct top_change top_change_of_total(const struct top *top);

/* Returns a sentence on what one run a side cannot show, or NULL if there are several. */
const char *top_caveat(const struct top *top);

/* What the heading says of one side's input. */
struct top_input {
	const char *name, *metric, *unit;
	double total;
	double period; /* of bare numbers that are multiples of one; else 0 */
	size_t runs;
};

struct top_input top_input_of(const struct top *top, enum side side);

void top_write_text(FILE *out, const struct top *top);
void top_write_markdown(FILE *out, const struct top *top);

/* Only for builds with yajl. doc/comparing.md lists the keys. */
void top_write_json(FILE *out, const struct top *top);

#endif
