#include "analyze/time/timing.h"

#include <math.h>
#include <stdio.h>

enum { GAPS_MEASURED = 4096 };

static const struct time_unit {
	const char *typed, *shown;
	double size;
} units[] = {{"ns", "ns", 1}, {"us", "µs", 1e3}, {"ms", "ms", 1e6}, {"s", "s", 1e9}};

static int ascending(const void *a, const void *b)
{
	return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

/* A thread that runs is sampled at the full rate, and its sleeps only lengthen some gaps. The
 * lowest decile therefore gives the rate. Returns 0 if no context has two samples. */
static double usual_gap(const struct samples *samples, int metric)
{
	time_list gaps = {0};
	size_t *latest = xcalloc(samples->contexts.entries.count, sizeof *latest);
	for (size_t i = samples_count(samples); i-- > 0 && gaps.count < GAPS_MEASURED;) {
		size_t *later = &latest[samples_context(samples, i)];
		int64_t time = samples->time.at[i];
		if (time == TIME_NONE || samples->metrics.at[metric].weights.at[i] == 0)
			continue;
		if (*later != 0 && samples->time.at[*later] != time)
			array_push(&gaps, llabs(samples->time.at[*later] - time));
		*later = i;
	}
	array_sort(&gaps, ascending);
	size_t decile = gaps.count / 10;
	double gap = gaps.count > 0 ? (double)gaps.at[decile] : 0;
	array_free(&gaps);
	free(latest);
	return gap;
}

/* The older samples of a long live input have been summed, and have no time. */
static double earliest(const struct samples *samples)
{
	int64_t time = samples->summed > 0 ? samples->last : 0;
	for (size_t i = samples->summed; time > 0 && i < samples_count(samples); i++)
		if (samples->time.at[i] != TIME_NONE)
			time = MIN_OF(time, samples->time.at[i]);
	return (double)time;
}

static bool is_traced(const struct samples *samples, int metric)
{
	for (size_t i = samples->summed; i < samples_count(samples); i++)
		if (samples->metrics.at[metric].weights.at[i] > 0 && !timing_lasts(samples, i))
			return false;
	return true;
}

static bool has_same_samples(const struct metric *a, const struct metric *b)
{
	for (size_t i = 0; i < a->weights.count; i++)
		if ((a->weights.at[i] > 0) != (b->weights.at[i] > 0))
			return false;
	return true;
}

/* Returns the metric that tells how long another's samples are: itself if it is a time, or else a
 * time that weighs the same samples. Returns NULL if there is none. */
static const struct metric *metric_of_lengths(const struct samples *samples, int shown)
{
	const metric_list *metrics = &samples->metrics;
	if (number_unit_seconds(metrics->at[shown].unit) > 0)
		return &metrics->at[shown];
	for (size_t m = 0; m < metrics->count; m++)
		if (number_unit_seconds(metrics->at[m].unit) > 0 &&
		    has_same_samples(&metrics->at[m], &metrics->at[shown]))
			return &metrics->at[m];
	return NULL;
}

static double mean_of_instants(const struct samples *samples, const weight_list *weights)
{
	double sum = 0;
	size_t count = 0;
	for (size_t i = 0; i < weights->count; i++) {
		if (weights->at[i] > 0 && !timing_lasts(samples, i)) {
			sum += weights->at[i];
			count++;
		}
	}
	return count > 0 ? sum / (double)count : 0;
}

struct timing timing_of(const struct samples *samples, int metric)
{
	struct timing timing = {{earliest(samples), (double)samples->last},
				is_traced(samples, metric)};
	const struct metric *lengths = metric_of_lengths(samples, metric);
	/* The weights of several runs are means, and so are shorter than their samples. */
	if (lengths && samples->runs.count == 0) {
		timing.lengths = &lengths->weights;
		timing.length_unit = number_unit_seconds(lengths->unit) * 1e9;
	}
	if (timing.lengths && samples->summed == 0)
		timing.interval = mean_of_instants(samples, timing.lengths) * timing.length_unit;
	else
		timing.interval = usual_gap(samples, metric);
	if (timing.interval == 0)
		timing.interval = fmax((timing.span.to - timing.span.from) / 100, 1);
	/* A range leaves out its end, where the last instant lies. */
	timing.span.to +=
		fmax(timing.traced ? 1 : fmax(timing.interval, 1), timing.span.to * 1e-12);
	return timing;
}

struct range timing_extent(const struct timing *timing, const struct profile *profile,
			   const bool *segments)
{
	const struct samples *samples = profile->samples;
	struct range extent = {INFINITY, 0};
	for (size_t i = 0; i < samples_count(samples); i++) {
		if (!profile_has_sample(profile, i) || !segments[profile->leaves[i]] ||
		    samples->time.at[i] == TIME_NONE)
			continue;
		double time = (double)samples->time.at[i];
		extent.from = fmin(extent.from, time);
		extent.to = fmax(extent.to, time + timing_length(timing, samples, i));
	}
	return extent.from < extent.to ? extent : (struct range){0};
}

struct range timing_window(const struct timing *timing, struct range range)
{
	if (range_is_whole(range))
		return timing->span;
	struct range window = {fmax(range.from, timing->span.from),
			       fmin(range.to, timing->span.to)};
	if (window.from < window.to)
		return window;
	return isinf(range.to) ? (struct range){range.from, range.from * 2} : range;
}

struct range timing_window_around(const struct timing *timing, double moment, double width)
{
	/* Any narrower, and neither the clock nor a double could tell its cells apart. */
	width = fmax(width, fmax(100, timing->span.to * 1e-12));
	if (width >= timing->span.to - timing->span.from)
		return (struct range){0};
	double from = CLAMP(moment - width / 2, timing->span.from, timing->span.to - width);
	return (struct range){from, from + width};
}

static bool parse_time(struct text text, double *time)
{
	const struct time_unit *unit = units;
	while (unit < units + COUNT_OF(units) - 1 && !text_ends(text, unit->typed))
		unit++;
	if (text_ends(text, unit->typed))
		text.length -= strlen(unit->typed);
	text = text_trim(text);
	if (text.length == 0 || number_parse_weight(text, time))
		return false;
	/* Without rounding, 0.3 s would fall just short of a sample at that very time. */
	*time = round(*time * unit->size);
	return true;
}

const char *timing_parse_range(struct text text, struct range *range)
{
	if (!text_contains(text, ","))
		return "is not FROM,TO; either may be empty, as in ,1.5";
	struct text from = text_trim(text_take_until(&text, ','));
	struct text to = text_trim(text);
	*range = (struct range){0, INFINITY};
	if ((from.length > 0 && !parse_time(from, &range->from)) ||
	    (to.length > 0 && !parse_time(to, &range->to)))
		return "is not two times, such as 1,2.5 or 900ms,1.2s";
	return range->from < range->to ? NULL : "does not end after it starts";
}

struct numeral timing_label(double time, double step, double scale)
{
	const struct time_unit *unit = &units[COUNT_OF(units) - 1];
	while (unit > units && scale < unit->size / 2)
		unit--;
	int decimals = (int)CLAMP(ceil(log10(unit->size / step) - 1e-9), 0, 9);
	struct numeral label;
	snprintf(label.text, sizeof label.text, "%.15g%s%s",
		 round(time / unit->size * pow(10, decimals)) / pow(10, decimals),
		 time == 0 ? "" : " ", time == 0 ? "" : unit->shown);
	return label;
}

struct numeral timing_describe(struct range range)
{
	double scale = isinf(range.to) ? range.from : range.to;
	double step = fmax((isinf(range.to) ? range.from : range.to - range.from) / 50, 1);
	struct numeral text;
	snprintf(text.text, sizeof text.text, "%.40s to %.40s",
		 timing_label(range.from, step, scale).text,
		 isinf(range.to) ? "the end" : timing_label(range.to, step, scale).text);
	return text;
}
