#include "modes/source/excerpt.h"

#include "base/unicode.h"
#include "modes/modes.h"
#include "modes/source/source_view.h"

enum { ROWS_SHOWN = 9 };

static struct annotation annotate(const struct view *view, name_id function)
{
	struct annotation annotation = annotation_of(view->scene, function, BY_LINE);
	annotation.files = source_files_for(view);
	annotation_lay_out(&annotation, ROWS_SHOWN, NULL);
	return annotation;
}

/* Returns the figures and the number of a row, for free(). */
static char *lead_of(const struct view *view, const struct annotation_row *row)
{
	const struct weighting *weighting = &view->scene->weighting;
	double all = view_pane(view)->all.of[AFTER];
	struct weight total = row->total;
	bool weighed = row->kind != ROW_HEADING && total.of[BEFORE] + total.of[AFTER] > 0;
	struct numeral figures[3] = {0};
	if (weighed && weighting->comparing) {
		struct change change = change_judge(weighting, total, total);
		figures[0] = weighting_amount(weighting, change.before);
		figures[1] = weighting_amount(weighting, change.after);
		figures[2] = change.verdict == VERDICT_NOISE ? (struct numeral){"noise"}
							     : change_summary(&change);
	} else if (weighed) {
		if (row->self.of[AFTER] > 0)
			figures[0] = number_percent(row->self.of[AFTER], all, 1);
		figures[1] = number_percent(total.of[AFTER], all, 1);
		figures[2] = weighting_amount(weighting, total.of[AFTER]);
	}
	/* With a precision of zero, printf() writes nothing for the number 0. */
	return string_printf("%9s %8s %9s %5.0u  ", figures[0].text, figures[1].text,
			     figures[2].text, row->kind == ROW_LINE ? row->line : 0);
}

static void add_row(struct page *page, const struct view *view, const struct annotation_row *row,
		    bool marked)
{
	char *lead = lead_of(view, row);
	struct buffer text = {0};
	for (int level = 0; level < row->depth; level++)
		buffer_add(&text, TEXT("│ "));
	annotation_row_text(row, &text);
	int room = MAX_OF(page->width - unicode_width(text_of(lead)), 8);
	enum line_style style = row->kind == ROW_LINE ? LINE_PLAIN : LINE_FAINT;
	page_add(page, marked ? LINE_MARKED : style, lead,
		 unicode_prefix(buffer_text(&text), room));
	buffer_free(&text);
	free(lead);
}

static void add_rows(struct page *page, const struct view *view,
		     const struct annotation *annotation, size_t focus)
{
	const annotation_rows *rows = &annotation->rows;
	size_t first =
		(size_t)CLAMP((long)focus - ROWS_SHOWN / 2, 0, (long)rows->count - ROWS_SHOWN);
	page_add(page, LINE_FAINT, "",
		 annotation->weighting.comparing ? TEXT("   before    after    change  line")
						 : TEXT("     self    total            line"));
	size_t hidden = 0;
	for (size_t i = 0; i < rows->count; i++) {
		const struct annotation_row *row = &rows->at[i];
		if (i < first || i >= first + ROWS_SHOWN)
			hidden += row->hot;
		else if (row->kind != ROW_NOTE && i > 0)
			add_row(page, view, row, i == focus);
	}
	if (hidden > 0)
		page_printf(page, "  ", "and %zu more hot line%s, in the source view (%s)", hidden,
			    hidden == 1 ? "" : "s", view_key_for(view, "source").text);
}

void excerpt_add(struct page *page, struct view *view, name_id function)
{
	struct annotation annotation = annotate(view, function);
	if (line_costs_have_places(&annotation.costs, BY_LINE)) {
		size_t focus = annotation_first_row(&annotation);
		const struct annotation_row *row = &annotation.rows.at[focus];
		struct text file = row->body->file;
		char *heading =
			string_printf("Source: %.*s:%u", (int)file.length, file.at, row->line);
		page_heading(page, heading);
		free(heading);
		if (source_file_problem(row->file))
			page_add(page, LINE_FAINT, "  ", text_of(source_file_problem(row->file)));
		add_rows(page, view, &annotation, focus);
	}
	annotation_free(&annotation);
}

/* `row` may be NULL. */
static uint32_t locate_row(const struct annotation_row *row, struct buffer *path,
			   struct error *error)
{
	if (!row || row->file->name.length == 0) {
		error_set(error, "the profile does not say where this frame's source is");
	} else if (!row->file->code->path) {
		error_set(error, "%s", source_file_problem(row->file));
	} else {
		buffer_add(path, text_of(row->file->code->path));
		uint32_t line = annotation_source_line(row);
		return MAX_OF(line > 0 ? line : row->body->first_child->line, 1);
	}
	return 0;
}

uint32_t excerpt_locate(struct view *view, struct buffer *path, struct error *error)
{
	if (view_mode(view) == &mode_source) {
		mode_source.prepare(view);
		return locate_row(source_view_row(source_view_of(view->scene)), path, error);
	}
	struct annotation annotation = annotate(view, view_function(view));
	const annotation_rows *rows = &annotation.rows;
	uint32_t line = locate_row(
		rows->count > 0 ? &rows->at[annotation_first_row(&annotation)] : NULL, path, error);
	annotation_free(&annotation);
	return line;
}
