/* Gives the samples of a V8 CPU profile their times, weights and lines. */
#include <math.h>

#include "base/number.h"
#include "formats/json/stable_sort.h"
#include "formats/json/v8.h"

double v8_stated_length(const struct v8_profile *profile)
{
	double length = (profile->end - profile->start) * (profile->nested ? 1e6 : 1);
	return number_is_weight(length) ? length : 0;
}

static bool is_earlier(const void *a, const void *b)
{
	return ((const struct v8_sample *)a)->time < ((const struct v8_sample *)b)->time;
}

/* Makes each time count from the profile's start, and puts the samples in order: V8 logs some
 * late, with a negative delta. Returns when the last sample ends. */
static double order_samples(struct v8_profile *profile, struct reader *reader)
{
	struct v8_sample *samples = profile->samples.at;
	size_t count = profile->id_count;
	double first = samples[0].time;
	double step = v8_stated_length(profile) / (double)count;
	for (size_t i = 0; i < count && reader_continues(reader); i++) {
		if (profile->time_count == 0)
			samples[i].time = (double)i * step;
		else if (!profile->has_deltas)
			samples[i].time -= first;
		else if (i > 0)
			samples[i].time += samples[i - 1].time;
	}
	stable_sort(reader, samples, count, sizeof *samples, is_earlier);
	double last = samples[count - 1].time;
	if (profile->time_count == 0)
		return last + step;
	if (profile->time_count > count)
		return fmax(last, samples[count].time - first);
	if (count == 1)
		return fmax(v8_stated_length(profile), last + 1);
	/* DevTools, too, gives the last sample the mean interval. */
	return last + round((last - samples[0].time) / (double)(count - 1));
}

/* V8 counts a node's ticks by line, and does not say which sample was on which. The samples are
 * dealt to the lines in proportion, and shuffled, so that any stretch of time gets a fair mix. */
static struct v8_line *deal_line(struct v8_profile *profile, struct v8_node *node)
{
	/* Stepping by a prime that is above any count visits every place once. */
	const uint64_t prime = 2654435761U;
	uint64_t place = node->samples_added++ * prime % node->sample_count;
	struct v8_line *lines = &profile->lines.at[node->first_line];
	size_t last = node->line_count - 1;
	double tick = ((double)place + 0.5) / node->sample_count * (double)lines[last].ticks;
	size_t at = 0;
	find_first(at, 0, last, (double)lines[at].ticks > tick);
	return &lines[at];
}

static stack_id stack_of(struct v8_profile *profile, struct json *json,
			 const struct v8_sample *sample)
{
	struct v8_node *node = &profile->nodes.at[sample->node];
	if (sample->line > 0)
		return v8_place_line(profile, json, sample->node, sample->line);
	if (node->line_count == 0)
		return v8_place(profile, json, sample->node);
	struct v8_line *line = deal_line(profile, node);
	if (line->stack == V8_NONE)
		line->stack = v8_place_line(profile, json, sample->node, line->line);
	return line->stack;
}

/* A profile that was recorded without samples has only a count for each node. */
static void add_hit_counts(struct v8_profile *profile, struct json *json,
			   const struct v8_destination *destination, int counter)
{
	struct builder *builder = json->reader->builder;
	double hits = 0;
	for (size_t i = 0; i < profile->nodes.count; i++)
		hits += profile->nodes.at[i].weight;
	for (uint32_t i = 0; i < profile->nodes.count && reader_continues(json->reader); i++) {
		double count = profile->nodes.at[i].weight;
		if (count == 0)
			continue;
		double time = count / hits * v8_stated_length(profile);
		builder_add(builder, v8_place(profile, json, i),
			    &(struct sample){destination->context});
		builder_weigh(builder, counter, count);
		if (time > 0 && number_is_weight(time))
			builder_weigh(builder, destination->metric, time);
	}
}

/* Frees the first samples, so that they and the builder's are not all in memory at once. */
static void drop_samples(struct v8_profile *profile, size_t count)
{
	array_remove(&profile->samples, 0, count);
	profile->samples.capacity = profile->samples.count;
	profile->samples.at =
		xrealloc(profile->samples.at, profile->samples.count, sizeof *profile->samples.at);
}

/* A sample lasts until the next one, so the wait before the first belongs to no function. */
static void add_timed_samples(struct v8_profile *profile, struct json *json,
			      const struct v8_destination *destination, int counter)
{
	enum { PARTS = 4, LOOK_AHEAD = 16 };
	struct builder *builder = json->reader->builder;
	double end = order_samples(profile, json->reader);
	profile->samples.count = profile->id_count;
	for (size_t i = 0; i < profile->samples.count && reader_continues(json->reader); i++) {
		if (i > profile->id_count / PARTS) {
			drop_samples(profile, i);
			i = 0;
		}
		const struct v8_sample *sample = &profile->samples.at[i];
		if (sample->node == V8_NONE)
			continue;
		if (i + LOOK_AHEAD < profile->samples.count && sample[LOOK_AHEAD].node != V8_NONE)
			__builtin_prefetch(&profile->nodes.at[sample[LOOK_AHEAD].node].stack);
		double length =
			(i + 1 < profile->samples.count ? sample[1].time : end) - sample->time;
		int64_t time = destination->start + builder_nanoseconds(sample->time * 1000);
		builder_add(builder, stack_of(profile, json, sample),
			    &(struct sample){destination->context, .timed = true, .time = time});
		builder_weigh(builder, destination->metric, number_is_weight(length) ? length : 0);
		builder_weigh(builder, counter, 1);
	}
}

void v8_add_samples(struct v8_profile *profile, struct json *json,
		    const struct v8_destination *destination)
{
	int counter = builder_samples_metric(json->reader->builder);
	if (destination->metric != METRIC_NONE)
		builder_set_counter(json->reader->builder, destination->metric, counter);
	if (profile->id_count > 0)
		add_timed_samples(profile, json, destination, counter);
	else
		add_hit_counts(profile, json, destination, counter);
}
