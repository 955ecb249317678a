/* A profile: a call tree of names, and where in it each sample ends. Whatever is derived from one
 * (filtered, reversed, a range of time, a function's callers) is a profile of the same samples. */
#ifndef SERAC_PROFILE_PROFILE_H
#define SERAC_PROFILE_PROFILE_H

#include "profile/samples.h"

/* One metric's weights in a profile. */
struct sums {
	double *selves; /* NULL until profile_selves() is asked, since most metrics are never shown
			 */
	double total;
};

struct profile {
	struct samples *samples;
	struct names *names; /* the samples' */
	struct tree *tree;   /* shared with the profiles that only leave samples out */

	segment_id *leaves; /* by sample; SEGMENT_NONE for one that is left out. NULL in a chart */
	flag_list resumes;  /* as in the samples, and also where a filter removed the call */
	struct range range; /* which clips the weights of samples that last */
	name_list renamed;  /* see profile_renamed() */
	struct sums *sums;  /* by metric */

	weight_list starts; /* only in a chart; by segment: where along the axis it begins */
	unsigned references;
};

/* Starts a profile with a tree, which it takes, and with no leaves or sums yet. Profiles are
 * reference counted, by one thread at a time. Releasing NULL does nothing. */
struct profile *profile_new(struct samples *samples, struct tree *tree);
struct profile *profile_retain(struct profile *profile);
void profile_release(struct profile *profile);

/* Completes a profile whose tree has been cut. It takes the leaves. */
void profile_set_leaves(struct profile *profile, segment_id *leaves);

/* Returns, by segment, the weight of its last node without that of its callees. The profile keeps
 * the result. */
const double *profile_selves(const struct profile *profile, int metric);

/* Returns a profile with a new tree, which it takes and cuts. The samples that end in a segment of
 * `from` end at the node map[segment], or are left out if that is NODE_NONE. */
struct profile *profile_remap(const struct profile *from, struct tree *tree, const node_id *map);

/* Which samples to keep. Zeroed, it keeps all. */
struct selection {
	struct range range;
	const bool *samples;
	const bool *contexts; /* by context */
	const bool *segments; /* by the segment that a sample ends in */
};

/* Returns a profile of some of the samples. It shares the tree, and so is quick to make. */
struct profile *profile_select(const struct profile *from, const struct selection *selection);

/* Returns which names are in the tree, by id, for free(). The table is shared, and holds more. */
bool *profile_names_in_use(const struct profile *profile);

/* Returns which segments have a frame with one of the names in or above them, for free(). */
bool *profile_segments_through(const struct profile *profile, const bool *names);

/* Returns which segments end at or below a node, for free(). */
bool *profile_segments_below(const struct profile *profile, node_id node);

/* Returns what filters have made of a name of the unfiltered profile; NAME_ROOT if it is hidden. */
static inline name_id profile_renamed(const struct profile *profile, name_id name)
{
	return name < profile->renamed.count ? profile->renamed.at[name] : name;
}

static inline bool profile_has_sample(const struct profile *profile, size_t sample)
{
	return profile->leaves[sample] != SEGMENT_NONE;
}

/* Returns the node at which a sample ends. The profile must have the sample. */
static inline node_id profile_leaf(const struct profile *profile, size_t sample)
{
	return profile->tree->segments.at[profile->leaves[sample]].last;
}

/* Returns 0 for a sample that is left out. */
static inline double profile_weight(const struct profile *profile, int metric, size_t sample)
{
	if (!profile_has_sample(profile, sample))
		return 0;
	return profile->samples->metrics.at[metric].weights.at[sample] *
	       samples_share_in(profile->samples, sample, profile->range);
}

static inline bool profile_resumes(const struct profile *profile, size_t sample)
{
	return profile->resumes.count > 0 && profile->resumes.at[sample];
}

static inline bool profile_is_chart(const struct profile *profile)
{
	return profile->starts.count > 0;
}

static inline size_t profile_size(const struct profile *profile)
{
	return profile->tree->names.count;
}

/* Whether any node of a segment has one of some names, given by id. */
static inline bool profile_has_name_in(const struct profile *profile, const struct segment *segment,
				       const bool *names)
{
	for (node_id node = segment->first; node <= segment->last; node++)
		if (names[profile->tree->names.at[node]])
			return true;
	return false;
}

static inline struct text profile_name(const struct profile *profile, node_id node)
{
	return names_text(profile->names, profile->tree->names.at[node]);
}

#endif
