#include "screen/screen.h"

#include "record/bulletin.h"
#include "screen/header.h"
#include "screen/legend.h"
#include "screen/pages.h"
#include "screen/prompt.h"
#include "screen/status_line.h"
#include "screen/tabs.h"
#include "screen/timeline_drawing.h"
#include "state/view.h"

enum { GAUGE_WIDTH = 20, NO_ROW = -1, LEAST_HEIGHT_FOR_TABS = 20 };

struct rows {
	/* Each of these may be NO_ROW. */
	int header, tabs, timeline, ruler, total, changes, scale, status, prompt;

	int prompt_height;
	int top, height; /* of the body, which is left for the mode or a page */
};

/* A row is given only while the body keeps `least` of its own. */
static int take_top(struct rows *rows, bool wanted, int least)
{
	if (!wanted || rows->height <= least)
		return NO_ROW;
	rows->height--;
	return rows->top++;
}

static int take_bottom(struct rows *rows, bool wanted, int least)
{
	return wanted && rows->height > least ? rows->top + --rows->height : NO_ROW;
}

static bool needs_row_for_tabs(const struct view *view, int width)
{
	int room = width - 2 - tabs_width(view);
	return room >= 0 && room < header_usual_width(view);
}

static struct rows plan_rows(struct view *view, int width, int height)
{
	const struct mode *mode = view_mode(view);
	bool covered = view->page.kind != PAGE_NONE;
	bool comparing = view->scene->weighting.comparing;
	struct rows rows = {.prompt_height = prompt_rows(view, width, height)};
	rows.height = height - (rows.prompt_height - 1);
	rows.prompt = take_bottom(&rows, true, view_is_prompting(view) ? 0 : 2);
	rows.status = take_bottom(&rows, true, 1);
	rows.header = take_top(&rows, true, 1);
	rows.tabs = take_top(&rows,
			     needs_row_for_tabs(view, width) && height >= LEAST_HEIGHT_FOR_TABS, 1);

	rows.scale = take_bottom(&rows, comparing, 1);
	rows.changes = take_bottom(&rows, comparing && !covered && !mode->has_figures, 4);
	rows.total = take_bottom(&rows, comparing && !covered, 12);
	int timeline = covered ? 0 : timeline_plan(view, width, height, rows.height);
	rows.timeline = timeline > 0 ? rows.top : NO_ROW;
	rows.top += timeline;
	rows.height -= timeline;
	rows.ruler = take_top(&rows, mode->draw_ruler && !covered, 3);
	return rows;
}

static struct rows prepare(struct view *view, int width, int height)
{
	struct rows rows = plan_rows(view, width, height);
	view_prepare(view, width, rows.height);
	if (view->page.kind != PAGE_NONE)
		pages_prepare(view);
	return rows;
}

void screen_prepare(struct view *view, int width, int height)
{
	prepare(view, width, height);
}

static void draw_body(struct canvas *canvas, const struct view *view, const struct rows *rows)
{
	if (view->page.kind != PAGE_NONE) {
		pages_draw(canvas, view, rows->top);
	} else if (scene_is_empty(view->scene)) {
		struct pen pen = pen_on(&canvas->grid, rows->top + MIN_OF(rows->height - 1, 1));
		pen_printf(&pen, canvas_style(canvas, ROLE_PLAIN),
			   " There are no samples from %s. %s undoes the range.",
			   timing_describe(view->scene->settings.range).text,
			   view_key_for(view, "undo").text);
	} else {
		view_mode(view)->draw(canvas, view, rows->top);
		if (rows->ruler != NO_ROW)
			view_mode(view)->draw_ruler(canvas, view, rows->ruler);
	}
}

void screen_draw(struct canvas *canvas, struct view *view, int width, int height)
{
	canvas_reset(canvas, MAX_OF(width, 1), height);
	struct rows rows = prepare(view, width, height);
	if (rows.height > 0)
		draw_body(canvas, view, &rows);
	if (rows.timeline != NO_ROW)
		timeline_draw(canvas, view, rows.timeline);
	if (rows.header != NO_ROW)
		header_draw(canvas, view, rows.header, rows.tabs == NO_ROW);
	if (rows.tabs != NO_ROW)
		tabs_draw_row(canvas, view, rows.tabs);

	if (rows.total != NO_ROW)
		legend_draw_total(canvas, view->scene, rows.total);
	if (rows.changes != NO_ROW)
		legend_draw_changes(canvas, view->scene, rows.changes);
	if (rows.scale != NO_ROW)
		legend_draw_scale(canvas, view->scene, rows.scale);
	if (rows.status != NO_ROW)
		status_line_draw(canvas, view, rows.status);
	if (rows.prompt != NO_ROW)
		prompt_draw(canvas, view, rows.prompt, rows.prompt_height);
}

struct target screen_target_at(struct canvas *canvas, struct view *view, int width, int height,
			       int x, int y)
{
	canvas->pointer_x = x;
	canvas->pointer_y = y;
	screen_draw(canvas, view, width, height);
	return canvas->pointed_at;
}

void screen_draw_progress(struct canvas *canvas, const char *text, double fraction)
{
	struct pen pen = pen_on(&canvas->grid, canvas->grid.height - 1);
	grid_fill(pen.grid, pen.y, 0, pen.end, ' ', (struct style){0});
	canvas->grid.caret_y = -1;
	if (fraction >= 0 && pen.end > 3 * GAUGE_WIDTH) {
		int done = (int)(MIN_OF(fraction, 1) * GAUGE_WIDTH);
		grid_fill(pen.grid, pen.y, 1, 1 + done, U'█',
			  canvas_style(canvas, ROLE_SELF_GAUGE));
		grid_fill(pen.grid, pen.y, 1 + done, 1 + GAUGE_WIDTH, U'░',
			  canvas_style(canvas, ROLE_FAINT));
		pen.x = 1 + GAUGE_WIDTH;
	}
	pen_printf(&pen, (struct style){0}, " %s", text);
}

void screen_draw_output(struct canvas *canvas, struct text output)
{
	int lines = 0;
	for (struct text rest = output; rest.length > 0; lines++)
		text_take_until(&rest, '\n');
	for (; lines >= canvas->grid.height && lines > 0; lines--)
		text_take_until(&output, '\n');
	struct buffer line = {0};
	for (int y = 0; y < lines; y++) {
		bulletin_take_line(&output, &line);
		struct pen pen = pen_on(&canvas->grid, y);
		pen_write(&pen, (struct style){0}, buffer_text(&line));
	}
	buffer_free(&line);
}
