/* A pane's layout as rows of cells. Rows are drawn one at a time, from the root on, so that a
 * report can print a million of them. */
#ifndef SERAC_WIDGETS_ICICLE_H
#define SERAC_WIDGETS_ICICLE_H

#include "state/scene.h"
#include "widgets/canvas.h"
#include "widgets/raster.h"

/* How one box of the current row is drawn. */
struct box_style {
	struct style style; /* with its cursor or match */
	struct style own;   /* without; its neighbours' fills must differ from this one */
	name_id name;
	int shade;
	bool matched;
	int from, to; /* in eighths; equal if rounding left nothing of it */
};

typedef ARRAY(struct box_style) box_style_list;

struct icicle {
	struct canvas *canvas;
	const struct scene *scene;
	const struct pane *pane;
	node_id cursor; /* NODE_NONE to draw none */
	struct raster raster;
	int rows_drawn;
	size_t next_box;
	ARRAY(struct box) boxes; /* of the current row, with plain bands that touch made one */
	box_style_list styles, styles_above;
	ARRAY(bool) lit;
	int *owners_above; /* by column */
	struct buffer label;
};

/* The pane must be laid out, as wide as the canvas. */
void icicle_begin(struct icicle *icicle, struct canvas *canvas, const struct scene *scene,
		  const struct pane *pane, bool with_cursor);
void icicle_end(struct icicle *icicle);

/* Draws the next row at `y`. False when there are no more. */
bool icicle_draw_row(struct icicle *icicle, int y);

/* Returns the label for a box of the current row that has `room` cells. It may still need cutting,
 * and lasts until the next call. */
struct text icicle_label(struct icicle *icicle, const struct box *boxes, int index, int room);

#endif
