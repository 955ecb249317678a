#include "report/top_report.h"

#include <math.h>

#include "analyze/compare/wall_time.h"
#include "base/unicode.h"
#include "modes/modes.h"
#include "widgets/label.h"

enum { NARROWEST_COLUMN = 7, LONGEST_PATH = 100 };

struct top top_collect(struct view *view, size_t limit)
{
	function_list rows = mode_functions_rows(view->scene);
	if (limit > 0)
		rows.count = MIN_OF(limit, rows.count);
	const struct pane *pane = &view->scene->panes[PANE_MAIN];
	return (struct top){view, rows, view->scene->settings.rank_by,
			    graph_total(pane->graph, pane->zoom)};
}

static struct top_change rounded(const struct top *top, struct text name, struct change change)
{
	const struct weighting *weighting = &top->view->scene->weighting;
	double delta = change.after - change.before;
	double larger = fmax(change.before, change.after);
	double margin = weighting_has_runs(weighting) ? change.margin : NAN;
	return (struct top_change){
		.name = name,
		.exact = change,
		.before = weighting_round(weighting, change.before, change.before),
		.after = weighting_round(weighting, change.after, change.after),
		.delta = weighting_round(weighting, delta, larger),
		.percent = change.before > 0 ? 100 * delta / change.before
			   : delta == 0	     ? 0
					     : NAN,
		.low = weighting_round(weighting, delta - margin, larger),
		.high = weighting_round(weighting, delta + margin, larger),
	};
}

struct top_change top_change_at(const struct top *top, size_t row)
{
	const struct weighting *weighting = &top->view->scene->weighting;
	if (!top->check)
		return rounded(top, top->rows.at[row].text,
			       functions_change(&top->rows.at[row], weighting, top->by));
	const struct cause *cause = &top->check->regressions.at[row];
	struct top_change change = rounded(top, cause->text, cause_change(cause, weighting));
	change.cause = cause->name != NAME_ROOT ? cause : NULL;
	return change;
}

struct top_change top_change_of_total(const struct top *top)
{
	return rounded(top, TEXT("[total]"),
		       change_judge(&top->view->scene->weighting, top->total, top->total));
}

const char *top_caveat(const struct top *top)
{
	const struct weighting *weighting = &top->view->scene->weighting;
	if (weighting_has_runs(weighting))
		return NULL;
	if (weighting->of_parts)
		return "parts of one run show what differs, but not whether that is usual";
	return top->view->scene->samples->comparison.of_commands
		       ? "one pair is a hint; give three runs a side with --runs"
		       : "one pair is a hint; give three runs a side with --before and --after";
}

struct top_input top_input_of(const struct top *top, enum side side)
{
	const struct scene *scene = top->view->scene;
	const struct weighting *weighting = &scene->weighting;
	const struct measure *measure = &weighting->side[side];
	const struct metric *metric = &scene->samples->metrics.at[measure->metric];
	const char *name = view_side_name(top->view, side);
	double total = scene->panes[PANE_MAIN].all.of[side];
	bool periodic = (metric->flags & METRIC_UNIT_ASSUMED) && measure->period > 1;
	return (struct top_input){
		.name = name ? name : view_side_name(top->view, AFTER),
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
	size_t *rivals; /* by row; NULL unless names are shortened */
};

/* The result lasts until the next call. */
static const char *escaped(struct writer *writer, struct text text)
{
	buffer_truncate(&writer->name, 0);
	unicode_escape(&writer->name, text);
	return buffer_string(&writer->name);
}

static struct numeral amount(const struct top *top, double weight)
{
	return top->outlet.width > 0 ? weighting_amount(&top->view->scene->weighting, weight)
				     : number_plain(weight);
}

static struct numeral with_sign(const struct top *top, double weight)
{
	if (top->outlet.width > 0)
		return weighting_difference(&top->view->scene->weighting, weight);
	struct numeral result;
	snprintf(result.text, sizeof result.text, "%s%.90s", weight > 0 ? "+" : "",
		 number_plain(weight).text);
	return result;
}

/* printf() pads by bytes, and a unit may have more of those than of cells. */
static int padded(const struct writer *writer, struct numeral figure)
{
	return writer->width + (int)strlen(figure.text) - unicode_width(text_of(figure.text));
}

/* Ends a row with its function's name. */
static void write_name(struct writer *writer, size_t row, struct text name, int column)
{
	const struct top *top = writer->top;
	buffer_truncate(&writer->name, 0);
	outlet_add_name(&writer->name, top->outlet, column, name,
			writer->rivals ? top->rows.at[writer->rivals[row]].text : TEXT(""));
	fprintf(writer->out, "%s\n", buffer_string(&writer->name));
}

static void write_input(struct writer *writer, const char *role, enum side side)
{
	struct top_input input = top_input_of(writer->top, side);
	const struct scene *scene = writer->top->view->scene;
	struct numeral total =
		side == BEFORE
			? weighting_amount_before(writer->weighting, scene->samples, input.total)
			: weighting_amount_with_unit(writer->weighting, input.total);
	char *line =
		writer->top->outlet.width > 0
			? string_printf("%s%s: total %s, metric %s", role, input.name, total.text,
					input.metric)
			: string_printf("%s%s: total %s, metric %s, unit %s", role, input.name,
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
	struct top_change total = top_change_of_total(writer->top);
	fprintf(writer->out, "# total: %s", with_sign(writer->top, total.delta).text);
	if (!isnan(total.percent))
		fprintf(writer->out, " (%+.1f%%)", total.percent);
	if (total.low < total.high)
		fprintf(writer->out, ", 95%% interval %s to %s",
			with_sign(writer->top, total.low).text,
			with_sign(writer->top, total.high).text);
	bool doubted = total.exact.doubt > DOUBT_FEW_SAMPLES;
	fprintf(writer->out, ", %s%s\n", doubted ? "noise: " : "",
		change_verdict_words(&total.exact).text);
}

static void write_wall_time(struct writer *writer)
{
	const struct samples *samples = writer->top->view->scene->samples;
	if (!wall_time_is_known(samples))
		return;
	struct change wall = wall_time_change(samples, writer->weighting);
	fprintf(writer->out, "# wall time: %.3f s before, %.3f s after (%s), %s\n",
		wall.before / 1e9, wall.after / 1e9, change_summary_with_margin(&wall).text,
		change_verdict_name(wall.verdict));
}

static void write_outcome(struct writer *writer, const struct check *check)
{
	fprintf(writer->out, "# check: %s\n", check_outcome_name(check->outcome));
	if (check->outcome != OUTCOME_PASSED)
		return;
	struct buffer unseen = {0};
	check_describe_unseen(&unseen, check);
	fprintf(writer->out, "# %s\n", buffer_string(&unseen));
	buffer_free(&unseen);
}

static void write_comparison_heading(struct writer *writer)
{
	const struct top *top = writer->top;
	int width = writer->width;
	fprintf(writer->out, "# %s weight, %s%s",
		top->check ? "self and total" : rank_by_names[top->by],
		weighting_scaling(writer->weighting),
		view_side_name(top->view, BEFORE) ? "" : ", two columns");
	if (writer->weighting->of_parts)
		fprintf(writer->out, ": before is multiplied by %.4g", writer->weighting->scale);
	fputc('\n', writer->out);
	write_total(writer);
	write_wall_time(writer);
	if (top_caveat(top))
		fprintf(writer->out, "# %s\n", top_caveat(top));
	if (top->check)
		write_outcome(writer, top->check);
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
	if (scene_has_parts(view->scene))
		fprintf(writer->out, "# parts of %s\n",
			escaped(writer, text_of(view->options->names[AFTER])));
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

static void write_weights(struct writer *writer, size_t row)
{
	const struct function *function = &writer->top->rows.at[row];
	const double weights[] = {function->self.of[AFTER], function->total.of[AFTER]};
	for (size_t i = 0; i < COUNT_OF(weights); i++) {
		struct numeral figure = amount(writer->top, weights[i]);
		fprintf(writer->out, "%*s %6.2f%% ", padded(writer, figure), figure.text,
			100 * weights[i] / writer->top->total.of[AFTER]);
	}
	write_name(writer, row, function->text, 2 * (writer->width + (int)strlen(" 100.00% ")));
}

/* The columns are fixed, so this goes in a comment under the row. */
static void write_blame(struct writer *writer, const struct cause *cause)
{
	struct buffer path = {0};
	cause_add_path(&path, cause, writer->top->view->scene->selected, " > ", LONGEST_PATH);
	fprintf(writer->out, "#   its %s grew %s %s\n",
		cause->basis == BASIS_SELF ? "self weight" : "total", cause_whereabouts(cause),
		escaped(writer, buffer_text(&path)));
	buffer_free(&path);
}

static void write_change(struct writer *writer, size_t row)
{
	struct top_change change = top_change_at(writer->top, row);
	char *percent =
		isnan(change.percent) ? xstrdup("-") : string_printf("%+.1f%%", change.percent);
	const struct numeral figures[] = {amount(writer->top, change.before),
					  amount(writer->top, change.after),
					  with_sign(writer->top, change.delta)};
	for (size_t i = 0; i < COUNT_OF(figures); i++)
		fprintf(writer->out, "%*s ", padded(writer, figures[i]), figures[i].text);
	int words = fprintf(writer->out, "%9s %-7s ", percent,
			    change_verdict_name(change.exact.verdict));
	write_name(writer, row, change.name, (int)COUNT_OF(figures) * (writer->width + 1) + words);
	if (change.cause)
		write_blame(writer, change.cause);
	free(percent);
}

static size_t width_of(const struct top *top, double weight)
{
	return (size_t)unicode_width(text_of(amount(top, weight).text)) + 1;
}

static size_t width_of_row(const struct top *top, size_t row)
{
	if (!top->view->scene->weighting.comparing)
		return MAX_OF(width_of(top, top->rows.at[row].self.of[AFTER]),
			      width_of(top, top->rows.at[row].total.of[AFTER]));
	struct top_change change = top_change_at(top, row);
	return MAX_OF(width_of(top, change.before), width_of(top, change.after));
}

static int column_width(const struct top *top)
{
	size_t width = NARROWEST_COLUMN;
	for (size_t i = 0; i < top_count(top); i++) {
		size_t needed = width_of_row(top, i);
		width = MAX_OF(width, needed);
	}
	return (int)width;
}

/* Returns for each row, and for free(), another whose name is the same at its shortest; or else
 * that row itself. */
static size_t *find_rivals(const struct top *top)
{
	size_t *rivals = xcalloc(top->rows.count + 1, sizeof *rivals);
	struct names *labels = names_new();
	ARRAY(size_t) firsts = {0}; /* by label: the first row that has it, plus 1 */
	struct buffer label = {0};
	for (size_t row = 0; row < top->rows.count; row++) {
		buffer_truncate(&label, 0);
		label_fit(&label, top->rows.at[row].text, 0, "");
		name_id id = names_intern(labels, buffer_text(&label));
		size_t *seen = &array_extend(&firsts, id + 1)[id];
		*seen = *seen > 0 ? *seen : row + 1;
		size_t first = *seen - 1;
		rivals[row] = first;
		if (rivals[first] == first)
			rivals[first] = row;
	}
	buffer_free(&label);
	array_free(&firsts);
	names_release(labels);
	return rivals;
}

void top_write_text(FILE *out, const struct top *top)
{
	struct writer writer = {out, top, &top->view->scene->weighting, column_width(top)};
	writer.rivals = top->outlet.width > 0 ? find_rivals(top) : NULL;
	write_heading(&writer);
	for (size_t i = 0; i < top_count(top); i++) {
		if (writer.weighting->comparing)
			write_change(&writer, i);
		else
			write_weights(&writer, i);
	}
	buffer_free(&writer.name);
	free(writer.rivals);
}
