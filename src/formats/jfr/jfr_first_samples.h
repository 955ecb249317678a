/* An ObjectAllocationSample weighs all that its thread has allocated since the one before. For a
 * thread's first, most JDKs count from the thread's start, which may be days before the recording.
 * So where a thread is older than the recording, its first sample weighs no more than the mean of
 * the others. */
#ifndef SERAC_FORMATS_JFR_JFR_FIRST_SAMPLES_H
#define SERAC_FORMATS_JFR_JFR_FIRST_SAMPLES_H

#include "base/id_map.h"
#include "formats/jfr/jfr_values.h"

/* Of one recording. A zeroed one is empty. */
struct jfr_first_samples {
	struct id_map threads; /* that began in the recording, or have had a sample */
	double sum, count;     /* of the samples that are not first */
	ARRAY(double) weights; /* of the chunk's first samples */
	struct id_map offsets; /* of their events */
	double most;	       /* that any of them may weigh */
};

/* These survey a chunk: first its ThreadStart events, and then its samples in order of time. */
void jfr_first_samples_note_start(struct jfr_first_samples *firsts, const struct jfr_object *event);
void jfr_first_samples_note(struct jfr_first_samples *firsts, const struct jfr_chunk *chunk,
			    const struct jfr_object *event, size_t offset);

/* Ends the survey of a chunk. */
void jfr_first_samples_settle(struct jfr_first_samples *firsts);

/* Returns the most that the event at an offset in that chunk may weigh. */
double jfr_first_samples_limit(const struct jfr_first_samples *firsts, size_t offset);

/* The first forgets the chunk, and the second the whole recording. */
void jfr_first_samples_end_chunk(struct jfr_first_samples *firsts);
void jfr_first_samples_free(struct jfr_first_samples *firsts);

#endif
