/* What the first screen says of itself: what the colours mean, and that the profile has tags or
 * other metrics. It fills the status row for as long as the cursor is on the root. */
#ifndef SERAC_SCREEN_INTRODUCTION_H
#define SERAC_SCREEN_INTRODUCTION_H

#include "state/view.h"
#include "widgets/canvas.h"

/* Draws as much as the pen has room for, or nothing once the user has moved on. */
void introduction_draw(struct canvas *canvas, const struct view *view, struct pen *pen);

#endif
