#include "perf/decoder.h"

#include "perf/waits.h"

/* A batch of this size stays in the cache on its way to another thread. */
enum { BATCH_CALLS = 1 << 14, BATCH_SAMPLES = 1 << 12 };

static bool has_states(const struct perf_decoder *decoder)
{
	for (size_t i = 0; i < decoder->events.list.count; i++)
		if (decoder->events.list.at[i]->has_switch_records)
			return true;
	return decoder->is_polled;
}

static void give_batch(struct perf_decoder *decoder)
{
	struct perf_batch *batch = &decoder->batch;
	if (batch->samples.count == 0 && batch->calls.count == 0 && batch->stretches.count == 0)
		return;
	batch->has_states = has_states(decoder);
	decoder->sink.take(decoder->sink.context, &decoder->batch);
	perf_batch_clear(&decoder->batch);
	calls_start_batch(&decoder->calls);
}

/* How far a counter has advanced since its last reading. */
static uint64_t advance(struct perf_decoder *decoder, uint64_t counter, uint64_t value)
{
	uint32_t place = id_map_find(&decoder->counter_places, counter);
	if (place == 0) {
		array_push(&decoder->counter_values, 0);
		place = (uint32_t)decoder->counter_values.count;
		id_map_intern(&decoder->counter_places, counter, place);
	}
	uint64_t last = decoder->counter_values.at[place - 1];
	decoder->counter_values.at[place - 1] = value;
	return value >= last ? value - last : value;
}

/* A group's leader may sample for all its members. Each that has counted gets the stack. */
static void add_counters(struct perf_decoder *decoder, struct perf_sample *sample,
			 struct decoded_sample out)
{
	/* Threads that inherit a counter share its id, but each counts for itself. */
	uint64_t owner = sample->event->inherit ? (uint64_t)sample->tid << 32 : 0;
	uint64_t id = 0;
	uint64_t value = 0;
	while (perf_sample_take_counter(sample, &id, &value)) {
		size_t event = events_find(&decoder->events, id);
		out.period = advance(decoder, id ^ owner, value);
		decoder->counts.damaged += event == EVENT_NONE;
		if (event == EVENT_NONE || out.period == 0)
			continue;
		out.event = decoder->events.list.at[event]->name;
		out.has_period = true;
		array_push(&decoder->batch.samples, out);
	}
}

static bool parse_sample(const struct perf_decoder *decoder, struct text record,
			 struct perf_sample *sample)
{
	size_t event = events_of_record(&decoder->events, record);
	return event != EVENT_NONE &&
	       perf_sample_parse(decoder->events.list.at[event], record, sample);
}

static bool decode_sample(struct perf_decoder *decoder, struct text record)
{
	struct perf_batch *batch = &decoder->batch;
	struct perf_sample sample;
	if (!parse_sample(decoder, record, &sample))
		return false;
	struct thread *thread = threads_get(&decoder->machine.threads, sample.pid, sample.tid);
	struct stack_scope scope = perf_decoder_scope(decoder, thread, sample.time);
	struct decoded_sample out = {sample.event->name, sample.time, sample.period,
				     perf_decoder_label(decoder, thread), sample.cpu};
	out.has_period = sample.event->sample_type & SAMPLE_PERIOD || sample.period > 0;
	out.period += !out.has_period;
	decoder->counts.faults[stack_resolve(&scope, &sample, &out.call)]++;
	decoder->counts.samples++;
	out.is_switch = sample.event->samples_switches;
	out.has_lasted = sample.event->sums_off_cpu;
	if (out.is_switch && has_states(decoder))
		waits_note_switch_sample(decoder, thread, &sample, &out);
	if (!out.has_lasted)
		decoder->latest = MAX_OF(decoder->latest, sample.time);
	if (sample.counters.length > 0 && (sample.event->read_format & READ_ID))
		add_counters(decoder, &sample, out);
	else
		array_push(&batch->samples, out);
	return true;
}

static uint64_t time_of(const struct perf_decoder *decoder, struct text record)
{
	if (record_header_of(record).type == RECORD_WAIT)
		return wait_record_of(record).time.end;
	/* A script must be known by the time that its sample is decoded. */
	if (record_header_of(record).type == RECORD_SCRIPT)
		return script_record_of(record).time - 1;
	size_t event = events_of_record(&decoder->events, record);
	return event == EVENT_NONE ? 0 : event_time(decoder->events.list.at[event], record);
}

static bool decode_record(struct perf_decoder *decoder, struct text record)
{
	struct record_header header = record_header_of(record);
	switch (header.type) {
	case RECORD_SAMPLE:
		return decode_sample(decoder, record);
	case RECORD_WAIT:
		waits_decode_polled(decoder, record);
		return true;
	case RECORD_SCRIPT:
		scripts_note(&decoder->scripts, record);
		return true;
	case RECORD_SWITCH:
	case RECORD_SWITCH_CPU_WIDE:
		decoder->latest = MAX_OF(decoder->latest, time_of(decoder, record));
		return waits_decode_switch(decoder, record);
	case RECORD_LOST:
		decoder->counts.lost_records += word_at(record, 2);
		return true;
	case RECORD_LOST_SAMPLES:
		if (!(header.misc & MISC_LOST_TO_FILTER))
			decoder->counts.lost_samples += word_at(record, 1);
		return true;
	case RECORD_THROTTLE:
		decoder->counts.throttles++;
		return true;
	default:
		return machine_apply(&decoder->machine, record, time_of(decoder, record));
	}
}

static void decode(void *context, struct text record)
{
	struct perf_decoder *decoder = context;
	const struct perf_batch *batch = &decoder->batch;
	if (!decoder->sink.stop || !*decoder->sink.stop)
		decoder->counts.damaged += !decode_record(decoder, record);
	if (batch->calls.count >= BATCH_CALLS ||
	    batch->samples.count + batch->stretches.count >= BATCH_SAMPLES)
		give_batch(decoder);
}

/* To wait for memory would otherwise take longer than all the rest of a sample's decoding. */
static void prefetch(void *context, struct text record)
{
	struct perf_decoder *decoder = context;
	struct perf_sample sample;
	if (record_header_of(record).type != RECORD_SAMPLE ||
	    !parse_sample(decoder, record, &sample))
		return;
	const struct thread *thread = threads_find(&decoder->machine.threads, sample.tid);
	if (thread)
		stack_prefetch(&decoder->calls, &thread->process->mappings, &sample);
}

struct perf_decoder *perf_decoder_new(const struct file_search *search, struct perf_sink sink)
{
	struct perf_decoder *decoder = xcalloc(1, sizeof *decoder);
	machine_init(&decoder->machine, search);
	decoder->sink = sink;
	decoder->order =
		(struct perf_order){.deliver = decode, .context = decoder, .preview = prefetch};
	decoder->resolver =
		(struct resolver){.modules = &decoder->machine.modules, .batch = &decoder->batch};
	calls_init(&decoder->calls, &decoder->resolver);
	return decoder;
}

uint64_t perf_decoder_add(struct perf_decoder *decoder, struct text record)
{
	if (decoder->machine.modules.search.live)
		machine_open_early(&decoder->machine, record);
	uint64_t time = time_of(decoder, record);
	if (time == 0)
		decode(decoder, record);
	else
		perf_order_add(&decoder->order, time, record);
	return time;
}

void perf_decoder_end_round(struct perf_decoder *decoder)
{
	perf_order_end_round(&decoder->order);
}

void perf_decoder_flush(struct perf_decoder *decoder)
{
	give_batch(decoder);
	if (resolver_refresh(&decoder->resolver))
		calls_forget(&decoder->calls);
}

void perf_decoder_finish(struct perf_decoder *decoder)
{
	perf_order_release(&decoder->order, UINT64_MAX);
	waits_finish(decoder);
	give_batch(decoder);
}

void perf_decoder_free(struct perf_decoder *decoder)
{
	perf_order_free(&decoder->order);
	resolver_free(&decoder->resolver);
	calls_free(&decoder->calls);
	array_free(&decoder->room.native);
	array_free(&decoder->room.frames);
	scripts_free(&decoder->scripts);
	perf_batch_free(&decoder->batch);
	machine_free(&decoder->machine);
	events_free(&decoder->events);
	id_map_free(&decoder->counter_places);
	array_free(&decoder->counter_values);
	free(decoder);
}
