/* The events of a recording. Each says which fields its records have. */
#ifndef SERAC_PERF_EVENTS_H
#define SERAC_PERF_EVENTS_H

#include "base/buffer.h"
#include "base/id_map.h"
#include "perf/wire.h"

/* What serac uses of a perf_event_attr. */
struct event {
	char *name;
	uint64_t period; /* of a sample that has none of its own; 0 if that is not known */
	uint64_t sample_type, read_format, branch_type, user_registers;
	uint32_t max_stack; /* the deepest call chain that the kernel gives */
	bool tracepoint, sample_id_all, inherit, deferred_chains;
	bool has_switch_records;   /* it tells when its threads leave a processor, and come back */
	bool samples_switches;	   /* each of its samples is of a thread that is leaving one */
	bool sums_off_cpu;	   /* it is that of `perf record --off-cpu` */
	size_t time_at, id_at;	   /* words from a sample's first field */
	size_t time_back, id_back; /* words from the end of any other record; 0 if it has none */
};

/* A zeroed list is empty. */
struct events {
	ARRAY(struct event *) list;
	struct id_map by_id;
	string_list old_names; /* which batches on their way may still point to */
};

/* Adds an event from its perf_event_attr, of any version, and the ids that its records go by. It
 * is named as perf would name it. Returns NULL if the attributes are cut short. */
struct event *events_add(struct events *events, struct text attributes, struct text ids);
void events_rename(struct events *events, size_t index, struct text name);
void events_free(struct events *events);

#define EVENT_NONE SIZE_MAX

/* Both return an index into the list, or EVENT_NONE. */
size_t events_find(const struct events *events, uint64_t id);
size_t events_of_record(const struct events *events, struct text record);

/* When a record of the kernel's was made, or 0 if it does not say. */
uint64_t event_time(const struct event *event, struct text record);

/* Gives the process and the thread that such a record is of. Returns false if it does not say. */
bool event_task(const struct event *event, struct text record, uint32_t *pid, uint32_t *tid);

#endif
