/* Each thread writes its events to a buffer of its own, so a chunk is in no order of time. A first
 * pass lists the events that have stacks, and they are added once the list is sorted. */
#include "formats/jfr/jfr_events.h"

#include "formats/jfr/jfr_stacks.h"
#include "formats/jfr/jfr_tags.h"

struct entry {
	int64_t ticks; /* since the chunk began */
	uint32_t offset;
	enum jfr_metric metric;
};

/* Some events say something about the whole recording. */
enum fact { FACT_NONE, FACT_PROCESS, FACT_DATA_LOSS, FACT_CPU_LOSS, FACT_THREAD_START, FACTS };

/* What is done with one type of event. */
struct use {
	const struct jfr_rule *rule;
	enum fact fact;
};

struct importer {
	struct jfr_events *events;
	const struct jfr_chunk *chunk;
	struct use *uses; /* by type */
	ARRAY(struct entry) entries;
	struct jfr_stacks stacks;
	struct jfr_tags tags;
	struct buffer state;
	bool has_wall_clock; /* some of the ExecutionSample events were taken by it */
};

static struct use *find_uses(const struct jfr_types *types)
{
	static const char *const names[FACTS] = {
		[FACT_PROCESS] = "jdk.JVMInformation",
		[FACT_DATA_LOSS] = "jdk.DataLoss",
		[FACT_CPU_LOSS] = "jdk.CPUTimeSamplesLost",
		[FACT_THREAD_START] = "jdk.ThreadStart",
	};
	struct use *uses = xcalloc(types->list.count, sizeof *uses);
	for (size_t i = 0; i < types->list.count; i++) {
		uses[i].rule = jfr_rule_for(&types->list.at[i]);
		for (enum fact fact = FACT_PROCESS; fact < FACTS; fact++)
			if (text_is(types->list.at[i].name, names[fact]))
				uses[i].fact = fact;
	}
	return uses;
}

static struct use use_of(const struct importer *importer, const struct jfr_type *type)
{
	return importer->uses[type - importer->chunk->types.list.at];
}

static void take_fact(struct importer *importer, const struct jfr_type *type,
		      struct jfr_cursor fields)
{
	enum fact fact = use_of(importer, type).fact;
	struct jfr_object event;
	jfr_take_object(&fields, type, &event);
	if (fact == FACT_PROCESS)
		jfr_tags_set_process(&importer->tags, &event);
	else if (fact == FACT_THREAD_START)
		jfr_first_samples_note_start(&importer->events->first_samples, &event);
	else if (fact == FACT_DATA_LOSS)
		importer->events->lost_bytes += (double)jfr_get(&event, "amount").bits;
	else
		importer->events->metrics.lost_cpu_samples +=
			(double)jfr_get(&event, "lostSamples").bits;
}

/* Every event begins with its time. */
static void list_event(struct importer *importer, struct jfr_event event)
{
	const struct jfr_type *type = jfr_type_with_id(&importer->chunk->types, event.type);
	if (!type) {
		importer->events->unreadable++;
		return;
	}
	struct use use = use_of(importer, type);
	if (use.fact != FACT_NONE)
		take_fact(importer, type, event.fields);
	if (!use.rule)
		return;
	uint64_t ticks = jfr_take_number(&event.fields) - importer->chunk->start_ticks;
	array_push(&importer->entries,
		   (struct entry){(int64_t)ticks, (uint32_t)event.start, use.rule->metric});
	if (use.rule->metric == JFR_ALLOC)
		importer->events->metrics.samples_allocations = true;
}

static int compare_entries(const void *left, const void *right)
{
	const struct entry *a = left;
	const struct entry *b = right;
	return a->ticks != b->ticks ? COMPARE(a->ticks, b->ticks) : COMPARE(a->offset, b->offset);
}

/* async-profiler joins a sleeping thread's samples into one event, which has a `timeSpan`. */
static struct sample sample_at(const struct jfr_chunk *chunk, struct entry entry,
			       const struct jfr_object *event)
{
	struct jfr_value duration = jfr_get(event, "duration");
	if (!duration.field)
		duration = jfr_get(event, "timeSpan");
	return (struct sample){
		.timed = true,
		.time = builder_nanoseconds(chunk->start + (double)entry.ticks * chunk->tick),
		.duration = builder_nanoseconds(jfr_nanoseconds(duration, chunk->tick)),
	};
}

/* Returns the event's type, or NULL if it is damaged. */
static const struct jfr_type *open_entry(const struct jfr_chunk *chunk, struct entry entry,
					 struct jfr_object *event)
{
	struct jfr_cursor cursor = {chunk->events.chunk, entry.offset, chunk->events.end};
	struct jfr_event raw;
	if (!jfr_take_event(&cursor, &raw))
		return NULL;
	const struct jfr_type *type = jfr_type_with_id(&chunk->types, raw.type);
	jfr_take_object(&raw.fields, type, event);
	return raw.fields.failed ? NULL : type;
}

static bool has_state(struct importer *importer, const struct jfr_object *event, const char *state)
{
	buffer_truncate(&importer->state, 0);
	jfr_add_text(importer->chunk, jfr_get(event, "state"), &importer->state);
	return text_is(buffer_text(&importer->state), state);
}

/* With `nobatch`, and before version 4, async-profiler writes samples by the wall clock as it does
 * those by the processor's. From version 3 the latter have the default state. Before that, a chunk
 * has only one kind, and threads that sleep show which. */
static void survey_entry(struct importer *importer, struct entry entry)
{
	struct jfr_events *events = importer->events;
	bool in_doubt = entry.metric == JFR_SAMPLES && events->metrics.by_async_profiler &&
			!importer->has_wall_clock;
	struct jfr_object event;
	if ((!in_doubt && entry.metric != JFR_ALLOC) || !open_entry(importer->chunk, entry, &event))
		return;
	if (in_doubt)
		importer->has_wall_clock = has_state(importer, &event, "STATE_DEFAULT") ||
					   has_state(importer, &event, "STATE_SLEEPING");
	else
		jfr_first_samples_note(&events->first_samples, importer->chunk, &event,
				       entry.offset);
}

static void add_entry(struct importer *importer, struct entry entry)
{
	struct jfr_events *events = importer->events;
	const struct jfr_chunk *chunk = importer->chunk;
	struct jfr_object event;
	const struct jfr_type *type = open_entry(chunk, entry, &event);
	if (!type) {
		events->unreadable++;
		return;
	}
	const struct jfr_rule *rule = use_of(importer, type).rule;
	if (entry.metric == JFR_SAMPLES && importer->has_wall_clock &&
	    !has_state(importer, &event, "STATE_DEFAULT"))
		rule = &jfr_rule_for_wall_sample;

	struct jfr_stack stack = jfr_stack_of(&importer->stacks, jfr_get(&event, "stackTrace"));
	/* Many types have the field but are recorded without stacks, which is no loss. */
	if (stack.id == STACK_EMPTY && !rule->event)
		return;
	events->damaged += stack.damaged;
	struct sample sample = sample_at(chunk, entry, &event);
	sample.context = jfr_context_of(&importer->tags, type, rule, &event);
	builder_add(events->reader->builder, stack.id, &sample);
	double most = jfr_first_samples_limit(&events->first_samples, entry.offset);
	jfr_weigh(&events->metrics, rule, &event, chunk->tick,
		  (struct jfr_flaws){stack.truncated, most});
}

void jfr_events_start_recording(struct jfr_events *events)
{
	events->metrics.samples_allocations = false;
	jfr_first_samples_free(&events->first_samples);
}

void jfr_events_add(struct jfr_events *events, const struct jfr_chunk *chunk)
{
	struct reader *reader = events->reader;
	struct importer importer = {events, chunk, find_uses(&chunk->types),
				    .stacks = {chunk, reader}, .tags = {chunk, reader->builder}};
	events->metrics.by_async_profiler = jfr_type_named(&chunk->types, "profiler.Log") != NULL;

	struct jfr_cursor cursor = chunk->events;
	for (struct jfr_event event; reader_continues(reader) && jfr_take_event(&cursor, &event);)
		if (event.type != JFR_METADATA && event.type != JFR_CHECKPOINT)
			list_event(&importer, event);
	if (reader_ok(reader))
		array_sort(&importer.entries, compare_entries);
	for (size_t i = 0; i < importer.entries.count && reader_continues(reader); i++)
		survey_entry(&importer, importer.entries.at[i]);
	jfr_first_samples_settle(&events->first_samples);
	for (size_t i = 0; i < importer.entries.count && reader_continues(reader); i++)
		add_entry(&importer, importer.entries.at[i]);

	jfr_first_samples_end_chunk(&events->first_samples);
	buffer_free(&importer.state);
	free(importer.uses);
	array_free(&importer.entries);
	jfr_stacks_free(&importer.stacks);
	jfr_tags_free(&importer.tags);
}

void jfr_events_finish(struct jfr_events *events)
{
	struct reader *reader = events->reader;
	size_t count = builder_count(reader->builder);
	jfr_metrics_finish(&events->metrics);
	jfr_first_samples_free(&events->first_samples);
	if (events->lost_bytes > 0)
		reader_warn_of_loss(reader,
				    "the JVM dropped %.0f bytes of events; record fewer, or raise "
				    "-XX:FlightRecorderOptions:memorysize",
				    events->lost_bytes);
	if (events->unreadable > 0)
		reader_warn_of_loss(reader, "damaged events are left out: %zu", events->unreadable);
	if (events->damaged > 0)
		reader_warn(reader,
			    "%zu of %zu events refer to stacks or methods that the recording lacks",
			    events->damaged, count);
}
