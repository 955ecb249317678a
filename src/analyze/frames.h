/* The first profile of some samples, in which their stacks of sites become stacks of names. */
#ifndef SERAC_ANALYZE_FRAMES_H
#define SERAC_ANALYZE_FRAMES_H

#include "analyze/frame_names.h"

/* Zeroed, it gives functions under the roots that the format has. */
struct frames_choice {
	enum frames frames;
	const char *group; /* `KEY[,KEY]`, or `none`, or NULL for the roots of the format */
	bool verbatim;	   /* a root keeps its name even if a function has the same */
	const struct filter *const *filters;
	size_t filter_count;
};

/* The words for the kinds of frame. Ends with NULL. */
extern const char *const frames_names[];

/* Returns NULL, with a usage error, if the samples cannot give what is chosen or a pattern fails.
 * Sets a bit in `*matched` for each filter that hid a frame. */
struct profile *frames_apply(struct samples *samples, const struct frames_choice *choice,
			     uint64_t *matched, struct progress *progress, struct error *error);

#endif
