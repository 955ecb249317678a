#include "analyze/waiting.h"

#include <math.h>

#include "analyze/tags.h"

static const double idle_load = 0.1;

struct time_metrics waiting_metrics(const struct samples *samples, enum side side)
{
	const metric_list *all = &samples->metrics;
	struct time_metrics metrics = {metric_named(all, side, "cpu-clock"),
				       metric_named(all, side, METRIC_OFF_CPU),
				       metric_named(all, side, METRIC_WALL)};
	if (metrics.running == METRIC_NONE)
		metrics.running = metric_named(all, side, "task-clock");
	bool whole = metrics.running != METRIC_NONE && metrics.off_cpu != METRIC_NONE &&
		     metrics.wall != METRIC_NONE;
	return whole ? metrics : (struct time_metrics){METRIC_NONE, METRIC_NONE, METRIC_NONE};
}

/* Unlike the samples of the clock, this includes any time in the kernel that was not sampled. */
double waiting_load(const struct samples *samples, enum side side, struct range range)
{
	struct time_metrics metrics = waiting_metrics(samples, side);
	if (metrics.wall == METRIC_NONE || samples->last <= 0)
		return NAN;
	const struct metric *wall = &samples->metrics.at[metrics.wall];
	const struct metric *off_cpu = &samples->metrics.at[metrics.off_cpu];
	if (range_is_whole(range))
		return fmax(wall->total - off_cpu->total, 0) / (double)samples->last;
	double ran = 0;
	for (size_t i = 0; i < samples_count(samples); i++)
		ran += (wall->weights.at[i] - off_cpu->weights.at[i]) *
		       samples_share_in(samples, i, range);
	double length = fmin(range.to, (double)samples->last) - range.from;
	return length > 0 ? fmax(ran, 0) / length : NAN;
}

bool waiting_prevails(const struct samples *samples)
{
	for (enum side side = samples_are_comparison(samples) ? BEFORE : AFTER; side < SIDES;
	     side++)
		if (!(waiting_load(samples, side, (struct range){0}) < idle_load))
			return false;
	return true;
}

bool *waiting_contexts(const struct samples *samples)
{
	name_id key = tags_find_key(samples, TEXT("state"));
	if (key == NAME_ROOT ||
	    metric_named(&samples->metrics, AFTER, METRIC_OFF_CPU) == METRIC_NONE)
		return NULL;
	bool *waits = xcalloc(samples->contexts.entries.count, sizeof *waits);
	for (context_id c = 0; c < samples->contexts.entries.count; c++) {
		struct text state = tags_value(samples, c, key);
		waits[c] = state.length > 0 && !text_is(state, "running");
	}
	return waits;
}
