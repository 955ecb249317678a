/* V8's profiles, as Node, Deno and Chrome write them. Each has a tree of nodes, either as a list
 * `nodes` that is linked by ids, or nested under `head`. A CPU profile adds the node and the time
 * of each sample. Keys come in any order, so ids are resolved only when all has been read. */
#ifndef SERAC_FORMATS_JSON_V8_H
#define SERAC_FORMATS_JSON_V8_H

#include "formats/json/json_function.h"

/* Stands for no id, no index and no stack. */
#define V8_NONE JSON_NO_INDEX

/* An entry of `positionTicks`: how often a node's samples were on one line. */
struct v8_line {
	uint32_t line;
	stack_id stack; /* V8_NONE until a sample needs it */
	uint64_t ticks; /* with those of the node's earlier lines */
};

struct v8_node {
	struct json_function function;
	double weight; /* its `hitCount` or `selfSize` */
	uint32_t id, parent_id;
	uint32_t parent; /* an index */
	uint32_t first_line, line_count;

	stack_id stack; /* V8_NONE until v8_place() */
	uint32_t depth;
	uint32_t sample_count, samples_added;
};

struct v8_child {
	uint32_t parent; /* an index */
	uint32_t id;
};

struct v8_sample {
	double time;   /* microseconds since the sample before it, or since any moment */
	uint32_t node; /* an id, which v8_link() turns into an index */
	uint32_t line; /* 0 if unknown */
};

/* A zeroed one is empty. */
struct v8_profile {
	ARRAY(struct v8_node) nodes;
	ARRAY(struct v8_child) children;
	ARRAY(struct v8_line) lines;
	bool has_functions; /* some node names one, as those of other JSON do not */
	bool has_sizes;	    /* it is a heap profile */
	bool nested;
	bool lacks_nodes; /* v8_link() met an id that no node has */
	size_t strays;	  /* samples with such an id, whose node is then V8_NONE */

	/* The file has an array for each field, and they may differ in length. */
	ARRAY(struct v8_sample) samples;
	size_t id_count, time_count;
	bool has_deltas;   /* `timeDeltas`, as opposed to `timestamps` */
	double start, end; /* as given: microseconds, or seconds if it is nested */

	ARRAY(uint32_t) allocations; /* the id of a node, for each sample of a heap profile */

	struct json_position nodes_position, samples_position;
};

/* Takes the value of a key, if it is one of a profile's. */
bool v8_take(struct v8_profile *profile, struct json *json, struct text key);

/* These are for a caller that has entered `samples` itself, since a trace has that key too. The
 * first takes all of a CPU profile's, and the second the `nodeId` of one of a heap profile's. */
void v8_take_sample_ids(struct v8_profile *profile, struct json *json);
void v8_take_allocation(struct v8_profile *profile, struct json *json);

/* Takes an object that holds such keys. */
void v8_take_object(struct v8_profile *profile, struct json *json);

void v8_free(struct v8_profile *profile);

/* Empties a chunk, and keeps its memory for the next. */
void v8_clear(struct v8_profile *profile);

/* Adds the nodes and samples of a chunk. */
void v8_append(struct v8_profile *profile, const struct v8_profile *chunk);

/* Why a profile cannot be used. */
struct v8_fault {
	struct json_position position;
	struct error error;
};

/* Both resolve ids and check the profile, which the functions below need. If it is not sound, the
 * first says why, and the second fails the reader. */
bool v8_link(struct v8_profile *profile, struct json *json, struct v8_fault *fault);
bool v8_require_links(struct v8_profile *profile, struct json *json);

/* Returns the stack of a node. */
stack_id v8_place(struct v8_profile *profile, struct json *json, uint32_t index);

/* Returns the stack of a node whose function is running a line. */
stack_id v8_place_line(struct v8_profile *profile, struct json *json, uint32_t index,
		       uint32_t line);

struct v8_destination {
	int metric; /* in microseconds; METRIC_NONE if the profile has no times at all */
	context_id context;
	int64_t start; /* of the profile, in nanoseconds */
};

/* Returns the microseconds that a CPU profile says it lasted, or 0. */
double v8_stated_length(const struct v8_profile *profile);

/* Moves a CPU profile's samples to the builder, and counts them in the metric `samples`. */
void v8_add_samples(struct v8_profile *profile, struct json *json,
		    const struct v8_destination *destination);

#endif
