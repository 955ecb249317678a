#include "screen/pages.h"

#include "screen/details.h"
#include "screen/help.h"
#include "state/page.h"
#include "state/view.h"

enum { HELP_COLUMN_WIDTH = 58 };

/* The chosen action is scrolled into sight. */
static void fill_menu(struct page *page, const struct view *view)
{
	const struct menu *menu = &view->menu;
	for (size_t i = 0; i < menu->listed.count; i++) {
		page->selected = i == menu->chosen ? page->lines.count : page->selected;
		help_add_action(page, view->options->keymap, menu->listed.at[i]);
	}
	if (menu->listed.count == 0)
		page_add(page, LINE_FAINT, "  ", TEXT("no action that applies here matches"));
	else if (page->selected + 1 >= page->top + page_lines_shown(page))
		page->top = MIN_OF(page->selected + 2 - page_lines_shown(page), page->selected);
	else
		page->top = MIN_OF(page->top, page->selected > 0 ? page->selected - 1 : 0);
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
			help_fill(page, view);
		else if (page->kind == PAGE_MENU)
			fill_menu(page, view);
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
	bool lists_keys = page->kind == PAGE_HELP || page->kind == PAGE_MENU;
	if (line->link != NAME_ROOT) {
		canvas_mark(canvas, pen.y, pen.x, pen.end, (struct target){TARGET_LINE, 0, index});
		style.attributes |= UNDERLINE;
	}
	pen_write(&pen, canvas_style(canvas, lists_keys ? ROLE_KEY : ROLE_FAINT),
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
