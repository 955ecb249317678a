#include "profile/metric.h"

#include <math.h>

int metric_find(const metric_list *metrics, struct text name, enum side side)
{
	name.length = strnlen(name.at, name.length); /* names are kept as strings */
	for (size_t m = 0; m < metrics->count; m++)
		if (metrics->at[m].side == side && text_is(name, metrics->at[m].name))
			return (int)m;
	return METRIC_NONE;
}

int metric_intern(metric_list *metrics, struct text name, struct text unit, enum side side)
{
	int found = metric_find(metrics, name, side);
	if (found != METRIC_NONE)
		return found;
	struct metric metric = {
		.name = text_copy(name),
		.unit = text_copy(unit),
		.side = side,
		.counter = METRIC_NONE,
		.negatives = METRIC_NONE,
	};
	array_push(metrics, metric);
	return (int)metrics->count - 1;
}

void metric_list_free(metric_list *metrics)
{
	for (size_t m = 0; m < metrics->count; m++) {
		free(metrics->at[m].name);
		free(metrics->at[m].unit);
		free(metrics->at[m].note);
		array_free(&metrics->at[m].weights);
		array_free(&metrics->at[m].omitted);
	}
	array_free(metrics);
}

static double merit(const metric_list *metrics, int m)
{
	const struct metric *metric = &metrics->at[m];
	if (metric->total == 0)
		return -1;
	if (metric->flags & METRIC_PREFERRED)
		return INFINITY;
	if (metric->flags & METRIC_LAST_RESORT)
		return -0.5;
	bool counted_elsewhere = metric->counter != METRIC_NONE && metric->counter != m;
	return counted_elsewhere ? metrics->at[metric->counter].total : 0;
}

int metric_default(const metric_list *metrics, enum side side)
{
	int best = METRIC_NONE;
	for (int m = 0; m < (int)metrics->count; m++)
		if (metric_is_offered(&metrics->at[m], side) &&
		    (best == METRIC_NONE || merit(metrics, m) > merit(metrics, best)))
			best = m;
	return best;
}

int metric_named(const metric_list *metrics, enum side side, const char *name)
{
	int found = METRIC_NONE;
	size_t length = strlen(name);
	for (int m = 0; m < (int)metrics->count; m++) {
		const struct metric *metric = &metrics->at[m];
		if (!metric_is_offered(metric, side) || strncmp(metric->name, name, length) != 0)
			continue;
		if (metric->name[length] == '\0')
			return m;
		if (metric->name[length] == ':' && found == METRIC_NONE)
			found = m;
	}
	return found;
}

void metric_list_names(const metric_list *metrics, enum side side, struct buffer *out)
{
	const char *separator = "";
	for (size_t m = 0; m < metrics->count; m++) {
		if (metric_is_offered(&metrics->at[m], side)) {
			buffer_printf(out, "%s%s", separator, metrics->at[m].name);
			separator = ", ";
		}
	}
}

bool metric_periods_differ(double total, double period, double other_total, double other_period)
{
	bool far_apart = MAX_OF(total, other_total) >= 100 * MIN_OF(total, other_total);
	return far_apart && (period > 1) != (other_period > 1);
}
