#include "profile/builder.h"

#include <math.h>

#include "profile/combine.h"
#include "profile/tree_batch.h"

/* The limit is 73 years in nanoseconds, so that times can be added and subtracted without
 * overflow. A sample from beyond it is taken to have no time. */
static const int64_t latest_time = (INT64_C(1) << 61) - 1;

struct builder {
	struct samples *samples;
	struct tree_batch
		batch;	    /* the frames of the last few samples, whose stacks are not known */
	size_t limit, kept; /* `limit` is 0 when there is none */
	size_t added, lengthened;
};

struct builder *builder_new(void)
{
	return xmemdup(&(struct builder){.samples = samples_new()}, 1, sizeof(struct builder));
}

void builder_free(struct builder *builder)
{
	if (!builder)
		return;
	samples_release(builder->samples);
	array_free(&builder->batch.names);
	free(builder);
}

int builder_metric(struct builder *builder, struct text name, struct text unit, unsigned flags)
{
	int metric = metric_intern(&builder->samples->metrics, name, unit, AFTER);
	builder->samples->metrics.at[metric].flags |= flags;
	return metric;
}

int builder_samples_metric(struct builder *builder)
{
	int metric = builder_metric(builder, TEXT("samples"), TEXT("samples"), 0);
	builder_set_counter(builder, metric, metric);
	return metric;
}

int builder_before_metric(struct builder *builder, int metric)
{
	metric_list *metrics = &builder->samples->metrics;
	struct metric after = metrics->at[metric];
	int before = metric_intern(metrics, text_of(after.name), text_of(after.unit), BEFORE);
	metrics->at[before].flags |= after.flags;
	return before;
}

int builder_find_metric(const struct builder *builder, struct text name)
{
	return metric_find(&builder->samples->metrics, name, AFTER);
}

size_t builder_metric_count(const struct builder *builder)
{
	return builder->samples->metrics.count;
}

void builder_set_counter(struct builder *builder, int metric, int counter)
{
	builder->samples->metrics.at[metric].counter = counter;
}

void builder_set_note(struct builder *builder, int metric, const char *note)
{
	free(builder->samples->metrics.at[metric].note);
	builder->samples->metrics.at[metric].note = xstrdup(note);
}

void builder_set_negatives(struct builder *builder, int metric, int negatives)
{
	builder->samples->metrics.at[metric].negatives = negatives;
}

void builder_set_sampling(struct builder *builder, struct sampling sampling)
{
	builder->samples->sampling = sampling;
}

name_id builder_name(struct builder *builder, struct text text)
{
	return names_intern(builder->samples->names, text);
}

void builder_names(struct builder *builder, const struct text *texts, size_t count, name_id *ids)
{
	names_intern_all(builder->samples->names, texts, count, ids);
}

struct text builder_text(const struct builder *builder, name_id name)
{
	return names_text(builder->samples->names, name);
}

void builder_set_kind(struct builder *builder, name_id function, enum kind kind)
{
	builder->samples->names->entries.at[function].kinds |= kind;
}

void builder_locate(struct builder *builder, name_id function, struct text file, uint32_t line)
{
	names_define(builder->samples->names, function, file, line);
}

void builder_set_numeric(struct builder *builder, name_id key)
{
	names_add_trait(builder->samples->names, key, TRAIT_NUMERIC);
}

frame_id builder_site(struct builder *builder, const struct site *site)
{
	builder_set_kind(builder, site->function, site->kind);
	if (site->file != NAME_ROOT)
		names_locate(builder->samples->names, site->function,
			     builder_text(builder, site->file), site->line);
	return sites_intern(&builder->samples->sites, site);
}

context_id builder_context(struct builder *builder, const struct tag *tags, size_t count,
			   name_id root)
{
	return contexts_intern(&builder->samples->contexts, &(struct context){tags, count, root});
}

stack_id builder_push(struct builder *builder, stack_id stack, frame_id frame)
{
	return tree_child(builder->samples->stacks, stack, frame);
}

void builder_prefetch(const struct builder *builder, stack_id stack, frame_id frame)
{
	const struct tree *stacks = builder->samples->stacks;
	__builtin_prefetch(&stacks->names.at[stack + 1]);
	__builtin_prefetch(tree_home(stacks, stack, frame));
}

stack_id builder_pop(const struct builder *builder, stack_id stack)
{
	return tree_parent(builder->samples->stacks, stack);
}

frame_id builder_top(const struct builder *builder, stack_id stack)
{
	return builder->samples->stacks->names.at[stack];
}

int64_t builder_nanoseconds(double nanoseconds)
{
	return isnan(nanoseconds) ? 0 : llround(CLAMP(nanoseconds, -0x1p61, 0x1p61));
}

static void finish_batch(struct builder *builder)
{
	node_list *stacks = &builder->samples->stack;
	if (builder->batch.count > 0)
		tree_batch_finish(&builder->batch, builder->samples->stacks,
				  stacks->at + stacks->count - builder->batch.count);
}

/* Summing visits every earlier sum again, so it waits until there are at least as many new samples
 * as sums. That keeps the whole cost linear. */
static void keep_within_limit(struct builder *builder)
{
	struct samples *samples = builder->samples;
	size_t unsummed = samples_count(samples) - samples->summed;
	if (builder->limit == 0 || unsummed < builder->limit ||
	    unsummed - builder->kept < samples->summed)
		return;
	finish_batch(builder);
	combine_sum(samples, builder->kept);
}

/* Stores only what is not the default, so that an array stays empty if the format lacks it. */
static void add_row(struct builder *builder, stack_id stack, const struct sample *sample)
{
	keep_within_limit(builder);
	struct samples *samples = builder->samples;
	size_t row = samples_count(samples);
	array_push(&samples->stack, stack);
	builder->added++;
	if (sample->context != CONTEXT_NONE)
		array_set(&samples->context, row, sample->context);
	if (sample->resumes)
		array_set(&samples->resumes, row, true);
	if (!sample->timed || sample->time < -latest_time || sample->time > latest_time)
		return;
	while (samples->time.count < row)
		array_push(&samples->time, TIME_NONE);
	array_push(&samples->time, sample->time);
	if (sample->duration > 0)
		array_set(&samples->duration, row, MIN_OF(sample->duration, latest_time));
}

void builder_add(struct builder *builder, stack_id stack, const struct sample *sample)
{
	finish_batch(builder);
	if (stack == STACK_EMPTY &&
	    builder->samples->contexts.entries.at[sample->context].root == NAME_ROOT)
		stack = builder_push(builder, stack, builder_name(builder, TEXT(NO_STACK)));
	add_row(builder, stack, sample);
}

void builder_add_frames(struct builder *builder, const frame_id *frames, size_t depth,
			size_t shared, const struct sample *sample)
{
	if (depth == 0) {
		builder_add(builder, STACK_EMPTY, sample);
		return;
	}
	add_row(builder, NODE_NONE, sample);
	tree_batch_add(&builder->batch, frames, depth, shared);
	if (builder->batch.count == TREE_BATCH_SIZE)
		finish_batch(builder);
}

void builder_weigh(struct builder *builder, int metric, double weight)
{
	struct samples *samples = builder->samples;
	array_set(&samples->metrics.at[metric].weights, samples_count(samples) - 1, weight);
}

/* Summing takes rows away only from the start of the table. */
static size_t row_of(const struct builder *builder, size_t number)
{
	return samples_count(builder->samples) - (builder->added - number);
}

bool builder_lengthen(struct builder *builder, size_t number, int64_t end)
{
	struct samples *samples = builder->samples;
	if (builder->added - number > samples_count(samples) - samples->summed)
		return false;
	size_t row = row_of(builder, number);
	if (row >= samples->duration.count || samples->duration.at[row] == 0)
		return false;
	samples->duration.at[row] = MAX_OF(end - samples->time.at[row], samples->duration.at[row]);
	builder->lengthened++;
	return true;
}

void builder_weigh_more(struct builder *builder, size_t number, int metric, double weight)
{
	size_t row = row_of(builder, number);
	weight_list *weights = &builder->samples->metrics.at[metric].weights;
	array_extend(weights, row + 1)[row] += weight;
}

size_t builder_changes(const struct builder *builder)
{
	return builder->added + builder->lengthened;
}

void builder_set_unordered(struct builder *builder)
{
	builder->samples->order = ORDER_SUMMED;
	builder->limit = BUILDER_SUM_LIMIT;
	builder->kept = 0;
}

void builder_set_limit(struct builder *builder, size_t limit, size_t kept)
{
	builder->limit = limit;
	builder->kept = kept;
}

void builder_set_comparison(struct builder *builder, struct comparison comparison)
{
	builder->samples->comparison = comparison_copy(comparison);
	builder->samples->order = ORDER_MIXED;
	builder->limit = 0;
}

void builder_move_to_before(struct builder *builder, int metric, struct text name)
{
	struct metric *moved = &builder->samples->metrics.at[metric];
	free(moved->name);
	moved->name = text_copy(name);
	moved->side = BEFORE;
}

void builder_set_period(struct builder *builder, int metric, double period)
{
	builder->samples->metrics.at[metric].period = period;
	builder->samples->metrics.at[metric].flags |= METRIC_PERIOD_STATED;
}

void builder_add_omitted(struct builder *builder, int metric, double weight)
{
	array_push(&builder->samples->metrics.at[metric].omitted, weight);
}

void builder_add_run(struct builder *builder, struct run run)
{
	struct samples *samples = builder->samples;
	run.name = xstrdup(run.name);
	size_t at = samples->runs.count;
	array_push(&samples->runs, run);
	for (; at > 0 && samples->runs.at[at - 1].side > run.side; at--)
		samples->runs.at[at] = samples->runs.at[at - 1];
	samples->runs.at[at] = run;
}

size_t builder_count(const struct builder *builder)
{
	return builder->added;
}

struct builder *builder_fork(const struct builder *builder)
{
	struct builder *later = builder_new();
	builder_set_limit(later, builder->limit, builder->kept);
	return later;
}

void builder_join(struct builder *builder, struct builder *later)
{
	finish_batch(builder);
	finish_batch(later);
	combine_append(builder->samples, later->samples);
	builder->added += later->added;
	later->samples = NULL;
	builder_free(later);
}

static struct samples *complete(struct samples *samples)
{
	contexts_name_processes(&samples->contexts, samples->names);
	samples_tally(samples);
	samples_start_at_zero(samples);
	return samples;
}

struct samples *builder_snapshot(struct builder *builder)
{
	finish_batch(builder);
	return complete(combine_copy(builder->samples));
}

struct samples *builder_finish(struct builder *builder)
{
	finish_batch(builder);
	struct samples *samples = samples_retain(builder->samples);
	builder_free(builder);
	return complete(samples);
}

void builder_join_run(struct builder *builder, struct builder *recorded, struct run run)
{
	struct samples *more = builder_finish(recorded);
	for (size_t m = 0; m < more->metrics.count; m++)
		more->metrics.at[m].side = run.side;
	run.first = samples_count(builder->samples);
	run.end = run.first + samples_count(more);
	builder->added += samples_count(more);
	combine_append(builder->samples, more);
	builder_add_run(builder, run);
}
