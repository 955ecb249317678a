/* The rows that a comparison adds. */
#ifndef SERAC_SCREEN_LEGEND_H
#define SERAC_SCREEN_LEGEND_H

#include "state/scene.h"
#include "widgets/canvas.h"

/* Says what the colours mean, and what the widths and colours follow. */
void legend_draw_scale(struct canvas *canvas, const struct scene *scene, int y);

/* Names the functions that changed most, since the graph splits a change among a function's callers
 * and so may hide it. */
void legend_draw_changes(struct canvas *canvas, const struct scene *scene, int y);

/* Gives the verdict on the total, and says how many runs the verdicts rest on. */
void legend_draw_total(struct canvas *canvas, const struct scene *scene, int y);

#endif
