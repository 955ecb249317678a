/* The first row: what is open, how much of it, and which settings are on. */
#ifndef SERAC_SCREEN_HEADER_H
#define SERAC_SCREEN_HEADER_H

#include "state/view.h"
#include "widgets/canvas.h"

/* `with_tabs` adds the list of views. */
void header_draw(struct canvas *canvas, const struct view *view, int y, bool with_tabs);

/* Returns about how wide the header is without a zoom or a range, which come and go. */
int header_usual_width(const struct view *view);

#endif
