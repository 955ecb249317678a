#include "draw/canvas.h"

void canvas_reset(struct canvas *canvas, int width, int height)
{
	grid_reset(&canvas->grid, width, height);
	canvas->pointed_at = (struct target){TARGET_NONE, 0, 0};
}

void canvas_free(struct canvas *canvas)
{
	grid_free(&canvas->grid);
}
