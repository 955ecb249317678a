/* A profile split by the values of one tag, such as its threads. */
#ifndef SERAC_ANALYZE_TIME_LANES_H
#define SERAC_ANALYZE_TIME_LANES_H

#include "analyze/tags.h"
#include "analyze/time/timing.h"

#define LANE_NONE UINT32_MAX

/* A zeroed one is empty. */
struct lanes {
	struct profile *profile; /* retained */
	struct weighting weighting;
	name_id key;	      /* NAME_ROOT for one lane of everything */
	tag_total_list list;  /* busiest first */
	uint32_t *of_context; /* each context's lane, or LANE_NONE */
	double weight;	      /* of them all */

	/* Both are NULL unless the profile has its waiting. */
	bool *waits;  /* by context */
	double *busy; /* by lane, if lanes are threads: the share of its elapsed time for which it
			 ran */
};

/* Returns the key that tells threads apart, or else the first. NAME_ROOT if there are no tags. */
name_id lanes_default_key(const struct samples *samples);

struct lanes lanes_split(struct profile *profile, const struct weighting *weighting, name_id key);
void lanes_free(struct lanes *lanes);

/* Appends what a context's value of a key is called. A thread or process has its name before its
 * number: `worker 28669`. */
void lanes_label(const struct samples *samples, context_id context, name_id key,
		 struct buffer *out);

/* What a lane did in some time. */
struct lane_summary {
	double weight, before; /* on both sides together, and the part of that on the side BEFORE */
	name_id hottest;       /* the function with most self weight; NAME_ROOT if nothing ran */
	double hottest_weight;
};

struct lane_summary lanes_summarize(const struct lanes *lanes, size_t lane, struct range range);

/* A sample's weight on whichever side it has any. */
static inline double lanes_sample_weight(const struct lanes *lanes, size_t sample)
{
	const struct weighting *weighting = &lanes->weighting;
	double before =
		weighting->comparing
			? profile_weight(lanes->profile, weighting->side[BEFORE].metric, sample)
			: 0;
	return before + profile_weight(lanes->profile, weighting->side[AFTER].metric, sample);
}

#endif
