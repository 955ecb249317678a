/* Chrome's trace events, which tsc, clang, Node and py-spy write too. Events come in any order, and
 * a thread's name may come last, so all is kept until the input ends.
 *
 *     trace_event.c    takes one event from the JSON
 *     trace.c          files it under its thread
 *     trace_edges.c    pairs a thread's `B` and `E` events into calls
 *     trace_calls.c    nests a thread's calls by their times
 *     trace_frames.c   takes the `stackFrames` that samples refer to
 *     trace_build.c    gives the samples their tags and metrics, and says what was left out
 * */
#ifndef SERAC_FORMATS_JSON_TRACE_H
#define SERAC_FORMATS_JSON_TRACE_H

#include "base/id_map.h"
#include "formats/json/trace_event.h"

/* The end of a call that was still running when the trace stopped. */
#define TRACE_UNFINISHED INT64_MAX

/* What an event says about a call, besides when and on which thread. Calls share these. */
struct trace_label {
	struct json_function function;
	uint32_t line; /* that was running, or 0 */
	string_id category, detail;
};

/* Times are nanoseconds from the trace's origin. */
struct trace_call {
	int64_t start, end;
	uint32_t label;
	uint32_t number; /* of the event that began it; in the order of the file */
};

/* A `B` or an `E` event. */
struct trace_edge {
	int64_t time;
	uint32_t label;
	unsigned number : 31, ends : 1;
};

struct trace_thread {
	string_id pid, tid, name;
	ARRAY(struct trace_call) calls;
	ARRAY(struct trace_edge) edges;
	bool has_samples;
};

/* A CPU profile, gathered from its chunks. */
struct trace_profile {
	struct v8_profile v8;
	uint32_t thread; /* the one that was sampled */
	int64_t start;
};

/* One of the trace's own samples, as Hermes and Dart write them. */
struct trace_sample {
	int64_t time;
	double weight;
	uint32_t thread;
};

/* A zeroed one is empty. */
struct trace {
	bool has_events; /* some object has a phase, as those of other JSON do not */
	uint32_t event_count;
	long double origin; /* in microseconds; the first time that was seen */
	bool has_origin;
	int64_t latest;

	ARRAY(struct trace_thread) threads;
	ARRAY(struct trace_label) labels;
	ARRAY(struct trace_profile) profiles;
	ARRAY(struct trace_sample) samples;
	struct v8_profile
		frames; /* a node for each of `stackFrames`, and one's id for each sample */
	struct names *label_keys;	  /* interns each label's bytes */
	struct id_map thread_indexes;	  /* from a pid and a tid to an index plus 1 */
	struct id_map profile_indexes;	  /* from a pid and an `id` to an index plus 1 */
	struct id_map process_names;	  /* from a pid to a string */
	ARRAY(struct name_tally) tallies; /* by string, for trace_edges.c */

	/* What was left out or mended, for warnings. */
	size_t asynchronous, malformed, unopened, misnamed, unfinished, overlapping;
	struct json_position first_malformed;
};

/* Takes the value of a top-level key, if it is one of this format's. */
bool trace_take(struct trace *trace, struct json *json, struct text key);

/* Takes an array of events. */
void trace_take_events(struct trace *trace, struct json *json);

/* Takes `stackFrames`, an object whose keys are the frames' ids. */
void trace_take_frames(struct trace *trace, struct json *json);

void trace_add_sample(struct trace *trace, struct json *json, const struct trace_event *event);

void trace_free(struct trace *trace);

/* Is given each stretch of time in which one call is the innermost. The sample lacks a context. */
typedef void trace_visitor(void *context, stack_id stack, uint32_t label, struct sample sample);

/* Visits the stretches of a thread in order, and frees its events. */
void trace_visit_calls(struct trace *trace, struct trace_thread *thread, struct json *json,
		       trace_visitor *visit, void *context);

/* Gives the reader's builder the samples, even if the JSON has a fault. */
void trace_build(struct trace *trace, struct json *json);

#endif
