/* Rounding rows of boxes to cells. Edges are rounded, never widths, so no error accumulates.
 * A cell shows at most two fills, so where more meet in one, a frame gives way by up to half a
 * cell; it never grows, and it never leaves what was drawn of its parent. */
#ifndef SERAC_WIDGETS_RASTER_H
#define SERAC_WIDGETS_RASTER_H

#include "layout/layout.h"

enum { EIGHTHS = 8, NO_BOX = -1 };

/* One cell: the box `left` up to eighth `at`, then the box `right`. If the cell is whole they are
 * the same, and `at` is 0. After a blank, `at` is 4 or 7, the only right-hand blocks that there
 * are. */
struct split {
	int left, right;
	int at;
};

struct raster {
	int columns;
	int step;      /* eighths between the places an edge may fall: 1, or 8 for whole cells */
	double places; /* how many steps make the row */
	struct split *cells;
	/* By eighth of a cell. */
	int *owners;
	unsigned char *support; /* what the row before has there */
};

void raster_init(struct raster *raster, int columns, bool eighths);
void raster_free(struct raster *raster);

/* Fills `cells` from the row after the last one given. A `lit` band wins over others. */
void raster_row(struct raster *raster, const struct box *boxes, const bool *lit, int count);

/* The box at an eighth of the row, as it will be drawn. */
static inline int raster_owner(const struct raster *raster, int eighth)
{
	const struct split *cell = &raster->cells[eighth / EIGHTHS];
	return eighth % EIGHTHS < cell->at ? cell->left : cell->right;
}

#endif
