/* The details page: all that is known of the selected frame and of its function. */
#ifndef SERAC_SCREEN_DETAILS_H
#define SERAC_SCREEN_DETAILS_H

#include "state/view.h"

void details_fill(struct page *page, struct view *view);

#endif
