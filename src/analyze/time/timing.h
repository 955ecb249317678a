/* The clock of a profile that has one. All times are nanoseconds from its first sample. */
#ifndef SERAC_ANALYZE_TIME_TIMING_H
#define SERAC_ANALYZE_TIME_TIMING_H

#include "base/number.h"
#include "profile/profile.h"

struct timing {
	struct range span; /* holds every sample that has a time, and is never empty */
	bool traced;	   /* all of the metric's samples last, so none is drawn for the interval */

	/* Where samples are weighed in time, as cpu-clock's are, each is drawn for its weight. */
	const weight_list *lengths; /* by sample, or NULL */
	double length_unit;
	double interval; /* for the rest: the usual time between a running thread's samples */
};

/* The samples must have a clock. Each event has a rate of its own, so this goes by one metric. */
struct timing timing_of(const struct samples *samples, int metric);

/* Whether a sample is a traced stretch, rather than an instant. */
static inline bool timing_lasts(const struct samples *samples, size_t sample)
{
	return samples->duration.count > 0 && samples->duration.at[sample] > 0;
}

/* Returns how long a sample is drawn for. */
static inline double timing_length(const struct timing *timing, const struct samples *samples,
				   size_t sample)
{
	if (timing_lasts(samples, sample))
		return (double)samples->duration.at[sample];
	double weight = timing->lengths ? timing->lengths->at[sample] : 0;
	return weight > 0 ? weight * timing->length_unit : timing->interval;
}

/* Whether the lengths are the profile's own word, and not a guess from the gaps. */
static inline bool timing_is_exact(const struct timing *timing)
{
	return timing->traced || timing->lengths;
}

/* Returns the time from the first to the last of the samples that end in some segments. */
struct range timing_extent(const struct timing *timing, const struct profile *profile,
			   const bool *segments);

/* Returns the part of the span that a range covers. One that lies beyond it stays as it is. */
struct range timing_window(const struct timing *timing, struct range range);

/* Returns a window of some width around a moment, moved into the span. It is the whole range if
 * the span is no wider. */
struct range timing_window_around(const struct timing *timing, double moment, double width);

/* Reads `FROM,TO` in seconds, or with `s`, `ms`, `us` or `ns`. Either may be empty. Returns NULL,
 * or why the text is not a range. */
const char *timing_parse_range(struct text text, struct range *range);

/* Returns `1.25 s`, with the digits that tell moments `step` apart, in a unit that suits
 * `scale`. */
struct numeral timing_label(double time, double step, double scale);

/* Returns `0.9 s to 1.2 s`. */
struct numeral timing_describe(struct range range);

#endif
