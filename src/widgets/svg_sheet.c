#include "widgets/svg_sheet.h"

#include "base/unicode.h"

void svg_write_text(FILE *out, struct text text)
{
	while (text.length > 0) {
		struct rune rune = unicode_first(text);
		/* These two are valid UTF-8, but no XML parser takes them. */
		bool forbidden = rune.code == 0xfffe || rune.code == 0xffff;
		if (rune.escaped || forbidden) {
			fprintf(out, "\\x%02x", (unsigned char)text.at[0]);
			rune.length = 1;
		} else if (rune.code == '<' || rune.code == '>') {
			fputs(rune.code == '<' ? "&lt;" : "&gt;", out);
		} else if (rune.code == '&' || rune.code == '"') {
			fputs(rune.code == '&' ? "&amp;" : "&quot;", out);
		} else {
			fwrite(text.at, 1, rune.length, out);
		}
		text = text_from(text, rune.length);
	}
}

void svg_write_attribute(FILE *out, const char *name, struct text value)
{
	fprintf(out, " %s=\"", name);
	svg_write_text(out, value);
	fputc('"', out);
}

void svg_write_ink(FILE *out, struct style style)
{
	if (style.fg != PAINT_DEFAULT && paint_to_rgb(style.fg) != 0)
		fprintf(out, " fill=\"#%06x\"", paint_to_rgb(style.fg));
	if (style.attributes & BOLD)
		fputs(" font-weight=\"bold\"", out);
}

/* Fills are paths, since a reader of flame graphs takes a rectangle for a frame. */
static void write_run(FILE *out, const struct grid *grid, int from, int to, int y)
{
	struct style style = grid_cell(grid, from, 0)->style;
	if (style.bg != PAINT_DEFAULT)
		fprintf(out, "<path d=\"M%g %dH%gv%dH%gz\" fill=\"#%06x\"/>", from * SVG_CELL_WIDTH,
			y, to * SVG_CELL_WIDTH, SVG_ROW_HEIGHT - 1, from * SVG_CELL_WIDTH,
			paint_to_rgb(style.bg));
	while (from < to && grid_cell(grid, from, 0)->code == ' ')
		from++;
	while (from < to && grid_cell(grid, to - 1, 0)->code == ' ')
		to--;
	if (from == to)
		return;
	struct buffer text = {0};
	for (int x = from; x < to; x++) {
		const struct cell *cell = grid_cell(grid, x, 0);
		if (cell->code != 0)
			unicode_encode(&text, cell->code);
		if (cell->mark != 0)
			unicode_encode(&text, cell->mark);
	}
	fprintf(out, "<text x=\"%g\" y=\"%d\"", from * SVG_CELL_WIDTH, y + SVG_BASELINE);
	svg_write_ink(out, style);
	fputc('>', out);
	svg_write_text(out, buffer_text(&text));
	fputs("</text>", out);
	buffer_free(&text);
}

/* A browser makes one blank of two, and its font may be narrower than a cell. So text that follows
 * a gap is placed afresh. */
static bool continues_run(const struct grid *grid, int x)
{
	bool after_gap = x >= 2 && grid_cell(grid, x - 2, 0)->code == ' ' &&
			 grid_cell(grid, x - 1, 0)->code == ' ' &&
			 grid_cell(grid, x, 0)->code != ' ';
	return !after_gap &&
	       style_equal(grid_cell(grid, x, 0)->style, grid_cell(grid, x - 1, 0)->style);
}

void svg_sheet_emit(struct svg_sheet *sheet, const char *class)
{
	const struct grid *grid = &sheet->canvas.grid;
	fprintf(sheet->out, "<g class=\"%s\">", class);
	for (int from = 0, to = 1; from < grid->width; from = to++) {
		while (to < grid->width && continues_run(grid, to))
			to++;
		write_run(sheet->out, grid, from, to, sheet->y);
	}
	fputs("\n</g>\n", sheet->out);
	sheet->y += SVG_ROW_HEIGHT;
	canvas_reset(&sheet->canvas, grid->width, 1);
}

void svg_sheet_begin_frames(struct svg_sheet *sheet, int rows, double span)
{
	fprintf(sheet->out,
		"<svg id=\"frames\" y=\"%d\" width=\"%d\" height=\"%d\" data-width=\"%s\">\n",
		sheet->y, sheet->width, rows * SVG_ROW_HEIGHT, number_plain(span).text);
	sheet->y += rows * SVG_ROW_HEIGHT;
}

void svg_sheet_end_frames(struct svg_sheet *sheet)
{
	fputs("</svg>\n", sheet->out);
}
