#include "widgets/bars.h"

#include <math.h>

/* A bar's height is in eighths of a cell. The top eighth stays blank, to separate one lane from the
 * next. */
enum { FULL_HEIGHT = 7 };

/* Any weight at all shows. */
static int height_of(double weight, double peak)
{
	return weight > 0 ? CLAMP((int)lround(FULL_HEIGHT * weight / peak), 1, FULL_HEIGHT) : 0;
}

static uint32_t block_of(int height)
{
	return U'▁' + (uint32_t)height - 1;
}

struct columns bars_columns_of(const struct activity *activity, struct range range)
{
	if (range_is_whole(range))
		return (struct columns){0, activity->columns};
	double from = activity_column(activity, range.from);
	double to = activity_column(activity, range.to);
	if (to <= 0 || from >= activity->columns)
		return (struct columns){0, 0};
	struct columns columns = {(int)lround(CLAMP(from, 0, activity->columns - 1)),
				  (int)lround(fmin(to, activity->columns))};
	columns.to = MAX_OF(columns.to, columns.from + 1);
	return columns;
}

/* The part that ran stands on the ground, as high as it would alone, with the waiting behind it. */
static void draw_waiting_bar(struct canvas *canvas, struct bar bar, double peak, struct pen pen)
{
	const struct medium *medium = &canvas->grid.medium;
	/* Elapsed time is the same in every column, but for the error of the tallest. */
	int whole = height_of(bar.weight, 0.9 * peak);
	double ran = bar.weight - bar.waiting;
	int height = MIN_OF((int)lround(FULL_HEIGHT * ran / peak), FULL_HEIGHT);
	struct style waiting = canvas_style(canvas, ROLE_ACTIVITY_WAITING);
	struct style style = canvas_style(canvas, ROLE_ACTIVITY);
	uint32_t code = block_of(MAX_OF(height, 1));
	if (height == 0) {
		code = medium->gamut == GAMUT_NONE ? U'·' : block_of(whole);
		style = waiting;
	} else if (medium->unicode && whole - height >= FULL_HEIGHT / 2) {
		style.bg = waiting.fg;
	}
	grid_fill(pen.grid, pen.y, pen.x, pen.x + 1, code, style);
}

/* A cell has two colours. A bar that nearly fills it can therefore show its lit part at its true
 * height, while a lower one needs the second colour for the blank above it, and is tinted as a
 * whole. */
static void draw_bar(struct canvas *canvas, const struct bar_row *bars, int column, struct pen pen,
		     enum role unlit)
{
	struct bar bar = activity_bar(bars->activity, bars->row, column);
	int height = height_of(bar.weight, bars->activity->peak);
	enum gamut gamut = canvas->grid.medium.gamut;
	if (height == 0)
		return;
	if (bar.waiting > 0 && unlit == ROLE_ACTIVITY && !bars->any_lit) {
		draw_waiting_bar(canvas, bar, bars->activity->peak, pen);
		return;
	}
	uint32_t code = block_of(height);
	struct style style =
		canvas_style(canvas, bar.lit == 0		? unlit
				     : 2 * bar.lit < bar.weight ? ROLE_ACTIVITY_PARTLY_LIT
								: ROLE_ACTIVITY_LIT);
	if (gamut == GAMUT_NONE && bars->any_lit) {
		code = bar.lit > 0 ? block_of(height_of(bar.lit, bars->activity->peak)) : U'░';
	} else if (gamut == GAMUT_NONE && unlit == ROLE_ACTIVITY_OUTSIDE) {
		code = U'░';
	} else if (bar.lit > 0 && bar.lit < bar.weight && height >= FULL_HEIGHT - 1 &&
		   gamut >= GAMUT_256 && canvas->grid.medium.unicode) {
		code = block_of(height_of(bar.lit, bar.weight));
		style = (struct style){canvas_style(canvas, ROLE_ACTIVITY_LIT).fg,
				       canvas_style(canvas, unlit).fg, 0};
	}
	grid_fill(pen.grid, pen.y, pen.x, pen.x + 1, code, style);
}

void bars_draw(struct canvas *canvas, const struct bar_row *bars, int left, int y)
{
	struct columns inside = bars_columns_of(bars->activity, bars->range);
	for (int x = 0; x < bars->activity->columns; x++)
		draw_bar(canvas, bars, x, (struct pen){&canvas->grid, left + x, y},
			 inside.from <= x && x < inside.to ? ROLE_ACTIVITY : ROLE_ACTIVITY_OUTSIDE);
}

void gauge_write(struct pen *pen, struct style row, paint color, int width, double value,
		 double longest)
{
	static const uint32_t blocks[] = {' ', U'▏', U'▎', U'▍', U'▌', U'▋', U'▊', U'▉'};
	if (width == 0)
		return;
	int eighths = longest > 0 ? (int)ceil(fmin(value / longest, 1) * width * 8) : 0;
	int end = pen->x + 1 + eighths / 8;
	struct style style = {color, PAINT_DEFAULT, 0};

	grid_fill(pen->grid, pen->y, pen->x + 1, end, U'█', style);
	/* On the selected row, the rest of the last cell must be reverse video too. */
	if (row.attributes & REVERSE)
		style = (struct style){PAINT_DEFAULT, color, REVERSE};
	if (eighths % 8 > 0 && pen->grid->medium.unicode && pen->grid->medium.gamut >= GAMUT_256)
		grid_fill(pen->grid, pen->y, end, end + 1, blocks[eighths % 8], style);
	pen->x += width + 1;
}
