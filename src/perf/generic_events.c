#include "perf/generic_events.h"

/* It is prime, so as not to keep step with a loop. */
enum { FAULTS_IN_A_SAMPLE = 47 };

static const struct generic_event events[] = {
	{"cpu-clock", NULL, TYPE_SOFTWARE, 0},
	{"task-clock", NULL, TYPE_SOFTWARE, 1},
	{"page-faults", "faults", TYPE_SOFTWARE, 2, FAULTS_IN_A_SAMPLE},
	{"context-switches", "cs", TYPE_SOFTWARE, 3, .in_kernel = true},
	{"cpu-migrations", "migrations", TYPE_SOFTWARE, 4, 1, .in_kernel = true},
	{"minor-faults", NULL, TYPE_SOFTWARE, 5, FAULTS_IN_A_SAMPLE},
	{"major-faults", NULL, TYPE_SOFTWARE, 6, 1},
	{"alignment-faults", NULL, TYPE_SOFTWARE, 7, 1},
	{"emulation-faults", NULL, TYPE_SOFTWARE, 8, 1},
	{"cycles", "cpu-cycles", TYPE_HARDWARE, 0},
	{"instructions", NULL, TYPE_HARDWARE, 1},
	{"cache-references", NULL, TYPE_HARDWARE, 2},
	{"cache-misses", NULL, TYPE_HARDWARE, 3},
	{"branches", "branch-instructions", TYPE_HARDWARE, 4},
	{"branch-misses", NULL, TYPE_HARDWARE, 5},
	{"bus-cycles", NULL, TYPE_HARDWARE, 6},
	{"stalled-cycles-frontend", "idle-cycles-frontend", TYPE_HARDWARE, 7},
	{"stalled-cycles-backend", "idle-cycles-backend", TYPE_HARDWARE, 8},
	{"ref-cycles", NULL, TYPE_HARDWARE, 9},
};

const struct generic_event *generic_event_named(const char *name)
{
	for (const struct generic_event *event = events; event < events + COUNT_OF(events); event++)
		if (strcmp(name, event->name) == 0 ||
		    (event->alias && strcmp(name, event->alias) == 0))
			return event;
	return NULL;
}

const char *generic_event_name(uint32_t type, uint32_t number)
{
	enum { DUMMY = 9 };
	for (const struct generic_event *event = events; event < events + COUNT_OF(events); event++)
		if (event->type == type && event->number == number)
			return event->name;
	return type == TYPE_SOFTWARE && number == DUMMY ? "dummy" : NULL;
}

void generic_events_list(struct buffer *out)
{
	for (size_t i = 0; i < COUNT_OF(events); i++)
		buffer_printf(out, "%s%s", i > 0 ? ", " : "", events[i].name);
}
