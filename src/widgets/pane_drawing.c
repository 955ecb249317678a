#include "widgets/pane_drawing.h"

#include "base/unicode.h"
#include "widgets/icicle.h"
#include "widgets/label.h"

enum { CRUMB_WIDTH = 24 };

/* Several ancestors on one row: as many of the innermost as fit. */
static void write_crumbs(struct pen *pen, struct style style, const struct graph *graph,
			 node_id last)
{
	struct buffer crumbs = {0};
	for (node_id node = last;; node = graph_parent(graph, node)) {
		struct buffer longer = {0};
		label_fit(&longer, profile_name(graph->profile, node), CRUMB_WIDTH, "");
		buffer_printf(&longer, "%s%s", node == last ? "" : " › ", buffer_string(&crumbs));
		bool fits =
			node == last || unicode_width(buffer_text(&longer)) + 4 <= pen_room(pen);
		if (!fits) {
			pen_write(pen, style, TEXT("⋯ › "));
			buffer_free(&longer);
			break;
		}
		buffer_free(&crumbs);
		crumbs = longer;
		if (node == NODE_ROOT)
			break;
	}
	pen_write(pen, style, buffer_text(&crumbs));
	buffer_free(&crumbs);
}

void pane_draw_breadcrumbs(struct canvas *canvas, const struct pane *pane, int row, int rows, int y)
{
	const struct graph *graph = pane->graph;
	node_id node = pane->zoom;
	for (int up = rows - row; up > 0; up--)
		node = graph_parent(graph, node);
	struct style style = canvas_style(canvas, ROLE_BREADCRUMB);
	struct pen pen = pen_on(&canvas->grid, y);
	grid_fill(pen.grid, y, 0, pen.end, ' ', style);
	canvas_mark(canvas, y, 0, pen.end, (struct target){TARGET_BREADCRUMB, pane->index, node});
	pen.x = 1;
	if (row == 0) {
		write_crumbs(&pen, style, graph, node);
		return;
	}
	struct buffer label = {0};
	label_fit(&label, profile_name(graph->profile, node), pen_room(&pen) - 2, "");
	pen_printf(&pen, style, "› %s", buffer_string(&label));
	buffer_free(&label);
}

void pane_draw(struct canvas *canvas, const struct view *view, const struct pane *pane, int top)
{
	const struct scene *scene = view->scene;
	int direction = pane->upward ? -1 : 1;
	int first = pane->upward ? top + pane->rows - 1 : top;
	int breadcrumbs = pane_breadcrumb_rows(pane);
	for (int row = 0; row < breadcrumbs; row++)
		pane_draw_breadcrumbs(canvas, pane, row, breadcrumbs, first + row * direction);
	struct icicle icicle;
	icicle_begin(&icicle, canvas, scene, pane,
		     pane->index == scene->active && !view->timeline.open);
	for (int row = breadcrumbs; row < pane->rows; row++)
		icicle_draw_row(&icicle, first + row * direction);
	icicle_end(&icicle);
	if (pane->scroll > (pane->rootless && pane->zoom == NODE_ROOT))
		canvas_draw_more(canvas, first + breadcrumbs * direction, !pane->upward);
	if (pane->layout.more && pane->rows > 1)
		canvas_draw_more(canvas, first + (pane->rows - 1) * direction, pane->upward);
}

void pane_draw_main(struct canvas *canvas, const struct view *view, int top)
{
	pane_draw(canvas, view, &view->scene->panes[PANE_MAIN], top);
}

void pane_print_main(struct printer *printer, struct view *view, int rows)
{
	const struct scene *scene = view->scene;
	struct canvas *canvas = &printer->canvas;
	struct pane pane = pane_fitted_copy(&scene->panes[PANE_MAIN], canvas->grid.width, rows,
					    scene->settings.flame, printer->elide);
	printer->holding = pane.upward;
	int breadcrumbs = pane_breadcrumb_rows(&pane);
	for (int row = 0; row < breadcrumbs; row++) {
		pane_draw_breadcrumbs(canvas, &pane, row, breadcrumbs, 0);
		printer_emit(printer);
	}
	struct icicle icicle;
	icicle_begin(&icicle, canvas, scene, &pane, false);
	for (int row = breadcrumbs; !ferror(printer->out) && icicle_draw_row(&icicle, 0); row++) {
		if (pane.layout.more && row == rows - 1)
			canvas_draw_more(canvas, 0, pane.upward);
		printer_emit(printer);
	}
	icicle_end(&icicle);
	printer_release(printer);
	pane_free_copy(&pane);
}
