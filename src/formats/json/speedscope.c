#include "formats/json/speedscope.h"

#include <math.h>

#include "base/number.h"

static void take_frame(struct speedscope *file, struct json *json)
{
	struct json_function frame = {0};
	struct text key;
	for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);) {
		if (text_is(key, "name"))
			frame.name = json_string(json);
		else if (text_is(key, "file"))
			frame.file = json_string(json);
		else if (text_is(key, "line"))
			frame.line = json_ordinal(json, 1);
		else if (text_is(key, "col"))
			frame.column = json_ordinal(json, 1);
		else
			json_skip(json);
	}
	json_keep(json, &file->frames, frame);
}

static void take_shared(struct speedscope *file, struct json *json)
{
	struct text key;
	for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);) {
		if (!text_is(key, "frames")) {
			json_skip(json);
		} else if (json_enter(json, JSON_ARRAY)) {
			file->has_frames = true;
			while (json_more(json))
				take_frame(file, json);
		}
	}
}

static uint32_t take_frame_index(struct speedscope *file, struct json *json)
{
	uint32_t index = json_index(json);
	if (index >= file->frames_needed) {
		if (index >= SPEEDSCOPE_CLOSES)
			json_fail(json, "a profile names a frame that does not exist");
		file->frames_needed = (size_t)index + 1;
		file->highest_index = json_position(json);
	}
	return index;
}

/* Stacks repeat, so each distinct one is kept once. */
static void take_samples(struct speedscope *file, struct speedscope_profile *profile,
			 struct json *json)
{
	ARRAY(uint32_t) stack = {0};
	profile->has_samples = json_enter(json, JSON_ARRAY);
	while (profile->has_samples && json_more(json)) {
		if (!json_enter(json, JSON_ARRAY))
			json_fail(json, "a sample is not an array of frames");
		for (stack.count = 0; json_more(json);) {
			uint32_t index = take_frame_index(file, json);
			array_push(&stack, index);
			if (stack.count > STACK_LIMIT)
				json_fail(json,
					  "a stack is deeper than the limit of 1,000,000 frames");
		}
		struct text bytes = {(const char *)stack.at, stack.count * sizeof *stack.at};
		string_id kept = json_intern(json, bytes);
		json_keep(json, &profile->stacks, kept);
	}
	array_free(&stack);
}

static void take_weights(struct speedscope_profile *profile, struct json *json)
{
	for (bool entered = json_enter(json, JSON_ARRAY); entered && json_more(json);) {
		double weight = json_number(json);
		if (!number_is_weight(weight))
			json_fail(json, "a weight is negative, or not a number from 1e-30 to 1e30");
		json_keep(json, &profile->weights, fabs(weight));
	}
}

static void take_event(struct speedscope *file, struct speedscope_profile *profile,
		       struct json *json)
{
	uint32_t frame = JSON_NO_INDEX;
	double time = NAN;
	char type = '\0';
	struct text key;
	for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);) {
		if (text_is(key, "type"))
			type = json_letter(json);
		else if (text_is(key, "frame"))
			frame = take_frame_index(file, json);
		else if (text_is(key, "at"))
			time = json_number(json);
		else
			json_skip(json);
	}
	if ((type != 'O' && type != 'C') || frame == JSON_NO_INDEX || !isfinite(time))
		json_fail(json, "an event needs a `type` of O or C, a `frame`, and a time `at`");
	json_keep(json, &profile->events, type == 'C' ? frame | SPEEDSCOPE_CLOSES : frame);
	json_keep(json, &profile->times, time);
}

static void take_events(struct speedscope *file, struct speedscope_profile *profile,
			struct json *json)
{
	profile->has_events = json_enter(json, JSON_ARRAY);
	while (profile->has_events && json_more(json))
		take_event(file, profile, json);
}

static enum speedscope_type type_named(struct text name)
{
	if (text_is(name, "sampled"))
		return SPEEDSCOPE_SAMPLED;
	return text_is(name, "evented") ? SPEEDSCOPE_EVENTED : SPEEDSCOPE_UNKNOWN;
}

static void take_profile(struct speedscope *file, struct json *json)
{
	bool entered = json_enter(json, JSON_OBJECT);
	struct speedscope_profile profile = {json_position(json), .start = NAN, .end = NAN};
	struct text key;
	while (entered && json_key(json, &key)) {
		if (text_is(key, "type"))
			profile.type = type_named(json_text(json));
		else if (text_is(key, "name"))
			profile.name = json_string(json);
		else if (text_is(key, "unit"))
			profile.unit = json_string(json);
		else if (text_is(key, "startValue"))
			profile.start = json_number(json);
		else if (text_is(key, "endValue"))
			profile.end = json_number(json);
		else if (text_is(key, "samples"))
			take_samples(file, &profile, json);
		else if (text_is(key, "weights"))
			take_weights(&profile, json);
		else if (text_is(key, "events"))
			take_events(file, &profile, json);
		else
			json_skip(json);
	}
	/* A profile's size is counted twice, to allow for its arrays. */
	json_hold(json, sizeof profile);
	json_keep(json, &file->profiles, profile);
}

bool speedscope_take(struct speedscope *file, struct json *json, struct text key)
{
	if (text_is(key, "shared")) {
		take_shared(file, json);
	} else if (!text_is(key, "profiles")) {
		return false;
	} else if (json_enter_array_of(json, JSON_OBJECT)) {
		file->has_profiles = true;
		while (json_more(json))
			take_profile(file, json);
	}
	return true;
}

void speedscope_free(struct speedscope *file)
{
	for (size_t i = 0; i < file->profiles.count; i++) {
		struct speedscope_profile *profile = &file->profiles.at[i];
		array_free(&profile->stacks);
		array_free(&profile->weights);
		array_free(&profile->events);
		array_free(&profile->times);
	}
	array_free(&file->profiles);
	array_free(&file->frames);
}
