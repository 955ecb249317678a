#include "widgets/svg_pane.h"

#include "widgets/box_style.h"
#include "widgets/pane_drawing.h"
#include "widgets/svg_box.h"

enum {
	BAND_SIZE = 30, /* bytes */
	FEWEST_SLICES = 4,
	MOST_SLICES = 1 << 30,
	BOX_LIMIT = 500000, /* before bands are joined; it bounds the time */
};

static void join_bands(struct layout *layout, const struct pane *pane)
{
	size_t kept = 0;
	bool joinable = false;
	for (size_t i = 0; i < layout->boxes.count; i++) {
		struct box box = layout->boxes.at[i];
		bool plain = box_style_is_plain_band(pane, &box);
		if (plain && joinable && layout->boxes.at[kept - 1].row == box.row &&
		    box.start - layout->boxes.at[kept - 1].end < 1e-12)
			layout->boxes.at[kept - 1].end = box.end;
		else
			layout->boxes.at[kept++] = box;
		joinable = plain;
	}
	layout->boxes.count = kept;
}

static bool has_bands(const struct layout *layout)
{
	for (size_t i = 0; i < layout->boxes.count; i++)
		if (layout->boxes.at[i].kind == BOX_BAND)
			return true;
	return false;
}

/* Returns about how many bytes the boxes take. */
static size_t size_of(const struct layout *layout, const struct pane *pane)
{
	size_t size = 0;
	for (size_t i = 0; i < layout->boxes.count; i++) {
		const struct box *box = &layout->boxes.at[i];
		size += box->kind == BOX_BAND
				? BAND_SIZE
				: svg_box_size(profile_name(pane->graph->profile, box->node));
	}
	return size;
}

/* A small profile gets no bands at all. Each try has twice the slices of the last, so all of them
 * cost about twice what the last does. */
static void lay_out(struct layout *layout, const struct pane *pane, int rows)
{
	bool is_chart = profile_is_chart(pane->graph->profile);
	struct layout_request request = {
		.elision = {.graph = pane->graph,
			    .window = pane->width,
			    .search = pane->search,
			    .changes = pane->changes,
			    .opened = &pane->opened},
		.top = pane->zoom,
		.left = is_chart ? pane->left - graph_start(pane->graph, pane->zoom) : 0,
		.slices = FEWEST_SLICES,
		.end_row = rows,
	};
	struct layout trial = {0};
	for (;; request.slices *= 2) {
		layout_build(&trial, &request);
		bool last = trial.boxes.count > BOX_LIMIT || request.slices == MOST_SLICES;
		join_bands(&trial, pane);
		if (size_of(&trial, pane) > SVG_SIZE_LIMIT && request.slices > FEWEST_SLICES)
			break;
		struct layout spent = *layout;
		*layout = trial;
		trial = spent;
		if (last || !has_bands(layout))
			break;
	}
	array_free(&trial.boxes);
}

/* The icicle chooses styles and labels as it does for the screen. Its cells are pixels here. */
struct writer {
	FILE *out;
	const struct view *view;
	struct icicle icicle;
	int width, rows;
	struct buffer figures, exact;
	struct buffer bands, plain_bands; /* markup for the lit ones, and a path of the others */
};

static void add_share(struct buffer *out, const struct pane *pane, double weight)
{
	buffer_printf(out, "%s, %s",
		      weighting_amount_with_unit(&pane->graph->weighting, weight).text,
		      number_percent(weight, pane->all.of[AFTER], 2).text);
}

static void add_change(struct buffer *out, const struct graph *graph, node_id node,
		       enum basis basis)
{
	struct change change = change_of_node(graph, node, basis);
	change_add_sides(out, &graph->weighting, &change, true);
	buffer_printf(out, ", %s", change_summary_with_doubt(&change).text);
}

static void describe(struct buffer *out, const struct pane *pane, node_id node)
{
	struct weight self = graph_self(pane->graph, node);
	buffer_truncate(out, 0);
	if (pane->changes)
		add_change(out, pane->graph, node, BASIS_TOTAL);
	else
		add_share(out, pane, graph_total(pane->graph, node).of[AFTER]);
	bool has_callees = graph_children(pane->graph, node).heaviest != NODE_NONE;
	if (!pane->reversed && has_callees && self.of[BEFORE] + self.of[AFTER] > 0) {
		buffer_add(out, TEXT("; self "));
		if (pane->changes)
			add_change(out, pane->graph, node, BASIS_SELF);
		else
			add_share(out, pane, self.of[AFTER]);
	}
}

/* `fg:x` and `fg:w` are inferno's names for a frame's offset and width as weights. */
static void measure(struct buffer *out, const struct pane *pane, node_id node)
{
	double start = graph_start(pane->graph, node) - pane->left;
	double width = graph_width(pane->graph, node);
	if (pane_window_narrower(pane, pane->zoom)) {
		width = MIN_OF(start + width, pane->width) - MAX_OF(start, 0);
		start = MAX_OF(start, 0);
	}
	buffer_truncate(out, 0);
	buffer_printf(out, " fg:x=\"%s\" fg:w=\"%s\"", number_plain(MAX_OF(start, 0)).text,
		      number_plain(width).text);
	struct weight total = graph_total(pane->graph, node);
	if (pane->changes)
		buffer_printf(out, " data-before=\"%s\" data-after=\"%s\"",
			      number_plain(total.of[BEFORE]).text,
			      number_plain(total.of[AFTER]).text);
}

static int top_of(const struct writer *writer, int row)
{
	return SVG_ROW_HEIGHT *
	       (writer->view->scene->settings.flame ? writer->rows - 1 - row : row);
}

static void write_frame(struct writer *writer, const struct box *boxes, int index)
{
	const struct pane *pane = writer->icicle.pane;
	const struct box_style *style = &writer->icicle.styles.at[index];
	describe(&writer->figures, pane, boxes[index].node);
	measure(&writer->exact, pane, boxes[index].node);
	struct svg_box box = {
		.left = boxes[index].start * writer->width,
		.right = boxes[index].end * writer->width,
		.y = top_of(writer, boxes[index].row),
		.style = style->own,
		.matched = style->matched,
		.name = profile_name(pane->graph->profile, boxes[index].node),
		.figures = buffer_string(&writer->figures),
		.attributes = buffer_string(&writer->exact),
	};
	if (svg_box_room(&box) > 0)
		box.label = icicle_label(&writer->icicle, boxes, index, svg_box_room(&box));
	svg_write_box(writer->out, &box, writer->view->options->nameattr);
}

static void add_band(struct writer *writer, const struct box *box, int index)
{
	const struct box_style *style = &writer->icicle.styles.at[index];
	bool lit = writer->icicle.lit.at[index];
	struct buffer *out = lit ? &writer->bands : &writer->plain_bands;
	if (lit)
		buffer_printf(out, "<path class=\"%s\" fill=\"#%06x\" d=\"",
			      style->matched ? "match" : "change", paint_to_rgb(style->own.bg));
	double width = (box->end - box->start) * writer->width;
	buffer_printf(out, "M%.2f %dh%.2fv%dh-%.2fz%s", box->start * writer->width,
		      top_of(writer, box->row), width, SVG_ROW_HEIGHT - 1, width,
		      lit ? "\"/>\n" : "");
}

static void write_row(struct writer *writer, const struct box *boxes, int count)
{
	box_style_row(&writer->icicle, boxes, count);
	raster_row(&writer->icicle.raster, boxes, writer->icicle.lit.at, count);
	for (int i = 0; i < count; i++) {
		if (boxes[i].kind == BOX_BAND)
			add_band(writer, &boxes[i], i);
		else
			write_frame(writer, boxes, i);
	}
}

static int rows_of(const struct layout *layout)
{
	return layout->boxes.count > 0 ? array_last(&layout->boxes).row + 1 : 0;
}

static void write_boxes(FILE *out, const struct view *view, const struct layout *layout, int width)
{
	struct writer writer = {.out = out, .view = view, .width = width, .rows = rows_of(layout)};
	struct canvas canvas = {.grid.medium = {GAMUT_DIRECT, true}};
	canvas_reset(&canvas, width, 1);
	icicle_begin(&writer.icicle, &canvas, view->scene, view_pane(view), false);
	const struct box *boxes = layout->boxes.at;
	for (size_t first = 0, end = 0; first < layout->boxes.count; first = end) {
		while (end < layout->boxes.count && boxes[end].row == boxes[first].row)
			end++;
		write_row(&writer, boxes + first, (int)(end - first));
	}
	fprintf(out, "<g id=\"bands\">\n<path fill=\"#%06x\" d=\"%s\"/>\n%s</g>\n",
		paint_to_rgb(canvas_style(&canvas, ROLE_BAND).bg),
		buffer_string(&writer.plain_bands), buffer_string(&writer.bands));
	icicle_end(&writer.icicle);
	canvas_free(&canvas);
	buffer_free(&writer.figures);
	buffer_free(&writer.exact);
	buffer_free(&writer.bands);
	buffer_free(&writer.plain_bands);
}

/* Where the zoomed frame lies is said on one row, as on a short screen. */
static void write_breadcrumbs(struct svg_sheet *sheet, const struct pane *pane)
{
	if (pane->zoom == NODE_ROOT)
		return;
	pane_draw_breadcrumbs(&sheet->canvas, pane, 0, 1, 0);
	svg_sheet_emit(sheet, "breadcrumbs");
}

static void write_more(struct svg_sheet *sheet, const struct layout *layout, bool above)
{
	if (!layout->more)
		return;
	canvas_draw_more(&sheet->canvas, 0, above);
	svg_sheet_emit(sheet, "more");
}

void svg_pane_write_main(struct svg_sheet *sheet, struct view *view)
{
	const struct scene *scene = view->scene;
	const struct pane *pane = view_pane(view);
	bool flame = scene->settings.flame;
	struct layout layout = {0};
	lay_out(&layout, pane, sheet->most_rows > 0 ? sheet->most_rows : SVG_DEFAULT_ROWS);
	sheet->partial = layout.more || has_bands(&layout) ||
			 (scene->weighting.comparing && scene->settings.widths != WIDTHS_BOTH);
	if (layout.more && sheet->most_rows == 0)
		view_warn(view, "the picture ends after 1,000 rows; --height allows more, and "
				"--collapse-recursion may need fewer");
	flame ? write_more(sheet, &layout, true) : write_breadcrumbs(sheet, pane);
	svg_sheet_begin_frames(sheet, rows_of(&layout), pane->width);
	write_boxes(sheet->out, view, &layout, sheet->width);
	svg_sheet_end_frames(sheet);
	flame ? write_breadcrumbs(sheet, pane) : write_more(sheet, &layout, false);
	array_free(&layout.boxes);
}
