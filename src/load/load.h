/* From the inputs to one table of samples: a single input, a sum or a comparison. */
#ifndef SERAC_LOAD_LOAD_H
#define SERAC_LOAD_LOAD_H

#include "load/input.h"
#include "load/late_names.h"
#include "profile/namesakes.h"

/* How many samples of a pipe are kept in time order. A file, being finite, keeps them all. */
enum { PIPE_SAMPLE_LIMIT = 4000000 };

/* What the order and times of samples are needed for, which decides how many must be kept. */
enum order_use {
	ORDER_FOR_REPORT, /* all or none: a pipe that is too long loses its order */
	ORDER_FOR_VIEWER, /* a pipe that is too long keeps the order of its latest samples */
	ORDER_UNUSED,	  /* samples are summed as they come */
};

struct load_plan {
	const struct input *inputs;
	size_t count;
	bool merge;	     /* otherwise two or more inputs are compared */
	size_t before_count; /* how many of those, from the first, are BEFORE; 0 stands for 1 */
	struct range range;  /* what to keep of inputs whose times are dropped */
	const struct format *format; /* NULL to detect it */
	struct read_options options;
	enum order_use order_use;
	bool echo; /* copy the input to standard output */
};

/* Starts zeroed. Messages name their file and line, and must be escaped before they are shown. */
struct load {
	struct samples *samples; /* sealed, and with some weight; NULL on failure */
	struct error error;
	warning_list warnings;
	string_list statistics;
	struct namesakes namesakes;
	struct late_names *late;      /* while the load is running */
	const struct reader *growing; /* while a single input is being read */
};

/* Reads the plan's inputs. `watch` may be NULL. A load that the watch stops fails with no error,
 * and keeps its warnings; a recording just ends there. */
bool load_run(const struct load_plan *plan, struct watch *watch, struct load *load);
void load_free(struct load *load);

/* Returns a sealed copy of the samples that are growing, which may go to another thread. It is
 * marked as not being the whole input. */
struct samples *load_snapshot(const struct load *load);

/* Returns how many of the plan's inputs are BEFORE. */
static inline size_t load_before_count(const struct load_plan *plan)
{
	return plan->merge || plan->count == 1 ? 0 : MAX_OF(plan->before_count, 1);
}

/* Whether samples are summed as they come. A range needs their times even if their order is
 * unused. */
static inline bool load_sums_as_it_reads(const struct load_plan *plan)
{
	return plan->order_use == ORDER_UNUSED && range_is_whole(plan->range);
}

#endif
