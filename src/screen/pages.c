#include "screen/pages.h"

#include "keys/actions.h"
#include "screen/details.h"
#include "state/keymap.h"
#include "state/page.h"
#include "state/view.h"

enum { KEYS_WIDTH = 12, HELP_COLUMN_WIDTH = 58 };

static void add_entry(struct page *page, const char *keys, const char *help)
{
	char *lead = string_printf("  %-*s ", KEYS_WIDTH, keys);
	page_add(page, LINE_PLAIN, lead, text_of(help));
	free(lead);
}

/* Help is made from the table of actions, and from the keys that are really bound. */
static void fill_help(struct page *page, const struct keymap *keymap)
{
	struct buffer keys = {0};
	for (const struct action *action = actions; action->name; action++) {
		if (action->heading)
			page_heading(page, action->heading);
		buffer_truncate(&keys, 0);
		keymap_list(keymap, action, &keys);
		if (keys.bytes.count > 0)
			add_entry(page, buffer_string(&keys), action->help);
	}
	buffer_free(&keys);

	page_heading(page, "Mouse");
	add_entry(page, "click", "select; click again to zoom in");
	add_entry(page, "right click", "zoom out");
	add_entry(page, "drag", "choose a range in the bars");
	add_entry(page, "wheel", "scroll");
	page_heading(page, "The picture");
	add_entry(page, "width", "a frame's weight, with all that it calls");
	add_entry(page, "blank", "self time of the frame above it");
	add_entry(page, "grey band", "frames too thin to draw; keys reach them");
	add_entry(page, "lit bars", "when the search or the zoom runs");
	add_entry(page, "shaded box", "in the chart, the thread mostly waited");
	add_entry(page, "root below", "up and down keep to the screen, so they swap");
	add_entry(page, "N frames", "a folded run; moving into it opens it");
}

static void add_output(struct page *page, struct text output)
{
	if (output.length > 0)
		page_heading(page, "Output of the command");
	struct buffer line = {0};
	while (output.length > 0) {
		bulletin_take_line(&output, &line);
		page_add(page, LINE_PLAIN, "", buffer_text(&line));
	}
	buffer_free(&line);
}

static void fill_messages(struct page *page, const struct view *view)
{
	for (size_t i = 0; i < view->messages.warnings.count; i++)
		page_add(page, LINE_PLAIN, "", text_of(view->messages.warnings.at[i]));
	if (!view->bulletin)
		return;
	for (size_t i = 0; i < view->bulletin->warnings.count; i++)
		page_add(page, LINE_PLAIN, "", text_of(view->bulletin->warnings.at[i].text));
	add_output(page, buffer_text(&view->bulletin->output));
}

void pages_prepare(struct view *view)
{
	struct page *page = &view->page;
	page->columns = page->kind == PAGE_HELP ? MAX_OF(view->columns / HELP_COLUMN_WIDTH, 1) : 1;
	page->rows = view->rows;
	int width = view->columns / page->columns - 2;
	if (page->stale || width != page->width) {
		page_clear(page);
		page->width = width;
		if (page->kind == PAGE_HELP)
			fill_help(page, view->options->keymap);
		else if (page->kind == PAGE_DETAILS)
			details_fill(page, view);
		else
			fill_messages(page, view);
		page->stale = false;
	}
	page_scroll(page, 0);
}

static void draw_line(struct canvas *canvas, const struct page *page, size_t index, struct pen pen)
{
	static const enum role roles[] = {[LINE_PLAIN] = ROLE_PLAIN,
					  [LINE_HEADING] = ROLE_STRONG,
					  [LINE_FAINT] = ROLE_FAINT,
					  [LINE_MARKED] = ROLE_ALERT};
	const struct page_line *line = &page->lines.at[index];
	struct style style =
		canvas_style(canvas, index == page->selected ? ROLE_CURSOR : roles[line->style]);
	if (line->link != NAME_ROOT) {
		canvas_mark(canvas, pen.y, pen.x, pen.end, (struct target){TARGET_LINE, 0, index});
		style.attributes |= UNDERLINE;
	}
	pen_write(&pen, canvas_style(canvas, page->kind == PAGE_HELP ? ROLE_KEY : ROLE_FAINT),
		  text_of(line->lead));
	pen_write(&pen, style, text_of(line->text));
}

void pages_draw(struct canvas *canvas, const struct view *view, int top)
{
	const struct page *page = &view->page;
	size_t end = MIN_OF(page->top + page_lines_shown(page), page->lines.count);
	for (size_t i = page->top; i < end; i++) {
		int place = (int)(i - page->top);
		int x = 1 + place / page->rows * (page->width + 2);
		draw_line(
			canvas, page, i,
			(struct pen){&canvas->grid, x, top + place % page->rows, x + page->width});
	}
	if (page->top > 0)
		canvas_draw_more(canvas, top, true);
	if (end < page->lines.count)
		canvas_draw_more(canvas, top + page->rows - 1, false);
}
