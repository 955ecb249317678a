/* The reports of --json. Only for builds with yajl. */
#include <math.h>

#include "base/json_writer.h"
#include "report/tags_report.h"
#include "report/top_report.h"

/* This changes only if a key goes or changes its meaning. */
enum { REPORT_VERSION = 1 };

static void put_text(struct json_writer *json, const char *key, struct text text)
{
	json_write_key(json, key);
	json_write_text(json, text);
}

static void put_string(struct json_writer *json, const char *key, const char *string)
{
	put_text(json, key, text_of(string));
}

static void put_number(struct json_writer *json, const char *key, double number)
{
	json_write_key(json, key);
	json_write_number(json, number);
}

static void put_percent(struct json_writer *json, const char *key, double percent)
{
	double hundredths = round(percent * 100);
	put_number(json, key, hundredths == 0 ? 0 : hundredths / 100); /* never -0 */
}

static struct json_writer *begin_report(FILE *out, const struct view *view)
{
	const struct pane *pane = &view->scene->panes[PANE_MAIN];
	struct json_writer *json = json_writer_new(out);
	json_begin_object(json);
	put_number(json, "version", REPORT_VERSION);
	if (view->options->title)
		put_string(json, "title", view->options->title);
	if (pane->zoom != NODE_ROOT)
		put_text(json, "zoom", profile_name(pane->graph->profile, pane->zoom));
	json_write_key(json, "warnings");
	json_begin_array(json);
	for (size_t i = 0; i < view->messages.warnings.count; i++)
		json_write_text(json, text_of(view->messages.warnings.at[i]));
	json_end_array(json);
	return json;
}

static void end_report(struct json_writer *json)
{
	json_end_object(json);
	json_writer_free(json);
}

static void write_change(struct json_writer *json, const struct top *top,
			 const struct function *row)
{
	struct top_change change = top_change_of(top, row);
	put_number(json, "before", change.before);
	put_number(json, "after", change.after);
	put_number(json, "delta", change.delta);
	if (!isnan(change.low)) {
		put_number(json, "low", change.low);
		put_number(json, "high", change.high);
	}
	put_percent(json, "change", change.percent);
	put_string(json, "verdict", change.verdict);
	json_write_key(json, "too_few_samples");
	json_write_bool(json, change.too_few);
}

static void write_weights(struct json_writer *json, const struct top *top,
			  const struct function *row)
{
	double whole = top->total.total.of[AFTER];
	put_number(json, "self", row->self.of[AFTER]);
	put_percent(json, "self%", 100 * row->self.of[AFTER] / whole);
	put_number(json, "total", row->total.of[AFTER]);
	put_percent(json, "total%", 100 * row->total.of[AFTER] / whole);
}

static void write_input(struct json_writer *json, const char *key, const struct top *top,
			enum side side)
{
	struct top_input input = top_input_of(top, side);
	json_write_key(json, key);
	json_begin_object(json);
	put_string(json, "name", input.name);
	put_number(json, "total", input.total);
	put_string(json, "metric", input.metric);
	put_string(json, "unit", input.unit);
	if (input.period > 0)
		put_number(json, "period", input.period);
	put_number(json, "runs", (double)input.runs);
	json_end_object(json);
}

static void write_comparison_heading(struct json_writer *json, const struct top *top)
{
	write_input(json, "before", top, BEFORE);
	write_input(json, "after", top, AFTER);
	put_string(json, "by", rank_by_names[top->by]);
	json_write_key(json, "normalized");
	json_write_bool(json, top->view->scene->weighting.normalized);
	json_write_key(json, "total");
	json_begin_object(json);
	write_change(json, top, &top->total);
	json_end_object(json);
	if (top->result)
		put_string(json, "check", top->result);
}

void top_write_json(FILE *out, const struct top *top)
{
	bool comparing = top->view->scene->weighting.comparing;
	struct json_writer *json = begin_report(out, top->view);
	if (comparing)
		write_comparison_heading(json, top);
	else
		write_input(json, "input", top, AFTER);
	json_write_key(json, "rows");
	json_begin_array(json);
	for (size_t i = 0; i < top->rows.count; i++) {
		const struct function *row = &top->rows.at[i];
		json_begin_object(json);
		put_text(json, "name", row->text);
		if (comparing)
			write_change(json, top, row);
		else
			write_weights(json, top, row);
		json_end_object(json);
	}
	json_end_array(json);
	end_report(json);
}

void tag_rows_write_json(FILE *out, const struct view *view, const tag_row_list *rows)
{
	struct json_writer *json = begin_report(out, view);
	json_write_key(json, "rows");
	json_begin_array(json);
	for (size_t i = 0; i < rows->count; i++) {
		const struct tag_row *row = &rows->at[i];
		json_begin_object(json);
		put_number(json, "weight", row->weight);
		put_percent(json, "share%", row->percent);
		put_text(json, "key", row->key);
		json_write_key(json, "value");
		if (row->value.length > 0)
			json_write_text(json, row->value);
		else
			json_write_null(json);
		json_end_object(json);
	}
	json_end_array(json);
	end_report(json);
}
