#include "modes/chart/time_chart_drawing.h"

#include "base/unicode.h"
#include "modes/chart/time_chart.h"
#include "widgets/label.h"

enum { NARROWEST_WITH_MARGIN = 8 };

struct row {
	struct canvas *canvas;
	const struct scene *scene;
	const struct time_layout *layout;
	const struct lane_layout *lane;
	int y;
	size_t cursor;
	struct style before; /* of the box that was drawn last */
};

static void draw_title(const struct row *row)
{
	const struct time_layout *layout = row->layout;
	struct style faint = canvas_style(row->canvas, ROLE_FAINT);
	struct pen pen = pen_on(&row->canvas->grid, row->y);
	grid_fill(pen.grid, pen.y, 0, pen.end, U'─', faint);
	struct buffer text = {0};
	if (row->lane == layout->lanes.at && layout->lanes_above > 0)
		buffer_printf(&text, " ▴ %s more ",
			      number_readable((double)layout->lanes_above).text);
	if (row->lane == &array_last(&layout->lanes) && layout->lanes_below > 0)
		buffer_printf(&text, " ▾ %s more ",
			      number_readable((double)layout->lanes_below).text);
	pen_write_right(&pen, canvas_style(row->canvas, ROLE_BAR), buffer_text(&text));
	buffer_truncate(&text, 0);
	time_layout_title(time_chart_of(row->scene)->schedule, row->lane, &text);
	pen_printf(&pen, canvas_style(row->canvas, ROLE_PLAIN), " %s ", buffer_string(&text));
	buffer_free(&text);
}

struct style time_chart_style(const struct scene *scene, enum gamut gamut, node_id node)
{
	const struct settings *settings = &scene->settings;
	const struct pane *pane = &scene->panes[PANE_MAIN];
	if (!pane->changes)
		return palette_frame(gamut, settings->colors, pane->graph, node, 0);
	struct change change =
		change_of_node(pane->graph, node, pane->reversed ? BASIS_TOTAL : settings->basis);
	return palette_shade(gamut, change_shade(&change, settings->dim_noise), settings->negate);
}

static struct style style_of(const struct row *row, size_t index)
{
	const struct pane *pane = &row->scene->panes[PANE_MAIN];
	node_id node = row->layout->boxes.at[index].node;
	if (index == row->cursor)
		return canvas_style(row->canvas, ROLE_CURSOR);
	if (search_hits(pane->search, node))
		return canvas_style(row->canvas, ROLE_MATCH);
	return time_chart_style(row->scene, row->canvas->grid.medium.gamut, node);
}

static void fill_box(const struct row *row, const struct time_box *box, struct style style)
{
	struct grid *grid = &row->canvas->grid;
	bool unfilled = style.bg == PAINT_DEFAULT && !(style.attributes & REVERSE);
	uint32_t texture = !unfilled		  ? ' '
			   : style.attributes	  ? U'═'
			   : grid->medium.unicode ? U'·'
						  : '.';
	for (int x = box->from; x < box->to; x++) {
		if (row->lane->cells.cells.at[x].busy >= TIME_CHART_LEAST_BUSY ||
		    (style.attributes & REVERSE))
			grid_fill(grid, row->y, x, x + 1, texture, style);
		else
			grid_fill(grid, row->y, x, x + 1, unfilled ? U'░' : U'▒',
				  (struct style){.fg = style.bg});
	}
}

static void write_label(const struct row *row, const struct time_box *box, struct style style,
			struct pen *pen)
{
	struct text name = profile_name(row->scene->oriented, box->node);
	bool kind_has_color =
		palette_shows_kind(pen->grid->medium.gamut, row->scene->settings.colors);
	struct buffer label = {0};
	label_fit(&label, kind_has_color ? names_without_suffix(name) : name, pen_room(pen), "");
	int width = unicode_width(buffer_text(&label));
	if (box->elided > 0 && width + 2 <= pen_room(pen))
		pen_write(pen, style, TEXT("⋯ "));
	if (pen_room(pen) >= NARROWEST_LABEL || width <= pen_room(pen)) {
		pen_write(pen, style, buffer_text(&label));
		pen_write(pen, style, pen_room(pen) > 0 ? TEXT(" ") : TEXT(""));
	}
	buffer_free(&label);
}

static void draw_box(struct row *row, size_t index)
{
	const struct time_box *box = &row->layout->boxes.at[index];
	struct style style = style_of(row, index);
	fill_box(row, box, style);
	canvas_mark(row->canvas, row->y, box->from, box->to, (struct target){TARGET_ROW, 0, index});
	struct pen pen = {&row->canvas->grid, box->from, row->y, box->to};
	bool touches =
		index > row->lane->first_box && box[-1].row == box->row && box[-1].to == box->from;
	if (index == row->cursor)
		pen_write(&pen, style, TEXT("▸"));
	else if (style.bg == PAINT_DEFAULT && pen_room(&pen) > 1)
		pen_write(&pen, style, TEXT("│"));
	else if (touches && pen_room(&pen) > 1 &&
		 (row->before.bg == style.bg || palette_alike(row->before.bg, style.bg)))
		pen_write(&pen, style, TEXT("▏"));
	else if (pen_room(&pen) >= NARROWEST_WITH_MARGIN)
		pen_write(&pen, style, TEXT(" "));
	write_label(row, box, style, &pen);
	row->before = style;
}

/* Draws a row of the layout. `row` needs all but its lane. */
static void draw_row(struct row row, int index)
{
	row.lane = row.layout->lanes.at;
	while (index > row.lane->title_row + row.lane->rows)
		row.lane++;
	if (index == row.lane->title_row)
		draw_title(&row);
	for (size_t i = row.lane->first_box; i < row.lane->end_box; i++)
		if (row.layout->boxes.at[i].row == index)
			draw_box(&row, i);
}

void time_chart_draw(struct canvas *canvas, const struct view *view, int top)
{
	const struct time_chart *chart = time_chart_of(view->scene);
	struct row row = {canvas, view->scene, &chart->layout,
			  .cursor = view->timeline.open ? NO_TIME_BOX : chart->box};
	for (row.y = top; row.y < top + MIN_OF(chart->layout.rows, view->rows); row.y++)
		draw_row(row, row.y - top);
}

void time_chart_print(struct printer *printer, struct view *view, int rows)
{
	struct time_layout_request request =
		time_chart_request(view->scene, printer->canvas.grid.width, rows);
	request.elide = printer->elide;
	struct time_layout layout = {0};
	time_layout_build(&layout, &request);
	struct row row = {&printer->canvas, view->scene, &layout, .cursor = NO_TIME_BOX};
	for (int i = 0; i < MIN_OF(layout.rows, rows) && !ferror(printer->out); i++) {
		draw_row(row, i);
		printer_emit(printer);
	}
	time_layout_free(&layout);
}
