/* A rectangle of styled cells: what is drawn, before any terminal or pipe gets it. */
#ifndef SERAC_WIDGETS_GRID_H
#define SERAC_WIDGETS_GRID_H

#include <stdint.h>

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"

/* A colour: PAINT_DEFAULT, or what paint_indexed() or paint_rgb() returns. */
typedef uint32_t paint;
enum { PAINT_DEFAULT = 0, PAINT_INDEXED = 0x100, PAINT_RGB = 0x1000000 };

static inline paint paint_indexed(uint32_t index)
{
	return PAINT_INDEXED | index;
}

static inline paint paint_rgb(uint32_t rgb)
{
	return PAINT_RGB | rgb;
}

/* 0xRRGGBB for any paint but the default, taking indexes as xterm does. */
uint32_t paint_to_rgb(paint color);

enum attribute { BOLD = 1, FAINT = 2, REVERSE = 4, UNDERLINE = 8 };

struct style {
	paint fg, bg;
	unsigned attributes;
};

static inline bool style_equal(struct style a, struct style b)
{
	return a.fg == b.fg && a.bg == b.bg && a.attributes == b.attributes;
}

struct cell {
	uint32_t code; /* 0 in the second cell of a wide character */
	uint32_t mark; /* a combining character, or 0 */
	struct style style;
};

/* How many colours there are to draw with. */
enum gamut { GAMUT_NONE, GAMUT_8, GAMUT_256, GAMUT_DIRECT };

/* What the output can show. */
struct medium {
	enum gamut gamut;
	bool unicode;
};

struct grid {
	int width, height;
	struct medium medium;
	ARRAY(struct cell) cells;
	int caret_x, caret_y; /* where text is being typed; caret_y is -1 if nowhere */
};

/* Gives the grid a size, and blanks it. The medium stays. */
void grid_reset(struct grid *grid, int width, int height);
void grid_free(struct grid *grid);

static inline const struct cell *grid_cell(const struct grid *grid, int x, int y)
{
	return &grid->cells.at[(size_t)y * (size_t)grid->width + (size_t)x];
}

/* Sets the cells from `from` up to `to` of a row. Everything here clips to the grid, and turns
 * characters into ASCII where the medium needs that. */
void grid_fill(struct grid *grid, int y, int from, int to, uint32_t code, struct style style);

/* Writes along a row, up to the cell `end`. */
struct pen {
	struct grid *grid;
	int x, y, end;
};

static inline struct pen pen_on(struct grid *grid, int y)
{
	return (struct pen){grid, 0, y, grid->width};
}

static inline int pen_room(const struct pen *pen)
{
	return pen->end - pen->x;
}

/* Writes the text escaped, and ends it with an ellipsis if it does not fit. */
void pen_write(struct pen *pen, struct style style, struct text text);
void pen_printf(struct pen *pen, struct style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* Writes the text at the pen's right end, if all of it fits, and moves that end to its left. */
bool pen_write_right(struct pen *pen, struct style style, struct text text);

#endif
