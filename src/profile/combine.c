#include "profile/combine.h"

#include "base/id_map.h"

/* Gives `to` every metric of `from`. Returns their indexes there, for free(). */
static int *import_metrics(metric_list *to, const metric_list *from)
{
	int *map = xcalloc(from->count, sizeof *map);
	for (size_t m = 0; m < from->count; m++)
		map[m] = metric_intern(to, text_of(from->at[m].name), text_of(from->at[m].unit),
				       from->at[m].side);
	for (size_t m = 0; m < from->count; m++) {
		const struct metric *old = &from->at[m];
		struct metric *metric = &to->at[map[m]];
		metric->counter = old->counter == METRIC_NONE ? METRIC_NONE : map[old->counter];
		metric->negatives =
			old->negatives == METRIC_NONE ? METRIC_NONE : map[old->negatives];
		metric->flags |= old->flags;
		metric->period = old->flags & METRIC_PERIOD_STATED ? old->period : metric->period;
		if (old->note && !metric->note)
			metric->note = xstrdup(old->note);
	}
	return map;
}

/* Appends the rows of `more`, except their stacks and contexts, whose ids must be translated. */
static void append_figures(struct samples *samples, const struct samples *more)
{
	size_t start = samples_count(samples);
	int *metrics = import_metrics(&samples->metrics, &more->metrics);
	for (size_t m = 0; m < more->metrics.count; m++)
		array_place(&samples->metrics.at[metrics[m]].weights, start,
			    &more->metrics.at[m].weights);
	free(metrics);
	while (more->time.count > 0 && samples->time.count < start)
		array_push(&samples->time, TIME_NONE);
	array_place(&samples->time, start, &more->time);
	array_place(&samples->duration, start, &more->duration);
	array_place(&samples->resumes, start, &more->resumes);
	if (samples->first == TIME_NONE ||
	    (more->first != TIME_NONE && more->first < samples->first))
		samples->first = more->first;
	samples->last = MAX_OF(samples->last, more->last);
	samples->order = MAX_OF(samples->order, more->order);
}

static void append_contexts(struct samples *samples, const struct samples *more,
			    const name_id *names)
{
	context_id *ids = contexts_import(&samples->contexts, &more->contexts, names);
	size_t start = samples_count(samples);
	if (more->context.count > 0) {
		array_extend(&samples->context, start + samples_count(more));
		for (size_t i = 0; i < samples_count(more); i++)
			samples->context.at[start + i] = ids[samples_context(more, i)];
	}
	free(ids);
}

/* The tree of `more` is about to be freed, so its frames are translated where they are. */
static void append_stacks(struct samples *samples, struct samples *more, const name_id *names)
{
	frame_id *sites = sites_import(&samples->sites, &more->sites, names);
	name_list *frames = &more->stacks->names;
	for (size_t node = 0; node < frames->count; node++) {
		frame_id frame = frames->at[node];
		frames->at[node] = frame >= FRAME_SITE ? sites[frame - FRAME_SITE] : names[frame];
	}
	node_id *nodes = tree_graft(samples->stacks, more->stacks);
	for (size_t i = 0; i < samples_count(more); i++)
		array_push(&samples->stack, nodes[more->stack.at[i]]);
	free(nodes);
	free(sites);
}

/* A sum of inputs has no one start or duration, and each input has dealt with its own signs. */
static void append_sampling(struct samples *samples, struct sampling more, const name_id *names)
{
	struct sampling own = samples->sampling;
	bool alike = own.event == names[more.event] && own.unit == names[more.unit] &&
		     own.period == more.period;
	samples->sampling =
		alike ? (struct sampling){own.event, own.unit, own.period} : (struct sampling){0};
	for (size_t m = 0; m < samples->metrics.count; m++)
		samples->metrics.at[m].negatives = METRIC_NONE;
}

void combine_append(struct samples *samples, struct samples *more)
{
	samples_pad(more);
	name_id *names = names_import(samples->names, more->names);
	append_figures(samples, more);
	append_contexts(samples, more, names);
	append_stacks(samples, more, names);
	append_sampling(samples, more->sampling, names);
	free(names);
	warning_list_append(&samples->warnings, &more->warnings);
	for (enum ending ending = 0; ending < ENDINGS; ending++)
		if (more->ended_by[ending] && !samples->ended_by[ending])
			samples->ended_by[ending] = xstrdup(more->ended_by[ending]);
	samples_release(more);
}

/* Gives each of the first `count` samples its row among the sums, and moves its stack and context
 * there. A row is never after its first sample, so this can work in place. Returns how many. */
static size_t assign_rows(struct samples *samples, size_t count, uint32_t *rows)
{
	struct id_map seen = {0};
	for (size_t i = 0; i < count; i++) {
		uint64_t key = (uint64_t)samples_context(samples, i) << 32 | samples->stack.at[i];
		rows[i] = id_map_intern(&seen, key, (uint32_t)seen.count + 1) - 1;
		samples->stack.at[rows[i]] = samples->stack.at[i];
		if (samples->context.count > 0)
			samples->context.at[rows[i]] = samples->context.at[i];
	}
	size_t sums = seen.count;
	id_map_free(&seen);
	return sums;
}

static void sum_weights(weight_list *weights, const uint32_t *rows, size_t count, size_t sums)
{
	double *lost = xcalloc(sums, sizeof *lost);
	for (size_t i = 0; i < count; i++) {
		double weight = weights->at[i];
		weights->at[i] = 0;
		weight_add(&weights->at[rows[i]], &lost[rows[i]], weight);
	}
	free(lost);
	array_remove(weights, sums, count);
}

/* A sum of samples has no time or duration, and resumes no call. */
static void drop_summed_times(struct samples *samples, size_t count, size_t sums)
{
	if (count == samples_count(samples)) {
		samples->time.count = samples->duration.count = samples->resumes.count = 0;
		return;
	}
	for (size_t i = 0; i < sums && samples->time.count > 0; i++)
		samples->time.at[i] = TIME_NONE;
	array_remove(&samples->time, sums, count);
	array_remove(&samples->duration, sums, count);
	array_remove(&samples->resumes, sums, count);
}

void combine_sum(struct samples *samples, size_t kept)
{
	samples_tally(samples);
	size_t count = samples_count(samples) - kept;
	uint32_t *rows = xrealloc(NULL, count, sizeof *rows);
	size_t sums = assign_rows(samples, count, rows);
	for (size_t m = 0; m < samples->metrics.count; m++)
		sum_weights(&samples->metrics.at[m].weights, rows, count, sums);
	free(rows);
	drop_summed_times(samples, count, sums);
	array_remove(&samples->context, sums, count);
	array_remove(&samples->stack, sums, count);
	samples->summed = sums;
	if (samples->order == ORDER_KEPT)
		samples->order = ORDER_DROPPED;
}

void combine_drop_times(struct samples *samples, struct range range)
{
	samples_pad(samples);
	for (size_t i = 0; !range_is_whole(range) && i < samples_count(samples); i++) {
		double share = samples_share_in(samples, i, range);
		for (size_t m = 0; m < samples->metrics.count; m++)
			samples->metrics.at[m].weights.at[i] *= share;
	}
	array_free(&samples->time);
	array_free(&samples->duration);
	array_free(&samples->resumes);
	samples->first = samples->last = TIME_NONE;
	samples->cut = range;
}

void combine_average_runs(struct samples *samples)
{
	samples_tally(samples);
	for (size_t m = 0; m < samples->metrics.count; m++) {
		struct metric *metric = &samples->metrics.at[m];
		double runs = (double)samples_runs_on(samples, metric->side);
		for (size_t i = 0; i < metric->weights.count; i++)
			metric->weights.at[i] /= runs;
		metric->total /= runs;
		metric->flags |= METRIC_FRACTIONAL;
	}
}

struct samples *combine_copy(const struct samples *samples)
{
	struct samples *copy = samples_new();
	/* Importing into an empty table gives everything the id that it had. */
	name_id *names = names_import(copy->names, samples->names);
	free(sites_import(&copy->sites, &samples->sites, names));
	free(contexts_import(&copy->contexts, &samples->contexts, names));
	free(names);
	append_figures(copy, samples);
	array_copy(&copy->context, &samples->context);
	array_copy(&copy->stack, &samples->stack);
	tree_release(copy->stacks);
	copy->stacks = tree_copy(samples->stacks);
	copy->summed = samples->summed;
	copy->sampling = samples->sampling;
	for (size_t m = 0; m < copy->metrics.count; m++)
		array_copy(&copy->metrics.at[m].omitted, &samples->metrics.at[m].omitted);
	copy->comparison = comparison_copy(samples->comparison);
	array_copy(&copy->runs, &samples->runs);
	for (size_t r = 0; r < copy->runs.count; r++)
		copy->runs.at[r].name = xstrdup(copy->runs.at[r].name);
	return copy;
}
