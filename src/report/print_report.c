/* The picture as text: the screen's header and legend around what the mode prints. */
#include <limits.h>

#include "report/report.h"
#include "screen/header.h"
#include "screen/legend.h"
#include "screen/prompt.h"
#include "widgets/printer.h"

static void print_footer(struct printer *printer, const struct view *view, int room)
{
	if (view->scene->weighting.comparing && room > 2 + (view->search.pattern != NULL)) {
		legend_draw_total(&printer->canvas, view->scene, 0);
		printer_emit(printer);
	}
	if (view->scene->weighting.comparing && !view_mode(view)->has_figures && room-- > 0) {
		legend_draw_changes(&printer->canvas, view->scene, 0);
		printer_emit(printer);
	}
	if (view->scene->weighting.comparing && room-- > 0) {
		legend_draw_scale(&printer->canvas, view->scene, 0);
		printer_emit(printer);
	}
	if (view->search.pattern && room > 0) {
		struct pen pen = pen_on(&printer->canvas.grid, 0);
		prompt_draw_search(&printer->canvas, view, &pen);
		printer_emit(printer);
	}
}

void report_print(FILE *out, struct view *view, struct medium medium, int width, int height)
{
	const struct mode *mode = view_mode(view);
	int room = height > 0 ? height - 1 : INT_MAX / 2;
	bool ruler = mode->draw_ruler && room > 1;
	int footer = (view->scene->weighting.comparing ? 3 : 0) + (view->search.pattern != NULL);
	footer = CLAMP(room - ruler - 1, 0, footer);
	/* Here --zoom has become the range, which the header gives in its place. */
	if (mode->on_clock)
		pane_zoom(view_pane(view), NODE_ROOT);

	struct printer printer = {.out = out, .canvas.grid.medium = medium, .elide = height > 0};
	canvas_reset(&printer.canvas, width, 1);
	header_draw(&printer.canvas, view, 0, false);
	printer_emit(&printer);
	if (ruler) {
		mode->draw_ruler(&printer.canvas, view, 0);
		printer_emit(&printer);
	}
	if (room > 0)
		mode->print(&printer, view, room - ruler - footer);
	print_footer(&printer, view, footer);
	canvas_free(&printer.canvas);
}
