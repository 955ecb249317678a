/* One of the kernel's ring buffers: it writes records at the head, and serac takes them from the
 * tail. When the ring is full the kernel drops records, and never makes the target wait. */
#ifndef SERAC_RECORD_RING_H
#define SERAC_RECORD_RING_H

#include <linux/perf_event.h>
#include <stdint.h>

#include "base/buffer.h"

struct ring {
	struct perf_event_mmap_page *control; /* the page before the records */
	const char *records;
	size_t size;	       /* of the records' room, which is a power of two */
	struct buffer wrapped; /* a copy of a record that runs past the end of that room */
};

/* Maps the ring of an event. Sets errno on failure. */
bool ring_map(struct ring *ring, int event, size_t size);
void ring_unmap(struct ring *ring);

/* Passes each record that has been written to `take`, and then gives its room back. Returns whether
 * the ring was so full that records may have been dropped. */
bool ring_drain(struct ring *ring, void (*take)(void *context, struct text record), void *context);

/* Whose a sample is. It must start with its address, its thread and its time. */
struct ring_glimpse {
	uint32_t pid, tid;
	uint64_t time;
};

typedef ARRAY(struct ring_glimpse) ring_glimpses;

/* Replaces `samples` with those that have been written since a cursor, and moves that on. Another
 * thread may be draining the ring, so a cursor that has fallen far behind gives none. */
void ring_glimpse(const struct ring *ring, uint64_t *cursor, ring_glimpses *samples);

#endif
