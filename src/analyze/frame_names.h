/* What each frame of the samples' stacks is called in a profile. A frame may have no name there,
 * if it is hidden, or several, if calls were inlined at its address. */
#ifndef SERAC_ANALYZE_FRAME_NAMES_H
#define SERAC_ANALYZE_FRAME_NAMES_H

#include "analyze/filter.h"
#include "analyze/rulebook.h"

struct name_span {
	uint32_t first, count;
	bool known;
};

struct frame_names {
	/* The caller sets these, and zeroes the rest. Of the filters, only those that
	 * filter_is_for_frames() have an effect. */
	struct samples *samples;
	enum frames frames;
	const struct filter *const *filters;
	size_t filter_count;

	/* If set, it is told of each name that a frame gets, and what debug information adds. */
	void (*watch)(void *context, name_id name, name_id function,
		      const struct identity *identity);
	void *context;

	uint64_t filters_matched; /* a bit for each filter that has hidden a frame */
	name_list names;	  /* what the spans refer to */
	ARRAY(struct name_span) of_sites, of_functions;
	struct rulebook *rulebook;
};

/* Returns a frame's names, outermost first. Each frame is worked out only once. */
struct name_span frame_names_of(struct frame_names *table, frame_id frame);

/* Works out every frame of the samples' stacks. */
void frame_names_of_all(struct frame_names *table, struct progress *progress);

void frame_names_free(struct frame_names *table);

/* Whether the samples tell enough for frames of that kind. */
bool frame_names_available(const struct samples *samples, enum frames frames);

/* Returns the whole path of a function's module, as far as any of its frames tells; else
 * nothing. */
struct text frame_names_module(const struct samples *samples, name_id function);

#endif
