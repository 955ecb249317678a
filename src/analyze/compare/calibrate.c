#include "analyze/compare/calibrate.h"

#include <math.h>

#include "analyze/compare/drift.h"
#include "analyze/compare/mismatch.h"
#include "analyze/compare/noise.h"
#include "analyze/compare/runs.h"
#include "analyze/compare/statistics.h"

/* The total is tested beside the functions, so its own chance must be small. */
static const double false_alarm_chance = 0.05, false_alarm_chance_of_total = 0.02;

/* How many stacks of each side are looked at, and how many samples a run must then come to. */
enum { FEWEST_STACKS = 2, MOST_STACKS = 5000, FEWEST_SAMPLES = 100 };

/* Weights within this factor of their median count as the same. */
static const double tolerance = 1.5;

/* Returns, by segment and for free(), whether more than one run has samples that end in it. */
static bool *repeated_stacks(const struct profile *profile, const struct weighting *weighting)
{
	const struct samples *samples = profile->samples;
	bool *repeated = xcalloc(profile->tree->segments.count, sizeof *repeated);
	size_t *seen_in =
		xcalloc(profile->tree->segments.count, sizeof *seen_in); /* a run, plus 1 */
	for (size_t run = 0; run < samples->runs.count; run++) {
		int metric = weighting->side[runs_side(samples, weighting, run)].metric;
		for (size_t i = samples->runs.at[run].first; i < samples->runs.at[run].end; i++) {
			if (profile_weight(profile, metric, i) == 0)
				continue;
			segment_id leaf = profile->leaves[i];
			repeated[leaf] |= seen_in[leaf] != 0 && seen_in[leaf] != run + 1;
			seen_in[leaf] = run + 1;
		}
	}
	free(seen_in);
	return repeated;
}

/* Appends the weights of the stacks that only one run has, on one side. Returns how many. */
static size_t add_lone_stacks(weight_list *weights, const struct profile *profile,
			      const struct weighting *weighting, const bool *repeated,
			      enum side side)
{
	const double *own = profile_selves(profile, weighting->side[side].metric);
	const double *other =
		profile_selves(profile, weighting->side[side == AFTER ? BEFORE : AFTER].metric);
	double scale = (double)weighting->side[side].runs * (side == BEFORE ? weighting->scale : 1);
	size_t count = 0;
	for (size_t s = 0; s < profile->tree->segments.count && count < MOST_STACKS; s++) {
		if (own[s] > 0 && other[s] == 0 && !repeated[s]) {
			array_push(weights, own[s] * scale);
			count++;
		}
	}
	return count;
}

/* Returns the median, if at least half of the weights are close to it; else 0. */
static double common_weight(weight_list *weights)
{
	double median = statistics_median(weights->at, weights->count);
	size_t close = 0;
	for (size_t i = 0; i < weights->count; i++)
		close += weights->at[i] >= median / tolerance &&
			 weights->at[i] <= median * tolerance;
	return 2 * close >= weights->count ? median : 0;
}

/* Finds the weight of one sample where the input does not say, as with sums of periods that vary.
 * Sampling leaves each run with stacks that all the others missed. Most of those are one sample,
 * so they are light and weigh much the same. Returns that weight, on the scale of AFTER, or 0 if
 * the profile shows no such pattern. */
static double infer_period(const struct profile *profile, const struct weighting *weighting)
{
	bool *repeated = repeated_stacks(profile, weighting);
	weight_list lone = {0};
	/* Code that was added or removed gives such stacks to one side only. */
	bool on_both =
		add_lone_stacks(&lone, profile, weighting, repeated, BEFORE) >= FEWEST_STACKS &&
		add_lone_stacks(&lone, profile, weighting, repeated, AFTER) >= FEWEST_STACKS;
	double period = on_both ? common_weight(&lone) : 0;
	array_free(&lone);
	free(repeated);
	return period * FEWEST_SAMPLES <= weighting->side[AFTER].total ? period : 0;
}

static bool has_stated_period(const struct measure *side)
{
	return side->counted || side->period > 1;
}

/* A short file of bare counts may as well hold milliseconds or calls as samples. */
static bool is_small(const struct measure *side)
{
	return !side->counted && side->period == 1 && side->total < ENOUGH_SAMPLES;
}

static void set_periods(struct weighting *weighting, const struct profile *profile)
{
	const struct measure *side = weighting->side;
	struct noise *noise = &weighting->noise;
	noise->small = !weighting_has_runs(weighting) &&
		       (is_small(&side[BEFORE]) || is_small(&side[AFTER]));
	if (noise->small)
		return;
	noise->period[BEFORE] = side[BEFORE].period;
	noise->period[AFTER] = side[AFTER].period;
	if (has_stated_period(&side[BEFORE]) && has_stated_period(&side[AFTER]))
		return;
	double period = infer_period(profile, weighting);
	if (period > 2 * fmax(side[BEFORE].period * weighting->scale, side[AFTER].period)) {
		noise->period[BEFORE] = period / weighting->scale;
		noise->period[AFTER] = period;
	}
}

void calibrate_noise(struct weighting *weighting, const struct profile *shown,
		     const struct profile *unfiltered)
{
	if (!weighting->comparing)
		return;
	weighting->noise = (struct noise){.drift = 1};
	bool matches = unfiltered != shown && mismatch_shared(unfiltered, weighting) >= 0.5;
	set_periods(weighting, matches ? unfiltered : shown);
	drift_fit(weighting, matches ? unfiltered : shown);
	weighting->noise.all = runs_weigh_all(shown, weighting);
	size_t runs = weighting->side[BEFORE].runs + weighting->side[AFTER].runs;
	weighting->noise.critical_alone =
		statistics_critical(false_alarm_chance, noise_freedom(weighting));
	weighting->noise.critical_plain =
		statistics_critical(false_alarm_chance_of_total, runs - SIDES);
}

struct tests {
	const struct graph *graph;
	ARRAY(double) scores;
};

/* Whether one callee has at least some of a frame's weight, on both sides together. */
static bool has_callee_with(const struct graph *graph, node_id node, double least)
{
	const struct segment *segments = graph->profile->tree->segments.at;
	segment_id own = graph_segment(graph, node);
	if (graph_both_sides(graph, own) < least)
		return false;
	if (graph_only_child(graph, node) != NODE_NONE)
		return true;
	for (segment_id s = segments[own].first_child; s != SEGMENT_ROOT;
	     s = segments[s].next_sibling)
		if (graph_both_sides(graph, s) >= least)
			return true;
	return false;
}

static void add_test(struct tests *tests, struct weight weight)
{
	if (noise_is_testable(&tests->graph->weighting, weight))
		array_push(&tests->scores, noise_score(&tests->graph->weighting, weight));
}

/* A total that is mostly one callee's, or the function's self weight, varies as that does, and is
 * no further chance of a false alarm. */
static bool is_own_test(const struct tests *tests, const struct function *function)
{
	double half = weighting_both_sides(&tests->graph->weighting, function->total) / 2;
	return weighting_both_sides(&tests->graph->weighting, function->self) < half &&
	       !has_callee_with(tests->graph, function->widest, half);
}

void calibrate_tests(struct graph *graph, const function_list *functions)
{
	struct tests tests = {graph};
	for (size_t i = 0; i < functions->count; i++) {
		add_test(&tests, functions->at[i].self);
		if (is_own_test(&tests, &functions->at[i]))
			add_test(&tests, functions->at[i].total);
	}
	struct noise *noise = &graph->weighting.noise;
	noise->tests = tests.scores.count;
	noise->critical = statistics_holm(tests.scores.at, tests.scores.count, false_alarm_chance,
					  noise_freedom(&graph->weighting));
	array_free(&tests.scores);
}
