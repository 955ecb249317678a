#include "report/top_report.h"

#include <math.h>

#include "base/unicode.h"
#include "modes/modes.h"

enum { NARROWEST_COLUMN = 7 };

struct top top_collect(struct view *view, size_t limit)
{
	function_list rows = mode_functions_rows(view->scene);
	if (limit > 0)
		rows.count = MIN_OF(limit, rows.count);
	const struct pane *pane = &view->scene->panes[PANE_MAIN];
	struct weight total = graph_total(pane->graph, pane->zoom);
	return (struct top){
		.view = view,
		.rows = rows,
		.by = view->scene->settings.rank_by,
		.total = {.text = TEXT("[total]"), .self = total, .total = total},
	};
}

struct top_change top_change_of(const struct top *top, const struct function *row)
{
	const struct weighting *weighting = &top->view->scene->weighting;
	struct change change = functions_change(row, weighting, top->by);
	double delta = change.after - change.before;
	double larger = fmax(change.before, change.after);
	double margin = weighting_has_runs(weighting) ? change.margin : NAN;
	return (struct top_change){
		.before = weighting_round(weighting, change.before, change.before),
		.after = weighting_round(weighting, change.after, change.after),
		.delta = weighting_round(weighting, delta, larger),
		.percent = change.before > 0 ? 100 * delta / change.before
			   : delta == 0	     ? 0
					     : NAN,
		.low = weighting_round(weighting, delta - margin, larger),
		.high = weighting_round(weighting, delta + margin, larger),
		.verdict = change_verdict_name(change.verdict),
		.too_few = change.too_few,
	};
}

struct top_input top_input_of(const struct top *top, enum side side)
{
	const struct scene *scene = top->view->scene;
	const struct weighting *weighting = &scene->weighting;
	const struct measure *measure = &weighting->side[side];
	const struct metric *metric = &scene->samples->metrics.at[measure->metric];
	const char *const *names = top->view->options->names;
	double total = scene->panes[PANE_MAIN].all.of[side];
	bool periodic = (metric->flags & METRIC_UNIT_ASSUMED) && measure->period > 1;
	return (struct top_input){
		.name = names[side] ? names[side] : names[AFTER],
		.metric = metric->name,
		.unit = weighting_unit(weighting, scene->samples, side),
		.total = measure->runs > 1 ? weighting_round(weighting, total, total) : total,
		.period = periodic ? measure->period : 0,
		.runs = measure->runs,
	};
}

struct writer {
	FILE *out;
	const struct top *top;
	const struct weighting *weighting;
	int width; /* of a column of weights */
	struct buffer name;
};

/* The result lasts until the next call. */
static const char *escaped(struct writer *writer, struct text text)
{
	buffer_truncate(&writer->name, 0);
	unicode_escape(&writer->name, text);
	return buffer_string(&writer->name);
}

static struct numeral with_sign(double value)
{
	struct numeral result;
	snprintf(result.text, sizeof result.text, "%s%.90s", value > 0 ? "+" : "",
		 number_plain(value).text);
	return result;
}

static void write_input(struct writer *writer, const char *role, enum side side)
{
	struct top_input input = top_input_of(writer->top, side);
	char *line = string_printf("%s%s: total %s, metric %s, unit %s", role, input.name,
				   number_plain(input.total).text, input.metric, input.unit);
	fprintf(writer->out, "# %s", escaped(writer, text_of(line)));
	if (input.period > 0)
		fprintf(writer->out, ", period %s", number_plain(input.period).text);
	if (input.runs > 1)
		fprintf(writer->out, ", mean of %zu runs", input.runs);
	fputc('\n', writer->out);
	free(line);
}

static void write_total(struct writer *writer)
{
	struct top_change total = top_change_of(writer->top, &writer->top->total);
	fprintf(writer->out, "# total: %s", with_sign(total.delta).text);
	if (!isnan(total.percent))
		fprintf(writer->out, " (%+.1f%%)", total.percent);
	if (total.low < total.high)
		fprintf(writer->out, ", 95%% interval %s to %s", with_sign(total.low).text,
			with_sign(total.high).text);
	fprintf(writer->out, ", %s\n", total.too_few ? "too few samples" : total.verdict);
}

static void write_comparison_heading(struct writer *writer)
{
	int width = writer->width;
	fprintf(writer->out, "# %s weight, %s%s\n", rank_by_names[writer->top->by],
		writer->weighting->normalized ? "normalised" : "absolute",
		writer->top->view->options->names[BEFORE] ? "" : ", two columns");
	write_total(writer);
	if (!weighting_has_runs(writer->weighting))
		fputs("# one pair is a hint; give three runs a side with --before and --after\n",
		      writer->out);
	if (writer->top->result)
		fprintf(writer->out, "# check: %s\n", writer->top->result);
	fprintf(writer->out, "#%*s %*s %*s %9s %-7s NAME\n", width - 1, "BEFORE", width, "AFTER",
		width, "DELTA", "CHANGE", "VERDICT");
}

static void write_heading(struct writer *writer)
{
	const struct view *view = writer->top->view;
	const struct pane *pane = &view->scene->panes[PANE_MAIN];
	bool comparing = writer->weighting->comparing;
	if (view->options->title)
		fprintf(writer->out, "# %s\n", escaped(writer, text_of(view->options->title)));
	if (comparing)
		write_input(writer, "before ", BEFORE);
	write_input(writer, comparing ? "after " : "", AFTER);
	if (pane->zoom != NODE_ROOT)
		fprintf(writer->out, "# zoom: %s\n",
			escaped(writer, profile_name(pane->graph->profile, pane->zoom)));
	if (comparing)
		write_comparison_heading(writer);
	else
		fprintf(writer->out, "#%*s %7s %*s %7s NAME\n", writer->width - 1, "SELF", "SELF%",
			writer->width, "TOTAL", "TOTAL%");
}

static void write_weights(struct writer *writer, const struct function *row)
{
	double whole = writer->top->total.total.of[AFTER];
	double self = row->self.of[AFTER];
	double total = row->total.of[AFTER];
	fprintf(writer->out, "%*s %6.2f%% %*s %6.2f%% %s\n", writer->width, number_plain(self).text,
		100 * self / whole, writer->width, number_plain(total).text, 100 * total / whole,
		escaped(writer, row->text));
}

static void write_change(struct writer *writer, const struct function *row)
{
	struct top_change change = top_change_of(writer->top, row);
	char *percent =
		isnan(change.percent) ? xstrdup("-") : string_printf("%+.1f%%", change.percent);
	fprintf(writer->out, "%*s %*s %*s %9s %-7s %s\n", writer->width,
		number_plain(change.before).text, writer->width, number_plain(change.after).text,
		writer->width, with_sign(change.delta).text, percent, change.verdict,
		escaped(writer, row->text));
	free(percent);
}

static size_t width_of(double weight)
{
	return strlen(number_plain(weight).text) + 1;
}

static int column_width(const struct top *top)
{
	size_t width = NARROWEST_COLUMN;
	for (size_t i = 0; i < top->rows.count; i++) {
		const struct function *row = &top->rows.at[i];
		double weights[] = {row->self.of[AFTER], row->total.of[AFTER]};
		if (top->view->scene->weighting.comparing) {
			struct top_change change = top_change_of(top, row);
			weights[0] = change.before;
			weights[1] = change.after;
		}
		size_t needed = MAX_OF(width_of(weights[0]), width_of(weights[1]));
		width = MAX_OF(width, needed);
	}
	return (int)width;
}

void top_write_text(FILE *out, const struct top *top)
{
	struct writer writer = {out, top, &top->view->scene->weighting, column_width(top)};
	write_heading(&writer);
	for (size_t i = 0; i < top->rows.count; i++) {
		if (writer.weighting->comparing)
			write_change(&writer, &top->rows.at[i]);
		else
			write_weights(&writer, &top->rows.at[i]);
	}
	buffer_free(&writer.name);
}
