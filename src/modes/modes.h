/* The modes. Each has a file or a folder here, and a row in keys/actions.c that opens it. */
#ifndef SERAC_MODES_MODES_H
#define SERAC_MODES_MODES_H

#include "state/view.h"

extern const struct mode mode_graph;
extern const struct mode mode_time_chart; /* falls back on the next */
extern const struct mode mode_chart;
extern const struct mode mode_functions;
extern const struct mode mode_callers;
extern const struct mode mode_source;

/* Returns the rows that the function table has for a scene in any mode, for array_free(). */
function_list mode_functions_rows(struct scene *scene);

/* Switches the source mode between lines and instructions. From another mode, it opens the selected
 * function's instructions. */
void mode_source_toggle_instructions(struct view *view, int unused);

#endif
