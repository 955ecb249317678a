/* The reports of --json. Only for builds with yajl. */
#include <math.h>

#include "analyze/compare/wall_time.h"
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

static void write_change(struct json_writer *json, struct top_change change)
{
	put_number(json, "before", change.before);
	put_number(json, "after", change.after);
	put_number(json, "delta", change.delta);
	if (!isnan(change.low)) {
		put_number(json, "low", change.low);
		put_number(json, "high", change.high);
	}
	put_percent(json, "change", change.percent);
	put_string(json, "verdict", change_verdict_name(change.exact.verdict));
	json_write_key(json, "too_few_samples");
	json_write_bool(json, change.exact.doubt == DOUBT_FEW_SAMPLES);
}

static void write_blame(struct json_writer *json, const struct top *top, const struct cause *cause)
{
	const struct profile *profile = top->view->scene->selected;
	put_string(json, "by", basis_names[cause->basis]);
	node_list path = {0};
	tree_path(profile->tree, NODE_ROOT, cause->node, &path);
	json_write_key(json, "path");
	json_begin_array(json);
	for (size_t i = 0; i < path.count; i++)
		json_write_text(json, profile_name(profile, path.at[i]));
	json_end_array(json);
	array_free(&path);
	json_write_key(json, "only_there");
	json_write_bool(json, cause->one_frame);
}

static void write_row_of_comparison(struct json_writer *json, const struct top *top, size_t row)
{
	struct top_change change = top_change_at(top, row);
	put_text(json, "name", change.name);
	write_change(json, change);
	if (top->check)
		write_blame(json, top, &top->check->regressions.at[row]);
}

static void write_weights(struct json_writer *json, const struct top *top,
			  const struct function *row)
{
	double whole = top->total.of[AFTER];
	put_text(json, "name", row->text);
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

static void write_wall_time(struct json_writer *json, const struct scene *scene)
{
	struct change wall = wall_time_change(scene->samples, &scene->weighting);
	double delta = wall.after - wall.before;
	double margin = wall.margin > 0 ? wall.margin : NAN;
	json_write_key(json, "wall");
	json_begin_object(json);
	write_change(json, (struct top_change){
				   .exact = wall,
				   .before = round(wall.before),
				   .after = round(wall.after),
				   .delta = round(delta),
				   .percent = 100 * delta / wall.before,
				   .low = round(delta - margin),
				   .high = round(delta + margin),
			   });
	json_end_object(json);
}

static void write_outcome(struct json_writer *json, const struct check *check)
{
	put_string(json, "check", check_outcome_name(check->outcome));
	if (check->outcome != OUTCOME_PASSED) {
		put_string(json, "reason", check->reason);
		return;
	}
	json_write_key(json, "could_hide%");
	json_begin_object(json);
	put_percent(json, "total", check->unseen_in_total);
	put_percent(json, "function", check->unseen_in_function);
	json_end_object(json);
}

static void write_comparison_heading(struct json_writer *json, const struct top *top)
{
	const struct scene *scene = top->view->scene;
	write_input(json, "before", top, BEFORE);
	write_input(json, "after", top, AFTER);
	put_string(json, "by", rank_by_names[top->by]);
	json_write_key(json, "normalized");
	json_write_bool(json, scene->weighting.normalized);
	json_write_key(json, "total");
	json_begin_object(json);
	write_change(json, top_change_of_total(top));
	json_end_object(json);
	if (scene->weighting.of_parts)
		put_number(json, "scale", scene->weighting.scale);
	if (wall_time_is_known(scene->samples))
		write_wall_time(json, scene);
	if (top->check)
		write_outcome(json, top->check);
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
	for (size_t i = 0; i < top_count(top); i++) {
		json_begin_object(json);
		if (comparing)
			write_row_of_comparison(json, top, i);
		else
			write_weights(json, top, &top->rows.at[i]);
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
