#include "perf/import.h"

#include "perf/wait_import.h"

enum { LOOK_AHEAD = 32 };

struct imported_event {
	struct perf_event metrics;
	bool is_wall; /* it is the clock whose samples are the running part of `wall` */
};

struct perf_import {
	/* Has the builder, and an error of its own, since the sink may run on another thread. */
	struct reader reader;
	ARRAY(frame_id) frames;	       /* by their numbers in the batches */
	ARRAY(struct perf_task) tasks; /* by label */
	ARRAY(stack_id) stacks;	       /* by call */
	size_t most_ids;
	struct perf_contexts contexts;
	struct id_map events_by_name; /* maps a name's address to its index in `events`, plus 1 */
	ARRAY(struct imported_event) events;
	struct wait_import waits;
	size_t switch_events; /* how many of the events sample switches */

	/* The last sample, of which the next often repeats much. */
	uint32_t label, cpu;
	struct sample sample;
};

static name_id name_or_none(struct builder *builder, const char *string)
{
	return string ? builder_name(builder, text_of(string)) : NAME_ROOT;
}

static frame_id import_frame(const struct reader *reader, const struct decoded_frame *frame)
{
	struct builder *builder = reader->builder;
	struct site site = {.function = name_or_none(builder, frame->function),
			    .module = name_or_none(builder, frame->module),
			    .file = name_or_none(builder, frame->file),
			    .line = frame->line,
			    .kind = frame->kind,
			    .flags = frame->flags & SITE_UNNAMED,
			    .image = frame->image};
	/* Where nothing will be looked up from the address, it would only split equal frames. */
	bool is_named_later = reader->options.debuginfod && frame->flags & SITE_PROVISIONAL;
	if (frame->image && (!reader->options.lines_unused || is_named_later)) {
		site.flags = frame->flags;
		site.address = frame->address;
		site.debug = frame->debug;
	}
	if (!frame->function)
		site.function =
			perf_name_for_module(builder, text_of(frame->module ? frame->module : ""));
	else if (frame->kind == KIND_JIT && !frame->file)
		site.file = perf_locate_compiled(builder, site.function);
	return builder_site(builder, &site);
}

static struct perf_task import_label(const struct perf_import *import,
				     const struct thread_label *label)
{
	struct builder *builder = import->reader.builder;
	bool keeps_ids = import->tasks.count < import->most_ids;
	return (struct perf_task){
		.pid = keeps_ids ? (int32_t)label->pid : -1,
		.tid = keeps_ids ? (int32_t)label->tid : -1,
		.process = builder_name(builder, text_trim(text_of(label->process.text))),
		.thread = builder_name(builder, text_trim(text_of(label->thread.text))),
	};
}

static void declare(struct perf_import *import, const struct decoded_sample *sample,
		    bool has_states)
{
	struct imported_event event = {.is_wall = has_states && !import->waits.has_wall &&
						  sample->has_period &&
						  perf_event_is_clock(text_of(sample->event))};
	perf_event_declare(&import->reader, text_of(sample->event), sample->has_period,
			   &event.metrics);
	array_push(&import->events, event);
	import->switch_events += sample->is_switch;
	if (has_states)
		wait_import_declare(&import->waits, event.is_wall);
	else if (sample->is_switch && reader_ok(&import->reader))
		builder_set_note(import->reader.builder, event.metrics.own.periods,
				 "this counts switches, and not the time spent waiting; for that, "
				 "give perf record --switch-events, or use serac --record");
}

/* NULL if there are too many. */
static const struct imported_event *event_of(struct perf_import *import,
					     const struct decoded_sample *sample, bool has_states)
{
	uint32_t fresh = (uint32_t)import->events.count + 1;
	uint32_t id = id_map_intern(&import->events_by_name, (uintptr_t)sample->event, fresh);
	if (id == fresh)
		declare(import, sample, has_states);
	return reader_ok(&import->reader) ? &import->events.at[id - 1] : NULL;
}

static void describe(struct perf_import *import, const struct decoded_sample *sample)
{
	if (sample->label != import->label || sample->cpu != import->cpu) {
		struct perf_task task = import->tasks.at[sample->label];
		task.cpu = (int32_t)sample->cpu;
		task.state = import->waits.states[STATE_RUNNING];
		import->sample.context =
			perf_context(&import->contexts, import->reader.builder, &task);
		import->label = sample->label;
		import->cpu = sample->cpu;
	}
	/* `perf record --off-cpu` adds its sums under a time that is beyond all others. */
	bool timed = sample->time > 0 && sample->time <= INT64_MAX;
	if (timed || sample->has_lasted) {
		uint64_t length =
			timed && sample->has_lasted ? MIN_OF(sample->period, sample->time) : 0;
		import->sample.timed = timed;
		import->sample.time = timed ? (int64_t)(sample->time - length) : 0;
		import->sample.duration = (int64_t)length;
	}
}

/* A call's caller must be fetched first, and only then can its place in the profile be. */
static void prefetch_calls(struct perf_import *import, const struct decoded_call *calls)
{
	struct decoded_call near = calls[LOOK_AHEAD / 2];
	struct decoded_call far = calls[LOOK_AHEAD];
	__builtin_prefetch(&import->stacks.at[far.caller]);
	__builtin_prefetch(&import->frames.at[far.frame]);
	if (near.caller < import->stacks.count)
		builder_prefetch(import->reader.builder, import->stacks.at[near.caller],
				 import->frames.at[near.frame]);
}

static void import_calls(struct perf_import *import, const struct perf_batch *batch)
{
	import->stacks.count = 1 + (size_t)batch->calls_before;
	array_reserve(&import->stacks, import->stacks.count + batch->calls.count);
	for (size_t i = 0; i < batch->calls.count; i++) {
		const struct decoded_call *call = &batch->calls.at[i];
		if (i + LOOK_AHEAD < batch->calls.count)
			prefetch_calls(import, call);
		stack_id stack =
			builder_push(import->reader.builder, import->stacks.at[call->caller],
				     import->frames.at[call->frame]);
		array_push(&import->stacks, stack);
	}
}

static void import_samples(struct perf_import *import, const struct perf_batch *batch)
{
	struct builder *builder = import->reader.builder;
	for (size_t i = 0; i < batch->samples.count; i++) {
		const struct decoded_sample *sample = &batch->samples.at[i];
		const struct imported_event *event = event_of(import, sample, batch->has_states);
		if (!event)
			return;
		describe(import, sample);
		builder_add(builder, import->stacks.at[sample->call], &import->sample);
		perf_event_weigh(builder, &event->metrics, (double)sample->period);
		if (event->is_wall)
			wait_import_weigh_running(&import->waits, (double)sample->period);
	}
}

static void take(void *context, struct perf_batch *batch)
{
	struct perf_import *import = context;
	for (size_t i = 0; i < batch->frames.count; i++) {
		const struct decoded_frame *frame = &batch->frames.at[i];
		array_push(&import->frames, import_frame(&import->reader, frame));
		if (batch->has_states && frame->kind == KIND_KERNEL && frame->function)
			wait_import_note_kernel_frame(&import->waits, array_last(&import->frames),
						      frame->function);
	}
	for (size_t i = 0; i < batch->labels.count; i++) {
		struct perf_task task = import_label(import, &batch->labels.at[i]);
		array_push(&import->tasks, task);
	}
	import_calls(import, batch);
	import_samples(import, batch);
	for (size_t i = 0; i < batch->stretches.count; i++) {
		const struct decoded_stretch *stretch = &batch->stretches.at[i];
		wait_import_declare(&import->waits, false);
		wait_import_add(&import->waits, stretch, import->tasks.at[stretch->label],
				import->stacks.at[stretch->call]);
	}
}

void perf_import_expect_clock(struct perf_import *import, const char *event)
{
	event_of(import, &(struct decoded_sample){event, .has_period = true}, true);
}

struct perf_import *perf_import_start(const struct reader *reader, size_t most_ids,
				      struct perf_sink *sink)
{
	struct perf_import *import = xcalloc(1, sizeof *import);
	*import = (struct perf_import){
		.reader = {.builder = reader->builder, .options = reader->options},
		.most_ids = most_ids,
		.label = UINT32_MAX};
	import->waits = (struct wait_import){reader->builder, &import->contexts};
	array_push(&import->stacks, STACK_EMPTY);
	builder_samples_metric(reader->builder);
	*sink = (struct perf_sink){take, import, reader->watch ? &reader->watch->stop : NULL};
	return import;
}

bool perf_import_has_dropped_ids(const struct perf_import *import)
{
	return import->tasks.count > import->most_ids;
}

void perf_import_finish(struct perf_import *import, struct reader *reader)
{
	if (!reader_ok(&import->reader))
		error_set(&reader->error, "%s", import->reader.error.text);
	if (import->waits.has_off_cpu && import->switch_events == import->events.count)
		wait_import_prefer(&import->waits);
	wait_import_free(&import->waits);
	array_free(&import->frames);
	array_free(&import->tasks);
	perf_contexts_free(&import->contexts);
	id_map_free(&import->events_by_name);
	array_free(&import->events);
	array_free(&import->stacks);
	free(import);
}
