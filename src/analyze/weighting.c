#include "analyze/weighting.h"

#include <math.h>
#include <stdio.h>

#include "analyze/waiting.h"

/* How many significant digits are kept. */
enum {
	INPUT_DIGITS = 13,  /* of the input's weights, whose last digits a subtraction spoils */
	DERIVED_DIGITS = 5, /* of a mean or a scaled weight, in a report */
	SAMPLE_DIGITS = 2,  /* of a mean or a scaled count of samples, on the screen */
};

static int choose_metric(const struct samples *samples, enum side side, const char *name,
			 struct error *error)
{
	int metric = name ? metric_named(&samples->metrics, side, name)
			  : metric_default(&samples->metrics, side);
	const char *where = !samples_are_comparison(samples) ? "the profile"
			    : side == BEFORE		     ? "BEFORE"
							     : "AFTER";
	if (metric == METRIC_NONE) {
		struct buffer known = {0};
		metric_list_names(&samples->metrics, side, &known);
		error_usage(error, "%s has no metric '%s'; it has: %s", where, name ? name : "",
			    buffer_string(&known));
		buffer_free(&known);
	} else if (samples->metrics.at[metric].total == 0 && !range_is_whole(samples->cut)) {
		error_set(error, "%s has no samples in that range of time", where);
		metric = METRIC_NONE;
	} else if (samples->metrics.at[metric].total == 0) {
		error_set(error, "%s has nothing but zeros for %s", where,
			  samples->metrics.at[metric].name);
		metric = METRIC_NONE;
	}
	return metric;
}

/* Returns the metric of BEFORE that matches one of AFTER, or else BEFORE's default. The defaults of
 * two recordings of several events may differ, since each is the event that was sampled most. */
static int metric_like(const struct samples *samples, int after, struct error *error)
{
	const struct metric *wanted = &samples->metrics.at[after];
	int same = metric_find(&samples->metrics, text_of(wanted->name), BEFORE);
	if (same != METRIC_NONE && samples->metrics.at[same].total > 0 &&
	    !((samples->metrics.at[same].flags ^ wanted->flags) & METRIC_UNIT_ASSUMED))
		return same;
	return choose_metric(samples, BEFORE, NULL, error);
}

static bool has_one_period(const struct metric *metric, const struct metric *counter, double period)
{
	for (size_t i = 0; i < metric->weights.count; i++)
		if (metric->weights.at[i] != counter->weights.at[i] * period)
			return false;
	return true;
}

static struct measure measure_of(const struct samples *samples, int index, const char *unit)
{
	const struct metric *metric = &samples->metrics.at[index];
	struct measure measure = {
		.metric = index,
		.counter = METRIC_NONE,
		.total = metric->total,
		.runs = samples_runs_on(samples, metric->side),
		.counted = metric->counter != METRIC_NONE,
	};
	if (measure.counted) {
		const struct metric *counter = &samples->metrics.at[metric->counter];
		measure.period = counter->total > 0 ? metric->total / counter->total : 0;
		bool needless =
			metric == counter || (samples_are_comparison(samples) &&
					      has_one_period(metric, counter, measure.period));
		measure.counter = needless ? METRIC_NONE : metric->counter;
	} else if (metric->flags & METRIC_UNIT_ASSUMED) {
		measure.period = metric->period;
		/* The period stays unknown for sizes, whose common divisor means nothing, and for
		 * times that have no divisor. */
		bool size = unit && (strcmp(unit, "bytes") == 0 || strcmp(unit, "B") == 0);
		if (size || (unit && number_spells_unit(unit) && measure.period == 1))
			measure.period = 0;
	}
	for (size_t run = 0; run < metric->omitted.count; run++)
		measure.total += metric->omitted.at[run] / (double)measure.runs;
	return measure;
}

static const struct metric *metric_of(const struct weighting *weighting,
				      const struct samples *samples, enum side side)
{
	return &samples->metrics.at[weighting->side[side].metric];
}

static bool is_bare(const struct metric *metric)
{
	return metric->flags & METRIC_UNIT_ASSUMED;
}

const char *weighting_unit(const struct weighting *weighting, const struct samples *samples,
			   enum side side)
{
	const struct metric *metric = metric_of(weighting, samples, side);
	if (!is_bare(metric))
		return metric->unit;
	if (weighting->given_unit)
		return weighting->given_unit;
	return weighting->side[side].period > 1 ? "counts" : metric->unit;
}

/* `ns` and `nanoseconds` are one unit, as their spelling of a quantity shows. */
static bool is_same_unit(const char *a, const char *b)
{
	return strcmp(a, b) == 0 ||
	       (number_spells_unit(a) &&
		strcmp(number_quantity(1, a).text, number_quantity(1, b).text) == 0);
}

bool weighting_units_agree(const struct weighting *weighting, const struct samples *samples)
{
	return is_same_unit(metric_of(weighting, samples, BEFORE)->unit,
			    metric_of(weighting, samples, AFTER)->unit) ||
	       is_same_unit(weighting_unit(weighting, samples, BEFORE),
			    weighting_unit(weighting, samples, AFTER));
}

/* Bare numbers that are multiples of a sampling period read better as the samples they count. */
static void choose_shown_unit(struct weighting *weighting, const struct samples *samples)
{
	const struct metric *metric = metric_of(weighting, samples, AFTER);
	bool meant_for_before = weighting->comparing && !is_bare(metric) &&
				is_bare(metric_of(weighting, samples, BEFORE));
	const char *unit = meant_for_before ? NULL : weighting->given_unit;
	weighting->shown_unit = unit ? unit : metric->unit;
	weighting->shown_period = 1;
	if (unit || !is_bare(metric))
		return;
	double period = weighting->side[AFTER].period;
	double period_before = weighting->side[BEFORE].period;
	if (!weighting->comparing || weighting->normalized || period_before == period)
		weighting->shown_period = fmax(period, 1);
	else if (period > 1 || period_before > 1)
		weighting->shown_unit = "counts";
}

static bool refuse_units(const struct weighting *weighting, const struct samples *samples,
			 struct error *error)
{
	const struct metric *before = metric_of(weighting, samples, BEFORE);
	const struct metric *after = metric_of(weighting, samples, AFTER);
	return error_usage(
		error,
		"BEFORE is in %s and AFTER in %s, so only their shares compare: that needs -n%s",
		weighting_unit(weighting, samples, BEFORE),
		weighting_unit(weighting, samples, AFTER),
		is_bare(before) || is_bare(after) ? "; if they are in one unit, name that of the "
						    "bare numbers with --countname"
						  : "");
}

/* A range is how runs are cut to one length, so unlike a filter it changes the totals. A side that
 * has nothing there cannot be scaled by them. */
static void total_in_range(struct weighting *weighting, const struct samples *samples,
			   struct range range)
{
	double totals[SIDES] = {0};
	for (int side = BEFORE; side < SIDES; side++) {
		const weight_list *weights =
			&samples->metrics.at[weighting->side[side].metric].weights;
		for (size_t i = 0; i < weights->count; i++)
			totals[side] += weights->at[i] * samples_share_in(samples, i, range);
	}
	/* What a saved comparison lacks has no times, so the totals of its whole runs must do. */
	if (totals[BEFORE] == 0 || totals[AFTER] == 0 ||
	    metric_of(weighting, samples, BEFORE)->omitted.count > 0 ||
	    metric_of(weighting, samples, AFTER)->omitted.count > 0)
		return;
	weighting->range = range;
	for (int side = BEFORE; side < SIDES; side++)
		weighting->side[side].total = totals[side];
}

/* Adds BEFORE to a weighting that has its AFTER. */
static bool choose_before(struct weighting *weighting, const struct samples *samples,
			  const struct weighting_choice *choice, struct error *error)
{
	struct measure after = weighting->side[AFTER];
	int metric = choice->metric ? choose_metric(samples, BEFORE, choice->metric, error)
				    : metric_like(samples, after.metric, error);
	if (metric == METRIC_NONE)
		return false;
	weighting->side[BEFORE] = measure_of(samples, metric, choice->unit);
	if (!choice->normalize && !weighting_units_agree(weighting, samples))
		return refuse_units(weighting, samples, error);
	if (choice->swap) {
		weighting->side[AFTER] = weighting->side[BEFORE];
		weighting->side[BEFORE] = after;
	}
	weighting->swapped = choice->swap;
	double by_time = samples->comparison.scale;
	weighting->normalized = choice->normalize || (weighting->of_parts && by_time == 0);
	if (choice->normalize && !range_is_whole(choice->range) && samples_have_clock(samples))
		total_in_range(weighting, samples, choice->range);
	if (weighting->normalized)
		weighting->scale = weighting->side[AFTER].total / weighting->side[BEFORE].total;
	else if (by_time > 0)
		weighting->scale = choice->swap ? 1 / by_time : by_time;
	return true;
}

/* Whether one side can be compared with the other in nothing but elapsed time. */
static bool has_only_waited(const struct samples *samples, enum side side)
{
	struct time_metrics own = waiting_metrics(samples, side);
	return own.wall != METRIC_NONE && samples->metrics.at[own.running].total == 0 &&
	       waiting_metrics(samples, !side).wall != METRIC_NONE;
}

bool weighting_choose(struct weighting *weighting, const struct samples *samples,
		      const struct weighting_choice *choice, struct error *error)
{
	*weighting = (struct weighting){
		.comparing = samples_are_comparison(samples),
		.of_parts = samples->comparison.of_parts,
		.scale = 1,
		.given_unit = choice->unit,
	};
	struct weighting_choice chosen = *choice;
	choice = &chosen;
	if (!chosen.metric && weighting->comparing && has_only_waited(samples, BEFORE))
		chosen.metric = METRIC_WALL;
	int after = choose_metric(samples, AFTER, choice->metric, error);
	if (after == METRIC_NONE)
		return false;
	weighting->side[AFTER] = measure_of(samples, after, choice->unit);
	if (weighting->comparing && !choose_before(weighting, samples, choice, error))
		return false;
	choose_shown_unit(weighting, samples);
	return true;
}

const char *weighting_scaling(const struct weighting *weighting)
{
	if (weighting->of_parts)
		return weighting->normalized ? "scaled to equal totals" : "scaled to equal time";
	return weighting->normalized ? "normalised" : "absolute";
}

/* Rounds to as many decimals as give `like` so many significant digits, but never past the
 * units. */
static double round_like(double value, double like, int digits)
{
	if (like == 0 || isnan(value))
		return value;
	double steps = pow(10, fmax(digits - 1 - floor(log10(fabs(like))), 0));
	double rounded = value == floor(value) ? value : round(value * steps) / steps;
	return rounded == 0 ? 0 : rounded; /* never -0 */
}

double weighting_round(const struct weighting *weighting, double weight, double like)
{
	return round_like(weight, like,
			  weighting_is_derived(weighting) ? DERIVED_DIGITS : INPUT_DIGITS);
}

struct numeral weighting_amount(const struct weighting *weighting, double weight)
{
	double shown = weight / weighting->shown_period;
	if (weighting_is_derived(weighting) && weighting->side[AFTER].period > 0 &&
	    !number_spells_unit(weighting->shown_unit))
		shown = round_like(shown, shown, SAMPLE_DIGITS);
	return number_quantity(shown, weighting->shown_unit);
}

/* Adds the unit to an amount, unless its figure implies the unit. */
static struct numeral with_unit(struct numeral amount, const char *unit)
{
	size_t length = strlen(amount.text);
	bool one = strcmp(amount.text, "1") == 0 && strcmp(unit, "samples") == 0;
	if (!number_spells_unit(unit))
		snprintf(amount.text + length, sizeof amount.text - length, " %s",
			 one ? "sample" : unit);
	return amount;
}

struct numeral weighting_amount_with_unit(const struct weighting *weighting, double weight)
{
	return with_unit(weighting_amount(weighting, weight), weighting->shown_unit);
}

struct numeral weighting_amount_before(const struct weighting *weighting,
				       const struct samples *samples, double weight)
{
	if (weighting_units_agree(weighting, samples))
		return weighting_amount(weighting, weight);
	const char *unit = weighting_unit(weighting, samples, BEFORE);
	return with_unit(number_quantity(weight, unit), unit);
}

struct numeral weighting_difference(const struct weighting *weighting, double difference)
{
	struct numeral result;
	const char *sign = difference > 0 ? "+" : difference < 0 ? "-" : "±";
	snprintf(result.text, sizeof result.text, "%s%.90s", sign,
		 weighting_amount(weighting, fabs(difference)).text);
	return result;
}
