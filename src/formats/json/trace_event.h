/* One trace event, as the JSON gives it. */
#ifndef SERAC_FORMATS_JSON_TRACE_EVENT_H
#define SERAC_FORMATS_JSON_TRACE_EVENT_H

#include "formats/json/v8.h"

struct trace_event {
	char phase; /* 0 if there is none */
	string_id name, category, pid, tid;
	long double time; /* microseconds, or NAN; so is `duration` */
	double duration;
	string_id frame; /* of a sample: its innermost among `stackFrames` */
	double weight;	 /* of a sample */

	/* From its `args`. */
	string_id given_name; /* of a thread or a process */
	string_id detail;     /* the file or the symbol that a compiler was working on */
	string_id file;	      /* py-spy gives this and `line` */
	uint32_t line;
	bool is_summary; /* one of clang's totals, which repeat the time of other events */
};

/* What only the events of a CPU profile have. It is used again for each event. */
struct trace_chunk {
	struct buffer id;
	struct v8_profile v8;
};

/* A sample has some of an event's members. These start one, and take the value of a key for it. */
struct trace_event trace_event_empty(void);
void trace_event_take_member(struct trace_event *event, struct json *json, struct text key);

/* Takes an event, and puts what else it has in `chunk`. */
struct trace_event trace_event_take(struct json *json, struct trace_chunk *chunk);

void trace_chunk_free(struct trace_chunk *chunk);

#endif
