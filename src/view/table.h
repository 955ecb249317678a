/* The functions view: the zoomed part of a pane as a sorted list. Its selected row is always the
 * function under the pane's cursor, so whatever acts on the cursor acts on the row. */
#ifndef SERAC_VIEW_TABLE_H
#define SERAC_VIEW_TABLE_H

#include "view/motion.h"
#include "view/scene.h"

struct table {
	function_list rows;
	size_t selected, top;
	int height;
	double longest[2]; /* the greatest self and total, or change in them, for the bars */
	bool has_calls;
	bool stale; /* the rows must be collected again */
	node_id zoom;
};

/* Collects the rows if need be, and settles the selection and the scroll. */
void table_update(struct table *table, struct scene *scene);

/* The rows alone, narrowed by the pane's search, leaving the cursor where it is. A reversed pane is
 * zoomed out as far as its top row, which is where its self time is. */
void table_collect(struct table *table, struct scene *scene);

void table_select(struct table *table, struct scene *scene, long row);
void table_move(struct table *table, struct scene *scene, enum motion motion);

#endif
