#include "perf/events.h"

#include <inttypes.h>

#include "perf/generic_events.h"

/* The words of a perf_event_attr. */
enum {
	ATTR_CONFIG = 1,
	ATTR_PERIOD = 2,
	ATTR_SAMPLE_TYPE = 3,
	ATTR_READ_FORMAT = 4,
	ATTR_FLAGS = 5,
	ATTR_FIRST_VERSION_END = 8,
	ATTR_BRANCH_TYPE = 9,
	ATTR_USER_REGISTERS = 10,
	ATTR_MAX_STACK_BYTE = 108,
};

/* The places of its flags. */
enum {
	FLAG_INHERIT = 1,
	FLAG_EXCLUDE_USER = 4,
	FLAG_EXCLUDE_KERNEL = 5,
	FLAG_FREQUENCY = 10,
	FLAG_SAMPLE_ID_ALL = 18,
	FLAG_CONTEXT_SWITCH = 26,
	FLAG_DEFER_CALLCHAIN = 38,
};

enum { DEFAULT_MAX_STACK = 127 };

static uint32_t type_of(struct text attributes)
{
	return take_u32(&(struct fields){attributes, false});
}

static bool has_flag(struct text attributes, unsigned place)
{
	uint64_t flags = word_at(attributes, ATTR_FLAGS);
	/* The flags are bit-fields, which a big-endian compiler lays out from the top. */
	return flags >> (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 63 - place : place) & 1;
}

/* The names are at the end of a file, so one that was cut short has only these numbers. */
static char *default_name(struct text attributes)
{
	uint32_t type = type_of(attributes);
	uint64_t config = word_at(attributes, ATTR_CONFIG);
	/* On hybrid processors the upper half says which kind of core counts. */
	uint32_t number = (uint32_t)config;
	const char *modifier = has_flag(attributes, FLAG_EXCLUDE_KERNEL) ? ":u"
			       : has_flag(attributes, FLAG_EXCLUDE_USER) ? ":k"
									 : "";
	const char *name = generic_event_name(type, number);
	if (name)
		return string_printf("%s%s", name, modifier);
	if (type == TYPE_TRACEPOINT)
		return string_printf("tracepoint:number_%" PRIu64, config);
	return string_printf("event-%" PRIu32 "-0x%" PRIx64 "%s", type, config, modifier);
}

static void place_fields(struct event *event)
{
	uint64_t type = event->sample_type;
	event->time_at = bit_count(type & (SAMPLE_IDENTIFIER | SAMPLE_IP | SAMPLE_TID));
	if (!(type & SAMPLE_IDENTIFIER))
		event->id_at =
			bit_count(type & (SAMPLE_IP | SAMPLE_TID | SAMPLE_TIME | SAMPLE_ADDR));
	if (!event->sample_id_all)
		return;
	if (type & SAMPLE_TIME)
		event->time_back = 1 + bit_count(type & (SAMPLE_ID | SAMPLE_STREAM_ID | SAMPLE_CPU |
							 SAMPLE_IDENTIFIER));
	if (type & SAMPLE_IDENTIFIER)
		event->id_back = 1;
	else if (type & SAMPLE_ID)
		event->id_back = 1 + bit_count(type & (SAMPLE_STREAM_ID | SAMPLE_CPU));
}

static uint32_t max_stack_of(struct text attributes)
{
	struct fields fields = {attributes, false};
	take_bytes(&fields, ATTR_MAX_STACK_BYTE);
	uint32_t depth = take_u16(&fields);
	return depth > 0 ? depth : DEFAULT_MAX_STACK;
}

/* The kernel keeps the clocks to a fixed period, even where a frequency was asked for. It adjusts
 * that of any other event as it goes. */
static uint64_t period_of(struct text attributes)
{
	enum { TASK_CLOCK = 1, NANOSECONDS = 1000000000 };
	uint64_t asked = word_at(attributes, ATTR_PERIOD);
	if (!has_flag(attributes, FLAG_FREQUENCY))
		return asked;
	bool is_clock = type_of(attributes) == TYPE_SOFTWARE &&
			word_at(attributes, ATTR_CONFIG) <= TASK_CLOCK;
	return is_clock && asked > 0 ? NANOSECONDS / asked : 0;
}

/* The numbers of tracepoints differ from one kernel to the next, so only a name tells. */
static void go_by_name(struct event *event)
{
	struct text rest = text_of(event->name);
	struct text base = text_take_until(&rest, '/');
	event->samples_switches = text_starts(base, "sched:sched_switch") ||
				  text_starts(base, "context-switches") || text_is(base, "cs") ||
				  text_starts(base, "cs:");
	event->sums_off_cpu = text_starts(base, "offcpu-time");
}

struct event *events_add(struct events *events, struct text attributes, struct text ids)
{
	if (attributes.length / WORD < ATTR_FIRST_VERSION_END)
		return NULL;
	struct event *event = xcalloc(1, sizeof *event);
	*event = (struct event){
		.name = default_name(attributes),
		.period = period_of(attributes),
		.sample_type = word_at(attributes, ATTR_SAMPLE_TYPE),
		.read_format = word_at(attributes, ATTR_READ_FORMAT),
		.branch_type = word_at(attributes, ATTR_BRANCH_TYPE),
		.user_registers = word_at(attributes, ATTR_USER_REGISTERS),
		.max_stack = max_stack_of(attributes),
		.tracepoint = type_of(attributes) == TYPE_TRACEPOINT,
		.sample_id_all = has_flag(attributes, FLAG_SAMPLE_ID_ALL),
		.inherit = has_flag(attributes, FLAG_INHERIT),
		.has_switch_records = has_flag(attributes, FLAG_CONTEXT_SWITCH),
		.deferred_chains = has_flag(attributes, FLAG_DEFER_CALLCHAIN),
	};
	place_fields(event);
	go_by_name(event);
	array_push(&events->list, event);
	for (size_t i = 0; i < ids.length / WORD; i++)
		id_map_intern(&events->by_id, word_at(ids, i), (uint32_t)events->list.count);
	return event;
}

void events_rename(struct events *events, size_t index, struct text name)
{
	if (index >= events->list.count || name.length == 0)
		return;
	array_push(&events->old_names, events->list.at[index]->name);
	events->list.at[index]->name = text_copy(name);
	go_by_name(events->list.at[index]);
}

void events_free(struct events *events)
{
	for (size_t i = 0; i < events->list.count; i++) {
		free(events->list.at[i]->name);
		free(events->list.at[i]);
	}
	array_free(&events->list);
	id_map_free(&events->by_id);
	string_list_free(&events->old_names);
}

size_t events_find(const struct events *events, uint64_t id)
{
	uint32_t found = id_map_find(&events->by_id, id);
	return found > 0 ? found - 1 : EVENT_NONE;
}

static uint64_t word_from_end(struct text record, size_t back)
{
	size_t words = record.length / WORD;
	return back > 0 && back < words ? word_at(record, words - back) : 0;
}

/* perf sees to it that all events keep their ids in one place. */
size_t events_of_record(const struct events *events, struct text record)
{
	if (events->list.count <= 1)
		return events->list.count == 1 ? 0 : EVENT_NONE;
	const struct event *first = events->list.at[0];
	if (!(first->sample_type & (SAMPLE_ID | SAMPLE_IDENTIFIER)))
		return 0;
	if (record_header_of(record).type == RECORD_SAMPLE)
		return events_find(events, word_at(record, 1 + first->id_at));
	/* The records that perf makes up, for what ran before it did, have no id. */
	size_t found = events_find(events, word_from_end(record, first->id_back));
	return found == EVENT_NONE ? 0 : found;
}

uint64_t event_time(const struct event *event, struct text record)
{
	if (record_header_of(record).type != RECORD_SAMPLE)
		return word_from_end(record, event->time_back);
	return event->sample_type & SAMPLE_TIME ? word_at(record, 1 + event->time_at) : 0;
}

bool event_task(const struct event *event, struct text record, uint32_t *pid, uint32_t *tid)
{
	size_t words = record.length / WORD;
	if (!(event->sample_type & SAMPLE_TID) || event->time_back == 0 ||
	    words <= event->time_back + 1)
		return false;
	struct fields fields = {text_from(record, (words - event->time_back - 1) * WORD), false};
	*pid = take_u32(&fields);
	*tid = take_u32(&fields);
	return true;
}
