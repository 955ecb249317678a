/* The row of activity under the header, and the lanes that it opens into. It outlasts scenes, since
 * each step of a range makes a new one. */
#ifndef SERAC_STATE_TIMELINE_H
#define SERAC_STATE_TIMELINE_H

#include "analyze/time/activity.h"
#include "state/scene.h"

/* All that decides which samples are lit. */
struct lit_key {
	unsigned scene, searches;
	node_id zoom;
};

/* A zeroed one is closed. Its texts are borrowed. */
struct timeline {
	bool open;
	struct text key;     /* of the lanes; empty for the default */
	struct text chosen;  /* that lane's value; `at` is NULL until the user picks one */
	struct range window; /* the time across the lanes */
	double cursor;	     /* a moment in the step that the cursor covers */
	bool cursor_placed;  /* by the user; until then it goes where the chosen lane starts */
	bool selecting;	     /* the range runs from the anchor to the cursor */
	double anchor;
	bool pressed, dragged; /* the mouse's button went down on a bar, and has moved since */

	/* timeline_update() fills in the rest. */
	struct lanes lanes;
	struct timing timing; /* only with a clock */
	size_t index, top;    /* of the chosen lane, and of the first one shown */
	int rows;
	bool *lit; /* by segment; NULL when nothing is */
	struct lit_key lit_for;
	struct activity overview, bars;
};

void timeline_free(struct timeline *timeline);

/* Brings the lanes and the lit samples up to date with a scene. */
void timeline_update(struct timeline *timeline, struct scene *scene);

/* Fits an updated timeline to some columns of bars, and if it is open, to some rows of lanes. */
void timeline_fit(struct timeline *timeline, int columns, int rows);

/* Returns the round step of the cursor that holds a moment. The timeline must have been fitted. */
struct range timeline_step_at(const struct timeline *timeline, double moment);

static inline bool timeline_has_clock(const struct timeline *timeline)
{
	return samples_have_clock(timeline->lanes.profile->samples);
}

#endif
