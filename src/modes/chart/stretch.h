/* A period that a thread spent under one frame. Its edges come from the samples, and are not
 * rounded to cells. */
#ifndef SERAC_MODES_CHART_STRETCH_H
#define SERAC_MODES_CHART_STRETCH_H

#include "modes/chart/schedule.h"

struct stretch {
	size_t lane;
	node_id node; /* NODE_NONE if there is no such stretch */
	struct range when;
	double total, self;
};

/* In both, `profile` gives the stacks and may leave out some of the schedule's samples. */

/* Returns what a lane spent under a node in some time, and before and after for as long as it
 * stayed there without a pause. */
struct stretch stretch_around(const struct schedule *schedule, size_t lane,
			      const struct profile *profile, node_id node, struct range range);

/* Returns the first stretch, in any lane, under the outermost frame with one of some names that
 * starts after a moment, or for a direction of -1 the last that starts before it. */
struct stretch stretch_find(const struct schedule *schedule, const struct profile *profile,
			    const bool *names, double moment, int direction);

#endif
