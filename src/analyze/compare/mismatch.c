#include "analyze/compare/mismatch.h"

double mismatch_whole(const struct profile *profile, const struct weighting *weighting)
{
	return profile->sums[weighting->side[BEFORE].metric].total * weighting->scale +
	       profile->sums[weighting->side[AFTER].metric].total;
}

double mismatch_shared(const struct profile *profile, const struct weighting *weighting)
{
	const double *before = profile_selves(profile, weighting->side[BEFORE].metric);
	const double *after = profile_selves(profile, weighting->side[AFTER].metric);
	double shared = 0;
	for (size_t s = 0; s < profile->tree->segments.count; s++)
		if (before[s] > 0 && after[s] > 0)
			shared += before[s] * weighting->scale + after[s];
	return shared > 0 ? shared / mismatch_whole(profile, weighting) : 0;
}

/* Returns the metric that says what a side measures. A count of samples counts those of an
 * event. */
static const struct metric *measured_by(const struct samples *samples, const struct measure *side)
{
	const struct metric *metric = &samples->metrics.at[side->metric];
	const struct metric *usual =
		&samples->metrics.at[metric_default(&samples->metrics, metric->side)];
	return metric->counter == side->metric && (usual->flags & METRIC_EVENT) ? usual : metric;
}

/* perf's modifiers for precision do not change what is counted: `cycles:ppp` is `cycles`. */
static struct text event_of(const struct metric *metric)
{
	struct text name = text_of(metric->name);
	size_t colon = text_find_last(name, ':');
	const char *modifiers = metric->name + MIN_OF(colon + 1, name.length);
	if (modifiers[strspn(modifiers, "pPHuk")] != '\0')
		return name;
	while (colon < name.length && strchr("pPH:", name.at[name.length - 1]))
		name.length--;
	return name;
}

static bool is_same_event(const struct samples *samples, const struct weighting *weighting)
{
	const struct measure *side = weighting->side;
	const struct metric *before = &samples->metrics.at[side[BEFORE].metric];
	const struct metric *after = &samples->metrics.at[side[AFTER].metric];
	/* Bare numbers do not say what they measure, so only their unit can disagree. */
	if ((before->flags | after->flags) & METRIC_UNIT_ASSUMED)
		return weighting_units_agree(weighting, samples);
	return weighting_units_agree(weighting, samples) &&
	       text_equal(event_of(measured_by(samples, &side[BEFORE])),
			  event_of(measured_by(samples, &side[AFTER])));
}

char *mismatch_of_metrics(const struct samples *samples, const struct weighting *weighting)
{
	if (!weighting->comparing || is_same_event(samples, weighting))
		return NULL;
	const char *before = measured_by(samples, &weighting->side[BEFORE])->name;
	const char *after = measured_by(samples, &weighting->side[AFTER])->name;
	if (strcmp(before, after) == 0) {
		before = weighting_unit(weighting, samples, BEFORE);
		after = weighting_unit(weighting, samples, AFTER);
	}
	return string_printf("the sides measure different things: %s before, and %s after", before,
			     after);
}

bool mismatch_of_periods(const struct weighting *weighting)
{
	const struct measure *side = weighting->side;
	return mismatch_of_totals(weighting) &&
	       metric_periods_differ(side[BEFORE].total, side[BEFORE].period, side[AFTER].total,
				     side[AFTER].period);
}

bool mismatch_of_totals(const struct weighting *weighting)
{
	double before = weighting->side[BEFORE].total;
	double after = weighting->side[AFTER].total;
	return weighting->comparing && !weighting->normalized && !weighting->of_parts &&
	       MAX_OF(before, after) >= 1.25 * MIN_OF(before, after);
}
