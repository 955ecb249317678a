/* Turns the threads and the CPU profiles of a trace into samples. */
#include "formats/json/trace.h"

enum { MOST_TAGS = 6 };

/* A label's context, on the thread that last used it. */
struct cached_context {
	const struct trace_thread *thread;
	context_id context;
};

struct build {
	struct trace *trace;
	struct json *json;
	bool has_calls, has_samples; /* the samples are a CPU profile's, or the trace's own */
	bool has_roots;
	bool tids_repeat; /* in different processes */

	int metric;
	const struct trace_thread *thread;
	struct cached_context *contexts; /* by label */
};

/* Roots tell threads apart by name. Their ids would only keep two runs from being compared. */
static void survey_threads(struct build *build)
{
	struct trace *trace = build->trace;
	for (size_t i = 0; i < trace->profiles.count; i++)
		trace->threads.at[trace->profiles.at[i].thread].has_samples |=
			trace->profiles.at[i].v8.nodes.count + trace->profiles.at[i].v8.id_count >
			0;
	struct id_map tids = {0};
	uint32_t busy = 0;
	bool named = false;
	for (size_t i = 0; i < trace->threads.count; i++) {
		const struct trace_thread *thread = &trace->threads.at[i];
		bool has_calls = thread->calls.count + thread->edges.count > 0;
		if (!has_calls && !thread->has_samples)
			continue;
		id_map_intern(&tids, thread->tid, ++busy);
		build->has_calls = build->has_calls || has_calls;
		build->has_samples = build->has_samples || thread->has_samples;
		named = named || thread->name != STRING_EMPTY;
	}
	build->tids_repeat = tids.count < busy;
	build->has_roots = busy > 1 && named;
	id_map_free(&tids);
}

struct tag_set {
	struct tag at[MOST_TAGS];
	size_t count;
};

static void add_tag(struct tag_set *tags, struct json *json, const char *key, struct text value)
{
	if (value.length > 0)
		tags->at[tags->count++] = json_tag(json, key, value);
}

static context_id context_of(const struct build *build, const struct trace_thread *thread,
			     const struct trace_label *label)
{
	struct json *json = build->json;
	struct buffer tid = {0};
	if (build->tids_repeat) {
		buffer_add(&tid, json_string_text(json, thread->pid));
		buffer_add_byte(&tid, '/');
	}
	buffer_add(&tid, json_string_text(json, thread->tid));
	struct text name = text_trim(json_string_text(json, thread->name));
	string_id process = id_map_find(&build->trace->process_names, thread->pid);

	struct tag_set tags = {0};
	add_tag(&tags, json, "process", json_string_text(json, process));
	add_tag(&tags, json, "pid", json_string_text(json, thread->pid));
	add_tag(&tags, json, "thread", name);
	add_tag(&tags, json, "tid", buffer_text(&tid));
	add_tag(&tags, json, "category", json_string_text(json, label->category));
	add_tag(&tags, json, "detail", json_string_text(json, label->detail));
	buffer_free(&tid);
	struct builder *builder = json->reader->builder;
	name_id root = build->has_roots
			       ? builder_name(builder, name.length > 0 ? name : TEXT("[unnamed]"))
			       : NAME_ROOT;
	return builder_context(builder, tags.at, tags.count, root);
}

static void add_stretch(void *context, stack_id stack, uint32_t label, struct sample sample)
{
	struct build *build = context;
	struct cached_context *cached = &build->contexts[label];
	if (cached->thread != build->thread)
		*cached = (struct cached_context){
			build->thread,
			context_of(build, build->thread, &build->trace->labels.at[label])};
	sample.context = cached->context;
	builder_add(build->json->reader->builder, stack, &sample);
	builder_weigh(build->json->reader->builder, build->metric, (double)sample.duration / 1000);
}

static void add_calls(struct build *build)
{
	struct trace *trace = build->trace;
	struct reader *reader = build->json->reader;
	build->metric = builder_metric(reader->builder, TEXT("time"), TEXT("microseconds"),
				       build->has_samples ? METRIC_EVENT : 0);
	build->contexts = xcalloc(trace->labels.count, sizeof *build->contexts);
	for (size_t i = 0; i < trace->threads.count && reader_continues(reader); i++) {
		build->thread = &trace->threads.at[i];
		trace_visit_calls(trace, &trace->threads.at[i], build->json, add_stretch, build);
	}
	free(build->contexts);
}

/* Samples and calls cover the same time, so where there are both they must not be added up. */
static void add_profiles(const struct build *build)
{
	struct trace *trace = build->trace;
	struct reader *reader = build->json->reader;
	int metric = builder_metric(reader->builder, text_of(build->has_calls ? "js-time" : "time"),
				    TEXT("microseconds"), build->has_calls ? METRIC_EVENT : 0);
	size_t damaged = 0;
	struct v8_fault first = {0};
	for (size_t i = 0; i < trace->profiles.count && reader_continues(reader); i++) {
		struct trace_profile *profile = &trace->profiles.at[i];
		context_id context = context_of(build, &trace->threads.at[profile->thread],
						&(struct trace_label){0});
		if (v8_link(&profile->v8, build->json, &first))
			v8_add_samples(&profile->v8, build->json,
				       &(struct v8_destination){metric, context, profile->start});
		else
			damaged++;
		v8_free(&profile->v8);
	}
	if (damaged > 0)
		reader_warn_of_loss(reader, "%zu of %zu CPU profiles left out, since %s", damaged,
				    trace->profiles.count, first.error.text);
}

/* A `weight` is usually 1. Any other says how much a sample stands for, in no stated unit. */
static int own_samples_metric(const struct build *build)
{
	struct builder *builder = build->json->reader->builder;
	unsigned flags = build->has_calls ? METRIC_EVENT : 0;
	for (size_t i = 0; i < build->trace->samples.count; i++)
		if (build->trace->samples.at[i].weight != 1)
			return builder_metric(builder, TEXT("weight"), TEXT("samples"),
					      flags | METRIC_UNIT_ASSUMED);
	return builder_metric(builder, TEXT("samples"), TEXT("samples"), flags);
}

static void add_own_samples(const struct build *build)
{
	struct trace *trace = build->trace;
	struct reader *reader = build->json->reader;
	struct v8_profile *frames = &trace->frames;
	struct v8_fault fault = {0};
	frames->id_count = frames->time_count = frames->samples.count;
	if (!v8_link(frames, build->json, &fault)) {
		reader_warn_of_loss(reader, "its samples are left out, since %s", fault.error.text);
		return;
	}
	int metric = own_samples_metric(build);
	int counter = builder_samples_metric(reader->builder);
	builder_set_counter(reader->builder, metric, counter);
	context_id *contexts = xcalloc(trace->threads.count, sizeof *contexts);
	for (size_t t = 0; t < trace->threads.count; t++)
		contexts[t] = context_of(build, &trace->threads.at[t], &(struct trace_label){0});
	for (size_t i = 0; i < trace->samples.count && reader_continues(reader); i++) {
		struct trace_sample sample = trace->samples.at[i];
		uint32_t node = frames->samples.at[i].node;
		if (node == V8_NONE)
			continue;
		builder_add(reader->builder, v8_place(frames, build->json, node),
			    &(struct sample){contexts[sample.thread], true, sample.time});
		builder_weigh(reader->builder, metric, sample.weight);
		builder_weigh(reader->builder, counter, 1);
	}
	free(contexts);
}

static const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

static void warn_of_events(const struct trace *trace, struct reader *reader)
{
	if (trace->malformed > 0)
		reader_warn_of_loss(
			reader,
			"%zu event%s left out for a bad `ts` or `dur`; the first ends on "
			"line %zu, at byte %zu",
			trace->malformed, plural(trace->malformed), trace->first_malformed.line,
			trace->first_malformed.byte);
	if (trace->unopened > 0)
		reader_warn_of_loss(reader, "%zu call%s left out that had an `E` event but no `B`",
				    trace->unopened, plural(trace->unopened));
	if (trace->misnamed > 0)
		reader_warn(reader,
			    "%zu `E` event%s named no open call, and ended the innermost instead",
			    trace->misnamed, plural(trace->misnamed));
	if (trace->overlapping > 0)
		reader_warn_of_loss(
			reader,
			"%zu call%s cut short, since calls on one thread overlap without "
			"one being inside the other",
			trace->overlapping, plural(trace->overlapping));
	if (trace->unfinished > 0)
		reader_warn(reader, "%zu unfinished call%s counted up to the end of the trace",
			    trace->unfinished, plural(trace->unfinished));
	if (trace->asynchronous > 0)
		reader_warn(reader, "%zu asynchronous span%s left out, being on no thread's stack",
			    trace->asynchronous, plural(trace->asynchronous));
}

void trace_build(struct trace *trace, struct json *json)
{
	struct build build = {trace, json};
	survey_threads(&build);
	if (build.has_calls)
		add_calls(&build);
	if (build.has_samples && trace->profiles.count > 0)
		add_profiles(&build);
	if (trace->samples.count > 0)
		add_own_samples(&build);
	struct reader *reader = json->reader;
	/* The format lets a program that is killed leave its array open. */
	bool cut = json->fault && !json->unclosed;
	if (builder_count(reader->builder) == 0 && (!cut || json_require_whole(json)))
		error_set(&reader->error,
			  "the trace has no whole calls (`X`, or `B` and `E` events "
			  "with times) and no sound samples");
	if (!reader_ok(reader))
		return;
	if (cut)
		reader_warn_of_loss(
			reader, "%s on line %zu, at byte %zu; only the events before that are read",
			json->fault, json_position(json).line, json_position(json).byte);
	warn_of_events(trace, reader);
}
