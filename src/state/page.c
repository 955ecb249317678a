#include "state/page.h"

#include "base/unicode.h"

void page_open(struct page *page, enum page_kind kind)
{
	page->kind = kind;
	page->stale = true;
	page->top = 0;
	page->selected = SIZE_MAX;
}

void page_clear(struct page *page)
{
	for (size_t i = 0; i < page->lines.count; i++) {
		free(page->lines.at[i].lead);
		free(page->lines.at[i].text);
	}
	array_free(&page->lines);
}

struct page_line *page_add(struct page *page, enum line_style style, const char *lead,
			   struct text text)
{
	struct buffer escaped = {0};
	unicode_escape(&escaped, text_of(lead));
	size_t lead_length = escaped.bytes.count;
	int indent = unicode_width(text_of(lead));
	unicode_escape(&escaped, text);
	struct text rest = text_from(buffer_text(&escaped), lead_length);
	size_t first = page->lines.count;
	do {
		struct text line = unicode_first_line(rest, MAX_OF(page->width - indent, 8));
		char *margin = page->lines.count == first
				       ? text_copy(text_before(buffer_text(&escaped), lead_length))
				       : string_printf("%*s", indent, "");
		array_push(&page->lines,
			   (struct page_line){style, margin, text_copy(line), NAME_ROOT});
		rest = text_from(rest, line.length);
	} while (rest.length > 0);
	buffer_free(&escaped);
	return &page->lines.at[first];
}

void page_printf(struct page *page, const char *lead, const char *format, ...)
{
	struct buffer text = {0};
	va_list arguments;
	va_start(arguments, format);
	buffer_vprintf(&text, format, arguments);
	va_end(arguments);
	page_add(page, LINE_PLAIN, lead, buffer_text(&text));
	buffer_free(&text);
}

void page_heading(struct page *page, const char *heading)
{
	if (page->lines.count > 0)
		page_add(page, LINE_PLAIN, "", TEXT(""));
	page_add(page, LINE_HEADING, "", text_of(heading));
}

size_t page_lines_shown(const struct page *page)
{
	return (size_t)page->rows * (size_t)page->columns;
}

static bool is_shown(const struct page *page, size_t line)
{
	return line >= page->top && line < page->top + page_lines_shown(page) &&
	       line < page->lines.count;
}

void page_scroll(struct page *page, long lines)
{
	long last_top = (long)page->lines.count - (long)page_lines_shown(page);
	page->top = (size_t)CLAMP((long)page->top + lines, 0, last_top);
	if (!is_shown(page, page->selected))
		page->selected = SIZE_MAX;
}

static bool select_link(struct page *page, int direction)
{
	size_t line = page->selected;
	if (line == SIZE_MAX && direction < 0)
		return false;
	for (line = line == SIZE_MAX ? page->top : line + (size_t)direction; is_shown(page, line);
	     line += (size_t)direction) {
		if (page->lines.at[line].link != NAME_ROOT) {
			page->selected = line;
			return true;
		}
	}
	return false;
}

void page_move(struct page *page, enum motion motion)
{
	long lines = motion_rows(motion, page_lines_shown(page), page->lines.count);
	if (motion != MOTION_UP && motion != MOTION_DOWN) {
		page_scroll(page, lines);
	} else if (!select_link(page, (int)lines)) {
		page_scroll(page, lines);
		select_link(page, (int)lines);
	}
}

name_id page_link(const struct page *page)
{
	return page->selected < page->lines.count ? page->lines.at[page->selected].link : NAME_ROOT;
}
