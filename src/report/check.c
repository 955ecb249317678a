#include "report/check.h"

#include "analyze/compare/mismatch.h"
#include "analyze/compare/noise.h"

/* With fewer samples than this on a side, chance alone moves its total by over a quarter. */
enum { FEWEST_TO_JUDGE = 50 };

static bool is_regression(const struct top *top, const struct function *row, double percent)
{
	const struct weighting *weighting = &top->view->scene->weighting;
	struct change change = functions_change(row, weighting, BY_SELF);
	double least = top->total.total.of[BEFORE] * weighting->scale * percent / 100;
	return change_is_growth(&change) && change.after - change.before >= least * (1 - 1e-12);
}

static void keep_regressions(struct top *top, double percent)
{
	function_list kept = {0};
	if (is_regression(top, &top->total, percent))
		array_push(&kept, top->total);
	top->by = BY_SELF;
	functions_sort(&top->rows, &top->view->scene->weighting, BY_SELF);
	for (size_t i = 0; i < top->rows.count; i++)
		if (is_regression(top, &top->rows.at[i], percent))
			array_push(&kept, top->rows.at[i]);
	array_free(&top->rows);
	top->rows = kept;
}

/* Returns, for free(), two inputs that ended in different ways; or NULL. */
static char *mismatch_of_endings(const struct samples *samples)
{
	static const char *const untils[ENDINGS] = {
		[ENDING_EXIT] = "its program ended",
		[ENDING_DURATION] = "--duration was over",
		[ENDING_INTERRUPT] = "it was interrupted",
	};
	char *const *inputs = samples->ended_by;
	for (enum ending a = 0; a < ENDINGS; a++)
		for (enum ending b = a + 1; b < ENDINGS; b++)
			if (inputs[a] && inputs[b])
				return string_printf(
					"%s was recorded until %s, and %s until %s; -n "
					"compares shares",
					inputs[a], untils[a], inputs[b], untils[b]);
	return NULL;
}

/* Returns, for free(), why the weights are not those of whole runs; or NULL. */
static char *why_not_whole(const struct scene *scene)
{
	const warning_list *warnings = &scene->samples->warnings;
	const struct warning *found = warning_list_find(warnings, WARNING_COMMAND_FAILED);
	if (!found)
		found = warning_list_find(warnings, WARNING_LOSS);
	if (found)
		return string_printf("%s: %s", found->input, found->text);
	return scene->settings.weighting.normalize ? NULL : mismatch_of_endings(scene->samples);
}

/* Returns, for free(), why no result would mean anything; or NULL. */
static char *why_invalid(const struct top *top)
{
	const struct view *view = top->view;
	const struct scene *scene = view->scene;
	char *fault = why_not_whole(scene);
	if (fault)
		return fault;
	if (view->zoom_pending)
		return xstrdup("no frame matches --zoom");
	if (view->search.pattern && top->rows.count == 0)
		return xstrdup("no function matches --search");
	if (top->total.total.of[AFTER] == 0)
		return xstrdup("the filters leave nothing of AFTER");
	if (mismatch_of_periods(&scene->weighting))
		return xstrdup("one side seems to count samples and the other periods");
	return mismatch_of_metrics(scene->samples, &scene->weighting);
}

static bool has_testable_row(const struct top *top)
{
	for (size_t i = 0; i < top->rows.count; i++)
		if (noise_is_testable(&top->view->scene->weighting, top->rows.at[i].total))
			return true;
	return false;
}

/* Returns, for free(), why finding no regression would prove nothing; or NULL. A side may have few
 * samples because the work has gone, and that is a result. */
static char *why_inconclusive(const struct top *top)
{
	const struct weighting *weighting = &top->view->scene->weighting;
	struct change change = functions_change(&top->total, weighting, BY_SELF);
	double fewest = noise_fewest_samples_in(weighting, top->total.total);
	if (weighting->noise.small)
		return NULL;
	if (fewest < FEWEST_TO_JUDGE && change.verdict != VERDICT_DOWN)
		return string_printf("one side has %.0f sample%s, and needs %d", fewest,
				     fewest == 1 ? "" : "s", FEWEST_TO_JUDGE);
	if (top->view->search.pattern && !has_testable_row(top))
		return xstrdup("the functions that match --search have too few samples");
	return NULL;
}

void check_apply(struct top *top, double percent, struct error *error)
{
	char *fault = why_invalid(top);
	char *doubt = why_inconclusive(top);
	keep_regressions(top, percent);
	size_t count = top->rows.count;
	top->result = fault ? "invalid" : count > 0 ? "failed" : doubt ? "inconclusive" : "passed";
	if (fault) {
		error_set(error, "--check cannot pass: %s", fault);
	} else if (count > 0) {
		error_set(error, "%zu regression%s of %s%% or more", count, count == 1 ? "" : "s",
			  number_plain(percent).text);
		error->status = STATUS_REGRESSED;
	} else if (doubt) {
		error_set(error,
			  "--check cannot tell: %s; record longer runs, more runs, or at a higher "
			  "frequency",
			  doubt);
	}
	free(fault);
	free(doubt);
}
