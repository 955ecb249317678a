/* Reads the JSON of a V8 profile. */
#include "formats/json/v8.h"

#include <math.h>

#include "base/number.h"

/* Takes a member of a `callFrame`, which counts lines and columns from 0. The old layout has these
 * members in the node itself, and counts from 1. */
static void take_function_member(struct v8_profile *profile, struct json_function *function,
				 struct json *json, struct text key, uint32_t first)
{
	if (text_is(key, "functionName")) {
		function->name = json_string(json);
		profile->has_functions = true;
	} else if (text_is(key, "url")) {
		function->file = json_string(json);
	} else if (text_is(key, "lineNumber")) {
		function->line = json_ordinal(json, first);
	} else if (text_is(key, "columnNumber")) {
		function->column = json_ordinal(json, first);
	} else {
		json_skip(json);
	}
}

static void take_position_tick(struct v8_profile *profile, struct v8_node *node, struct json *json)
{
	struct v8_line line = {.stack = V8_NONE};
	struct text key;
	for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);) {
		if (text_is(key, "line"))
			line.line = json_ordinal(json, 1);
		else if (text_is(key, "ticks"))
			line.ticks = json_ordinal(json, 1);
		else
			json_skip(json);
	}
	if (node->line_count++ == 0)
		node->first_line = (uint32_t)profile->lines.count;
	else
		line.ticks += array_last(&profile->lines).ticks;
	json_keep(json, &profile->lines, line);
}

static void take_weight(struct v8_node *node, struct json *json)
{
	node->weight = json_number(json);
	if (!number_is_weight(node->weight))
		json_fail(json, "a node's size or count is negative, or not a number in range");
}

/* Takes any member of a node but its children. */
static void take_node_member(struct v8_profile *profile, struct v8_node *node, struct json *json,
			     struct text key)
{
	if (text_is(key, "id")) {
		node->id = json_index(json);
	} else if (text_is(key, "callFrame")) {
		profile->has_functions = true;
		for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);)
			take_function_member(profile, &node->function, json, key, 0);
	} else if (text_is(key, "parent")) {
		node->parent_id = json_index(json);
	} else if (text_is(key, "hitCount")) {
		take_weight(node, json);
	} else if (text_is(key, "selfSize")) {
		profile->has_sizes = true;
		take_weight(node, json);
	} else if (text_is(key, "positionTicks")) {
		node->line_count = 0;
		for (bool entered = json_enter(json, JSON_ARRAY); entered && json_more(json);)
			take_position_tick(profile, node, json);
	} else {
		take_function_member(profile, &node->function, json, key, 1);
	}
}

/* Goes into a node's object, and returns its index. */
static uint32_t open_node(struct v8_profile *profile, struct json *json, uint32_t parent)
{
	if (!json_enter(json, JSON_OBJECT))
		json_fail(json, "a node is not an object");
	struct v8_node node = {
		.id = V8_NONE, .parent_id = V8_NONE, .parent = parent, .stack = V8_NONE};
	json_keep(json, &profile->nodes, node);
	return (uint32_t)profile->nodes.count - 1;
}

static void take_listed_node(struct v8_profile *profile, struct json *json)
{
	uint32_t index = open_node(profile, json, V8_NONE);
	struct text key;
	while (json_key(json, &key)) {
		if (!text_is(key, "children")) {
			take_node_member(profile, &profile->nodes.at[index], json, key);
			continue;
		}
		for (bool entered = json_enter(json, JSON_ARRAY); entered && json_more(json);) {
			struct v8_child child = {index, json_index(json)};
			json_keep(json, &profile->children, child);
		}
	}
}

/* Goes down into each array of `children`, and back up by the nodes' parents. */
static void take_nested_nodes(struct v8_profile *profile, struct json *json)
{
	profile->nested = true;
	profile->nodes_position = json_position(json);
	for (uint32_t index = open_node(profile, json, V8_NONE); index != V8_NONE;) {
		bool among_children = false;
		struct text key;
		if (!json_key(json, &key)) {
			index = profile->nodes.at[index].parent;
			among_children = index != V8_NONE;
		} else if (text_is(key, "children")) {
			among_children = json_enter(json, JSON_ARRAY);
		} else {
			take_node_member(profile, &profile->nodes.at[index], json, key);
		}
		if (among_children && json_more(json))
			index = open_node(profile, json, index);
	}
}

static void take_nodes(struct v8_profile *profile, struct json *json)
{
	profile->nodes_position = json_position(json);
	for (bool entered = json_enter_array_of(json, JSON_OBJECT); entered && json_more(json);)
		take_listed_node(profile, json);
}

static struct v8_sample *sample_at(struct v8_profile *profile, struct json *json, size_t index)
{
	if (index == profile->samples.count)
		json_keep(json, &profile->samples, (struct v8_sample){0});
	return &profile->samples.at[index];
}

void v8_take_allocation(struct v8_profile *profile, struct json *json)
{
	uint32_t id = json_index(json);
	json_keep(json, &profile->allocations, id);
}

void v8_take_sample_ids(struct v8_profile *profile, struct json *json)
{
	profile->samples_position = json_position(json);
	while (json_more(json)) {
		uint32_t id = json_index(json);
		sample_at(profile, json, profile->id_count++)->node = id;
	}
}

/* A CPU profile's samples are numbers, and a heap profile's are objects. */
static void take_samples(struct v8_profile *profile, struct json *json)
{
	if (!json_enter(json, JSON_ARRAY))
		return;
	if (json_peek(json) != JSON_OBJECT) {
		v8_take_sample_ids(profile, json);
		return;
	}
	struct text key;
	while (json_more(json))
		for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);)
			if (text_is(key, "nodeId"))
				v8_take_allocation(profile, json);
			else
				json_skip(json);
}

static void take_times(struct v8_profile *profile, struct json *json, bool deltas)
{
	if (!json_enter_array_of(json, JSON_NUMBER))
		return;
	profile->has_deltas = deltas;
	for (profile->time_count = 0; json_more(json);) {
		double time = json_number(json);
		if (!(fabs(time) < 1e18))
			json_fail(json, "a sample's time is not a number in range");
		sample_at(profile, json, profile->time_count++)->time = time;
	}
}

static void take_sample_lines(struct v8_profile *profile, struct json *json)
{
	bool entered = json_enter_array_of(json, JSON_NUMBER);
	for (size_t i = 0; entered && json_more(json); i++)
		sample_at(profile, json, i)->line = json_ordinal(json, 1);
}

bool v8_take(struct v8_profile *profile, struct json *json, struct text key)
{
	if (text_is(key, "nodes"))
		take_nodes(profile, json);
	else if (text_is(key, "samples"))
		take_samples(profile, json);
	else if (text_is(key, "timeDeltas") || text_is(key, "timestamps"))
		take_times(profile, json, text_is(key, "timeDeltas"));
	else if (text_is(key, "lines"))
		take_sample_lines(profile, json);
	else if (text_is(key, "startTime"))
		profile->start = json_number(json);
	else if (text_is(key, "endTime"))
		profile->end = json_number(json);
	else if (!text_is(key, "head"))
		return false;
	else if (json_peek(json) == JSON_OBJECT)
		take_nested_nodes(profile, json);
	else
		json_skip(json);
	return true;
}

void v8_take_object(struct v8_profile *profile, struct json *json)
{
	struct text key;
	for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);)
		if (!v8_take(profile, json, key))
			json_skip(json);
}

void v8_free(struct v8_profile *profile)
{
	array_free(&profile->nodes);
	array_free(&profile->children);
	array_free(&profile->lines);
	array_free(&profile->samples);
	array_free(&profile->allocations);
	*profile = (struct v8_profile){0};
}

void v8_clear(struct v8_profile *profile)
{
	profile->nodes.count = profile->children.count = profile->lines.count = 0;
	profile->samples.count = profile->allocations.count = 0;
	profile->id_count = profile->time_count = 0;
	profile->start = profile->end = 0;
}

/* A chunk with more ids than deltas, or fewer, would shift the times of all that follow it. Its
 * counts are added all the same, so that v8_link() finds them unequal. */
void v8_append(struct v8_profile *profile, const struct v8_profile *chunk)
{
	uint32_t first_node = (uint32_t)profile->nodes.count;
	for (size_t i = 0; i < chunk->nodes.count; i++) {
		struct v8_node node = chunk->nodes.at[i];
		node.first_line += (uint32_t)profile->lines.count;
		node.parent += node.parent == V8_NONE ? 0 : first_node;
		array_push(&profile->nodes, node);
	}
	for (size_t i = 0; i < chunk->children.count; i++) {
		struct v8_child child = chunk->children.at[i];
		child.parent += first_node;
		array_push(&profile->children, child);
	}
	for (size_t i = 0; i < chunk->lines.count; i++)
		array_push(&profile->lines, chunk->lines.at[i]);
	for (size_t i = 0; i < MAX_OF(chunk->id_count, chunk->time_count); i++)
		array_push(&profile->samples, chunk->samples.at[i]);
	profile->id_count += chunk->id_count;
	profile->time_count += chunk->time_count;
	profile->has_deltas = true;
}
