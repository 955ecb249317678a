#include "analyze/time/activity.h"

#include <math.h>

/* A weight between two distances along a row, which are in columns. */
struct weighted_span {
	double from, to, weight;
	bool lit, waits;
};

static void spread(struct bar *row, int columns, struct weighted_span span)
{
	if (span.to < 0 || span.from >= columns)
		return;
	int first = (int)MAX_OF(span.from, 0);
	bool within_one = span.from >= first && span.to <= first + 1;
	for (int x = first; x < columns && (x == first || x < span.to); x++) {
		double part = within_one ? 1
					 : (MIN_OF(span.to, x + 1) - MAX_OF(span.from, x)) /
						   (span.to - span.from);
		row[x].weight += span.weight * part;
		row[x].waiting += span.waits ? span.weight * part : 0;
		row[x].lit += span.lit ? span.weight * part : 0;
	}
}

static void add_samples(struct bar *bars, const struct activity_request *request)
{
	const struct lanes *lanes = request->lanes;
	const struct samples *samples = lanes->profile->samples;
	double scale = request->columns / (request->window.to - request->window.from);
	for (size_t i = 0; i < samples_count(samples); i++) {
		size_t row = request->rows > 0 ? lanes->of_context[samples_context(samples, i)] : 0;
		double weight = lanes_sample_weight(lanes, i);
		if (weight == 0 || samples->time.at[i] == TIME_NONE ||
		    (row > 0 && row >= request->rows))
			continue;
		double from = ((double)samples->time.at[i] - request->window.from) * scale;
		double to = from + timing_length(request->timing, samples, i) * scale;
		bool lit = request->lit && request->lit[lanes->profile->leaves[i]];
		spread(bars + row * (size_t)request->columns, request->columns,
		       (struct weighted_span){from, to, weight, lit,
					      lanes->waits &&
						      lanes->waits[samples_context(samples, i)]});
	}
}

/* The time of a wait may be booked a little late, which makes one column taller than a thread can
 * be. Where threads wait, a column is therefore measured with those before it. */
static double peak_of(const struct bar *row, int columns)
{
	enum { COLUMNS_OF_A_MEAN = 8 };
	int span = 1;
	for (int x = 0; x < columns; x++)
		span = row[x].waiting > 0 ? MIN_OF(COLUMNS_OF_A_MEAN, columns) : span;
	double sum = 0, peak = 0;
	for (int x = 0; x < columns; x++) {
		sum = span == 1 ? row[x].weight
				: sum + row[x].weight - (x >= span ? row[x - span].weight : 0);
		peak = MAX_OF(peak, sum / span);
	}
	return peak;
}

void activity_measure(struct activity *activity, const struct activity_request *request)
{
	activity->window = request->window;
	activity->columns = request->columns;
	activity->rows = MAX_OF(request->rows, 1);
	activity->bars.count = 0;
	activity->peak = 0;
	size_t count = activity->rows * (size_t)activity->columns;
	add_samples(array_extend(&activity->bars, count), request);
	for (size_t i = 0; i < count; i += (size_t)activity->columns)
		activity->peak =
			fmax(activity->peak, peak_of(activity->bars.at + i, activity->columns));
}
