/* When actions apply. The menu lists only those that do; their keys say why not. */
#ifndef SERAC_KEYS_CONDITIONS_H
#define SERAC_KEYS_CONDITIONS_H

#include "state/view.h"

typedef bool condition(const struct view *view);

/* Of the input. */
condition when_comparing, when_not_comparing, when_reloadable, when_ordered, when_timed, when_laned,
	when_tagged, when_other_metric, when_waiting_known, when_source_known;

/* Of where the user is. */
condition when_on_function, when_zoomed, when_steppable, when_undoable;

#endif
