#include "widgets/printer.h"

#include "base/unicode.h"

static void add_color(struct buffer *line, paint color, int base)
{
	uint32_t rgb = paint_to_rgb(color);
	if (color & PAINT_RGB)
		buffer_printf(line, ";%d;2;%u;%u;%u", base + 8, rgb >> 16, rgb >> 8 & 0xff,
			      rgb & 0xff);
	else if (color != PAINT_DEFAULT)
		buffer_printf(line, ";%d;5;%u", base + 8, color & 0xff);
}

static void add_style(struct buffer *line, struct style style)
{
	buffer_printf(line, "\033[0%s%s%s%s", style.attributes & BOLD ? ";1" : "",
		      style.attributes & FAINT ? ";2" : "",
		      style.attributes & UNDERLINE ? ";4" : "",
		      style.attributes & REVERSE ? ";7" : "");
	add_color(line, style.fg, 30);
	add_color(line, style.bg, 40);
	buffer_add_byte(line, 'm');
}

static char *row_as_text(const struct grid *grid)
{
	bool styled = grid->medium.gamut != GAMUT_NONE;
	struct style style = {0};
	int end = grid->width;
	while (end > 0 && grid_cell(grid, end - 1, 0)->code == ' ' &&
	       (!styled || style_equal(grid_cell(grid, end - 1, 0)->style, style)))
		end--;
	struct buffer line = {0};
	for (int x = 0; x < end; x++) {
		const struct cell *cell = grid_cell(grid, x, 0);
		if (styled && !style_equal(style, cell->style))
			add_style(&line, style = cell->style);
		if (cell->code != 0)
			unicode_encode(&line, cell->code);
		if (cell->mark != 0)
			unicode_encode(&line, cell->mark);
	}
	buffer_add(&line, style_equal(style, (struct style){0}) ? TEXT("\n") : TEXT("\033[0m\n"));
	return buffer_release(&line);
}

static void write_line(struct printer *printer, char *line)
{
	fputs(line, printer->out);
	free(line);
}

void printer_emit(struct printer *printer)
{
	char *line = row_as_text(&printer->canvas.grid);
	if (printer->holding)
		array_push(&printer->held, line);
	else
		write_line(printer, line);
	canvas_reset(&printer->canvas, printer->canvas.grid.width, 1);
}

void printer_release(struct printer *printer)
{
	printer->holding = false;
	while (printer->held.count > 0)
		write_line(printer, array_pop(&printer->held));
	array_free(&printer->held);
}
