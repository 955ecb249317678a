/* Links the nodes of a V8 profile, and gives them stacks. */
#include "base/id_map.h"
#include "formats/json/v8.h"

struct linking {
	struct v8_profile *profile;
	struct reader *reader;
	struct error *fault;
	struct id_map indexes; /* from a node's id to its index plus 1 */
};

/* Returns V8_NONE if no node has the id. */
static uint32_t index_of(const struct linking *linking, uint32_t id)
{
	return id_map_find(&linking->indexes, id) - 1;
}

static bool index_nodes(struct linking *linking)
{
	const struct v8_profile *profile = linking->profile;
	for (uint32_t i = 0; i < profile->nodes.count && reader_continues(linking->reader); i++) {
		uint32_t id = profile->nodes.at[i].id;
		if (id != V8_NONE && id_map_intern(&linking->indexes, id, i + 1) != i + 1)
			return error_set(linking->fault, "two nodes have the id %u", id);
	}
	return reader_ok(linking->reader);
}

/* Nodes list their children or, in a trace and in some exports, name their parent. */
static bool find_parents(struct linking *linking)
{
	struct v8_profile *profile = linking->profile;
	for (size_t i = 0; i < profile->children.count && reader_continues(linking->reader); i++) {
		struct v8_child child = profile->children.at[i];
		uint32_t index = index_of(linking, child.id);
		if (index == V8_NONE)
			profile->lacks_nodes = true;
		else
			profile->nodes.at[index].parent = child.parent;
	}
	for (size_t i = 0; i < profile->nodes.count && reader_continues(linking->reader); i++) {
		struct v8_node *node = &profile->nodes.at[i];
		if (node->parent != V8_NONE || node->parent_id == V8_NONE)
			continue;
		node->parent = index_of(linking, node->parent_id);
		/* Some exports give the root a parent of 0. */
		profile->lacks_nodes |= node->parent == V8_NONE && node->parent_id != 0;
	}
	return reader_ok(linking->reader);
}

/* A node's depth counts the node itself, and is 0 until it is known. */
static bool measure_depths(struct linking *linking)
{
	struct v8_node *nodes = linking->profile->nodes.at;
	size_t count = linking->profile->nodes.count;
	for (uint32_t i = 0; i < count && reader_continues(linking->reader); i++) {
		uint32_t depth = 0;
		uint32_t up = i;
		for (; up != V8_NONE && nodes[up].depth == 0; up = nodes[up].parent)
			if (++depth > count)
				return error_set(linking->fault, "node %u is its own ancestor",
						 nodes[up].id);
		depth += up == V8_NONE ? 0 : nodes[up].depth;
		if (depth > STACK_LIMIT + 1)
			return error_set(linking->fault,
					 "a stack is deeper than the limit of 1,000,000 frames");
		for (uint32_t below = i; below != up; below = nodes[below].parent)
			nodes[below].depth = depth--;
	}
	return reader_ok(linking->reader);
}

static bool link_samples(struct linking *linking)
{
	struct v8_profile *profile = linking->profile;
	/* Old profiles have no times at all, or a last timestamp that ends the last sample. */
	size_t spare = profile->time_count - profile->id_count;
	if (spare != 0 && (profile->has_deltas || (spare != 1 && profile->time_count > 0)))
		return error_set(linking->fault, "there are %zu `samples` but %zu `%s`",
				 profile->id_count, profile->time_count,
				 profile->has_deltas ? "timeDeltas" : "timestamps");
	if (profile->id_count > 0 && profile->time_count == 0 && !(profile->end > profile->start))
		return error_set(linking->fault, "the `samples` have no `timeDeltas`");
	for (size_t i = 0; i < profile->id_count && reader_continues(linking->reader); i++) {
		struct v8_sample *sample = &profile->samples.at[i];
		sample->node = index_of(linking, sample->node);
		profile->strays += sample->node == V8_NONE;
	}
	if (profile->strays > 0 && profile->strays == profile->id_count)
		return error_set(linking->fault, "the node of sample 1 does not exist");
	profile->lacks_nodes |= profile->strays > 0;
	/* Counting apart from the search lets the processor fetch many nodes at once. */
	for (size_t i = 0; i < profile->id_count && reader_continues(linking->reader); i++)
		if (profile->samples.at[i].node != V8_NONE)
			profile->nodes.at[profile->samples.at[i].node].sample_count++;
	return reader_ok(linking->reader);
}

/* V8 lists a few samples that it took after it had copied the tree. They have no node, and no share
 * in any size. */
static void count_allocations(const struct linking *linking)
{
	const struct v8_profile *profile = linking->profile;
	for (size_t i = 0; i < profile->allocations.count && reader_continues(linking->reader);
	     i++) {
		uint32_t index = index_of(linking, profile->allocations.at[i]);
		if (index != V8_NONE)
			profile->nodes.at[index].sample_count++;
	}
}

bool v8_link(struct v8_profile *profile, struct json *json, struct v8_fault *fault)
{
	struct linking linking = {profile, json->reader, &fault->error};
	fault->position = profile->nodes_position;
	bool sound = index_nodes(&linking) && find_parents(&linking) && measure_depths(&linking);
	if (sound && profile->id_count > 0)
		fault->position = profile->samples_position;
	sound = sound && link_samples(&linking);
	if (profile->has_sizes)
		count_allocations(&linking);
	if (sound && profile->lacks_nodes)
		reader_warn_of_loss(json->reader,
				    "nodes are missing: %zu of %zu samples are left out, and what "
				    "those nodes called is under [unknown]",
				    profile->strays, profile->id_count);
	id_map_free(&linking.indexes);
	array_free(&profile->children);
	return sound;
}

bool v8_require_links(struct v8_profile *profile, struct json *json)
{
	struct v8_fault fault = {0};
	return v8_link(profile, json, &fault) ||
	       json_fail_at(json, fault.position, "%s; export it again", fault.error.text);
}

/* The node's parent must have its stack. The first node is the root, and where nodes are missing
 * any other without a parent has lost it. */
static stack_id push_node(const struct v8_profile *profile, struct json *json,
			  const struct v8_node *node, uint32_t line)
{
	struct builder *builder = json->reader->builder;
	stack_id callers = STACK_EMPTY;
	if (node->parent != V8_NONE)
		callers = profile->nodes.at[node->parent].stack;
	else if (json_string_is(json, node->function.name, "(root)") ||
		 json_string_is(json, node->function.name, "[root]"))
		return STACK_EMPTY;
	else if (profile->lacks_nodes && (node != profile->nodes.at || node->parent_id != V8_NONE))
		callers = builder_push(builder, callers, builder_name(builder, TEXT("[unknown]")));
	return builder_push(builder, callers, json_function_frame(json, &node->function, line));
}

stack_id v8_place(struct v8_profile *profile, struct json *json, uint32_t index)
{
	struct v8_node *nodes = profile->nodes.at;
	if (nodes[index].stack != V8_NONE)
		return nodes[index].stack;
	ARRAY(uint32_t) unplaced = {0};
	for (uint32_t up = index; up != V8_NONE && nodes[up].stack == V8_NONE;
	     up = nodes[up].parent)
		array_push(&unplaced, up);
	while (unplaced.count > 0) {
		struct v8_node *node = &nodes[array_pop(&unplaced)];
		node->stack = reader_continues(json->reader) ? push_node(profile, json, node, 0)
							     : STACK_EMPTY;
	}
	array_free(&unplaced);
	return nodes[index].stack;
}

stack_id v8_place_line(struct v8_profile *profile, struct json *json, uint32_t index, uint32_t line)
{
	const struct v8_node *node = &profile->nodes.at[index];
	if (node->parent != V8_NONE)
		v8_place(profile, json, node->parent);
	return push_node(profile, json, node, line);
}
