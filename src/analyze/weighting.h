/* How a profile is weighed: by which metric, in what unit, and at what scale. */
#ifndef SERAC_ANALYZE_WEIGHTING_H
#define SERAC_ANALYZE_WEIGHTING_H

#include "base/error.h"
#include "base/number.h"
#include "profile/profile.h"

struct weighting_choice {
	const char *metric; /* NULL for the default */
	const char *unit;   /* the user's name for it, or NULL */
	bool normalize, swap;
	struct range range; /* whose totals `normalize` makes equal */
};

/* One side's weights, as means over its runs. Filters do not change the total. */
struct measure {
	int metric;
	int counter;   /* the metric of its sample counts, or METRIC_NONE to divide by the period */
	double period; /* mean weight of a sample; 0 when samples are unknown */
	double total;
	size_t runs;
	bool counted; /* the format counts samples, so the period is no guess */
};

/* A track is one of the figures that are kept for every frame. Each side has one for its weight,
 * and these besides where they apply. */
enum {
	TRACK_SAMPLES = SIDES,	    /* how many samples lie behind the weight */
	TRACK_VARIANCE = 2 * SIDES, /* between runs. From here on, tracks cannot be added up */
	TRACK_RESIDUAL = 3 * SIDES, /* the variance that the runs' drifts do not explain */
	TRACKS = 4 * SIDES,
};

/* Indexed by a side, or by one of the tracks above plus a side. BEFORE is not yet scaled. */
struct weight {
	double of[TRACKS];
};

/* With more runs than this, their means are sure enough without knowing their drifts. */
enum { DRIFTING_RUN_LIMIT = 64 };

/* What the noise rules know of a comparison, from calibrate_noise(). noise.h explains the words. */
struct noise {
	double period[SIDES]; /* the weight of one sample; 0 if the weights are taken as exact */
	bool small;	   /* a single pair has so few bare counts that they may not be samples */
	struct weight all; /* of all that is compared */

	double drift;  /* of AFTER from BEFORE */
	double spread; /* of a usual function between runs; in a single pair, of its ratio */
	bool has_run_drifts;
	double run_drifts[DRIFTING_RUN_LIMIT]; /* of each run from the mean of its side */
	double residual_spread;		       /* what those leave of the spread */

	size_t tests;
	double critical;       /* the score at which one of the many changes tested is real */
	double critical_alone; /* the score at which a change that is tested alone is real */
	double critical_plain; /* likewise, for a score that uses only the change's own variance */
};

struct weighting {
	bool comparing, normalized, swapped;
	bool of_parts;		    /* the sides are parts of one profile */
	struct measure side[SIDES]; /* only AFTER unless comparing */
	struct range range;	    /* that the sides' totals are of */
	double scale;		    /* what BEFORE is multiplied by */
	const char *shown_unit;	    /* after dividing by shown_period; borrowed */
	double shown_period;
	const char *given_unit; /* the user's name for the unit, or NULL; borrowed */
	struct noise noise;
};

/* A weighting for `samples` serves every profile derived from it. Fails, with a usage error, on an
 * unknown metric or on sides in different units that are not normalised. */
bool weighting_choose(struct weighting *weighting, const struct samples *samples,
		      const struct weighting_choice *choice, struct error *error);

static inline bool weighting_has_runs(const struct weighting *weighting)
{
	return weighting->side[BEFORE].runs > 1 || weighting->side[AFTER].runs > 1;
}

/* Returns the unit of a side's weights as the input gives them, before any division by a period. */
const char *weighting_unit(const struct weighting *weighting, const struct samples *samples,
			   enum side side);

/* Whether the sides of a comparison are in one unit. */
bool weighting_units_agree(const struct weighting *weighting, const struct samples *samples);

/* Whether the weights are means or are scaled, and so have more decimals than mean anything. */
static inline bool weighting_is_derived(const struct weighting *weighting)
{
	return weighting->normalized || weighting->scale != 1 || weighting_has_runs(weighting);
}

/* Returns a weight of a comparison on both sides together, on the scale of AFTER. */
static inline double weighting_both_sides(const struct weighting *weighting, struct weight weight)
{
	return weight.of[BEFORE] * weighting->scale + weight.of[AFTER];
}

/* Returns how a comparison's sides were scaled, in a few words: `absolute`, for one. */
const char *weighting_scaling(const struct weighting *weighting);

/* Rounds a weight of a comparison to the digits that mean something in one of the size `like`. */
double weighting_round(const struct weighting *weighting, double weight, double like);

/* Both give a weight as people say it: `1,288` or `1.29 s`. The second adds the unit, unless the
 * figure implies it. */
struct numeral weighting_amount(const struct weighting *weighting, double weight);
struct numeral weighting_amount_with_unit(const struct weighting *weighting, double weight);

/* Returns an unscaled weight of BEFORE, with its unit if that is not the unit of AFTER. */
struct numeral weighting_amount_before(const struct weighting *weighting,
				       const struct samples *samples, double weight);

/* Returns weighting_amount() with a sign. */
struct numeral weighting_difference(const struct weighting *weighting, double difference);

#endif
