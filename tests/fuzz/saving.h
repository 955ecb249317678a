/* Promises about what serac saves, which must hold whatever was read. The view must show the graph,
 * with no zoom. */
#ifndef SERAC_TESTS_FUZZ_SAVING_H
#define SERAC_TESTS_FUZZ_SAVING_H

#include "state/view.h"

/* Whether the view, if it can be saved as pprof, opens again with the same total. */
bool saving_keeps_total(struct view *view);

/* Whether the view's SVG opens again. */
bool saving_draws_svg(struct view *view);

#endif
