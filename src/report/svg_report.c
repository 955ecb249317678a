/* The document around a picture's frames: its header and legend, which are drawn as for the screen,
 * its style and its script. It is complete without the script. */
#include "report/report.h"
#include "screen/header.h"
#include "screen/legend.h"
#include "screen/prompt.h"
#include "widgets/svg_sheet.h"

enum { DEFAULT_COLUMNS = 164, MOST_ROWS = 100000 };

static const unsigned char script[] = {
#include "svg.inc"
};

static void write_heading(struct svg_sheet *sheet, const struct view *view)
{
	header_draw(&sheet->canvas, view, 0, false);
	svg_sheet_emit(sheet, "header");
	if (view->scene->weighting.comparing) {
		legend_draw_total(&sheet->canvas, view->scene, 0);
		svg_sheet_emit(sheet, "total");
		legend_draw_changes(&sheet->canvas, view->scene, 0);
		svg_sheet_emit(sheet, "changes");
		legend_draw_scale(&sheet->canvas, view->scene, 0);
		svg_sheet_emit(sheet, "scale");
	}
}

static void write_search(struct svg_sheet *sheet, const struct view *view)
{
	if (!view->search.pattern)
		return;
	struct pen pen = pen_on(&sheet->canvas.grid, 0);
	prompt_draw_search(&sheet->canvas, view, &pen);
	svg_sheet_emit(sheet, "search");
}

/* These are for a program that reads the picture back to its stacks, and for the script. */
static void write_facts(const struct svg_sheet *sheet, const struct view *view)
{
	FILE *out = sheet->out;
	const struct scene *scene = view->scene;
	const struct metric *metric =
		&scene->samples->metrics.at[scene->weighting.side[AFTER].metric];
	const char *unit = scene->settings.weighting.unit;
	fprintf(out, " data-serac=\"1\" data-cell=\"%g\"", SVG_CELL_WIDTH);
	svg_write_attribute(out, "data-metric", text_of(metric->name));
	svg_write_attribute(out, "data-unit", text_of(unit ? unit : metric->unit));
	if (!unit && (metric->flags & METRIC_UNIT_ASSUMED))
		fputs(" data-bare=\"1\"", out);
	if (metric->flags & METRIC_ESTIMATED)
		fputs(" data-estimated=\"1\"", out);
	if (scene->panes[PANE_MAIN].reversed)
		fputs(" data-reversed=\"1\"", out);
	if (view_mode(view)->is_chart)
		fprintf(out, " data-chart=\"%s\"", view_mode(view)->on_clock ? "time" : "1");
	if (sheet->partial)
		fputs(" data-partial=\"1\"", out);
	if (view->search.pattern)
		svg_write_attribute(out, "data-search",
				    text_of(pattern_text(view->search.pattern)));
}

static void write_style(const struct svg_sheet *sheet)
{
	struct style match = canvas_style(&sheet->canvas, ROLE_MATCH);
	fprintf(sheet->out,
		"<style>\n"
		"svg { font: %dpx 'DejaVu Sans Mono', Menlo, Consolas, monospace; }\n"
		"path { shape-rendering: crispEdges; }\n"
		"#bands path { shape-rendering: auto; vector-effect: non-scaling-stroke; }\n"
		"rect { stroke-width: 0.5; }\n"
		"#frames text { pointer-events: none; }\n"
		".match { fill: #%06x; }\n"
		".match rect, path.match { fill: #%06x; }\n"
		"path.match { stroke: #%06x; }\n"
		"</style>\n",
		SVG_FONT_SIZE, paint_to_rgb(match.fg), paint_to_rgb(match.bg),
		paint_to_rgb(match.bg));
}

/* The height is known only once the body has been written, so that is held until then. */
static void write_document(struct svg_sheet *sheet, const struct view *view, struct text body,
			   bool fills_window)
{
	FILE *out = sheet->out;
	const struct view_options *options = view->options;
	fprintf(out,
		"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
		"<svg xmlns=\"http://www.w3.org/2000/svg\" "
		"xmlns:fg=\"http://github.com/jonhoo/inferno\" "
		"height=\"%d\" viewBox=\"0 0 %d %d\"",
		sheet->y, sheet->width, sheet->y);
	/* Without the script, a browser fills its width by scaling the picture. */
	if (fills_window)
		fputs(" width=\"100%\" style=\"height: auto\"", out);
	else
		fprintf(out, " width=\"%d\"", sheet->width);
	write_facts(sheet, view);
	fputs(">\n<title>", out);
	svg_write_text(out, options->title ? text_of(options->title)
					   : text_basename(text_of(options->names[AFTER])));
	fputs("</title>\n", out);
	write_style(sheet);
	fprintf(out, "<path id=\"paper\" d=\"M0 0H%dV%dH0z\" fill=\"#fff\"/>\n", sheet->width,
		sheet->y);
	fwrite(body.at, 1, body.length, out);
	fputs("<script><![CDATA[\n", out);
	fwrite(script, 1, sizeof script, out);
	fputs("]]></script>\n</svg>\n", out);
}

void report_svg(FILE *out, struct view *view, int columns, int rows)
{
	const struct mode *mode = view_mode(view);
	char *body = NULL;
	size_t length = 0;
	bool fills_window = columns == 0;
	columns = columns > 0 ? columns : DEFAULT_COLUMNS;
	struct svg_sheet sheet = {.out = allocated(open_memstream(&body, &length)),
				  .canvas.grid.medium = {GAMUT_DIRECT, true},
				  .width = (int)(columns * SVG_CELL_WIDTH),
				  .most_rows = MIN_OF(rows, MOST_ROWS)};
	canvas_reset(&sheet.canvas, columns, 1);
	write_heading(&sheet, view);
	if (mode->draw_ruler) {
		mode->draw_ruler(&sheet.canvas, view, 0);
		svg_sheet_emit(&sheet, "ruler");
	}
	mode->write_svg(&sheet, view);
	write_search(&sheet, view);
	if (ferror(sheet.out) || fclose(sheet.out) != 0)
		fatal("out of memory");
	sheet.out = out;
	write_document(&sheet, view, (struct text){body, length}, fills_window);
	free(body);
	canvas_free(&sheet.canvas);
}
