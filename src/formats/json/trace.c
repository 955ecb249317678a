#include "formats/json/trace.h"

#include <math.h>

#include "base/number.h"

/* What a hash table and the first items of some arrays take, besides the item that they are for. */
enum { ENTRY_OVERHEAD = 400 };

static uint64_t pair_of(string_id a, string_id b)
{
	return (uint64_t)a << 32 | b;
}

static uint32_t thread_index(struct trace *trace, struct json *json,
			     const struct trace_event *event)
{
	uint32_t fresh = (uint32_t)trace->threads.count + 1;
	uint32_t id = id_map_intern(&trace->thread_indexes, pair_of(event->pid, event->tid), fresh);
	if (id == fresh) {
		json_hold(json, ENTRY_OVERHEAD);
		json_keep(json, &trace->threads, (struct trace_thread){event->pid, event->tid});
	}
	return id - 1;
}

static struct trace_thread *thread_of(struct trace *trace, struct json *json,
				      const struct trace_event *event)
{
	uint32_t index = thread_index(trace, json, event);
	return &trace->threads.at[index];
}

static uint32_t label_of(struct trace *trace, struct json *json, const struct trace_event *event)
{
	/* Without a line, a `filename` is more likely the call's argument than its source. */
	string_id file = event->line > 0 ? event->file : STRING_EMPTY;
	struct trace_label label = {
		.function = {event->name, file},
		.line = file != STRING_EMPTY ? event->line : 0,
		.category = event->category,
		.detail = event->detail,
	};
	uint32_t index = json_intern_struct(json, &trace->label_keys, &label, sizeof label);
	if (index == trace->labels.count)
		json_keep(json, &trace->labels, label);
	return index;
}

/* Counts from the first time, since a date in nanoseconds is more than a sample can hold. */
static int64_t clock_at(struct trace *trace, long double microseconds)
{
	if (!trace->has_origin)
		trace->origin = microseconds;
	trace->has_origin = true;
	return builder_nanoseconds((double)((microseconds - trace->origin) * 1000));
}

/* Chrome leaves out the `dur` of a call that has not returned, and Perfetto gives it as -1. */
static void add_call(struct trace *trace, struct json *json, const struct trace_event *event)
{
	struct trace_call call = {clock_at(trace, event->time), TRACE_UNFINISHED,
				  label_of(trace, json, event), trace->event_count++};
	if (event->duration >= 0)
		call.end = clock_at(trace, event->time + event->duration);
	trace->latest = MAX_OF(trace->latest, event->duration >= 0 ? call.end : call.start);
	struct trace_thread *thread = thread_of(trace, json, event);
	json_keep(json, &thread->calls, call);
}

static void add_edge(struct trace *trace, struct json *json, const struct trace_event *event)
{
	struct trace_edge edge = {clock_at(trace, event->time), label_of(trace, json, event),
				  trace->event_count++ & INT32_MAX, event->phase == 'E'};
	trace->latest = MAX_OF(trace->latest, edge.time);
	struct trace_thread *thread = thread_of(trace, json, event);
	json_keep(json, &thread->edges, edge);
}

static void add_metadata(struct trace *trace, struct json *json, const struct trace_event *event)
{
	if (event->given_name == STRING_EMPTY)
		return;
	if (json_string_is(json, event->name, "thread_name"))
		thread_of(trace, json, event)->name = event->given_name;
	else if (json_string_is(json, event->name, "process_name"))
		id_map_intern(&trace->process_names, event->pid, event->given_name);
}

/* `Profile` comes from the thread that is sampled, and each `ProfileChunk` from the one that takes
 * the samples. They share an `id`. A `CpuProfile` is whole. */
static void add_chunk(struct trace *trace, struct json *json, const struct trace_event *event,
		      const struct trace_chunk *chunk)
{
	uint32_t fresh = (uint32_t)trace->profiles.count + 1;
	uint32_t id = fresh;
	if (!json_string_is(json, event->name, "CpuProfile"))
		id = id_map_intern(&trace->profile_indexes,
				   pair_of(event->pid, json_intern(json, buffer_text(&chunk->id))),
				   fresh);
	if (id == fresh) {
		json_hold(json, ENTRY_OVERHEAD);
		json_keep(json, &trace->profiles, (struct trace_profile){0});
	}
	struct trace_profile *profile = &trace->profiles.at[id - 1];
	if (id == fresh || json_string_is(json, event->name, "Profile")) {
		profile->thread = thread_index(trace, json, event);
		profile->start = clock_at(trace, chunk->v8.start > 0 && chunk->v8.start < 1e18
							 ? chunk->v8.start
							 : event->time);
	}
	v8_append(&profile->v8, &chunk->v8);
}

static bool is_chunk(const struct json *json, const struct trace_event *event)
{
	if (event->phase == 'P')
		return json_string_is(json, event->name, "Profile") ||
		       json_string_is(json, event->name, "ProfileChunk");
	return (event->phase == 'I' || event->phase == 'i') &&
	       json_string_is(json, event->name, "CpuProfile");
}

/* clang from 19 on writes `#include` as an asynchronous span, though it is a call on its thread. */
static char phase_of(const struct json *json, const struct trace_event *event)
{
	if ((event->phase != 'b' && event->phase != 'e') || event->category != event->name ||
	    !json_string_is(json, event->name, "Source"))
		return event->phase;
	return event->phase == 'b' ? 'B' : 'E';
}

static bool has_sound_times(const struct trace_event *event)
{
	bool unfinished = isnan(event->duration) || event->duration == -1;
	return fabsl(event->time) < 1e30L && (event->phase != 'X' || unfinished ||
					      (event->duration >= 0 && event->duration < 1e30));
}

static void note_malformed(struct trace *trace, struct json *json)
{
	if (trace->malformed++ == 0)
		trace->first_malformed = json_position(json);
}

void trace_add_sample(struct trace *trace, struct json *json, const struct trace_event *event)
{
	trace->has_events = true;
	if (!has_sound_times(event) || !number_is_weight(event->weight)) {
		note_malformed(trace, json);
		return;
	}
	struct trace_sample sample = {clock_at(trace, event->time), fabs(event->weight),
				      thread_index(trace, json, event)};
	trace->threads.at[sample.thread].has_samples = true;
	json_keep(json, &trace->samples, sample);
	json_keep(json, &trace->frames.samples, (struct v8_sample){.node = event->frame});
}

static void add_event(struct trace *trace, struct json *json, struct trace_event *event,
		      const struct trace_chunk *chunk)
{
	char phase = event->phase = phase_of(json, event);
	trace->has_events = trace->has_events || phase != '\0';
	trace->asynchronous += phase == 'b' || phase == 'S';
	if (phase == 'M')
		add_metadata(trace, json, event);
	if (phase == 'P' && event->frame != STRING_EMPTY)
		trace_add_sample(trace, json, event);
	if (phase != 'X' && phase != 'B' && phase != 'E' && !is_chunk(json, event))
		return;
	if (event->is_summary && text_starts(json_string_text(json, event->name), "Total "))
		return;
	if (!has_sound_times(event)) {
		note_malformed(trace, json);
	} else if (phase == 'X') {
		add_call(trace, json, event);
	} else if (phase == 'B' || phase == 'E') {
		add_edge(trace, json, event);
	} else {
		add_chunk(trace, json, event, chunk);
	}
}

void trace_take_events(struct trace *trace, struct json *json)
{
	struct trace_chunk chunk = {0};
	for (bool entered = json_enter(json, JSON_ARRAY); entered && json_more(json);) {
		struct trace_event event = trace_event_take(json, &chunk);
		if (!json->fault)
			add_event(trace, json, &event, &chunk);
	}
	trace_chunk_free(&chunk);
}

bool trace_take(struct trace *trace, struct json *json, struct text key)
{
	if (text_is(key, "stackFrames")) {
		trace_take_frames(trace, json);
	} else if (text_is(key, "traceEvents")) {
		trace->has_events = trace->has_events || json_peek(json) == JSON_ARRAY;
		trace_take_events(trace, json);
	} else {
		return false;
	}
	return true;
}

void trace_free(struct trace *trace)
{
	for (size_t i = 0; i < trace->threads.count; i++) {
		array_free(&trace->threads.at[i].calls);
		array_free(&trace->threads.at[i].edges);
	}
	for (size_t i = 0; i < trace->profiles.count; i++)
		v8_free(&trace->profiles.at[i].v8);
	array_free(&trace->threads);
	array_free(&trace->labels);
	array_free(&trace->profiles);
	array_free(&trace->samples);
	array_free(&trace->tallies);
	v8_free(&trace->frames);
	names_release(trace->label_keys);
	id_map_free(&trace->thread_indexes);
	id_map_free(&trace->profile_indexes);
	id_map_free(&trace->process_names);
}
