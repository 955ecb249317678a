#include "draw/export_prompt.h"

#include "base/unicode.h"
#include "draw/line_edit.h"
#include "view/export_kind.h"

enum { ROOM_FOR_NAME = 20 };

/* The cause of a failure comes last in its message, so where room is short the beginning goes. */
static struct text cause_of(struct text message)
{
	return text_contains(message, ": ")
		       ? text_trim(text_from(message, text_find_last(message, ':') + 1))
		       : message;
}

static void draw_failure(struct canvas *canvas, struct text message, struct pen *pen, int room)
{
	if (unicode_width(message) + 2 > room)
		message = cause_of(message);
	int width = MIN_OF(unicode_width(message) + 2, room);
	pen->end -= MAX_OF(width, 0);
	pen_printf(&(struct pen){pen->grid, pen->end, pen->y, pen->end + width},
		   canvas_style(canvas, ROLE_WARNING), " %.*s ", (int)message.length, message.at);
}

static void draw_name(struct canvas *canvas, const struct view *view, struct pen *pen)
{
	static const char *const notes[] = {
		[EXPORT_SVG] = " a picture for a browser · Tab: other kinds ",
		[EXPORT_PPROF] = " the profile, to open later · Tab: other kinds ",
		[EXPORT_FOLDED] = " folded stacks · Tab: other kinds ",
		[EXPORT_TEXT] = " this view as text · Tab: other kinds ",
		[EXPORT_NONE] = " .svg .pb.gz .folded .txt · Tab adds one ",
	};
	const struct export_state *state = &view->export;
	bool empty = state->name.line.bytes.count == 0;
	struct text name = buffer_text(empty ? &state->suggestion : &state->name.line);
	struct text note = text_of(notes[export_kind_of(name, NULL)]);
	pen_write(pen, canvas_style(canvas, ROLE_KEY), TEXT(" save as: "));
	int room = pen_room(pen) - MIN_OF(unicode_width(name), ROOM_FOR_NAME) - 2;
	if (view->messages.current.bytes.count > 0)
		draw_failure(canvas, buffer_text(&view->messages.current), pen, room);
	else if (unicode_width(note) + unicode_width(name) + 2 <= pen_room(pen))
		pen_write_right(pen, canvas_style(canvas, ROLE_FAINT), note);
	line_edit_draw(canvas, &state->name, pen);
	if (empty)
		pen_write(pen, canvas_style(canvas, ROLE_FAINT), name);
}

/* The answers stay in sight however long the question is. */
static void draw_question(struct canvas *canvas, struct text start, struct text end,
			  struct pen *pen)
{
	struct style style = canvas_style(canvas, ROLE_WARNING);
	struct pen first = *pen;
	first.end = MAX_OF(pen->end - unicode_width(end), pen->x);
	pen_printf(&first, style, " %.*s", (int)start.length, start.at);
	pen->x = first.x;
	pen_write(pen, style, end);
}

static void draw_offer(struct canvas *canvas, const struct view *view, struct pen *pen)
{
	draw_question(canvas, TEXT("Save the recording before quitting?"), TEXT(" y/n "), pen);
	struct text cause = text_of(view->export.not_kept.text);
	if (unicode_width(cause) + (int)strlen(" not kept: ") > pen_room(pen))
		cause = cause_of(cause);
	pen_printf(pen, canvas_style(canvas, ROLE_PLAIN), " not kept: %.*s", (int)cause.length,
		   cause.at);
}

void export_prompt_draw(struct canvas *canvas, const struct view *view, struct pen *pen)
{
	if (view->export.question == QUESTION_NAME)
		draw_name(canvas, view, pen);
	else if (view->export.question == QUESTION_REPLACE)
		draw_question(canvas, buffer_text(&view->export.name.line),
			      TEXT(" exists. Replace it? y/n "), pen);
	else
		draw_offer(canvas, view, pen);
}
