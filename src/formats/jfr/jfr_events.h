/* Turns the events of a recording's chunks into samples. */
#ifndef SERAC_FORMATS_JFR_JFR_EVENTS_H
#define SERAC_FORMATS_JFR_JFR_EVENTS_H

#include "formats/jfr/jfr_first_samples.h"
#include "formats/jfr/jfr_metrics.h"
#include "formats/reader.h"

/* What lasts from chunk to chunk. It starts zeroed, but for the reader and the metrics' builder. */
struct jfr_events {
	struct reader *reader;
	struct jfr_metrics metrics;
	struct jfr_first_samples first_samples;

	size_t unreadable; /* events */
	size_t damaged;	   /* samples with such stacks */
	double lost_bytes; /* by the JVM's own account */
};

/* Says that the next chunk does not go on from the last: two recordings were joined. */
void jfr_events_start_recording(struct jfr_events *events);

/* The chunk must have its types and its constants. */
void jfr_events_add(struct jfr_events *events, const struct jfr_chunk *chunk);

/* Chooses the default metric, and gives the warnings. */
void jfr_events_finish(struct jfr_events *events);

#endif
