#include "analyze/compare/runs.h"

enum side runs_side(const struct samples *samples, const struct weighting *weighting, size_t run)
{
	return (samples->runs.at[run].side == AFTER) != weighting->swapped ? AFTER : BEFORE;
}

double runs_total(const struct samples *samples, const struct weighting *weighting, size_t run)
{
	const struct measure *measure = &weighting->side[runs_side(samples, weighting, run)];
	double total = 0;
	for (size_t i = samples->runs.at[run].first; i < samples->runs.at[run].end; i++)
		total += samples->metrics.at[measure->metric].weights.at[i] *
			 samples_share_in(samples, i, weighting->range);
	return total * (double)measure->runs + samples_omitted(samples, measure->metric, run);
}

/* A run's weights are stored divided by the number of runs. Returns the factor that undoes this. */
static double scale_of(const struct samples *samples, const struct weighting *weighting, size_t run)
{
	const struct measure *measure = &weighting->side[runs_side(samples, weighting, run)];
	double total = weighting->normalized ? runs_total(samples, weighting, run) : 0;
	return (double)measure->runs * (total > 0 ? measure->total / total : 1);
}

double *runs_selves(const struct profile *profile, const struct weighting *weighting, size_t run)
{
	const struct samples *samples = profile->samples;
	int metric = weighting->side[runs_side(samples, weighting, run)].metric;
	double scale = scale_of(samples, weighting, run);
	double *selves = xcalloc(profile->tree->segments.count, sizeof *selves);
	for (size_t i = samples->runs.at[run].first; i < samples->runs.at[run].end; i++)
		if (profile_has_sample(profile, i))
			selves[profile->leaves[i]] += profile_weight(profile, metric, i) * scale;
	return selves;
}

double *runs_selves_by_function(const struct profile *profile, const struct weighting *weighting,
				size_t run)
{
	const struct samples *samples = profile->samples;
	int metric = weighting->side[runs_side(samples, weighting, run)].metric;
	double scale = scale_of(samples, weighting, run);
	double *selves = xcalloc(profile->names->entries.count, sizeof *selves);
	for (size_t i = samples->runs.at[run].first; i < samples->runs.at[run].end; i++)
		if (profile_has_sample(profile, i))
			selves[profile->tree->names.at[profile_leaf(profile, i)]] +=
				profile_weight(profile, metric, i) * scale;
	return selves;
}

void runs_add_value(struct weight *weight, const struct samples *samples,
		    const struct weighting *weighting, size_t run, double value)
{
	int side = (int)runs_side(samples, weighting, run);
	for (int track = TRACK_VARIANCE + side; track < runs_tracks_end(weighting); track += SIDES)
		weight->of[track] +=
			runs_variance_part(weighting, run, track, value, weight->of[side]);
}

/* Returns the metric behind one of the tracks that can be added up, or METRIC_NONE. */
static int metric_of_track(const struct weighting *weighting, int track)
{
	const struct measure *measure = &weighting->side[track % SIDES];
	return track < TRACK_SAMPLES ? measure->metric : measure->counter;
}

struct weight runs_weigh_all(const struct profile *profile, const struct weighting *weighting)
{
	struct weight whole = {{0}};
	for (int track = 0; track < TRACK_VARIANCE; track++)
		if (metric_of_track(weighting, track) != METRIC_NONE)
			whole.of[track] = profile->sums[metric_of_track(weighting, track)].total;
	for (size_t run = 0; run < profile->samples->runs.count; run++) {
		double *selves = runs_selves_by_function(profile, weighting, run);
		double total = 0;
		for (size_t name = 0; name < profile->names->entries.count; name++)
			total += selves[name];
		runs_add_value(&whole, profile->samples, weighting, run, total);
		free(selves);
	}
	return whole;
}

struct weight *runs_function_selves(const struct profile *profile,
				    const struct weighting *weighting)
{
	const struct segments *segments = &profile->tree->segments;
	struct weight *selves = xcalloc(profile->names->entries.count, sizeof *selves);
	for (int track = 0; track < TRACK_VARIANCE; track++) {
		int metric = metric_of_track(weighting, track);
		const double *own = metric != METRIC_NONE ? profile_selves(profile, metric) : NULL;
		for (size_t s = 0; own && s < segments->count; s++)
			if (own[s] > 0)
				selves[profile->tree->names.at[segments->at[s].last]].of[track] +=
					own[s];
	}
	for (size_t run = 0; run < profile->samples->runs.count; run++) {
		double *of_run = runs_selves_by_function(profile, weighting, run);
		for (size_t name = 0; name < profile->names->entries.count; name++)
			runs_add_value(&selves[name], profile->samples, weighting, run,
				       of_run[name]);
		free(of_run);
	}
	return selves;
}
