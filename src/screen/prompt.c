#include "screen/prompt.h"

#include "base/unicode.h"
#include "screen/hints.h"
#include "state/export_state.h"
#include "widgets/canvas.h"

enum { ROOM_FOR_NAME = 20, ROOM_FOR_HINT = 8 };

/* An alert may have one in so many of the screen's rows, if those are not too short. */
enum { ROWS_FOR_ONE_OF_ALERT = 6, NARROWEST_WRAPPED = 30 };

/* Draws as much around the caret as fits, and puts the terminal's cursor there. */
static void draw_typed(struct canvas *canvas, const struct line_edit *line_edit, struct pen *pen)
{
	struct text line = buffer_text(&line_edit->line);
	struct text before = text_before(line, line_edit->caret);
	for (int excess = unicode_width(before) + 2 - pen_room(pen);
	     excess > 0 && before.length > 0;) {
		struct rune rune = unicode_first(before);
		before = text_from(before, rune.length);
		excess -= rune.width;
	}
	pen_write(pen, canvas_style(canvas, ROLE_PLAIN), before);
	canvas->grid.caret_x = MIN_OF(pen->x, canvas->grid.width - 1);
	canvas->grid.caret_y = pen->y;
	pen_write(pen, canvas_style(canvas, ROLE_PLAIN), text_from(line, line_edit->caret));
}

static void describe_share(struct buffer *out, const struct pane *pane, node_id top,
			   const double whole[], const char *of)
{
	buffer_add(out, TEXT(" · "));
	for (int side = pane->changes ? BEFORE : AFTER; side < SIDES; side++)
		buffer_printf(
			out, "%s%s",
			number_percent(search_covered(pane->search, top).of[side], whole[side], 1)
				.text,
			side == BEFORE ? " → " : "");
	buffer_printf(out, " of %s", of);
}

static void describe_matches(struct buffer *out, const struct view *view)
{
	const struct pane *pane = view_pane(view);
	size_t count = view->search.match_rank > 0 ? view->search.match_count : pane->search->count;
	if (view_mode(view)->count_matches)
		count = view_mode(view)->count_matches(view);
	if (count == 0) {
		buffer_add(out, TEXT("no match"));
		return;
	}
	if (view->search.match_rank > 0)
		buffer_printf(out, "%s of ", number_readable((double)view->search.match_rank).text);
	buffer_printf(out, "%s match%s", number_readable((double)count).text,
		      count == 1 ? "" : "es");
	if (view_mode(view)->count_matches)
		return;
	if (pane->zoom != NODE_ROOT)
		describe_share(out, pane, pane->zoom, graph_total(pane->graph, pane->zoom).of,
			       "zoom");
	describe_share(out, pane, NODE_ROOT, pane->all.of, "all");
}

void prompt_draw_search(struct canvas *canvas, const struct view *view, struct pen *pen)
{
	struct buffer figures = {0};
	describe_matches(&figures, view);
	struct pen source = *pen;
	source.end = pen->x + MAX_OF(pen_room(pen) - unicode_width(buffer_text(&figures)) - 2, 8);
	pen_printf(&source, canvas_style(canvas, ROLE_MATCH), " %s ",
		   pattern_text(view->search.pattern));
	pen->x = source.x;
	pen_printf(pen, canvas_style(canvas, ROLE_PLAIN), " %s", buffer_string(&figures));
	buffer_free(&figures);
}

static void draw_search_prompt(struct canvas *canvas, const struct view *view, struct pen *pen)
{
	struct buffer note = {0};
	if (view->messages.current.bytes.count > 0)
		buffer_add(&note, buffer_text(&view->messages.current));
	else if (view_pane(view)->search)
		describe_matches(&note, view);
	else
		buffer_add(&note, view_mode(view)->count_matches
					  ? TEXT("text or a regular expression")
					  : TEXT("a name or a regular expression"));
	buffer_add_byte(&note, ' ');
	struct text line = buffer_text(&view->search.prompt.line);
	if (unicode_width(buffer_text(&note)) + MIN_OF(unicode_width(line), 20) + 4 <=
	    pen_room(pen))
		pen_write_right(pen, canvas_style(canvas, ROLE_FAINT), buffer_text(&note));
	buffer_free(&note);

	pen_write(pen, canvas_style(canvas, ROLE_KEY), TEXT("/"));
	draw_typed(canvas, &view->search.prompt, pen);
}

static void draw_menu_prompt(struct canvas *canvas, const struct view *view, struct pen *pen)
{
	struct text note = TEXT("type to narrow · arrows choose · Enter runs ");
	if (unicode_width(note) + unicode_width(buffer_text(&view->menu.typed.line)) + 4 <=
	    pen_room(pen))
		pen_write_right(pen, canvas_style(canvas, ROLE_FAINT), note);
	pen_write(pen, canvas_style(canvas, ROLE_KEY), TEXT(":"));
	draw_typed(canvas, &view->menu.typed, pen);
}

/* Returns a message that an error gave, or if that is wider than `room`, the error's brief form. */
static struct text fitting(struct text message, const struct error *error, int room)
{
	return unicode_width(message) > room && error->brief[0] ? text_of(error->brief) : message;
}

static void draw_failure(struct canvas *canvas, const struct view *view, struct pen *pen, int room)
{
	struct text message =
		fitting(buffer_text(&view->messages.current), &view->export.failure, room - 2);
	int width = MIN_OF(unicode_width(message) + 2, room);
	pen->end -= MAX_OF(width, 0);
	pen_printf(&(struct pen){pen->grid, pen->end, pen->y, pen->end + width},
		   canvas_style(canvas, ROLE_ALERT), " %.*s ", (int)message.length, message.at);
}

static void draw_name(struct canvas *canvas, const struct view *view, struct pen *pen)
{
	static const char *const notes[] = {
		[EXPORT_SVG] = " a picture for a browser · Tab: other kinds ",
		[EXPORT_PPROF] = " the profile, to open later · Tab: other kinds ",
		[EXPORT_FOLDED] = " folded stacks · Tab: other kinds ",
		[EXPORT_TEXT] = " this view as text · Tab: other kinds ",
		[EXPORT_MARKDOWN] = " a table for a ticket · Tab: other kinds ",
		[EXPORT_NONE] = " .svg .pb.gz .folded .txt .md · Tab adds one ",
	};
	const struct export_state *state = &view->export;
	bool empty = state->name.line.bytes.count == 0;
	struct text name = buffer_text(empty ? &state->suggestion : &state->name.line);
	struct text note = text_of(notes[export_kind_of(name, NULL)]);
	pen_write(pen, canvas_style(canvas, ROLE_KEY), TEXT(" save as: "));
	int room = pen_room(pen) - MIN_OF(unicode_width(name), ROOM_FOR_NAME) - 2;
	if (view->messages.current.bytes.count > 0)
		draw_failure(canvas, view, pen, room);
	else if (unicode_width(note) + unicode_width(name) + 2 <= pen_room(pen))
		pen_write_right(pen, canvas_style(canvas, ROLE_FAINT), note);
	draw_typed(canvas, &state->name, pen);
	if (empty)
		pen_write(pen, canvas_style(canvas, ROLE_FAINT), name);
}

/* The answers stay in sight however long the question is. */
static void draw_question(struct canvas *canvas, struct text start, struct text end,
			  struct pen *pen)
{
	struct style style = canvas_style(canvas, ROLE_ALERT);
	struct pen first = *pen;
	first.end = MAX_OF(pen->end - unicode_width(end), pen->x);
	pen_printf(&first, style, " %.*s", (int)start.length, start.at);
	pen->x = first.x;
	pen_write(pen, style, end);
}

static void draw_offer(struct canvas *canvas, const struct view *view, struct pen *pen)
{
	draw_question(canvas, TEXT("Save the recording before quitting?"), TEXT(" y/n "), pen);
	const struct error *error = &view->export.not_kept;
	struct text cause =
		fitting(text_of(error->text), error, pen_room(pen) - (int)strlen(" not kept: "));
	pen_printf(pen, canvas_style(canvas, ROLE_PLAIN), " not kept: %.*s", (int)cause.length,
		   cause.at);
}

static void draw_export(struct canvas *canvas, const struct view *view, struct pen *pen)
{
	if (view->export.question == QUESTION_NAME)
		draw_name(canvas, view, pen);
	else if (view->export.question == QUESTION_REPLACE)
		draw_question(canvas, buffer_text(&view->export.name.line),
			      TEXT(" exists. Replace it? y/n "), pen);
	else
		draw_offer(canvas, view, pen);
}

static int alert_width(int screen_width)
{
	return screen_width - ROOM_FOR_HINT - 2;
}

static int count_lines(struct text message, int width)
{
	int lines = 0;
	for (; message.length > 0; lines++)
		message = text_from(message, unicode_first_line(message, width).length);
	return lines;
}

int prompt_rows(const struct view *view, int width, int height)
{
	if (!view->messages.is_alert || view_is_prompting(view) || width < NARROWEST_WRAPPED)
		return 1;
	int lines = count_lines(buffer_text(&view->messages.current), alert_width(width));
	return CLAMP(lines, 1, height / ROWS_FOR_ONE_OF_ALERT);
}

/* Advice comes last, so an alert that is still too long loses lines after its first. */
static void draw_wrapped(struct canvas *canvas, const struct view *view, int y, int rows)
{
	struct text rest = buffer_text(&view->messages.current);
	int width = alert_width(canvas->grid.width);
	int skipped = count_lines(rest, width) - rows;
	struct style style = canvas_style(canvas, ROLE_ALERT);
	for (int line = 0; rest.length > 0; line++) {
		struct text text = unicode_first_line(rest, width);
		rest = text_from(rest, text.length);
		if (line > 0 && line <= skipped)
			continue;
		struct pen pen = pen_on(&canvas->grid, y++);
		grid_fill(pen.grid, pen.y, 0, width + 2, ' ', style);
		pen_printf(&pen, style, " %.*s%s", (int)text.length, text.at,
			   line == 0 && skipped > 0 ? "…" : "");
	}
	struct pen pen = pen_on(&canvas->grid, y - 1);
	hints_draw_standing(canvas, view, &pen, width + 2);
}

void prompt_draw(struct canvas *canvas, const struct view *view, int y, int rows)
{
	struct pen pen = pen_on(&canvas->grid, y);
	struct text message = buffer_text(&view->messages.current);
	if (rows > 1) {
		draw_wrapped(canvas, view, y, rows);
	} else if (view->search.prompting) {
		draw_search_prompt(canvas, view, &pen);
	} else if (view->export.question != QUESTION_NONE) {
		draw_export(canvas, view, &pen);
	} else if (view->page.kind == PAGE_MENU) {
		draw_menu_prompt(canvas, view, &pen);
	} else if (message.length > 0) {
		hints_draw_standing(canvas, view, &pen,
				    MIN_OF(unicode_width(message) + 2, pen.end - ROOM_FOR_HINT));
		pen_printf(&pen,
			   canvas_style(canvas, view->messages.is_alert ? ROLE_ALERT : ROLE_PLAIN),
			   " %s ", buffer_string(&view->messages.current));
	} else if (view_pane(view)->search && view->page.kind == PAGE_NONE) {
		prompt_draw_search(canvas, view, &pen);
		pen.x += 2;
		hints_draw_standing(canvas, view, &pen, 20);
		hints_draw(canvas, view, &pen);
	} else {
		hints_draw_standing(canvas, view, &pen, 0);
		hints_draw(canvas, view, &pen);
	}
}
