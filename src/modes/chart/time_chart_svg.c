/* The chart on the clock, with a lane for each thread, as part of an SVG document. */
#include "modes/chart/stretch.h"
#include "modes/chart/time_chart.h"
#include "modes/chart/time_chart_drawing.h"
#include "widgets/label.h"
#include "widgets/palette.h"
#include "widgets/svg_box.h"

/* Much thinner cells would each show one sample, and phases would be lost among their stripes. */
enum { CELLS_PER_COLUMN = 2, FEWEST_CELLS = 4 };

struct writer {
	FILE *out;
	const struct view *view;
	struct time_layout_request request;
	struct time_layout layout;
	const struct lane_layout *lane; /* that is being written */
	double cell_width;		/* in pixels */
};

static size_t size_of(const struct writer *writer)
{
	size_t size = 0;
	for (size_t i = 0; i < writer->layout.boxes.count; i++)
		size += svg_box_size(
			profile_name(writer->request.profile, writer->layout.boxes.at[i].node));
	return size;
}

/* One thread's deep recursion must not push the other lanes far down the page. */
static int default_rows(const struct schedule *schedule)
{
	enum { ROWS_PER_LANE = 16, FEWEST_ROWS = 48 };
	return (int)CLAMP(schedule->lanes.count * ROWS_PER_LANE, FEWEST_ROWS, SVG_DEFAULT_ROWS);
}

/* The cells are made wider until the boxes fit the document. */
static void lay_out(struct writer *writer, int columns, int rows)
{
	struct time_layout_request *request = &writer->request;
	*request = time_chart_request(writer->view->scene, CELLS_PER_COLUMN * columns, rows);
	request->rows = rows > 0 ? rows : default_rows(request->schedule);
	request->first_lane = 0;
	request->elide = true;
	time_layout_build(&writer->layout, request);
	while (size_of(writer) > SVG_SIZE_LIMIT && request->columns > FEWEST_CELLS) {
		request->columns /= 2;
		time_layout_build(&writer->layout, request);
	}
}

static double time_at(const struct writer *writer, int cell)
{
	const struct time_layout_request *request = &writer->request;
	return request->window.from +
	       (request->window.to - request->window.from) * cell / request->columns;
}

static bool is_mostly_idle(const struct lane_layout *lane, const struct time_box *box)
{
	double busy = 0;
	for (int x = box->from; x < box->to; x++)
		busy += lane->cells.cells.at[x].busy;
	return busy < TIME_CHART_LEAST_BUSY * (box->to - box->from);
}

/* For free(). */
static char *describe(const struct writer *writer, const struct time_box *box)
{
	const struct time_layout_request *request = &writer->request;
	struct range drawn = {time_at(writer, box->from), time_at(writer, box->to)};
	struct stretch stretch = stretch_around(request->schedule, writer->lane->index,
						request->profile, box->node, drawn);
	return string_printf(
		"%s, from %s",
		weighting_amount_with_unit(&writer->view->scene->weighting, stretch.total).text,
		timing_describe(stretch.when).text);
}

static void write_box(const struct writer *writer, const struct time_box *from)
{
	const struct scene *scene = writer->view->scene;
	const struct pane *pane = &scene->panes[PANE_MAIN];
	char *figures = describe(writer, from);
	char *exact = string_printf(" fg:x=\"%d\" fg:w=\"%d\"%s", from->from, from->to - from->from,
				    is_mostly_idle(writer->lane, from) ? " opacity=\"0.5\"" : "");
	struct svg_box box = {
		.left = from->from * writer->cell_width,
		.right = from->to * writer->cell_width,
		.y = from->row * SVG_ROW_HEIGHT,
		.style = time_chart_style(scene, GAMUT_DIRECT, from->node),
		.matched = search_hits(pane->search, from->node),
		.name = profile_name(scene->oriented, from->node),
		.figures = figures,
		.attributes = exact,
	};
	struct buffer label = {0};
	bool elided = from->elided > 0 && svg_box_room(&box) > (int)strlen("⋯ name");
	buffer_add(&label, elided ? TEXT("⋯ ") : TEXT(""));
	label_fit(&label,
		  palette_shows_kind(GAMUT_DIRECT, scene->settings.colors)
			  ? names_without_suffix(box.name)
			  : box.name,
		  svg_box_room(&box) - (elided ? 2 : 0), "");
	box.label = buffer_text(&label);
	svg_write_box(writer->out, &box, writer->view->options->nameattr);
	buffer_free(&label);
	free(exact);
	free(figures);
}

static void write_title(const struct writer *writer, int width)
{
	const struct time_layout *layout = &writer->layout;
	int y = writer->lane->title_row * SVG_ROW_HEIGHT;
	struct buffer title = {0};
	time_layout_title(writer->request.schedule, writer->lane, &title);
	if (writer->lane == &array_last(&layout->lanes) && layout->lanes_below > 0)
		buffer_printf(&title, " · ▾ %s more lanes",
			      number_readable((double)layout->lanes_below).text);
	fprintf(writer->out,
		"<g class=\"lane\"><path d=\"M0 %dH%dv%dH0z\" fill=\"#eee\"/><text x=\"%d\" "
		"y=\"%d\">",
		y, width, SVG_ROW_HEIGHT - 1, SVG_PADDING, y + SVG_BASELINE);
	svg_write_text(writer->out, buffer_text(&title));
	fputs("</text></g>\n", writer->out);
	buffer_free(&title);
}

void time_chart_write_svg(struct svg_sheet *sheet, struct view *view)
{
	struct writer writer = {sheet->out, view};
	struct time_layout *layout = &writer.layout;
	lay_out(&writer, sheet->canvas.grid.width, sheet->most_rows);
	writer.cell_width = (double)sheet->width / writer.request.columns;
	svg_sheet_begin_frames(sheet, layout->rows, writer.request.columns);
	for (size_t i = 0; i < layout->lanes.count; i++) {
		writer.lane = &layout->lanes.at[i];
		write_title(&writer, sheet->width);
		for (size_t box = writer.lane->first_box; box < writer.lane->end_box; box++)
			write_box(&writer, &layout->boxes.at[box]);
	}
	svg_sheet_end_frames(sheet);
	time_layout_free(layout);
}
