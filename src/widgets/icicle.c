#include "widgets/icicle.h"

#include <stdio.h>

#include "base/unicode.h"
#include "widgets/box_style.h"
#include "widgets/contrast.h"
#include "widgets/label.h"

enum { SHORTEST_ELIDED = 5, CRAMPED_LABEL = 12 };

static struct medium medium_of(const struct icicle *icicle)
{
	return icicle->canvas->grid.medium;
}

/* Fonts on terminals with few colours seldom have the eighth blocks. */
static bool has_eighths(struct medium medium)
{
	return medium.unicode && medium.gamut >= GAMUT_256;
}

void icicle_begin(struct icicle *icicle, struct canvas *canvas, const struct scene *scene,
		  const struct pane *pane, bool with_cursor)
{
	*icicle = (struct icicle){.canvas = canvas, .scene = scene, .pane = pane};
	icicle->cursor = with_cursor ? icicle->pane->cursor : NODE_NONE;
	raster_init(&icicle->raster, canvas->grid.width, has_eighths(canvas->grid.medium));
	icicle->owners_above = xcalloc((size_t)canvas->grid.width, sizeof *icicle->owners_above);
}

void icicle_end(struct icicle *icicle)
{
	raster_free(&icicle->raster);
	array_free(&icicle->boxes);
	array_free(&icicle->styles);
	array_free(&icicle->styles_above);
	array_free(&icicle->lit);
	free(icicle->owners_above);
	buffer_free(&icicle->label);
}

/* Where there is no colour to fill a box with, characters show its extent and its change. */
static uint32_t texture_of(const struct box *box, const struct box_style *box_style)
{
	if (box_style->style.bg != PAINT_DEFAULT || (box_style->style.attributes & REVERSE))
		return ' ';
	if (box_style->matched)
		return box->kind == BOX_BAND ? U'▒' : U'═';
	if (box_style->shade != 0)
		return box_style->shade > 0 ? '+' : '-';
	return box->kind == BOX_BAND ? U'░' : box->kind == BOX_ELIDED ? U'╌' : U'·';
}

static bool same_fill(struct style a, struct style b)
{
	return a.bg == b.bg && (a.attributes & REVERSE) == (b.attributes & REVERSE);
}

/* The cursor is reverse video, whose fill is the default foreground: a colour that can be had as
 * a background only by reversing again. */
static void draw_edge(struct icicle *icicle, int y, int x, struct split split)
{
	static const uint32_t left_blocks[] = {0, U'▏', U'▎', U'▍', U'▌', U'▋', U'▊', U'▉'};
	struct style left =
		split.left != NO_BOX ? icicle->styles.at[split.left].style : (struct style){0};
	struct style right =
		split.right != NO_BOX ? icicle->styles.at[split.right].style : (struct style){0};
	uint32_t code = left_blocks[(unsigned)split.at % EIGHTHS];
	struct style style = {left.bg, right.bg, 0};
	if (split.left == NO_BOX) {
		code = split.at == 4 ? U'▐' : U'▕';
		style = (struct style){right.bg, PAINT_DEFAULT, 0};
	} else if (split.right != NO_BOX && same_fill(left, right)) {
		code = split.at < 3 ? U'▏' : split.at < 6 ? U'│' : U'▕';
		style = (struct style){right.fg, right.bg, 0};
	} else if (right.attributes & REVERSE) {
		style = (struct style){PAINT_DEFAULT, left.bg, REVERSE};
	}
	grid_fill(&icicle->canvas->grid, y, x, x + 1, code, style);
}

/* A frame that starts on a cell's edge needs a line there unless its colour sets it apart. */
static bool needs_boundary(const struct icicle *icicle, const struct box *boxes, int x)
{
	int owner = icicle->raster.cells[x].left;
	int before = x > 0 ? icicle->raster.cells[x - 1].right : NO_BOX;
	struct style style = icicle->styles.at[owner].style;
	if (before == owner || boxes[owner].kind == BOX_BAND)
		return false;
	bool unfilled = style.bg == PAINT_DEFAULT && !(style.attributes & REVERSE);
	return unfilled || (before != NO_BOX && same_fill(style, icicle->styles.at[before].style));
}

/* Cells that one box has to itself. */
static void draw_stretch(struct icicle *icicle, const struct box *boxes, int y, int from, int to)
{
	struct grid *grid = &icicle->canvas->grid;
	int owner = icicle->raster.cells[from].left;
	const struct box_style *box_style = &icicle->styles.at[owner];
	uint32_t texture = texture_of(&boxes[owner], box_style);
	/* A band is drawn with full blocks in the colours of its partly filled cells. The terminal
	 * then needs no change of colour between them. */
	if (boxes[owner].kind == BOX_BAND && has_eighths(grid->medium))
		grid_fill(grid, y, from, to, U'█', (struct style){.fg = box_style->style.bg});
	else
		grid_fill(grid, y, from, to,
			  texture == U'·' && !grid->medium.unicode ? '.' : texture,
			  box_style->style);
	if (needs_boundary(icicle, boxes, from))
		grid_fill(grid, y, from, from + 1, has_eighths(grid->medium) ? U'▏' : U'│',
			  box_style->style);
}

static void note_extent(struct icicle *icicle, int owner, int from, int to)
{
	if (owner == NO_BOX || from == to)
		return;
	struct box_style *box_style = &icicle->styles.at[owner];
	box_style->from = box_style->to == 0 ? from : box_style->from;
	box_style->to = to;
}

static void mark(struct icicle *icicle, int y, int from, int to, node_id node)
{
	canvas_mark(icicle->canvas, y, from, to,
		    (struct target){TARGET_FRAME, icicle->pane->index, node});
}

static void draw_cells(struct icicle *icicle, const struct box *boxes, int y)
{
	const struct split *cells = icicle->raster.cells;
	for (int x = 0, end = 1; x < icicle->raster.columns; x = end++) {
		struct split split = cells[x];
		while (split.at == 0 && end < icicle->raster.columns && cells[end].at == 0 &&
		       cells[end].left == split.left)
			end++;
		int main = split.left != NO_BOX && (split.at >= 4 || split.right == NO_BOX)
				   ? split.left
				   : split.right;
		if (main == NO_BOX)
			continue;
		note_extent(icicle, split.left, x * EIGHTHS, x * EIGHTHS + split.at);
		note_extent(icicle, split.right, x * EIGHTHS + split.at, end * EIGHTHS);
		if (!box_style_is_plain_band(icicle->pane, &boxes[main]))
			mark(icicle, y, x, end, boxes[main].node);
		if (split.at > 0)
			draw_edge(icicle, y, x, split);
		else
			draw_stretch(icicle, boxes, y, x, end);
	}
}

/* A change has its margin only if that fits in the `spare` cells that the name leaves. */
static struct numeral suffix_of(const struct icicle *icicle, node_id node,
				const struct box_style *box_style, int spare)
{
	const struct pane *pane = icicle->pane;
	struct numeral figure =
		number_percent(graph_total(pane->graph, node).of[AFTER], pane->all.of[AFTER], 0);
	if (pane->changes) {
		struct change change = box_style_change(icicle, node);
		figure = change_summary_with_margin(&change);
		if (unicode_width(text_of(figure.text)) >= spare)
			figure = change_summary(&change);
	}
	struct numeral suffix = {""};
	if (!pane->changes || box_style->shade != 0)
		snprintf(suffix.text, sizeof suffix.text, " %.90s", figure.text);
	return suffix;
}

static struct text name_in(const struct icicle *icicle, const struct box *box)
{
	struct text name = profile_name(icicle->pane->graph->profile, box->node);
	bool kind_has_color =
		!icicle->pane->changes &&
		palette_shows_kind(medium_of(icicle).gamut, icicle->scene->settings.colors);
	return kind_has_color ? names_without_suffix(name) : name;
}

static void compose_label(struct icicle *icicle, const struct box *boxes, int index, int room)
{
	struct buffer *label = &icicle->label;
	struct text name = name_in(icicle, &boxes[index]);
	struct numeral suffix = {""};
	/* Most boxes have no room even for the shortest form, let alone a figure. */
	label_fit(label, name, 0, "");
	if (unicode_prefix(buffer_text(label), room).length == label->bytes.count) {
		suffix = suffix_of(icicle, boxes[index].node, &icicle->styles.at[index],
				   room - unicode_width(buffer_text(label)));
		buffer_truncate(label, 0);
		label_fit(label, name, room, suffix.text);
	}
	for (int other = index - 1; other <= index + 1 && room >= SHORTEST_ELIDED; other += 2)
		if (other >= 0 && other < (int)icicle->styles.count &&
		    boxes[other].kind == BOX_FRAME &&
		    contrast_label(label, name, name_in(icicle, &boxes[other]), room, suffix.text))
			break;
}

struct text icicle_label(struct icicle *icicle, const struct box *boxes, int index, int room)
{
	struct buffer *label = &icicle->label;
	buffer_truncate(label, 0);
	if (boxes[index].kind != BOX_ELIDED) {
		compose_label(icicle, boxes, index, room);
		return buffer_text(label);
	}
	buffer_printf(label, "⋯ %u", boxes[index].elided);
	if (unicode_width(buffer_text(label)) + (int)strlen(" frames") <= room)
		buffer_add(label, TEXT(" frames"));
	return buffer_text(label);
}

static void draw_label(struct icicle *icicle, const struct box *boxes, int index, int y)
{
	const struct box_style *box_style = &icicle->styles.at[index];
	int first = box_style->from / EIGHTHS;
	struct pen pen = {&icicle->canvas->grid, first + 1, y, box_style->to / EIGHTHS};
	/* The first cell is a margin, unless the cursor's mark or a cramped label needs it. */
	bool selected = boxes[index].kind == BOX_FRAME && boxes[index].node == icicle->cursor;
	if (selected && pen_room(&pen) >= 0 && box_style->to - box_style->from >= 2 * EIGHTHS) {
		pen.x = (box_style->from + EIGHTHS - 1) / EIGHTHS;
		pen_write(&pen, box_style->style, TEXT("▸"));
	} else if (pen_room(&pen) < CRAMPED_LABEL && box_style->from % EIGHTHS == 0 &&
		   box_style->to > 0 && first > 0 &&
		   grid_cell(pen.grid, first - 1, y)->code == ' ' &&
		   !needs_boundary(icicle, boxes, first))
		pen.x--;
	if (pen_room(&pen) <= 0)
		return;
	struct text label = icicle_label(icicle, boxes, index, pen_room(&pen));
	if (pen_room(&pen) < NARROWEST_LABEL && unicode_width(label) > pen_room(&pen))
		return;
	pen_write(&pen, box_style->style, label);
	if (pen_room(&pen) > 0)
		pen_write(&pen, box_style->style, TEXT(" "));
}

static int column_at(const struct icicle *icicle, double fraction)
{
	return CLAMP((int)(fraction * icicle->raster.columns), 0, icicle->raster.columns - 1);
}

/* A lit band that rounding left nothing of becomes a line across the cell it lies in. */
static void draw_tick(struct icicle *icicle, const struct box *box,
		      const struct box_style *box_style, int y)
{
	int x = column_at(icicle, (box->start + box->end) / 2);
	struct split split = icicle->raster.cells[x];
	if ((split.left != NO_BOX && icicle->lit.at[split.left]) ||
	    (split.right != NO_BOX && icicle->lit.at[split.right]))
		return;
	int under = split.at >= 4 ? split.left : split.right;
	struct style style = {box_style->style.bg,
			      under != NO_BOX ? icicle->styles.at[under].style.bg : PAINT_DEFAULT,
			      0};
	if (box_style->style.bg == PAINT_DEFAULT || medium_of(icicle).gamut < GAMUT_256)
		grid_fill(&icicle->canvas->grid, y, x, x + 1, texture_of(box, box_style),
			  box_style->style);
	else
		grid_fill(&icicle->canvas->grid, y, x, x + 1, U'┃', style);
}

static void draw_thin_cursor(struct icicle *icicle, int y)
{
	const struct pane *pane = icicle->pane;
	double fraction = (graph_middle(pane->graph, pane->cursor) - pane->left) / pane->width;
	int x = column_at(icicle, CLAMP(fraction, 0, 1));
	grid_fill(&icicle->canvas->grid, y, x, x + 1, ' ',
		  canvas_style(icicle->canvas, ROLE_CURSOR));
	mark(icicle, y, x, x + 1, pane->cursor);
}

/* Takes the layout's next row. Most of a large profile's boxes are plain bands, one for each
 * column, and a run of them looks like one. Each is still a target of its own, under any that is
 * drawn. */
static void take_row(struct icicle *icicle, int row, int y)
{
	const struct layout *layout = &icicle->pane->layout;
	double joint = -1; /* where the last box ends, if it is a plain band */
	icicle->boxes.count = 0;
	for (; icicle->next_box < layout->boxes.count; icicle->next_box++) {
		const struct box *box = &layout->boxes.at[icicle->next_box];
		if (box->row != row)
			break;
		bool plain = box_style_is_plain_band(icicle->pane, box);
		if (plain && y == icicle->canvas->pointer_y)
			mark(icicle, y, column_at(icicle, box->start),
			     column_at(icicle, box->end) + 1, box->node);
		if (plain && box->start - joint < 1e-12)
			array_last(&icicle->boxes).end = box->end;
		else
			array_push(&icicle->boxes, *box);
		joint = plain ? box->end : -1;
		if (box->kind == BOX_FRAME)
			__builtin_prefetch(
				profile_name(icicle->pane->graph->profile, box->node).at);
	}
}

bool icicle_draw_row(struct icicle *icicle, int y)
{
	const struct pane *pane = icicle->pane;
	int row = pane->scroll + icicle->rows_drawn++;
	bool has_cursor = icicle->cursor != NODE_NONE && row == pane->cursor_row;
	take_row(icicle, row, y);
	const struct box *boxes = icicle->boxes.at;
	int count = (int)icicle->boxes.count;
	if (count > 0) {
		box_style_row(icicle, boxes, count);
		raster_row(&icicle->raster, boxes, icicle->lit.at, count);
		draw_cells(icicle, boxes, y);
	}
	for (int i = 0; i < count; i++) {
		const struct box_style *box_style = &icicle->styles.at[i];
		if (boxes[i].kind != BOX_BAND)
			draw_label(icicle, boxes, i, y);
		if (icicle->lit.at[i] && box_style->to == 0)
			draw_tick(icicle, &boxes[i], box_style, y);
		has_cursor = has_cursor && !(boxes[i].kind == BOX_FRAME &&
					     boxes[i].node == icicle->cursor && box_style->to > 0);
	}
	if (has_cursor)
		draw_thin_cursor(icicle, y);
	return count > 0;
}
