/* The last row, which a long alert makes several. */
#ifndef SERAC_SCREEN_PROMPT_H
#define SERAC_SCREEN_PROMPT_H

#include "state/view.h"
#include "widgets/canvas.h"

/* Returns how many rows it needs on a screen of some size. */
int prompt_rows(const struct view *view, int width, int height);

/* The prompt, else a message, else the search's figures, else hints. */
void prompt_draw(struct canvas *canvas, const struct view *view, int y, int rows);

/* Only the search's pattern and figures. There must be a search. */
void prompt_draw_search(struct canvas *canvas, const struct view *view, struct pen *pen);

#endif
