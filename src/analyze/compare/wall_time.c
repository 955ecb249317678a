#include "analyze/compare/wall_time.h"

#include <math.h>

#include "analyze/compare/runs.h"
#include "analyze/compare/statistics.h"

/* A few runs may agree by luck, so they are taken to differ by at least this share. */
static const double least_spread = 0.03;

static const double least_change_of_a_pair = 0.1;

bool wall_time_is_known(const struct samples *samples)
{
	for (size_t run = 0; run < samples->runs.count; run++)
		if (samples->runs.at[run].wall <= 0)
			return false;
	return samples->runs.count > 0;
}

struct timed_side {
	double runs, mean;
	double variance; /* of the mean */
};

static struct timed_side time_side(const struct samples *samples, const struct weighting *weighting,
				   enum side side)
{
	struct timed_side timed = {(double)weighting->side[side].runs};
	for (size_t run = 0; run < samples->runs.count; run++)
		if (runs_side(samples, weighting, run) == side)
			timed.mean += samples->runs.at[run].wall / timed.runs;
	double squares = 0;
	for (size_t run = 0; run < samples->runs.count; run++)
		if (runs_side(samples, weighting, run) == side)
			squares += pow(samples->runs.at[run].wall - timed.mean, 2);
	timed.variance =
		fmax(squares / fmax(timed.runs - 1, 1), pow(least_spread * timed.mean, 2)) /
		timed.runs;
	return timed;
}

struct change wall_time_change(const struct samples *samples, const struct weighting *weighting)
{
	struct timed_side before = time_side(samples, weighting, BEFORE);
	struct timed_side after = time_side(samples, weighting, AFTER);
	struct change change = {before.mean, after.mean, .verdict = VERDICT_NOISE};
	if (weighting_has_runs(weighting))
		change.margin = statistics_critical(0.05, samples->runs.count - SIDES) *
				sqrt(before.variance + after.variance);
	double least = change.margin > 0 ? change.margin : least_change_of_a_pair * before.mean;
	if (fabs(after.mean - before.mean) >= least)
		change.verdict = after.mean > before.mean ? VERDICT_UP : VERDICT_DOWN;
	return change;
}

void wall_time_describe(struct buffer *out, const struct change *change)
{
	buffer_printf(out, "%s → %s (%s)", number_quantity(change->before, "ns").text,
		      number_quantity(change->after, "ns").text,
		      change_summary_with_doubt(change).text);
}
