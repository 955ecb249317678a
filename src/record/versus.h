/* Recording two shell commands in turns, as one input that holds their comparison:
 *
 *	old  new    old  new    old  new ...
 *	warm-ups    pair 1      pair 2
 *
 * Taking turns lets a slow spell of the machine fall on both. A pair joins the profile only when
 * both of its runs have ended, so the sides always have equally many. */
#ifndef SERAC_RECORD_VERSUS_H
#define SERAC_RECORD_VERSUS_H

#include "formats/reader.h"
#include "record/request.h"

struct versus_request {
	char *commands[SIDES];
	long runs;			/* a side, without its warm-up */
	struct record_request each;	/* all but its command */
	void (*say)(const char *stage); /* is told of each run that starts; may be NULL */
};

struct versus;

/* These do for a comparison what the functions of record/recorder.h do for one recording. Reading
 * ends early at an interrupt or when a command fails, and fails only if no pair has finished. */
struct versus *versus_open(struct versus_request request, struct error *error);
bool versus_read(void *context, struct reader *reader);
void versus_interrupt(const struct versus *versus);
void versus_close(struct versus *versus);

#endif
