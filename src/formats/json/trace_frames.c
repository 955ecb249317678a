/* The frames of a trace's own samples. Each names its parent, so they are kept as the nodes of a V8
 * profile, and linked in the same way. Their ids may be any strings. */
#include "formats/json/trace.h"
#include "profile/location.h"

/* Hermes names a frame `f(FILE:LINE:COLUMN)` for the place that was running, which would split a
 * function. */
static void split_name(struct json *json, struct json_function *function)
{
	struct text name = json_string_text(json, function->name);
	size_t open = text_find(name, "(");
	if (open == name.length || !text_ends(name, ")"))
		return;
	struct text file = text_from(text_before(name, name.length - 1), open + 1);
	uint32_t number = 0;
	for (int i = 0; i < 2; i++)
		if (!location_take_number(&file, &number))
			return;
	function->name = json_intern(json, text_before(name, open));
	function->file = json_intern(json, file);
}

static void take_frame(struct trace *trace, struct json *json, string_id id)
{
	struct v8_node node = {.id = id, .parent_id = V8_NONE, .parent = V8_NONE, .stack = V8_NONE};
	struct text key;
	for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);) {
		if (text_is(key, "name"))
			node.function.name = json_string(json);
		else if (text_is(key, "parent"))
			node.parent_id = json_string(json);
		else if (text_is(key, "funcLine"))
			node.function.line = json_ordinal(json, 1);
		else if (text_is(key, "funcColumn"))
			node.function.column = json_ordinal(json, 1);
		else
			json_skip(json);
	}
	split_name(json, &node.function);
	json_keep(json, &trace->frames.nodes, node);
}

void trace_take_frames(struct trace *trace, struct json *json)
{
	struct text key;
	for (bool entered = json_enter(json, JSON_OBJECT); entered && json_key(json, &key);)
		take_frame(trace, json, json_intern(json, key));
}
