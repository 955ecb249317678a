#include "report/tags_report.h"

#include "analyze/tags.h"
#include "base/unicode.h"
#include "state/lit.h"

enum { WEIGHT_WIDTH = 12 };

tag_row_list tag_rows_collect(const struct view *view)
{
	const struct scene *scene = view->scene;
	const struct samples *samples = scene->samples;
	struct weighting after = scene->weighting;
	after.comparing = false;
	bool *zoomed = lit_under_zoom(scene);
	struct weight *contexts = tags_weigh_contexts(scene->selected, &after, zoomed);
	double whole = graph_total(view_pane(view)->graph, view_pane(view)->zoom).of[AFTER];
	name_list keys = tags_keys(samples);
	tag_row_list rows = {0};
	for (size_t k = 0; k < keys.count; k++) {
		tag_total_list totals = tags_total(samples, contexts, keys.at[k]);
		for (size_t i = 0; i < totals.count; i++) {
			double weight = totals.at[i].weight.of[AFTER];
			array_push(&rows, (struct tag_row){names_text(samples->names, keys.at[k]),
							   totals.at[i].text,
							   weighting_round(&after, weight, weight),
							   100 * weight / whole});
		}
		array_free(&totals);
	}
	array_free(&keys);
	free(contexts);
	free(zoomed);
	return rows;
}

/* A blank in a key would move the value into the wrong column. */
static void write_row(FILE *out, const struct weighting *weighting, const struct tag_row *row,
		      struct outlet outlet)
{
	struct buffer text = {0};
	unicode_escape(&text, row->key);
	for (size_t i = 0; i < text.bytes.count; i++)
		if (text.bytes.at[i] == ' ')
			text.bytes.at[i] = '_';
	buffer_add_byte(&text, ' ');
	struct numeral weight = outlet.width > 0 ? weighting_amount(weighting, row->weight)
						 : number_plain(row->weight);
	int column = fprintf(out, "%*s%s %6.2f%% ",
			     MAX_OF(WEIGHT_WIDTH - unicode_width(text_of(weight.text)), 0), "",
			     weight.text, row->percent);
	outlet_add_text(&text, outlet, column + unicode_width(buffer_text(&text)),
			text_trim(row->value).length > 0 ? row->value : TEXT(TAG_NONE));
	fprintf(out, "%s\n", buffer_string(&text));
	buffer_free(&text);
}

void tag_rows_write_text(FILE *out, const struct view *view, const tag_row_list *rows,
			 struct outlet outlet)
{
	fprintf(out, "#%*s %7s KEY VALUE\n", WEIGHT_WIDTH - 1, "WEIGHT", "SHARE%");
	for (size_t i = 0; i < rows->count; i++)
		write_row(out, &view->scene->weighting, &rows->at[i], outlet);
}
