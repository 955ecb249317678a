#include "modes/chart/schedule.h"

#include <math.h>

#include "analyze/waiting.h"
#include "base/id_map.h"

/* Looking further for a free lane would take quadratic time when thousands run at once. */
enum { LANES_TRIED = 64 };

struct thread_span {
	double from, to, weight;
	size_t samples;
	context_id context;
	uint32_t number; /* its place when it was first met */
};

struct thread_spans {
	ARRAY(struct thread_span) list;
	uint32_t *of_context; /* a thread's number */
};

static bool takes_part(const struct schedule *schedule, size_t sample)
{
	return schedule->profile->samples->time.at[sample] != TIME_NONE &&
	       profile_weight(schedule->profile, schedule->metric, sample) > 0;
}

/* A thread is known by its pid as well as its own tag, since two processes of a trace may give
 * their threads the same numbers. */
static struct thread_spans find_threads(const struct schedule *schedule)
{
	const struct samples *samples = schedule->profile->samples;
	struct thread_spans threads = {
		.of_context = xcalloc(samples->contexts.entries.count, sizeof(uint32_t))};
	array_reserve(&threads.list, 1);
	name_id pid = tags_find_key(samples, TEXT("pid"));
	struct id_map numbers = {0};
	for (size_t c = 0; c < samples->contexts.entries.count; c++) {
		const struct context *context = &samples->contexts.entries.at[c];
		uint64_t key = (uint64_t)context_value(context, pid) << 32 |
			       context_value(context, schedule->key);
		uint32_t fresh = (uint32_t)threads.list.count;
		threads.of_context[c] = id_map_intern(&numbers, key, fresh + 1) - 1;
		if (threads.of_context[c] == fresh)
			array_push(&threads.list,
				   (struct thread_span){INFINITY, -INFINITY, .number = fresh});
	}
	id_map_free(&numbers);
	for (size_t i = 0; i < samples_count(samples); i++) {
		if (!takes_part(schedule, i))
			continue;
		struct thread_span *thread =
			&threads.list.at[threads.of_context[samples_context(samples, i)]];
		double time = (double)samples->time.at[i];
		thread->from = MIN_OF(thread->from, time);
		thread->to =
			MAX_OF(thread->to, time + timing_length(&schedule->timing, samples, i));
		thread->weight += profile_weight(schedule->profile, schedule->metric, i);
		thread->context = samples_context(samples, i);
		thread->samples++;
	}
	return threads;
}

static int earliest_thread_first(const void *left, const void *right)
{
	const struct thread_span *a = left;
	const struct thread_span *b = right;
	return a->from != b->from ? COMPARE(a->from, b->from) : COMPARE(a->number, b->number);
}

/* Adds the lanes, with room for their stints. Returns each thread's lane by its number. */
static uint32_t *assign_lanes(struct schedule *schedule, struct thread_spans *threads)
{
	uint32_t *lanes = xcalloc(threads->list.count, sizeof *lanes);
	array_reserve(&schedule->lanes, 1);
	array_sort(&threads->list, earliest_thread_first);
	while (threads->list.count > 0 && array_last(&threads->list).samples == 0)
		threads->list.count--;
	size_t shared = threads->list.count > MOST_THREADS_APART ? LANES_TRIED : 0;
	double free_from[LANES_TRIED] = {0};
	for (size_t t = 0; t < threads->list.count; t++) {
		const struct thread_span *thread = &threads->list.at[t];
		size_t lane = 0;
		while (lane < shared && free_from[lane] > thread->from)
			lane++;
		if (lane < shared)
			free_from[lane] = thread->to;
		else
			lane = schedule->lanes.count;
		if (lane == schedule->lanes.count)
			array_push(&schedule->lanes,
				   (struct lane_stints){.context = thread->context});
		schedule->lanes.at[lane].end += thread->samples;
		schedule->lanes.at[lane].weight += thread->weight;
		schedule->lanes.at[lane].threads++;
		lanes[thread->number] = (uint32_t)lane;
	}
	return lanes;
}

static void add_stints(struct schedule *schedule, const struct thread_spans *threads,
		       const uint32_t *lanes)
{
	size_t count = 0;
	for (size_t i = 0; i < schedule->lanes.count; i++) {
		struct lane_stints *lane = &schedule->lanes.at[i];
		lane->first = count;
		count += lane->end;
		lane->end = lane->first;
	}
	array_extend(&schedule->stints, count + 1);
	const struct samples *samples = schedule->profile->samples;
	for (uint32_t i = 0; i < samples_count(samples); i++) {
		if (!takes_part(schedule, i))
			continue;
		struct lane_stints *lane =
			&schedule->lanes
				 .at[lanes[threads->of_context[samples_context(samples, i)]]];
		schedule->stints.at[lane->end++] =
			(struct stint){(double)samples->time.at[i], .sample = i};
	}
}

static int earliest_stint_first(const void *left, const void *right)
{
	const struct stint *a = left;
	const struct stint *b = right;
	return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(a->sample, b->sample);
}

static void sort_stints(struct stint *stints, size_t count)
{
	size_t sorted = 1;
	while (sorted < count && stints[sorted - 1].start <= stints[sorted].start)
		sorted++;
	if (sorted < count)
		qsort(stints, count, sizeof *stints, earliest_stint_first);
}

static double end_of_sample(const struct schedule *schedule, uint32_t sample)
{
	const struct samples *samples = schedule->profile->samples;
	return (double)samples->time.at[sample] + timing_length(&schedule->timing, samples, sample);
}

/* A wait that was found by polling has no sharp start, and may seem to begin before the last sample
 * that led up to it. It would then be cut off there, so it is moved after that sample. */
static void untangle_waits(struct schedule *schedule, const struct lane_stints *lane)
{
	const struct samples *samples = schedule->profile->samples;
	struct stint *stints = schedule->stints.at;
	for (size_t i = lane->first; schedule->waits && i + 1 < lane->end; i++) {
		struct stint wait = stints[i];
		double end = end_of_sample(schedule, wait.sample);
		double next_end = end_of_sample(schedule, stints[i + 1].sample);
		if (!timing_lasts(samples, wait.sample) ||
		    end - next_end <= stints[i + 1].start - wait.start)
			continue;
		stints[i] = stints[i + 1];
		wait.start = fmin(next_end, i + 2 < lane->end ? stints[i + 2].start : INFINITY);
		stints[i + 1] = wait;
	}
}

/* Returns the longest gap after a sample that counts as no pause, as a multiple of its length. */
static double reach_of(const struct schedule *schedule, uint32_t sample)
{
	if (timing_lasts(schedule->profile->samples, sample))
		return 1;
	return schedule->timing.lengths ? 1.25 : 1.75;
}

/* Gives each stint its length. A timer is never exact, so a sample lasts until the next unless the
 * gap is nearly wide enough for another. Samples to which a coarse clock gave the same time divide
 * that length equally. */
static void measure_stints(struct schedule *schedule, const struct lane_stints *lane)
{
	const struct samples *samples = schedule->profile->samples;
	struct stint *stints = schedule->stints.at;
	for (size_t first = lane->first, end = first; first < lane->end; first = end) {
		double start = stints[first].start;
		while (end < lane->end && stints[end].start == start)
			end++;
		double gap = end < lane->end ? stints[end].start - start : INFINITY;
		double length = timing_length(&schedule->timing, samples, stints[end - 1].sample);
		double reach = length * reach_of(schedule, stints[end - 1].sample);
		double each = (gap <= reach ? gap : length) / (double)(end - first);
		for (size_t i = first; i < end; i++) {
			stints[i].start = start + each * (double)(i - first);
			stints[i + 1].busy_before = stints[i].busy_before + each;
		}
	}
}

static int busiest_first(const void *left, const void *right)
{
	const struct lane_stints *a = left;
	const struct lane_stints *b = right;
	return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->first, b->first);
}

struct schedule *schedule_new(struct profile *profile, int metric)
{
	const struct samples *samples = profile->samples;
	name_id tid = tags_find_key(samples, TEXT("tid"));
	struct schedule schedule = {profile_retain(profile), metric, timing_of(samples, metric),
				    tid != NAME_ROOT ? tid : tags_find_key(samples, TEXT("thread")),
				    .references = 1};
	if (metric != waiting_metrics(samples, AFTER).running)
		schedule.waits = waiting_contexts(samples);
	struct thread_spans threads = find_threads(&schedule);
	uint32_t *lanes = assign_lanes(&schedule, &threads);
	add_stints(&schedule, &threads, lanes);
	for (size_t i = 0; i < schedule.lanes.count; i++)
		sort_stints(schedule.stints.at + schedule.lanes.at[i].first,
			    schedule.lanes.at[i].end - schedule.lanes.at[i].first);
	for (size_t i = 0; i < schedule.lanes.count; i++) {
		untangle_waits(&schedule, &schedule.lanes.at[i]);
		measure_stints(&schedule, &schedule.lanes.at[i]);
	}
	array_sort(&schedule.lanes, busiest_first);
	free(lanes);
	free(threads.of_context);
	array_free(&threads.list);
	return xmemdup(&schedule, 1, sizeof schedule);
}

struct schedule *schedule_retain(struct schedule *schedule)
{
	schedule->references++;
	return schedule;
}

void schedule_release(struct schedule *schedule)
{
	if (--schedule->references > 0)
		return;
	profile_release(schedule->profile);
	free(schedule->waits);
	array_free(&schedule->lanes);
	array_free(&schedule->stints);
	free(schedule);
}

size_t schedule_stint_after(const struct schedule *schedule, size_t lane, double time)
{
	size_t at = 0;
	find_first(at, schedule->lanes.at[lane].first, schedule->lanes.at[lane].end,
		   schedule_end_of(schedule, at) > time);
	return at;
}

double schedule_busy_until(const struct schedule *schedule, size_t lane, double time)
{
	size_t index = schedule_stint_after(schedule, lane, time);
	const struct stint *stint = &schedule->stints.at[index];
	return stint->busy_before +
	       (index < schedule->lanes.at[lane].end ? fmax(time - stint->start, 0) : 0);
}

size_t schedule_stint_at_busy(const struct schedule *schedule, size_t lane, double busy)
{
	size_t at = 0;
	find_first(at, schedule->lanes.at[lane].first, schedule->lanes.at[lane].end - 1,
		   schedule->stints.at[at + 1].busy_before > busy);
	return at;
}

double schedule_running_in(const struct schedule *schedule, size_t lane, struct range window)
{
	if (!schedule->waits)
		return schedule_busy_until(schedule, lane, window.to) -
		       schedule_busy_until(schedule, lane, window.from);
	const struct samples *samples = schedule->profile->samples;
	double running = 0;
	for (size_t i = schedule_stint_after(schedule, lane, window.from);
	     i < schedule->lanes.at[lane].end && schedule->stints.at[i].start < window.to; i++) {
		uint32_t sample = schedule->stints.at[i].sample;
		if (!schedule->waits[samples_context(samples, sample)])
			running += samples->metrics.at[schedule->metric].weights.at[sample] *
				   schedule->timing.length_unit *
				   samples_share_in(samples, sample, window);
	}
	return running;
}
