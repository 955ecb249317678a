#include "analyze/compare/noise.h"

#include <math.h>

#include "analyze/compare/statistics.h"

/* A weight is tested if it has enough samples in an average pair of runs, or in all the pairs. */
enum { TESTABLE_IN_A_PAIR = 10, TESTABLE_IN_ALL = 50 };

/* A few runs may agree by luck. A function's variance is therefore averaged with that of this many
 * imagined runs, which differ by the spread that is usual among the functions. */
enum { PRIOR_FREEDOM = 4 };

/* One pair cannot show how much whole runs differ, so their totals get at least this spread. */
static const double least_spread_of_totals = 0.1;

/* A single pair may drift by up to this factor. Any more is taken for a real change. */
static const double greatest_drift = 1.5;

/* Drifts are fitted to the very runs that they explain, so residual variances come out too low. */
static const double residual_allowance = 1.25;

/* Runs are wild if half of their total's interval is more than this share of it. */
static const double wild_margin = 0.5;

/* One side of a weight, on the scale of AFTER. */
struct estimate {
	double mean, variance;
	double period; /* the weight of one sample, or 0 for exact weights */
	double runs;
};

static struct estimate estimate_of(const struct weighting *weighting, struct weight weight,
				   enum side side, double ratio)
{
	const struct measure *measure = &weighting->side[side];
	double scale = side == BEFORE ? weighting->scale * ratio : 1;
	double count = weight.of[TRACK_SAMPLES + side];
	double usual = weighting->noise.period[side];
	double period = count > 0 && usual > 0 ? weight.of[side] / count : usual;
	return (struct estimate){
		.mean = weight.of[side] * scale,
		.variance = weight.of[TRACK_VARIANCE + side] * scale * scale,
		.period = period * scale,
		.runs = (double)measure->runs,
	};
}

/* Both sides of a weight, and the period and the usual spread that they share. */
struct estimates {
	struct estimate before, after;
	double period, spread;
};

static struct estimates sides_of(const struct weighting *weighting, struct weight weight,
				 double ratio)
{
	struct estimate before = estimate_of(weighting, weight, BEFORE, ratio);
	struct estimate after = estimate_of(weighting, weight, AFTER, 1);
	return (struct estimates){before, after, (before.period + after.period) / 2,
				  weighting->noise.spread};
}

/* Returns the weight with its residual variances in place of its own. */
static struct weight without_drifts(struct weight weight)
{
	for (int side = BEFORE; side < SIDES; side++)
		weight.of[TRACK_VARIANCE + side] = weight.of[TRACK_RESIDUAL + side];
	return weight;
}

static double samples_to_test(const struct weighting *weighting)
{
	size_t runs = MIN_OF(weighting->side[BEFORE].runs, weighting->side[AFTER].runs);
	return fmin(TESTABLE_IN_A_PAIR, TESTABLE_IN_ALL / (double)runs) * (1 - 1e-9);
}

double noise_fewest_samples_in(const struct weighting *weighting, struct weight weight)
{
	double fewest = INFINITY;
	for (enum side side = BEFORE; side < SIDES; side++) {
		struct estimate estimate = estimate_of(weighting, weight, side, 1);
		if (estimate.period > 0)
			fewest = fmin(fewest,
				      round(estimate.mean * estimate.runs / estimate.period));
	}
	return fewest;
}

double noise_fewest_samples(const struct weighting *weighting)
{
	struct weight whole = {0};
	for (int side = BEFORE; side < SIDES; side++)
		whole.of[side] = weighting->side[side].total;
	return noise_fewest_samples_in(weighting, whole);
}

double noise_samples(const struct weighting *weighting, struct weight weight)
{
	struct estimates sides = sides_of(weighting, weight, 1);
	double sum = sides.before.mean + sides.after.mean;
	if (sum == 0)
		return 0;
	return sides.period > 0 ? sum / sides.period : INFINITY;
}

bool noise_is_testable(const struct weighting *weighting, struct weight weight)
{
	return noise_samples(weighting, weight) >= samples_to_test(weighting);
}

/* The period that two sides share is at least half of either's, so their samples together are at
 * most twice those of the side with more. */
struct testable noise_least_testable(const struct weighting *weighting)
{
	int counters = (weighting->side[BEFORE].counter != METRIC_NONE) +
		       (weighting->side[AFTER].counter != METRIC_NONE);
	double period = sides_of(weighting, (struct weight){{0}}, 1).period;
	bool sampled = weighting->noise.period[BEFORE] > 0 && weighting->noise.period[AFTER] > 0;
	return (struct testable){counters == 0 ? samples_to_test(weighting) * period : 0,
				 counters == SIDES && sampled ? samples_to_test(weighting) / 2 : 0};
}

/* An offset steadies the variance of a small count's square root. Anscombe's is 3/8 of a sample.
 * One pair rests on the far tail of a single count, which needs a whole sample to be as thin as the
 * normal distribution's. */
static double offset_mean(struct estimates sides, struct estimate side)
{
	bool pair = sides.before.runs + sides.after.runs == SIDES;
	return side.mean + sides.period * (pair ? 1 : 3.0 / 8);
}

/* Returns the difference between the sides' square roots, in standard errors. A dispersion is a
 * variance divided by its mean, which is four times the variance of the square root. */
static double score_of(struct estimates sides, double dispersion)
{
	double difference =
		sqrt(offset_mean(sides, sides.after)) - sqrt(offset_mean(sides, sides.before));
	if (difference == 0)
		return 0;
	dispersion *= 1 / sides.before.runs + 1 / sides.after.runs;
	return dispersion > 0 ? 2 * difference / sqrt(dispersion) : copysign(INFINITY, difference);
}

static double mean_of(struct estimates sides)
{
	return (sides.before.mean + sides.after.mean) / 2;
}

/* The spread of a pair is that of a ratio, to which each run adds half of the variance. */
static double pair_score(struct estimates sides)
{
	return score_of(sides, sides.period + sides.spread * sides.spread * mean_of(sides) / 2);
}

double noise_pair_score(const struct weighting *weighting, struct weight weight, double ratio)
{
	return pair_score(sides_of(weighting, weight, ratio));
}

size_t noise_freedom(const struct weighting *weighting)
{
	size_t runs = weighting->side[BEFORE].runs + weighting->side[AFTER].runs;
	return weighting_has_runs(weighting) ? runs - SIDES + PRIOR_FREEDOM : FREEDOM_NORMAL;
}

static double seen_dispersion(struct estimates sides, struct estimate side)
{
	return side.variance > 0 ? side.variance / offset_mean(sides, side) : 0;
}

static double pooled_dispersion(struct estimates sides)
{
	return (seen_dispersion(sides, sides.before) * (sides.before.runs - 1) +
		seen_dispersion(sides, sides.after) * (sides.after.runs - 1)) /
	       (sides.before.runs + sides.after.runs - SIDES);
}

/* A variance that is estimated from few runs is more often too low than too high. This divides by
 * its median, in Wilson and Hilferty's approximation, so that it is as often one as the other. */
double noise_seen_spread(const struct weighting *weighting, struct weight weight, int track)
{
	struct estimates sides =
		sides_of(weighting, track == TRACK_RESIDUAL ? without_drifts(weight) : weight, 1);
	double median = pow(1 - 2 / (9 * (sides.before.runs + sides.after.runs - SIDES)), 3);
	return sqrt(fmax(pooled_dispersion(sides) / median - sides.period, 0) / mean_of(sides));
}

/* Blends a dispersion that was seen with the usual one. The result is never less than sampling
 * alone would give. */
static double moderated(struct estimates sides, double seen, double mean)
{
	double freedom = sides.before.runs + sides.after.runs - SIDES;
	double usual = sides.period + sides.spread * sides.spread * mean;
	return fmax(sides.period,
		    (seen * freedom + usual * PRIOR_FREEDOM) / (freedom + PRIOR_FREEDOM));
}

/* Student's t, with the sides' dispersions pooled and moderated. */
static double runs_score(struct estimates sides)
{
	return score_of(sides, moderated(sides, pooled_dispersion(sides), mean_of(sides)));
}

/* A function may have stayed as it was, have drifted with the rest, or have done anything between.
 * It has changed only by as far as it lies outside all of that. */
static double beyond_both(double still, double drifted)
{
	return (still > 0) == (drifted > 0) ? fmin(fabs(still), fabs(drifted)) : 0;
}

/* On a busy machine most of a function's variance is the drift of whole runs. Without that, a
 * change stands out far sooner, provided that it is more than the drift between the sides. */
static double residual_score(const struct weighting *weighting, struct weight weight)
{
	const struct noise *noise = &weighting->noise;
	struct estimates still = sides_of(weighting, without_drifts(weight), 1);
	struct estimates drifted = sides_of(weighting, without_drifts(weight), noise->drift);
	still.spread = noise->residual_spread;
	double dispersion =
		residual_allowance * moderated(still, pooled_dispersion(still), mean_of(still));
	return beyond_both(score_of(still, dispersion), score_of(drifted, dispersion));
}

double noise_score(const struct weighting *weighting, struct weight weight)
{
	const struct noise *noise = &weighting->noise;
	if (weighting_has_runs(weighting))
		return fmax(fabs(runs_score(sides_of(weighting, weight, 1))),
			    noise->has_run_drifts ? residual_score(weighting, weight) : 0);
	double drift = CLAMP(noise->drift, 1 / greatest_drift, greatest_drift);
	return beyond_both(noise_pair_score(weighting, weight, 1),
			   noise_pair_score(weighting, weight, drift));
}

/* The usual spread comes from the same runs as the total's own, and so is no further evidence about
 * it. The total must therefore pass the plain t test too. */
static bool total_stands_out(const struct weighting *weighting, struct weight weight)
{
	const struct noise *noise = &weighting->noise;
	struct estimates sides = sides_of(weighting, weight, 1);
	if (weighting_has_runs(weighting))
		return fabs(runs_score(sides)) >= noise->critical_alone &&
		       fabs(score_of(sides, pooled_dispersion(sides))) >= noise->critical_plain;
	if (sides.spread > 0)
		sides.spread = fmax(sides.spread, least_spread_of_totals);
	return fabs(pair_score(sides)) >= noise->critical_alone;
}

bool noise_is_all(const struct weighting *weighting, struct weight weight)
{
	const struct noise *noise = &weighting->noise;
	return weight.of[BEFORE] >= noise->all.of[BEFORE] * (1 - 1e-9) &&
	       weight.of[AFTER] >= noise->all.of[AFTER] * (1 - 1e-9);
}

bool noise_is_exceeded(const struct weighting *weighting, struct weight weight)
{
	const struct noise *noise = &weighting->noise;
	return noise_is_all(weighting, weight) ? total_stands_out(weighting, weight)
					       : noise_score(weighting, weight) >= noise->critical;
}

/* A side with a single run borrows the dispersion of the other. */
static double variance_of_mean(struct estimates sides, struct estimate side, struct estimate other)
{
	double seen = seen_dispersion(sides, side.runs > 1 ? side : other);
	return moderated(sides, seen, side.mean) * offset_mean(sides, side) / side.runs;
}

/* After a real change the sides differ in variance, so the interval does not pool them. */
double noise_margin(const struct weighting *weighting, struct weight weight)
{
	struct estimates sides = sides_of(weighting, weight, 1);
	if (sides.before.mean + sides.after.mean == 0)
		return 0;
	return weighting->noise.critical_alone *
	       sqrt(variance_of_mean(sides, sides.before, sides.after) +
		    variance_of_mean(sides, sides.after, sides.before));
}

bool noise_is_wild(const struct weighting *weighting, struct weight total)
{
	return weighting_has_runs(weighting) &&
	       noise_margin(weighting, total) > wild_margin * total.of[BEFORE] * weighting->scale;
}
