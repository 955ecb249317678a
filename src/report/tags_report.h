/* The report of --tags: its rows, and their text, JSON and Markdown. */
#ifndef SERAC_REPORT_TAGS_REPORT_H
#define SERAC_REPORT_TAGS_REPORT_H

#include <stdio.h>

#include "report/outlet.h"
#include "state/view.h"

/* The texts last as long as the view's samples. A comparison gives the weights of AFTER. */
struct tag_row {
	struct text key;
	struct text value; /* empty for the samples that lack the key */
	double weight, percent;
};

typedef ARRAY(struct tag_row) tag_row_list;

/* Returns the tags under the zoom, heaviest first within each key, for array_free(). */
tag_row_list tag_rows_collect(const struct view *view);

void tag_rows_write_text(FILE *out, const struct view *view, const tag_row_list *rows,
			 struct outlet outlet);
void tag_rows_write_markdown(FILE *out, const struct view *view, const tag_row_list *rows);

/* Only for builds with yajl. */
void tag_rows_write_json(FILE *out, const struct view *view, const tag_row_list *rows);

#endif
