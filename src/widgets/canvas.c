#include "widgets/canvas.h"

void canvas_reset(struct canvas *canvas, int width, int height)
{
	grid_reset(&canvas->grid, width, height);
	canvas->pointed_at = (struct target){TARGET_NONE, 0, 0};
}

void canvas_free(struct canvas *canvas)
{
	grid_free(&canvas->grid);
}

void canvas_draw_more(struct canvas *canvas, int y, bool above)
{
	struct pen pen = pen_on(&canvas->grid, y);
	pen_write_right(&pen, canvas_style(canvas, ROLE_BAR),
			above ? TEXT(" ▴ more ") : TEXT(" ▾ more "));
}
