/* Moving a cursor, through a pane or through a list. */
#ifndef SERAC_STATE_MOTION_H
#define SERAC_STATE_MOTION_H

#include "state/pane.h"

enum motion {
	MOTION_LEFT,
	MOTION_RIGHT,
	MOTION_UP, /* these two pairs are directions on the screen */
	MOTION_DOWN,
	MOTION_PAGE_UP,
	MOTION_PAGE_DOWN,
	MOTION_TOP,
	MOTION_BOTTOM,
	MOTION_HOT,
};

/* Walks the tree and not the cells, so that every frame can be reached. Returns false if the motion
 * leads above the root. */
bool motion_apply(struct pane *pane, enum motion motion);

/* Returns how many rows a motion goes down a list that shows `height` of its `count`. That is
 * negative for going up, and 0 for a motion that is neither. */
long motion_rows(enum motion motion, size_t height, size_t count);

#endif
