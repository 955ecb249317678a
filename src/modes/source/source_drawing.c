#include "modes/source/source_drawing.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/unicode.h"
#include "modes/source/extent.h"
#include "modes/source/source_figures.h"
#include "modes/source/source_view.h"
#include "profile/location.h"
#include "widgets/label.h"

enum {
	MARKER_WIDTH = 2, /* between the number and the code */
	SHORTEST_CALLEE = 12,
};

/* What the rows of one annotation are drawn with. */
struct painter {
	struct canvas *canvas;
	const struct annotation *annotation;
	struct figure_columns figures;
	int number_width;
	int jump_width; /* of the loops beside instructions */
	int shift;	/* how many cells at the start of the code are left out */
	int gutter;	/* how many cells stay free at the end of each row */
};

/* One row as it is being drawn. */
struct row_pen {
	const struct painter *painter;
	const struct annotation_row *row;
	struct pen pen;
	bool selected;
};

static const char *number_title(const struct annotation *annotation)
{
	return annotation->grain == BY_INSTRUCTION ? "address" : "line";
}

static struct numeral number_of(const struct annotation_row *row)
{
	struct numeral number = {""};
	if (row->kind == ROW_INSTRUCTION)
		snprintf(number.text, sizeof number.text, "%" PRIx64, annotation_address(row));
	else if (row->kind == ROW_LINE && row->line > 0)
		snprintf(number.text, sizeof number.text, "%u", row->line);
	return number;
}

static struct painter painter_for(struct canvas *canvas, const struct scene *scene,
				  const struct annotation *annotation)
{
	struct painter painter = {canvas, annotation,
				  figure_columns_choose(canvas, scene, annotation)};
	int digits = (int)strlen(number_title(annotation));
	for (size_t i = 0; i < annotation->rows.count; i++) {
		const struct annotation_row *row = &annotation->rows.at[i];
		digits = MAX_OF(digits, (int)strlen(number_of(row).text));
		for (int column = 0; column <= LOOP_COLUMNS; column++)
			if (row->jumps[column] != 0)
				painter.jump_width = MAX_OF(painter.jump_width, column + 1);
	}
	painter.number_width = 1 + digits;
	return painter;
}

static struct style style_of(const struct row_pen *at, enum role role)
{
	return canvas_style(at->painter->canvas, at->selected ? ROLE_CURSOR : role);
}

/* A path that is too long loses its first folders. */
static void write_path(struct pen *pen, struct style style, struct text path)
{
	struct text tail = path;
	while (unicode_width(tail) + 2 * (tail.at != path.at) > pen_room(pen) &&
	       text_contains(tail, "/"))
		text_take_until(&tail, '/');
	if (tail.at != path.at)
		pen_write(pen, style, TEXT("…/"));
	pen_write(pen, style, tail);
}

/* Above source code goes the file that `row` is in, and above instructions how to read them. */
static void draw_titles(const struct painter *painter, const struct annotation_row *row, int y)
{
	struct canvas *canvas = painter->canvas;
	struct pen pen = pen_on(&canvas->grid, y);
	figure_columns_write_titles(&painter->figures, pen);
	pen.x = figure_columns_width(&painter->figures);
	pen_printf(&pen, canvas_style(canvas, ROLE_STRONG), "%*s", painter->number_width,
		   number_title(painter->annotation));
	pen.x += MARKER_WIDTH;
	if (painter->annotation->grain == BY_INSTRUCTION) {
		pen_write(&pen, canvas_style(canvas, ROLE_FAINT),
			  TEXT("a sample lands just after the slow instruction"));
		return;
	}
	if (source_file_state(row->file)) {
		char *state = string_printf(" %s ", source_file_state(row->file));
		pen_write_right(&pen, canvas_style(canvas, ROLE_ALERT), text_of(state));
		free(state);
	}
	pen.end--;
	write_path(&pen, canvas_style(canvas, ROLE_FAINT), row->file->shown_path);
}

static void write_label(struct row_pen *at, enum role role, struct text name)
{
	struct buffer label = {0};
	label_fit(&label, name, pen_room(&at->pen), "");
	pen_write(&at->pen, style_of(at, role), buffer_text(&label));
	buffer_free(&label);
}

static bool has_inlined_code(const struct cost *body)
{
	const struct cost *line = body->first_child;
	while (line && !cost_child(line, COST_BODY))
		line = line->next_sibling;
	return line != NULL;
}

static void write_heading(struct row_pen *at)
{
	const struct cost *body = at->row->body;
	write_label(at, at->row->depth == 0 ? ROLE_KEY : ROLE_STRONG, body->function);
	at->pen.x += 2;
	if (at->row->depth > 0)
		pen_write(&at->pen, style_of(at, ROLE_FAINT),
			  body->file.length > 0 ? TEXT("inlined from ") : TEXT("inlined"));
	pen_write(&at->pen, style_of(at, ROLE_FAINT), text_basename(body->file));
	const struct annotation *annotation = at->painter->annotation;
	if (annotation->grain == BY_INSTRUCTION && !text_equal(body->function, annotation->name)) {
		pen_write(&at->pen, style_of(at, ROLE_FAINT), TEXT(", the samples of "));
		write_label(at, ROLE_FAINT, annotation->name);
	}
	if (at->row->depth == 0 && has_inlined_code(body))
		pen_write(&at->pen, style_of(at, ROLE_FAINT), TEXT(", with inlined code"));
}

/* Names the function in which most of a hot line's weight lies, unless the code does. */
static void write_callee(struct row_pen *at, const char *code)
{
	const struct cost *cost = at->row->cost;
	const struct cost *callee = at->row->hot ? cost->first_child : NULL;
	if (!callee || at->row->inlining == INLINING_OPEN || pen_room(&at->pen) < SHORTEST_CALLEE ||
	    callee->total.of[AFTER] * 2 < cost->total.of[AFTER])
		return;
	char *name = text_copy(extent_short_name(location_parse(callee->function).function));
	/* V8 does not say which line made a call, and so all are on the function's first. */
	bool misplaced = at->row->kind == ROW_LINE && at->row->line > 0 &&
			 at->row->line == at->painter->annotation->costs.defined_at;
	if (misplaced || !*name || !strstr(code, name)) {
		pen_write(&at->pen, style_of(at, ROLE_FAINT),
			  misplaced ? TEXT("  any line → ") : TEXT("  → "));
		write_label(at, ROLE_FAINT, callee->function);
	}
	free(name);
}

/* The place goes at the end of the row, and has the first claim to the room. */
static void write_place(struct row_pen *at)
{
	struct text file = text_basename(at->row->file->name);
	const char *state = at->row->file->code->path ? source_file_state(at->row->file) : NULL;
	char *place = string_printf(" %.*s:%u%s%s", (int)file.length, file.at,
				    annotation_source_line(at->row), state ? ", " : "",
				    state ? state : "");
	pen_write_right(&at->pen, style_of(at, ROLE_FAINT), text_of(place));
	free(place);
}

static void write_code(struct row_pen *at)
{
	const struct annotation_row *row = at->row;
	struct buffer text = {0};
	annotation_row_text(row, &text);
	struct text code = buffer_text(&text);
	if (row->kind != ROW_ELIDED)
		code = text_from(code, unicode_prefix(code, at->painter->shift).length);
	enum role role = row->hot ? ROLE_STRONG : row->cost ? ROLE_PLAIN : ROLE_FAINT;
	struct style style = style_of(at, role);
	if (row->kind == ROW_ORIGIN) {
		write_place(at);
		style = style_of(at, row->matches ? ROLE_MATCH : ROLE_KEY);
		style.attributes &= (uint8_t)~BOLD;
	}
	if (row->kind == ROW_INSTRUCTION && annotation_source_line(row) > 0)
		at->pen.x += 2;
	pen_write(&at->pen, style, code);
	write_callee(at, buffer_string(&text));
	buffer_free(&text);
}

static void write_jumps(struct row_pen *at)
{
	struct pen *pen = &at->pen;
	int width = at->painter->jump_width;
	pen->x -= width > 0;
	for (int column = width; column-- > 0 && pen_room(pen) > 0; pen->x++)
		if (at->row->jumps[column] != 0)
			grid_fill(pen->grid, pen->y, pen->x, pen->x + 1, at->row->jumps[column],
				  style_of(at, ROLE_PLAIN));
	pen->x += width > 0;
}

static void write_margin(struct row_pen *at)
{
	static const char *const markers[] = {
		[INLINING_NONE] = " ", [INLINING_CLOSED] = "▸", [INLINING_OPEN] = "▾"};
	const struct annotation_row *row = at->row;
	int start = figure_columns_width(&at->painter->figures);
	at->pen.x = start;
	if (number_of(row).text[0] != '\0') {
		at->pen.x++;
		pen_printf(&at->pen,
			   row->matches ? canvas_style(at->painter->canvas, ROLE_MATCH)
					: style_of(at, ROLE_FAINT),
			   "%*s", at->painter->number_width - 1, number_of(row).text);
	}
	at->pen.x = start + at->painter->number_width;
	pen_printf(&at->pen, style_of(at, ROLE_KEY), "%s ", markers[row->inlining]);
	if (row->kind != ROW_HEADING)
		write_jumps(at);
	for (int level = 0; level < row->depth; level++)
		pen_write(&at->pen, style_of(at, ROLE_FAINT), TEXT("│ "));
}

static void draw_row(const struct painter *painter, const struct annotation_row *row, bool selected,
		     int y)
{
	struct row_pen at = {painter, row, pen_on(&painter->canvas->grid, y), selected};
	at.pen.end -= painter->gutter;
	grid_fill(at.pen.grid, y, 0, at.pen.end, ' ', style_of(&at, ROLE_PLAIN));
	if (row->kind == ROW_NOTE) {
		pen_printf(&at.pen, style_of(&at, ROLE_PLAIN), " %s", row->note);
		return;
	}
	/* The figures of inlined code are those of the line above its heading. */
	enum role role = row->kind == ROW_HEADING ? ROLE_STRONG
			 : row->hot		  ? ROLE_PLAIN
						  : ROLE_FAINT;
	if (row->kind != ROW_HEADING || row->depth == 0)
		figure_columns_write(&painter->figures, row, at.pen, style_of(&at, role));
	write_margin(&at);
	if (row->kind == ROW_HEADING)
		write_heading(&at);
	else
		write_code(&at);
}

/* Each cell of the bar stands for a share of the rows, and is coloured if a hot line is in that. */
static void draw_scroll_bar(struct canvas *canvas, const struct source_view *source, int top)
{
	const annotation_rows *rows = &source->annotation.rows;
	size_t cells = (size_t)source->height;
	int x = canvas->grid.width - 1;
	for (size_t cell = 0; cell < cells; cell++) {
		size_t first = cell * rows->count / cells;
		size_t end = (cell + 1) * rows->count / cells;
		bool in_sight = end > source->top && first < source_view_end(source);
		bool hot = false;
		for (size_t i = first; i < end; i++)
			hot = hot || rows->at[i].hot;
		grid_fill(&canvas->grid, top + (int)cell, x, x + 1, in_sight ? U'┃' : U'│',
			  canvas_style(canvas, hot ? ROLE_SELF_GAUGE : ROLE_FAINT));
		canvas_mark(canvas, top + (int)cell, x, x + 1,
			    (struct target){TARGET_ROW, 0, first});
	}
}

void source_draw(struct canvas *canvas, const struct view *view, int top)
{
	const struct source_view *source = source_view_of(view->scene);
	const annotation_rows *rows = &source->annotation.rows;
	if (rows->count == 0) {
		struct pen pen = pen_on(&canvas->grid, top);
		pen_write(&pen, canvas_style(canvas, ROLE_PLAIN),
			  view->scene->settings.frames > FRAMES_LINE
				  ? TEXT(" this frame is not a function, and only functions have "
					 "source")
				  : TEXT(" no source line was sampled here"));
		return;
	}
	struct painter painter = painter_for(canvas, view->scene, &source->annotation);
	painter.shift = source->shift;
	painter.gutter = rows->count > (size_t)source->height ? 2 : 0;
	int y = top;
	if (view->rows > 1)
		draw_titles(&painter, source_view_row(source), y++);
	size_t end = source_view_end(source);
	for (size_t i = source->top; i < end; i++, y++) {
		draw_row(&painter, &rows->at[i], i == source->cursor, y);
		canvas_mark(canvas, y, 0, canvas->grid.width, (struct target){TARGET_ROW, 0, i});
	}
	if (painter.gutter > 0)
		draw_scroll_bar(canvas, source, y - source->height);
}

void source_print(struct printer *printer, struct view *view, int rows)
{
	struct source_view *source = source_view_of(view->scene);
	struct source_position position = source->position;
	source_view_fit(source, view, rows, printer->elide);
	const annotation_rows *all = &source->annotation.rows;
	struct painter painter = painter_for(&printer->canvas, view->scene, &source->annotation);
	if (all->count > 0 && rows > 1) {
		draw_titles(&painter, &all->at[0], 0);
		printer_emit(printer);
	}
	for (size_t i = source->top; i < source_view_end(source); i++) {
		draw_row(&painter, &all->at[i], false, 0);
		printer_emit(printer);
	}
	source->position = position;
}
