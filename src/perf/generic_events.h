/* The events that the kernel has a number for on every kind of processor, and perf's names for
 * them. */
#ifndef SERAC_PERF_GENERIC_EVENTS_H
#define SERAC_PERF_GENERIC_EVENTS_H

#include <stdint.h>

#include "base/buffer.h"

enum { TYPE_HARDWARE, TYPE_SOFTWARE, TYPE_TRACEPOINT };

struct generic_event {
	const char *name, *alias; /* the second may be NULL */
	uint32_t type, number;
	/* How many make a sample, unless a frequency is asked for; 0 to sample by frequency. The
	 * kernel is slow to fit a frequency to events that come in bursts. */
	uint32_t period;
	bool in_kernel; /* it happens only there */
};

/* Both return NULL if there is none such. */
const struct generic_event *generic_event_named(const char *name);
const char *generic_event_name(uint32_t type, uint32_t number);

/* Appends the names, with commas between. */
void generic_events_list(struct buffer *out);

#endif
