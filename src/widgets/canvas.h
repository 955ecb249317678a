/* A grid, and what was last drawn under the pointer on it. */
#ifndef SERAC_WIDGETS_CANVAS_H
#define SERAC_WIDGETS_CANVAS_H

#include "widgets/grid.h"
#include "widgets/palette.h"

/* Something on the screen that can be clicked. */
struct target {
	enum {
		TARGET_NONE,
		TARGET_FRAME,
		TARGET_BREADCRUMB,
		TARGET_ROW,
		TARGET_LINE,
		TARGET_MODE,
		TARGET_FUNCTION,
		TARGET_TIME
	} kind;
	size_t pane;  /* of a frame or of the breadcrumbs; of a time, its lane or LANE_NONE */
	size_t value; /* a node, a row of the table, a line of the page, an action or a name */
	int column;   /* of a time, among the bars; -1 on their label */
};

struct canvas {
	struct grid grid;
	int pointer_x, pointer_y;
	struct target pointed_at;
};

/* Blanks it. The pointer stays where it is. */
void canvas_reset(struct canvas *canvas, int width, int height);
void canvas_free(struct canvas *canvas);

/* Says what a click on some cells of a row would mean. Later marks lie over earlier ones. */
static inline void canvas_mark(struct canvas *canvas, int y, int from, int to, struct target target)
{
	if (y == canvas->pointer_y && from <= canvas->pointer_x && canvas->pointer_x < to)
		canvas->pointed_at = target;
}

/* Says, at the end of row `y`, that rows lie beyond it. */
void canvas_draw_more(struct canvas *canvas, int y, bool above);

static inline struct style canvas_style(const struct canvas *canvas, enum role role)
{
	return palette_role(canvas->grid.medium.gamut, role);
}

#endif
