#include "formats/json/json_document.h"

#include "formats/json/speedscope.h"
#include "formats/json/trace.h"
#include "formats/json/v8.h"

/* A .cpuprofile is one CPU profile, of one thread. */
static void build_cpuprofile(struct v8_profile *profile, struct json *json)
{
	if (!v8_require_links(profile, json))
		return;
	struct builder *builder = json->reader->builder;
	struct v8_destination destination = {.metric = METRIC_NONE};
	if (profile->id_count == 0)
		builder_set_unordered(builder);
	if (profile->id_count > 0 || v8_stated_length(profile) > 0)
		destination.metric = builder_metric(builder, TEXT("time"), TEXT("microseconds"), 0);
	v8_add_samples(profile, json, &destination);
}

/* A .heapprofile has the bytes that each node allocated, as estimated from samples. */
static void build_heapprofile(struct v8_profile *profile, struct json *json)
{
	struct builder *builder = json->reader->builder;
	if (!v8_require_links(profile, json))
		return;
	builder_set_unordered(builder);
	int space = builder_metric(builder, TEXT("space"), TEXT("bytes"), 0);
	int counter = METRIC_NONE;
	/* Older versions of V8 do not list the samples. */
	if (profile->allocations.count > 0)
		counter = builder_metric(builder, TEXT("samples of space"), TEXT("samples"),
					 METRIC_HIDDEN);
	builder_set_counter(builder, space, counter);
	for (uint32_t i = 0; i < profile->nodes.count && reader_continues(json->reader); i++) {
		const struct v8_node *node = &profile->nodes.at[i];
		if (node->weight == 0)
			continue;
		builder_add(builder, v8_place(profile, json, i), &(struct sample){0});
		builder_weigh(builder, space, node->weight);
		if (counter != METRIC_NONE)
			builder_weigh(builder, counter, node->sample_count);
	}
}

/* JSON that people take for a profile, by two top-level keys. */
static const struct foreign {
	const char *keys[2];
	const char *description;
} foreigners[] = {
	{{"type", "data"}, "bpftrace's JSON; run bpftrace without `-f json`"},
	{{"meta", "threads"},
	 "the Firefox Profiler's format, as samply writes it; view it with `samply load FILE`, "
	 "or record again with `serac --record`"},
	{{"snapshot", "edges"},
	 "a V8 heap snapshot, which holds objects and no stacks; record with `node --heap-prof`"},
};

struct document {
	struct json json;
	enum json_format wanted;
	struct speedscope speedscope;
	struct v8_profile v8;
	struct trace trace;
	bool seen[COUNT_OF(foreigners)][2];
};

static bool may_be(const struct document *document, enum json_format format)
{
	return document->wanted == JSON_ANY || document->wanted == format;
}

static void take_sample_object(struct document *document)
{
	struct json *json = &document->json;
	struct trace_event sample = trace_event_empty();
	struct text key;
	for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);)
		if (text_is(key, "nodeId"))
			v8_take_allocation(&document->v8, json);
		else
			trace_event_take_member(&sample, json, key);
	if (sample.frame != STRING_EMPTY && !json->fault)
		trace_add_sample(&document->trace, json, &sample);
}

/* Three formats have `samples`, and only what those hold tells which this is. */
static void take_samples(struct document *document)
{
	struct json *json = &document->json;
	if (!json_enter(json, JSON_ARRAY))
		return;
	if (json_peek(json) != JSON_OBJECT)
		v8_take_sample_ids(&document->v8, json);
	else
		while (json_more(json))
			take_sample_object(document);
}

static void take_member(struct document *document, struct text key)
{
	struct json *json = &document->json;
	for (size_t i = 0; i < COUNT_OF(foreigners); i++)
		for (size_t k = 0; k < COUNT_OF(foreigners[i].keys); k++)
			document->seen[i][k] |= text_is(key, foreigners[i].keys[k]);
	if (may_be(document, JSON_SPEEDSCOPE) && speedscope_take(&document->speedscope, json, key))
		return;
	if (may_be(document, JSON_TRACE) && trace_take(&document->trace, json, key))
		return;
	bool v8 = may_be(document, JSON_CPUPROFILE) || may_be(document, JSON_HEAPPROFILE);
	/* The inspector's reply to `Profiler.stop` wraps the profile, and is often saved whole. */
	if (v8 && text_is(key, "profile"))
		v8_take_object(&document->v8, json);
	else if (text_is(key, "samples"))
		take_samples(document);
	else if (!v8 || !v8_take(&document->v8, json, key))
		json_skip(json);
}

static void take_document(struct document *document)
{
	struct json *json = &document->json;
	if (json_peek(json) == JSON_ARRAY && may_be(document, JSON_TRACE)) {
		trace_take_events(&document->trace, json);
		return;
	}
	struct text key;
	for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);)
		take_member(document, key);
}

/* Returns JSON_ANY if the document is in no format. */
static enum json_format format_of(const struct document *document)
{
	const struct v8_profile *v8 = &document->v8;
	if (document->speedscope.has_frames && document->speedscope.has_profiles)
		return JSON_SPEEDSCOPE;
	if (document->trace.has_events)
		return JSON_TRACE;
	if (v8->nodes.count > 0 && (v8->has_functions || v8->has_deltas))
		return v8->has_sizes ? JSON_HEAPPROFILE : JSON_CPUPROFILE;
	return JSON_ANY;
}

static void refuse(const struct document *document)
{
	static const char *const reasons[] = {
		[JSON_ANY] = ("this looks like JSON, but neither a V8 profile, a trace nor "
			      "speedscope's; export one of those, or folded stacks"),
		[JSON_SPEEDSCOPE] = "not a speedscope file: it lacks `shared.frames` or `profiles`",
		[JSON_CPUPROFILE] = "not a .cpuprofile: it has no `nodes` of a CPU profile",
		[JSON_HEAPPROFILE] = "not a .heapprofile: it has no `head` with a `selfSize`",
		[JSON_TRACE] = "not a trace: it is no array of events, and has no `traceEvents`",
	};
	struct error *error = &document->json.reader->error;
	for (size_t i = 0; i < COUNT_OF(foreigners); i++)
		if (document->seen[i][0] && document->seen[i][1])
			error_set(error, "this looks like %s", foreigners[i].description);
	enum json_format meant = document->wanted;
	if (document->speedscope.has_frames || document->speedscope.frames_needed > 0)
		meant = JSON_SPEEDSCOPE;
	else if (document->v8.has_deltas && meant == JSON_ANY)
		meant = JSON_CPUPROFILE;
	error_set(error, "%s", reasons[meant]);
}

static void build(struct document *document, enum json_format format)
{
	struct json *json = &document->json;
	/* Looking past the end of a profile finds whatever should not be there. */
	if (format != JSON_ANY)
		json_peek(json);
	/* Only a trace is of use without its end. */
	if (!reader_ok(json->reader) || (format != JSON_TRACE && !json_require_whole(json)))
		return;
	if (format == JSON_TRACE)
		trace_build(&document->trace, json);
	else if (format == JSON_HEAPPROFILE)
		build_heapprofile(&document->v8, json);
	else if (format == JSON_SPEEDSCOPE)
		speedscope_build(&document->speedscope, json);
	else if (format == JSON_CPUPROFILE)
		build_cpuprofile(&document->v8, json);
	else
		refuse(document);
}

bool json_document_read(struct reader *reader, enum json_format wanted)
{
	struct document document = {.wanted = wanted};
	json_open(&document.json, reader);
	take_document(&document);
	enum json_format format = format_of(&document);
	build(&document, may_be(&document, format) ? format : JSON_ANY);
	speedscope_free(&document.speedscope);
	v8_free(&document.v8);
	trace_free(&document.trace);
	json_close(&document.json);
	return reader_ok(reader);
}
