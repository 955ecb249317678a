/* The whole screen: which part goes on which rows. */
#ifndef SERAC_SCREEN_SCREEN_H
#define SERAC_SCREEN_SCREEN_H

#include "state/view.h"
#include "widgets/canvas.h"

/* Fits the view to a screen, as it must be before it is given a key. */
void screen_prepare(struct view *view, int width, int height);

/* Prepares the view and draws it on a canvas of that size. */
void screen_draw(struct canvas *canvas, struct view *view, int width, int height);

/* Draws it likewise, and tells what a click on a cell would mean. */
struct target screen_target_at(struct canvas *canvas, struct view *view, int width, int height,
			       int x, int y);

/* Writes over the last row: a text, and a gauge unless the fraction is negative. */
void screen_draw_progress(struct canvas *canvas, const char *text, double fraction);

/* Draws what a recorded command has written, for a screen that has no picture yet: as many of its
 * last lines as fit above the canvas's last row. */
void screen_draw_output(struct canvas *canvas, struct text output);

#endif
