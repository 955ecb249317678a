/* What the readers of perf's text and of its binary files share: how an event becomes metrics, and
 * how a thread becomes a context. */
#ifndef SERAC_FORMATS_PERF_EVENT_H
#define SERAC_FORMATS_PERF_EVENT_H

#include "formats/reader.h"

/* A metric of periods, and the hidden one that counts its samples. Both may be METRIC_NONE. */
struct perf_metric {
	int periods, counter;
};

/* Finds or adds both. `flags` are for the first. */
struct perf_metric perf_metric_add(struct builder *builder, struct text name, struct text unit,
				   unsigned flags);

/* The metrics that one event's samples go to. */
struct perf_event {
	struct perf_metric own;
	struct perf_metric all_cores; /* `cycles`, for `cpu_core/cycles/` and `cpu_atom/cycles/` */
	int samples;		      /* counts the samples of every event */
};

/* Finds or adds the metrics of an event, which is named as perf prints it, without the final colon.
 * The name may be empty. Fails the reader, and returns false, if there are too many events. This
 * compares names, so a reader should remember the result. */
bool perf_event_declare(struct reader *reader, struct text name, bool has_period,
			struct perf_event *event);

/* Fails the reader, and returns false, if its builder holds too many events. A reader that joins
 * builders asks this afterwards. */
bool perf_events_within_limit(struct reader *reader);

/* Weighs the builder's latest sample. An event without periods takes a period of 1. */
void perf_event_weigh(struct builder *builder, const struct perf_event *event, double period);

/* Whether an event, by its name, counts the nanoseconds that threads run for. */
bool perf_event_is_clock(struct text name);

enum { PERF_ID_UNKNOWN = -1 };

/* Where a sample was taken. What is not known is PERF_ID_UNKNOWN, or NAME_ROOT for a name. */
struct perf_task {
	int32_t pid, tid, cpu;
	name_id process, thread;
	name_id state; /* where waiting is recorded too */
};

/* Remembers the contexts of one builder. A zeroed one is empty. */
struct perf_contexts {
	struct names *tasks;	   /* interns each task's bytes */
	ARRAY(context_id) by_task; /* by its id there */
};

/* Returns the context with a task's tags, and with its thread's name as the root. */
context_id perf_context(struct perf_contexts *contexts, struct builder *builder,
			const struct perf_task *task);
void perf_contexts_free(struct perf_contexts *contexts);

/* Returns the name of a frame that has no symbol: its module, which may be empty, in brackets. */
name_id perf_name_for_module(struct builder *builder, struct text module);

/* Notes where a function that a JIT compiled is defined, if its name says so. Returns that file, or
 * NAME_ROOT. */
name_id perf_locate_compiled(struct builder *builder, name_id function);

#endif
