/* The keys that compare parts of one profile. */
#ifndef SERAC_KEYS_ACTION_PARTS_H
#define SERAC_KEYS_ACTION_PARTS_H

#include "state/view.h"

/* Compares what is chosen with what is pinned, or else with the rest; or leaves such a comparison.
 * What is chosen is the range, the lanes that filters keep, or the lane under the cursor. */
void action_compare(struct view *view, int unused);

/* Pins what is chosen as BEFORE, or with live input all so far. A second press takes the pin out.
 */
void action_pin(struct view *view, int unused);

/* Makes the lane under the cursor AFTER, in place of the one that is. Returns false, having done
 * nothing, unless the parts differ in their tags. */
bool action_choose_lane_as_after(struct view *view);

#endif
