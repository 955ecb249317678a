/* The report of --tree: the graph as indented text, for a ticket. */
#ifndef SERAC_REPORT_TREE_REPORT_H
#define SERAC_REPORT_TREE_REPORT_H

#include <stdio.h>

#include "report/outlet.h"
#include "state/view.h"

/* Writes the lines of the tree under the view's zoom, after one of titles. Siblings with less than
 * `percent` of the zoom's weight are summed in one line. */
void tree_write_lines(FILE *out, const struct view *view, double percent, struct outlet outlet);

/* Both write the same lines, under a heading that says what they are of. */
void tree_write_text(FILE *out, const struct view *view, double percent, struct outlet outlet);
void tree_write_markdown(FILE *out, const struct view *view, double percent);

#endif
