#include "profile/samples.h"

#include "base/number.h"

#include <math.h>

enum { SMALLEST_PERIOD = 1000, STACKS_TO_TRUST_A_PERIOD = 20 };

struct samples *samples_new(void)
{
	struct samples samples = {
		.names = names_new(),
		.stacks = tree_new(),
		.first = TIME_NONE,
		.last = TIME_NONE,
		.references = 1,
	};
	contexts_init(&samples.contexts);
	return xmemdup(&samples, 1, sizeof samples);
}

struct samples *samples_retain(struct samples *samples)
{
	samples->references++;
	return samples;
}

static void free_own(struct samples *samples)
{
	metric_list_free(&samples->metrics);
	comparison_free(&samples->comparison);
	free(samples);
}

void samples_release(struct samples *samples)
{
	if (samples && samples->whole && samples->references == 1) {
		struct samples *parts = samples;
		samples = parts->whole;
		free_own(parts);
	}
	if (!samples || --samples->references > 0)
		return;
	names_release(samples->names);
	sites_free(&samples->sites);
	contexts_free(&samples->contexts);
	tree_release(samples->stacks);
	array_free(&samples->stack);
	array_free(&samples->time);
	array_free(&samples->duration);
	array_free(&samples->context);
	array_free(&samples->resumes);
	for (size_t r = 0; r < samples->runs.count; r++)
		free(samples->runs.at[r].name);
	array_free(&samples->runs);
	warning_list_free(&samples->warnings);
	for (enum ending ending = 0; ending < ENDINGS; ending++)
		free(samples->ended_by[ending]);
	free_own(samples);
}

struct samples *samples_borrow(struct samples *whole)
{
	struct samples *parts = xmemdup(whole, 1, sizeof *whole);
	parts->metrics = (metric_list){0};
	parts->comparison = (struct comparison){0};
	parts->references = 1;
	parts->whole = samples_retain(whole);
	return parts;
}

void samples_pad(struct samples *samples)
{
	size_t count = samples_count(samples);
	while (samples->time.count > 0 && samples->time.count < count)
		array_push(&samples->time, TIME_NONE);
	if (samples->duration.count > 0)
		array_extend(&samples->duration, count);
	if (samples->context.count > 0)
		array_extend(&samples->context, count);
	if (samples->resumes.count > 0)
		array_extend(&samples->resumes, count);
	for (size_t m = 0; m < samples->metrics.count; m++)
		array_extend(&samples->metrics.at[m].weights, count);
}

static double period_of(const struct samples *samples, const struct metric *metric)
{
	if (metric->flags & METRIC_FRACTIONAL)
		return 0;
	double divisor = 0;
	struct node_set stacks = {0};
	for (size_t i = 0;
	     i < metric->weights.count && (divisor == 0 || divisor >= SMALLEST_PERIOD); i++) {
		if (metric->weights.at[i] == 0)
			continue;
		divisor = number_common_divisor(metric->weights.at[i], divisor);
		node_set_add(&stacks, samples->stack.at[i]);
	}
	array_free(&stacks.words);
	return divisor >= SMALLEST_PERIOD && stacks.count >= STACKS_TO_TRUST_A_PERIOD ? divisor : 1;
}

/* Every double from 2^53 up is whole. The cast is several times faster than floor(). */
static bool is_whole(double weight)
{
	return weight >= 0x1p53 || weight == (double)(int64_t)weight;
}

static void tally_metric(const struct samples *samples, struct metric *metric)
{
	double total = 0;
	double lost = 0;
	bool whole = true;
	for (size_t i = 0; i < metric->weights.count; i++) {
		whole = whole && is_whole(metric->weights.at[i]);
		if (whole)
			total += metric->weights.at[i];
		else
			weight_add(&total, &lost, metric->weights.at[i]);
	}
	metric->total = total;
	metric->flags |= whole ? 0 : METRIC_FRACTIONAL;
	if ((metric->flags & METRIC_UNIT_ASSUMED) && !(metric->flags & METRIC_PERIOD_STATED))
		metric->period = period_of(samples, metric);
}

void samples_tally(struct samples *samples)
{
	samples_pad(samples);
	for (size_t m = 0; m < samples->metrics.count; m++)
		tally_metric(samples, &samples->metrics.at[m]);
	for (size_t i = 0; i < samples->time.count; i++) {
		int64_t time = samples->time.at[i];
		if (time == TIME_NONE)
			continue;
		int64_t duration = samples->duration.count > 0 ? samples->duration.at[i] : 0;
		samples->first = samples->first == TIME_NONE ? time : MIN_OF(samples->first, time);
		samples->last = MAX_OF(samples->last, time + duration);
	}
}

void samples_start_at_zero(struct samples *samples)
{
	if (samples->first == TIME_NONE)
		return;
	for (size_t i = 0; i < samples->time.count; i++)
		if (samples->time.at[i] != TIME_NONE)
			samples->time.at[i] -= samples->first;
	samples->last -= samples->first;
	samples->first = 0;
}

void samples_seal(struct samples *samples)
{
	for (size_t i = 0; i < samples_count(samples); i++)
		tree_end_stack_at(samples->stacks, samples->stack.at[i]);
	tree_cut(samples->stacks);
}

bool samples_are_comparison(const struct samples *samples)
{
	for (size_t m = 0; m < samples->metrics.count; m++)
		if (samples->metrics.at[m].side == BEFORE)
			return true;
	return false;
}

size_t samples_runs_on(const struct samples *samples, enum side side)
{
	size_t count = 0;
	for (size_t r = 0; r < samples->runs.count; r++)
		count += samples->runs.at[r].side == side;
	return MAX_OF(count, 1);
}

double samples_omitted(const struct samples *samples, int metric, size_t run)
{
	const struct metric *own = &samples->metrics.at[metric];
	if (own->omitted.count == 0)
		return 0;
	if (samples->runs.count > 0 && own->side == AFTER)
		run -= samples_runs_on(samples, BEFORE);
	return run < own->omitted.count ? own->omitted.at[run] : 0;
}
