/* The reports of --markdown, for a pull request: sentences and a table, in units for people.
 * Whatever comes from a profile or names an input is written as code, where it cannot be markup, a
 * link or a mention. */
#include <ctype.h>

#include "analyze/compare/wall_time.h"
#include "analyze/own_code.h"
#include "base/unicode.h"
#include "report/tags_report.h"
#include "report/top_report.h"
#include "report/tree_report.h"
#include "widgets/label.h"

/* Frames of a call path. A cell of a table has little room. */
enum { LONGEST_PATH = 6 };

static size_t longest_run_of_backticks(struct text text)
{
	size_t longest = 0;
	for (size_t i = 0, run = 0; i < text.length; i++) {
		run = text.at[i] == '`' ? run + 1 : 0;
		longest = MAX_OF(longest, run);
	}
	return longest;
}

static void put_fence(FILE *out, size_t length)
{
	for (size_t i = 0; i < length; i++)
		fputc('`', out);
}

/* A table is cut into cells before its code is read, so a bar in a cell must be escaped even there.
 * Readers disagree about a backslash before that, so it is spelt as control bytes are. */
static void put_in_cell(FILE *out, struct text text)
{
	for (size_t i = 0; i < text.length; i++) {
		if (text.at[i] == '|')
			fputs("\\|", out);
		else if (text_starts(text_from(text, i), "\\|"))
			fputs("\\x5c", out);
		else
			fputc(text.at[i], out);
	}
}

/* A code span ends at the first row of backticks that is as long as its fence. It loses a blank at
 * each end, which keeps a backtick of its own from joining the fence. */
static void put_code(FILE *out, struct text text, bool in_cell)
{
	struct buffer escaped = {0};
	unicode_escape(&escaped, text.length > 0 ? text : TEXT(" "));
	size_t backticks = longest_run_of_backticks(buffer_text(&escaped));
	put_fence(out, backticks + 1);
	fputs(backticks > 0 ? " " : "", out);
	if (in_cell)
		put_in_cell(out, buffer_text(&escaped));
	else
		fputs(buffer_string(&escaped), out);
	fputs(backticks > 0 ? " " : "", out);
	put_fence(out, backticks + 1);
	buffer_free(&escaped);
}

static void put_function_in_cell(FILE *out, struct text name)
{
	struct buffer label = {0};
	label_whole(&label, name);
	put_code(out, buffer_text(&label), true);
	buffer_free(&label);
}

/* Writes `words` and then a string as code. */
static void put_quoted(FILE *out, const char *words, const char *string)
{
	fputs(words, out);
	put_code(out, text_of(string), false);
}

/* A unit that serac does not spell comes from the profile. */
static void put_metric(FILE *out, const struct view *view)
{
	const struct scene *scene = view->scene;
	const char *metric = scene->samples->metrics.at[scene->weighting.side[AFTER].metric].name;
	const char *unit = scene->weighting.shown_unit;
	put_quoted(out, "", metric);
	if (!number_spells_unit(unit) && strcmp(unit, metric) != 0)
		put_quoted(out, " in ", unit);
}

static void put_title(FILE *out, const struct view *view)
{
	if (!view->options->title)
		return;
	put_quoted(out, "", view->options->title);
	fputs("\n\n", out);
}

/* Lists what narrows the report, and the warnings, since a reader sees no command line. */
static void put_notes(FILE *out, const struct view *view)
{
	const struct scene *scene = view->scene;
	const struct pane *pane = &scene->panes[PANE_MAIN];
	if (!range_is_whole(scene->settings.range) && !scene->weighting.of_parts)
		fprintf(out, "- Range: %s\n", timing_describe(scene->settings.range).text);
	for (size_t i = 0; i < scene->settings.filter_count; i++) {
		if (scene->settings.filters[i]->kind == FILTER_OWN && !scene_filter_acted(scene, i))
			continue;
		struct buffer filter = {0};
		filter_describe(scene->settings.filters[i], &filter);
		put_quoted(out, "- Filter: ", buffer_string(&filter));
		fputs(scene->settings.filters[i]->kind == FILTER_OWN ? ". " OWN_CODE_NOTE ".\n"
								     : "\n",
		      out);
		buffer_free(&filter);
	}
	if (pane->zoom != NODE_ROOT) {
		fputs("- Zoom: ", out);
		put_code(out, profile_name(pane->graph->profile, pane->zoom), false);
		fputc('\n', out);
	}
	for (size_t i = 0; i < view->messages.warnings.count; i++) {
		put_quoted(out, "- Warning: ", view->messages.warnings.at[i]);
		fputc('\n', out);
	}
}

/* Only the message of an invalid check may quote an input. */
static void put_outcome(FILE *out, const struct check *check)
{
	fprintf(out, "**Check: %s.** ", check_outcome_name(check->outcome));
	struct buffer reason = {0};
	if (check->outcome == OUTCOME_PASSED)
		check_describe_unseen(&reason, check);
	else
		buffer_add(&reason, text_of(check->reason));
	if (check->outcome == OUTCOME_INVALID)
		put_code(out, buffer_text(&reason), false);
	else
		fprintf(out, "%c%s.", toupper(reason.bytes.at[0]), buffer_string(&reason) + 1);
	fputs("\n\n", out);
	buffer_free(&reason);
}

static void put_input(FILE *out, const struct top *top, const char *role, enum side side)
{
	struct top_input input = top_input_of(top, side);
	put_quoted(out, role, input.name);
	if (input.runs > 1)
		fprintf(out, ", the mean of %zu runs", input.runs);
	fputc('\n', out);
}

static void put_summary_of_comparison(FILE *out, const struct top *top)
{
	const struct scene *scene = top->view->scene;
	if (scene_has_parts(scene)) {
		put_quoted(out, "- Profile: ", top->view->options->names[AFTER]);
		fputc('\n', out);
	}
	put_input(out, top, "- Before: ", BEFORE);
	put_input(out, top, "- After: ", AFTER);
	struct change total = top_change_of_total(top).exact;
	struct buffer text = {0};
	change_add_sides(&text, &scene->weighting, &total, false);
	fputs("- Total of ", out);
	put_metric(out, top->view);
	fprintf(out, ", %s: %s (%s)\n", weighting_scaling(&scene->weighting), buffer_string(&text),
		change_summary_with_doubt(&total).text);
	if (wall_time_is_known(scene->samples)) {
		struct change wall = wall_time_change(scene->samples, &scene->weighting);
		buffer_truncate(&text, 0);
		wall_time_describe(&text, &wall);
		fprintf(out, "- Wall time: %s\n", buffer_string(&text));
	}
	if (top_caveat(top))
		fprintf(out, "- Note: %s\n", top_caveat(top));
	buffer_free(&text);
}

static void put_summary_of_profile(FILE *out, const struct view *view)
{
	const struct pane *pane = &view->scene->panes[PANE_MAIN];
	put_quoted(out, "- Profile: ", view_side_name(view, AFTER));
	fputs("\n- Total of ", out);
	put_metric(out, view);
	fprintf(out, ": %s\n",
		weighting_amount(&view->scene->weighting,
				 graph_total(pane->graph, pane->zoom).of[AFTER])
			.text);
}

static void put_blame(FILE *out, const struct top *top, const struct cause *cause)
{
	struct buffer path = {0};
	cause_add_path(&path, cause, top->view->scene->selected, " > ", LONGEST_PATH);
	fprintf(out, "%s | %s ", basis_names[cause->basis], cause_whereabouts(cause));
	put_code(out, buffer_text(&path), true);
	buffer_free(&path);
}

static void put_change(FILE *out, const struct top *top, size_t row)
{
	const struct weighting *weighting = &top->view->scene->weighting;
	struct top_change change = top_change_at(top, row);
	fputs("| ", out);
	put_function_in_cell(out, change.name);
	fprintf(out, " | %s | %s | %s | %s | ", weighting_amount(weighting, change.before).text,
		weighting_amount(weighting, change.after).text,
		weighting_difference(weighting, change.delta).text,
		change_summary_with_margin(&change.exact).text);
	if (change.cause)
		put_blame(out, top, change.cause);
	else
		fputs(top->check ? "total |" : change_verdict_words(&change.exact).text, out);
	fputs(" |\n", out);
}

static void put_weights(FILE *out, const struct top *top, const struct function *row)
{
	const struct weighting *weighting = &top->view->scene->weighting;
	fputs("| ", out);
	put_function_in_cell(out, row->text);
	for (int by = BY_SELF; by <= BY_TOTAL; by++) {
		double weight = (by == BY_SELF ? row->self : row->total).of[AFTER];
		fprintf(out, " | %s | %s", weighting_amount(weighting, weight).text,
			number_percent(weight, top->total.of[AFTER], 1).text);
	}
	fputs(" |\n", out);
}

static void put_titles(FILE *out, const struct top *top)
{
	if (top->check)
		fputs("\n| Function | Before | After | Delta | Change | Grew | Call path |\n"
		      "|---|--:|--:|--:|--:|---|---|\n",
		      out);
	else if (top->view->scene->weighting.comparing)
		fprintf(out,
			"\n| Function | Before | After | Delta | Change of %s | Verdict |\n"
			"|---|--:|--:|--:|--:|---|\n",
			rank_by_names[top->by]);
	else
		fputs("\n| Function | Self | Self % | Total | Total % |\n|---|--:|--:|--:|--:|\n",
		      out);
}

void top_write_markdown(FILE *out, const struct top *top)
{
	bool comparing = top->view->scene->weighting.comparing;
	put_title(out, top->view);
	if (top->check)
		put_outcome(out, top->check);
	if (comparing)
		put_summary_of_comparison(out, top);
	else
		put_summary_of_profile(out, top->view);
	put_notes(out, top->view);
	if (top_count(top) > 0)
		put_titles(out, top);
	for (size_t i = 0; i < top_count(top); i++) {
		if (comparing)
			put_change(out, top, i);
		else
			put_weights(out, top, &top->rows.at[i]);
	}
}

void tag_rows_write_markdown(FILE *out, const struct view *view, const tag_row_list *rows)
{
	put_title(out, view);
	put_summary_of_profile(out, view);
	put_notes(out, view);
	if (rows->count > 0)
		fputs("\n| Tag | Value | Weight | Share |\n|---|---|--:|--:|\n", out);
	for (size_t i = 0; i < rows->count; i++) {
		const struct tag_row *row = &rows->at[i];
		fputs("| ", out);
		put_code(out, row->key, true);
		fputs(" | ", out);
		put_code(out, row->value.length > 0 ? row->value : TEXT(TAG_NONE), true);
		fprintf(out, " | %s | %s |\n",
			weighting_amount(&view->scene->weighting, row->weight).text,
			number_percent(row->percent, 100, 1).text);
	}
}

/* Every line starts with a figure, so no name can close the block. */
void tree_write_markdown(FILE *out, const struct view *view, double percent)
{
	const struct pane *pane = &view->scene->panes[PANE_MAIN];
	put_title(out, view);
	if (view->scene->weighting.comparing)
		put_summary_of_comparison(
			out, &(struct top){view, .total = graph_total(pane->graph, pane->zoom)});
	else
		put_summary_of_profile(out, view);
	put_notes(out, view);
	fputs("\n```\n", out);
	tree_write_lines(out, view, percent, (struct outlet){0});
	fputs("```\n", out);
}
