/* A thread that does nothing but empty the kernel's rings and poll, so that reading debug
 * information or copying the profile for the viewer costs no samples. It also decides when the
 * recording ends. */
#ifndef SERAC_RECORD_COLLECTOR_H
#define SERAC_RECORD_COLLECTOR_H

#include "profile/ending.h"
#include "record/poller.h"

struct collector;

/* The recording ends at the first of these. */
struct collector_ends {
	double deadline;   /* by clock_now(); 0 for none */
	int fds[3];	   /* when any is readable; -1 for none */
	bool with_threads; /* when no thread is left to sample */
};

/* Starts zeroed, and can be used again and again. */
struct collected {
	struct buffer records; /* whole ones, with a RECORD_FINISHED_ROUND after each round */
	uint64_t dropped;      /* samples so far for which there was no room */
	uint64_t lost;	       /* records so far that the kernel dropped, by its own count */
	bool forbidden;	       /* the stacks of some waiting threads may not be read */
	bool ended;	       /* no more will come */
	enum ending ending;    /* once it has; a readable descriptor counts as an interrupt */
};

/* The collector has the sampler to itself until it is finished, and leaves it stopped. It takes the
 * poller. That and `interpreted` may be NULL. */
struct collector *collector_start(struct sampler *sampler, struct poller *poller,
				  struct interpreted *interpreted, struct collector_ends ends);

/* Returns a descriptor that is readable when there is something to take. */
int collector_fd(const struct collector *collector);

/* Replaces the contents of `collected` with what has come since the last call. */
void collector_take(struct collector *collector, struct collected *collected);

/* Waits for the recording to end, and frees the collector. */
void collector_finish(struct collector *collector);

#endif
