#include "report/check.h"

#include <math.h>

#include "analyze/compare/mismatch.h"
#include "analyze/compare/noise.h"
#include "analyze/compare/wall_time.h"
#include "state/lit.h"

/* With fewer samples than this on a side, chance alone moves its total by over a quarter. */
enum { FEWEST_TO_JUDGE = 50 };

/* What is checked. */
struct subject {
	const struct view *view;
	const struct weighting *weighting;
	double percent;
	struct graph *graph; /* of the samples under the zoom */
	function_list functions;
	const bool *searched; /* by name; NULL when there is no search */
	struct weight total;
	double least; /* the smallest growth that is a regression */
};

static struct subject subject_of(const struct view *view, double percent)
{
	const struct scene *scene = view->scene;
	const struct search *search = scene->panes[PANE_MAIN].search;
	bool *zoomed = lit_under_zoom(scene);
	struct profile *profile =
		zoomed ? profile_select(scene->selected, &(struct selection){.segments = zoomed})
		       : profile_retain(scene->selected);
	struct subject subject = {view, &scene->weighting, percent,
				  graph_new(profile, &scene->weighting, SORT_WEIGHT, WIDTHS_AFTER),
				  .searched = search ? search->hits : NULL};
	functions_collect(&subject.functions, subject.graph, (struct function_scope){NODE_ROOT});
	subject.total = graph_total(subject.graph, NODE_ROOT);
	subject.least = subject.total.of[BEFORE] * scene->weighting.scale * percent / 100;
	profile_release(profile);
	free(zoomed);
	return subject;
}

static bool is_searched(const struct subject *subject, const struct function *function)
{
	return !subject->searched || subject->searched[function->name];
}

static struct change change_of_total(const struct subject *subject)
{
	return change_judge(subject->weighting, subject->total, subject->total);
}

static cause_list find_regressions(const struct subject *subject)
{
	cause_list regressions = {0};
	struct cause all = {NAME_ROOT, TEXT("[total]"), BASIS_TOTAL, subject->total,
			    subject->total};
	struct change total = change_of_total(subject);
	if (change_is_growth(&total) && cause_reaches(&all, &total, subject->least))
		array_push(&regressions, all);
	cause_list causes = blame_find(subject->graph, &subject->functions,
				       (struct blame_scope){.growth_only = true,
							    .least = subject->least,
							    .only = subject->searched});
	size_t end = regressions.count;
	array_place(&regressions, end, &causes);
	array_free(&causes);
	return regressions;
}

/* Wall time is of whole runs, so it says nothing of shares, or of a part of the samples. As one
 * more chance of a false alarm, it must have all of its interval above the threshold. */
static bool wall_time_regressed(const struct subject *subject)
{
	const struct scene *scene = subject->view->scene;
	double whole = scene->weighting.side[AFTER].total;
	if (!wall_time_is_known(scene->samples) || subject->weighting->normalized ||
	    subject->searched || subject->total.of[AFTER] < whole * (1 - 1e-9))
		return false;
	struct change wall = wall_time_change(scene->samples, subject->weighting);
	return change_is_growth(&wall) &&
	       wall.after - wall.margin >= wall.before * (1 + subject->percent / 100);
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

static size_t count_searched(const struct subject *subject, bool testable)
{
	size_t count = 0;
	for (size_t i = 0; i < subject->functions.count; i++) {
		const struct function *function = &subject->functions.at[i];
		count += is_searched(subject, function) &&
			 (!testable || noise_is_testable(subject->weighting, function->total));
	}
	return count;
}

/* Returns, for free(), why no result would mean anything; or NULL. */
static char *why_invalid(const struct subject *subject)
{
	const struct scene *scene = subject->view->scene;
	char *fault = why_not_whole(scene);
	if (fault)
		return fault;
	if (subject->view->zoom_pending)
		return xstrdup("no frame matches --zoom");
	if (subject->searched && count_searched(subject, false) == 0)
		return xstrdup("no function matches --search");
	if (subject->total.of[AFTER] == 0)
		return xstrdup("the filters leave nothing of AFTER");
	if (mismatch_of_periods(&scene->weighting))
		return xstrdup("one side seems to count samples and the other periods");
	return mismatch_of_metrics(scene->samples, &scene->weighting);
}

/* Only counts of events, such as callgrind's, come out the same in every run. */
static bool are_weights_exact(const struct subject *subject)
{
	const struct weighting *weighting = subject->weighting;
	const char *unit = weighting_unit(weighting, subject->view->scene->samples, AFTER);
	return !weighting->noise.small && weighting->noise.period[BEFORE] == 0 &&
	       weighting->noise.period[AFTER] == 0 && number_unit_seconds(unit) == 0;
}

/* Returns, for free(), why the regressions that were found prove nothing; or NULL. */
static char *why_not_convicted(const struct subject *subject)
{
	if (weighting_has_runs(subject->weighting) || are_weights_exact(subject))
		return NULL;
	if (subject->weighting->of_parts)
		return xstrdup(
			"one run cannot show how much its parts differ by chance; give three "
			"or more runs a side");
	return xstrdup("this may be a regression, but one pair of runs often differs as much by "
		       "chance; give three or more runs a side");
}

/* Returns, for free(), why finding no regression would prove nothing; or NULL. A side may have few
 * samples because the work has gone, and that is a result. */
static char *why_not_acquitted(const struct subject *subject)
{
	static const char advice[] = "record longer runs, more runs, or at a higher frequency";
	const struct weighting *weighting = subject->weighting;
	struct change total = change_of_total(subject);
	double fewest = noise_fewest_samples_in(weighting, subject->total);
	const struct samples *samples = subject->view->scene->samples;
	if (samples->comparison.of_commands && samples->ended_by[ENDING_DURATION] &&
	    !weighting->normalized)
		return xstrdup("--duration ended the commands, so a slower one only did less; let "
			       "them finish, or compare shares with -n");
	if (weighting->noise.small)
		return NULL;
	if (fewest < FEWEST_TO_JUDGE && total.verdict != VERDICT_DOWN)
		return string_printf("one side has %.0f sample%s, and needs %d; %s", fewest,
				     fewest == 1 ? "" : "s", FEWEST_TO_JUDGE, advice);
	if (subject->searched && count_searched(subject, true) == 0)
		return string_printf("the functions that match --search have too few samples; %s",
				     advice);
	if (noise_is_wild(weighting, subject->total) && total.verdict != VERDICT_DOWN)
		return string_printf("the runs differ so much that the change of the total is %s; "
				     "give more runs, or compare shares with -n",
				     change_summary_with_margin(&total).text);
	return NULL;
}

static double unseen_in(const struct subject *subject, struct weight weight, enum basis basis)
{
	double before = subject->total.of[BEFORE] * subject->weighting->scale;
	double growth = change_least_seen(subject->weighting, weight,
					  basis == BASIS_TOTAL ? subject->least : 0);
	return fmax(100 * growth / before, subject->percent);
}

/* The largest functions have the most noise, so only they are tried. */
static void measure_unseen(struct check *check, const struct subject *subject)
{
	double heaviest = 0;
	for (size_t i = 0; i < subject->functions.count; i++)
		if (is_searched(subject, &subject->functions.at[i]))
			heaviest = fmax(heaviest, subject->functions.at[i].self.of[BEFORE]);
	for (size_t i = 0; i < subject->functions.count; i++) {
		const struct function *function = &subject->functions.at[i];
		if (is_searched(subject, function) && function->self.of[BEFORE] >= heaviest / 10)
			check->unseen_in_function =
				fmax(check->unseen_in_function,
				     unseen_in(subject, function->self, BASIS_SELF));
	}
	/* Normalising leaves the total no way to change. */
	if (subject->weighting->normalized)
		return;
	check->unseen_in_total = unseen_in(subject, subject->total, BASIS_TOTAL);
	check->unseen_in_function = fmin(check->unseen_in_function, check->unseen_in_total);
}

/* Returns, for free(), why a check fails. */
static char *why_failed(const cause_list *regressions, double percent)
{
	if (regressions->count == 0)
		return xstrdup(
			"the wall time regressed, though the samples did not: the command may "
			"wait for longer");
	/* The total is no regression of its own where its causes are named. */
	size_t count = regressions->count;
	count -= count > 1 && regressions->at[0].name == NAME_ROOT;
	return string_printf("%zu regression%s of %s%% or more", count, count == 1 ? "" : "s",
			     number_plain(percent).text);
}

static enum outcome decide(struct check *check, const struct subject *subject)
{
	bool regressed = check->regressions.count > 0 || wall_time_regressed(subject);
	check->reason = why_invalid(subject);
	if (check->reason)
		return OUTCOME_INVALID;
	check->reason = regressed ? why_not_convicted(subject) : why_not_acquitted(subject);
	if (check->reason)
		return OUTCOME_INCONCLUSIVE;
	check->reason = regressed ? why_failed(&check->regressions, subject->percent) : NULL;
	return regressed ? OUTCOME_FAILED : OUTCOME_PASSED;
}

struct check check_run(const struct view *view, double percent)
{
	struct subject subject = subject_of(view, percent);
	struct check check = {.regressions = find_regressions(&subject)};
	check.outcome = decide(&check, &subject);
	if (check.outcome == OUTCOME_PASSED && subject.total.of[BEFORE] > 0)
		measure_unseen(&check, &subject);
	array_free(&subject.functions);
	graph_free(subject.graph);
	return check;
}

void check_free(struct check *check)
{
	free(check->reason);
	array_free(&check->regressions);
}

void check_set_error(const struct check *check, struct error *error)
{
	static const char *const leads[] = {
		[OUTCOME_FAILED] = "",
		[OUTCOME_INCONCLUSIVE] = "--check cannot tell: ",
		[OUTCOME_INVALID] = "--check cannot pass: ",
	};
	if (check->outcome != OUTCOME_PASSED)
		error_set(error, "%s%s", leads[check->outcome], check->reason);
	if (check->outcome == OUTCOME_FAILED)
		error->status = STATUS_REGRESSED;
}

const char *check_outcome_name(enum outcome outcome)
{
	static const char *const names[] = {"passed", "failed", "inconclusive", "invalid"};
	return names[outcome];
}

void check_describe_unseen(struct buffer *out, const struct check *check)
{
	buffer_printf(out, "a growth of up to %.1f%% of the total could have hidden",
		      fmax(check->unseen_in_total, check->unseen_in_function));
	if (check->unseen_in_function < check->unseen_in_total)
		buffer_printf(out, ", or of %.1f%% in one function", check->unseen_in_function);
	else if (check->unseen_in_total == 0)
		buffer_add(out, TEXT(" in one function"));
}
