/* A page of text that covers the graph: help, details, messages or the menu. It scrolls and may
 * have links. */
#ifndef SERAC_STATE_PAGE_H
#define SERAC_STATE_PAGE_H

#include "state/motion.h"

enum page_kind { PAGE_NONE, PAGE_HELP, PAGE_DETAILS, PAGE_MESSAGES, PAGE_MENU };

enum line_style { LINE_PLAIN, LINE_HEADING, LINE_FAINT, LINE_MARKED };

/* Both texts are escaped, and together fit the page's width. */
struct page_line {
	enum line_style style;
	char *lead; /* a key, a label or a figure */
	char *text;
	name_id link; /* the function it leads to, or NAME_ROOT */
};

struct page {
	enum page_kind kind;
	bool stale; /* the lines must be made again */
	ARRAY(struct page_line) lines;
	int width;	   /* of a column */
	int rows, columns; /* lines flow down each column in turn */
	size_t top;	   /* the first line shown */
	size_t selected;   /* a line with a link, or SIZE_MAX */
};

/* Opens a page at its top. */
void page_open(struct page *page, enum page_kind kind);

/* Removes the lines and keeps the position. */
void page_clear(struct page *page);

/* Wraps the text beside the lead. Returns the first of its lines, valid until the next is added. */
struct page_line *page_add(struct page *page, enum line_style style, const char *lead,
			   struct text text);
void page_printf(struct page *page, const char *lead, const char *format, ...) PRINTF_LIKE(3, 4);

/* A heading, after a blank line unless it is the first. */
void page_heading(struct page *page, const char *heading);

/* Up and down go to the next link in sight, or else scroll. */
void page_move(struct page *page, enum motion motion);
void page_scroll(struct page *page, long lines);

size_t page_lines_shown(const struct page *page);

/* The selected line's link, or NAME_ROOT. */
name_id page_link(const struct page *page);

#endif
