/* The pages that cover the picture: help, details and messages. */
#ifndef SERAC_SCREEN_PAGES_H
#define SERAC_SCREEN_PAGES_H

#include "state/view.h"
#include "widgets/canvas.h"

/* Fits the open page to the view's size, and fills it if its lines are stale. */
void pages_prepare(struct view *view);

/* Fills the view's rows from `top` down. */
void pages_draw(struct canvas *canvas, const struct view *view, int top);

#endif
