#include "modes/source/source_view.h"

#include <inttypes.h>

#include "base/unicode.h"
#include "state/view.h"

enum {
	SCROLL_MARGIN = 2, /* the rows that stay in sight beyond the cursor */
	SHIFT_STEP = 8,
};

const struct annotation_row *source_view_row(const struct source_view *source)
{
	const annotation_rows *rows = &source->annotation.rows;
	return source->cursor < rows->count ? &rows->at[source->cursor] : NULL;
}

static void scroll_to(struct source_view *source, long top)
{
	source->top = (size_t)CLAMP(top, 0, (long)source->annotation.rows.count - source->height);
}

void source_view_point(struct source_view *source, size_t row)
{
	source->cursor = row;
	const struct annotation_row *at = source_view_row(source);
	if (!at)
		return;
	source->position =
		(struct source_position){true, at->body->key, at->line, (long)(row - source->top)};
	buffer_truncate(&source->label, 0);
	buffer_add(&source->label, at->body->function);
	if (at->kind == ROW_LINE && at->line > 0) {
		struct text file = text_basename(at->body->file);
		buffer_printf(&source->label, " (%.*s:%u)", (int)file.length, file.at, at->line);
	} else if (at->kind == ROW_INSTRUCTION) {
		buffer_printf(&source->label, " at %" PRIx64, annotation_address(at));
	}
}

void source_view_select(struct source_view *source, long row)
{
	row = CLAMP(row, 0, (long)source->annotation.rows.count - 1);
	long margin = MIN_OF(SCROLL_MARGIN, (source->height - 1) / 2);
	scroll_to(source,
		  CLAMP((long)source->top, row + margin + 1 - source->height, row - margin));
	source_view_point(source, (size_t)row);
}

void source_view_jump(struct source_view *source, size_t row)
{
	if (row < source->top || row >= source->top + (size_t)source->height)
		scroll_to(source, (long)row - source->height / 2);
	source_view_select(source, (long)row);
}

void source_view_scroll(struct source_view *source, int rows)
{
	scroll_to(source, (long)source->top + rows);
	source_view_select(source, (long)source->cursor + rows);
}

static int widest_in_sight(const struct source_view *source)
{
	const annotation_rows *rows = &source->annotation.rows;
	struct buffer text = {0};
	int widest = 0;
	for (size_t i = source->top; i < source_view_end(source); i++) {
		buffer_truncate(&text, 0);
		if (rows->at[i].kind != ROW_HEADING && rows->at[i].kind != ROW_NOTE)
			annotation_row_text(&rows->at[i], &text);
		widest = MAX_OF(widest, unicode_width(buffer_text(&text)));
	}
	buffer_free(&text);
	return widest;
}

void source_view_shift(struct source_view *source, int direction)
{
	int shift = source->shift + direction * SHIFT_STEP;
	if (direction < 0 || shift < widest_in_sight(source))
		source->shift = MAX_OF(shift, 0);
}

static void return_to(struct source_view *source, struct source_position position)
{
	size_t row = position.known
			     ? annotation_find(&source->annotation, position.body, position.line)
			     : SIZE_MAX;
	bool centred = row == SIZE_MAX || position.rows_above == ROWS_CENTRED;
	if (row == SIZE_MAX)
		row = annotation_first_row(&source->annotation);
	long above = centred ? source->height / 2 : MIN_OF(position.rows_above, source->height - 1);
	scroll_to(source, (long)row - above);
	source_view_point(source, row);
}

void source_view_fit(struct source_view *source, const struct view *view, int rows, bool elide)
{
	int height = MAX_OF(rows - 1, 1);
	size_t room = elide ? (size_t)height : SIZE_MAX;
	if (!source->stale && source->height == height && source->room == room &&
	    source->searches == view->scene->searches)
		return;
	source->stale = false;
	source->height = height;
	source->room = room;
	source->searches = view->scene->searches;
	if (source->annotation.files.read.count == 0)
		source->annotation.files = source_files_for(view);
	annotation_lay_out(&source->annotation, room, view->search.pattern);
	return_to(source, source->position);
}
