/* The subject of a recording, once its events are open, and the loop that reads its samples. */
#ifndef SERAC_RECORD_SUBJECT_H
#define SERAC_RECORD_SUBJECT_H

#include "record/child.h"
#include "record/sampler.h"

struct subject {
	const struct record_request *request;
	struct child *child; /* NULL when serac attaches */
	pid_list pids;	     /* the command's, or those attached to */
	size_t forbidden;    /* descendants that cannot be sampled */
	struct sampler sampler;
	int interrupt[2]; /* a pipe on which a byte ends the recording */
};

/* Starts the sampling, and the command if there is one, and adds samples to the reader's builder
 * until the recording ends. Stopping the reader's watch is one way to end it, and loses no sample.
 * The watch gets bulletins meanwhile. The command has been ended when this returns reader_ok(). */
bool subject_read(struct subject *subject, struct reader *reader);

#endif
