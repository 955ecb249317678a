/* Moving a pane's cursor. It walks the tree, not the cells, so every frame can be reached. */
#ifndef SERAC_VIEW_MOTION_H
#define SERAC_VIEW_MOTION_H

#include "view/pane.h"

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

/* False if the motion leads above the root. */
bool motion_apply(struct pane *pane, enum motion motion);

#endif
