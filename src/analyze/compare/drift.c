#include "analyze/compare/drift.h"

#include <math.h>

#include "analyze/compare/noise.h"
#include "analyze/compare/runs.h"
#include "analyze/compare/statistics.h"

enum { MOST_LARGE = 30, FEWEST_LARGE = 5, SAMPLES_OF_A_LARGE = 30 };

/* Spreads, in percent. */
enum {
	LEAST_SAMPLED_SPREAD = 5,
	LEAST_EXACT_SPREAD = 1, /* of several runs whose weights were not sampled */
	ASSUMED_SPREAD = 10,	/* of runs that have too few large functions to show theirs */
};

struct large_function {
	name_id name;
	struct weight self;
};

typedef ARRAY(struct large_function) large_list;

static int heaviest_first(const void *left, const void *right)
{
	const double *a = ((const struct large_function *)left)->self.of;
	const double *b = ((const struct large_function *)right)->self.of;
	return COMPARE(b[BEFORE] * b[AFTER], a[BEFORE] * a[AFTER]);
}

/* Returns the largest of the functions that both sides have, or none if they are too few. */
static large_list large_functions(const struct weighting *weighting, const struct profile *profile)
{
	struct weight *selves = runs_function_selves(profile, weighting);
	large_list large = {0};
	for (name_id name = 0; name < profile->names->entries.count; name++)
		if (selves[name].of[BEFORE] > 0 && selves[name].of[AFTER] > 0 &&
		    noise_samples(weighting, selves[name]) >= SAMPLES_OF_A_LARGE)
			array_push(&large, (struct large_function){name, selves[name]});
	free(selves);
	array_sort(&large, heaviest_first);
	large.count = large.count < FEWEST_LARGE ? 0 : MIN_OF(large.count, MOST_LARGE);
	return large;
}

static double median_ratio(const struct weighting *weighting, const large_list *large)
{
	double ratios[MOST_LARGE];
	for (size_t i = 0; i < large->count; i++)
		ratios[i] = large->at[i].self.of[AFTER] /
			    (large->at[i].self.of[BEFORE] * weighting->scale);
	return statistics_median(ratios, large->count);
}

static double median_score(const struct weighting *weighting, const large_list *large, double ratio)
{
	double scores[MOST_LARGE];
	for (size_t i = 0; i < large->count; i++)
		scores[i] = fabs(noise_pair_score(weighting, large->at[i].self, ratio));
	return statistics_median(scores, large->count);
}

/* Weights that were not sampled may be exact, and so may need little or no spread. */
static int least_spread(const struct weighting *weighting)
{
	if (weighting->noise.period[AFTER] > 0)
		return LEAST_SAMPLED_SPREAD;
	return weighting_has_runs(weighting) ? LEAST_EXACT_SPREAD : 0;
}

/* Widens the spread until the large functions' median score is what pure noise would give. */
static void fit_pair(struct weighting *weighting, const large_list *large)
{
	struct noise *noise = &weighting->noise;
	int percent = least_spread(weighting);
	noise->spread = percent / 100.0;
	if (large->count == 0 || noise->small)
		return;
	double ratio = median_ratio(weighting, large);
	double usual_score = statistics_critical(0.5, FREEDOM_NORMAL);
	while (percent < GREATEST_PAIR_SPREAD &&
	       median_score(weighting, large, ratio) > usual_score)
		noise->spread = ++percent / 100.0;
	/* Normalising has already said what counts as no change. */
	noise->drift = weighting->normalized ? 1 : ratio;
}

static double median_spread(const struct weighting *weighting, const large_list *large, int track)
{
	if (large->count == 0)
		return ASSUMED_SPREAD / 100.0;
	double spreads[MOST_LARGE];
	for (size_t i = 0; i < large->count; i++)
		spreads[i] = noise_seen_spread(weighting, large->at[i].self, track);
	return fmax(statistics_median(spreads, large->count), least_spread(weighting) / 100.0);
}

static double drift_of_run(const struct weighting *weighting, const struct profile *profile,
			   const large_list *large, size_t run)
{
	enum side side = runs_side(profile->samples, weighting, run);
	double *selves = runs_selves_by_function(profile, weighting, run);
	double ratios[MOST_LARGE];
	for (size_t i = 0; i < large->count; i++)
		ratios[i] = selves[large->at[i].name] / large->at[i].self.of[side];
	free(selves);
	return statistics_median(ratios, large->count);
}

/* The drifts of a side are scaled to a mean of 1, so that they leave its mean as it is. */
static void fit_run_drifts(struct weighting *weighting, const struct profile *profile,
			   const large_list *large)
{
	const struct samples *samples = profile->samples;
	double *drifts = weighting->noise.run_drifts;
	double sums[SIDES] = {0};
	for (size_t run = 0; run < samples->runs.count; run++) {
		drifts[run] = drift_of_run(weighting, profile, large, run);
		sums[runs_side(samples, weighting, run)] += drifts[run];
	}
	for (size_t run = 0; run < samples->runs.count; run++) {
		enum side side = runs_side(samples, weighting, run);
		double mean = sums[side] / (double)weighting->side[side].runs;
		drifts[run] = mean > 0 ? drifts[run] / mean : 1;
	}
	weighting->noise.has_run_drifts = true;
}

static void fit_runs(struct weighting *weighting, const struct profile *profile,
		     const large_list *large)
{
	struct noise *noise = &weighting->noise;
	noise->spread = median_spread(weighting, large, TRACK_VARIANCE);
	if (large->count == 0 || weighting->normalized ||
	    profile->samples->runs.count > DRIFTING_RUN_LIMIT)
		return;
	noise->drift = median_ratio(weighting, large);
	fit_run_drifts(weighting, profile, large);
	large_list with_residuals = large_functions(weighting, profile);
	noise->residual_spread = median_spread(weighting, &with_residuals, TRACK_RESIDUAL);
	array_free(&with_residuals);
}

/* Returns whether the large functions vary by more than the least that is always assumed. */
static bool fit(struct weighting *weighting, const struct profile *profile)
{
	struct noise *noise = &weighting->noise;
	noise->has_run_drifts = false;
	large_list large = large_functions(weighting, profile);
	if (weighting_has_runs(weighting))
		fit_runs(weighting, profile, &large);
	else
		fit_pair(weighting, &large);
	bool varies = large.count > 0 && noise->spread > least_spread(weighting) / 100.0;
	array_free(&large);
	return varies;
}

/* Times that were not sampled still vary, by interruptions that fall on functions at random as
 * samples do, and that swamp the small ones. They are given the period at which a function with a
 * 25th of the total varies by the spread. */
static bool assume_period(struct weighting *weighting)
{
	struct noise *noise = &weighting->noise;
	double spread = fmin(noise->spread, GREATEST_PAIR_SPREAD / 100.0);
	double period = weighting->side[AFTER].total / 25 * spread * spread;
	if (weighting->side[AFTER].counted || period < 100 * noise->period[AFTER])
		return false;
	noise->period[BEFORE] = period / weighting->scale;
	noise->period[AFTER] = period;
	return true;
}

void drift_fit(struct weighting *weighting, const struct profile *profile)
{
	if (fit(weighting, profile) && assume_period(weighting))
		fit(weighting, profile);
}
