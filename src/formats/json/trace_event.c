#include "formats/json/trace_event.h"

#include <math.h>

/* `args` may come before `name`, so whether this is a profile is not yet known. */
static void take_data(struct json *json, struct v8_profile *profile)
{
	struct text key;
	for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);) {
		if (text_is(key, "cpuProfile"))
			v8_take_object(profile, json);
		else if (text_is(key, "timeDeltas") || text_is(key, "lines") ||
			 text_is(key, "startTime"))
			v8_take(profile, json, key);
		else
			json_skip(json);
	}
}

static void take_argument(struct json *json, struct text key, struct trace_event *event)
{
	if (text_is(key, "name")) {
		event->given_name = json_string(json);
	} else if (text_is(key, "detail") || text_is(key, "path") || text_is(key, "fileName")) {
		event->detail = json_string(json);
	} else if (text_is(key, "filename")) {
		event->file = json_string(json);
	} else if (text_is(key, "line")) {
		event->line = json_ordinal(json, 1);
	} else {
		event->is_summary = event->is_summary || text_is(key, "avg ms");
		json_skip(json);
	}
}

static void take_arguments(struct json *json, struct trace_event *event, struct trace_chunk *chunk)
{
	struct text key;
	for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);)
		if (text_is(key, "data"))
			take_data(json, &chunk->v8);
		else
			take_argument(json, key, event);
}

/* The id is not interned, since a trace may give every event a new one. */
static void take_id(struct json *json, struct trace_chunk *chunk)
{
	buffer_truncate(&chunk->id, 0);
	buffer_add(&chunk->id, json_text(json));
}

struct trace_event trace_event_empty(void)
{
	return (struct trace_event){.time = NAN, .duration = NAN, .weight = 1};
}

void trace_event_take_member(struct trace_event *event, struct json *json, struct text key)
{
	if (text_is(key, "ph"))
		event->phase = json_letter(json);
	else if (text_is(key, "name"))
		event->name = json_string(json);
	else if (text_is(key, "cat"))
		event->category = json_string(json);
	else if (text_is(key, "pid"))
		event->pid = json_string(json);
	else if (text_is(key, "tid"))
		event->tid = json_string(json);
	else if (text_is(key, "ts"))
		event->time = json_long_number(json);
	else if (text_is(key, "dur"))
		event->duration = (double)json_long_number(json);
	else if (text_is(key, "sf"))
		event->frame = json_string(json);
	else if (text_is(key, "weight"))
		event->weight = (double)json_long_number(json);
	else
		json_skip(json);
}

struct trace_event trace_event_take(struct json *json, struct trace_chunk *chunk)
{
	struct trace_event event = trace_event_empty();
	buffer_truncate(&chunk->id, 0);
	v8_clear(&chunk->v8);
	struct text key;
	for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);) {
		if (text_is(key, "id"))
			take_id(json, chunk);
		else if (text_is(key, "args"))
			take_arguments(json, &event, chunk);
		else
			trace_event_take_member(&event, json, key);
	}
	return event;
}

void trace_chunk_free(struct trace_chunk *chunk)
{
	buffer_free(&chunk->id);
	v8_free(&chunk->v8);
}
