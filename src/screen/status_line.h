/* The last row but one: the selected frame's name and figures. */
#ifndef SERAC_SCREEN_STATUS_LINE_H
#define SERAC_SCREEN_STATUS_LINE_H

#include "state/view.h"
#include "widgets/canvas.h"

void status_line_draw(struct canvas *canvas, const struct view *view, int y);

#endif
