#include "profile/profile.h"

struct profile *profile_new(struct samples *samples, struct tree *tree)
{
	struct profile profile = {
		.samples = samples_retain(samples),
		.names = samples->names,
		.tree = tree,
		.sums = xcalloc(samples->metrics.count, sizeof *profile.sums),
		.references = 1,
	};
	return xmemdup(&profile, 1, sizeof profile);
}

struct profile *profile_retain(struct profile *profile)
{
	profile->references++;
	return profile;
}

void profile_release(struct profile *profile)
{
	if (!profile || --profile->references > 0)
		return;
	for (size_t m = 0; m < profile->samples->metrics.count; m++)
		free(profile->sums[m].selves);
	free(profile->sums);
	free(profile->leaves);
	array_free(&profile->resumes);
	array_free(&profile->renamed);
	array_free(&profile->starts);
	tree_release(profile->tree);
	samples_release(profile->samples);
	free(profile);
}

/* Whole weights add up exactly, so they are spared the cost of Kahan's method. */
static bool has_fractions(const struct profile *profile, int metric)
{
	const struct samples *samples = profile->samples;
	bool clipped = !range_is_whole(profile->range) &&
		       (!samples_have_clock(samples) || samples->duration.count > 0);
	return clipped || (samples->metrics.at[metric].flags & METRIC_FRACTIONAL);
}

static double total_of(const struct profile *profile, int metric)
{
	const weight_list *weights = &profile->samples->metrics.at[metric].weights;
	bool fractions = has_fractions(profile, metric);
	double total = 0;
	double lost = 0;
	for (size_t i = 0; i < weights->count; i++) {
		if (!profile_has_sample(profile, i) || weights->at[i] == 0)
			continue;
		if (fractions)
			weight_add(&total, &lost, profile_weight(profile, metric, i));
		else
			total += weights->at[i];
	}
	return total;
}

static double *sum_selves(const struct profile *profile, int metric)
{
	const weight_list *weights = &profile->samples->metrics.at[metric].weights;
	size_t count = profile->tree->segments.count;
	double *selves = xcalloc(count, sizeof *selves);
	double *lost = has_fractions(profile, metric) ? xcalloc(count, sizeof *lost) : NULL;
	for (size_t i = 0; i < weights->count; i++) {
		segment_id leaf = profile->leaves[i];
		if (leaf == SEGMENT_NONE || weights->at[i] == 0)
			continue;
		if (lost)
			weight_add(&selves[leaf], &lost[leaf], profile_weight(profile, metric, i));
		else
			selves[leaf] += weights->at[i];
	}
	free(lost);
	return selves;
}

const double *profile_selves(const struct profile *profile, int metric)
{
	struct sums *sums = &profile->sums[metric];
	if (!sums->selves)
		sums->selves = sum_selves(profile, metric);
	return sums->selves;
}

void profile_set_leaves(struct profile *profile, segment_id *leaves)
{
	profile->leaves = leaves;
	for (size_t m = 0; m < profile->samples->metrics.count; m++)
		profile->sums[m].total = total_of(profile, (int)m);
}

static struct profile *derive(const struct profile *from, struct tree *tree)
{
	struct profile *profile = profile_new(from->samples, tree);
	array_copy(&profile->resumes, &from->resumes);
	array_copy(&profile->renamed, &from->renamed);
	profile->range = from->range;
	return profile;
}

struct profile *profile_remap(const struct profile *from, struct tree *tree, const node_id *map)
{
	for (size_t s = 0; s < from->tree->segments.count; s++)
		if (map[s] != NODE_NONE)
			tree_end_stack_at(tree, map[s]);
	tree_cut(tree);
	segment_id *leaves = xrealloc(NULL, samples_count(from->samples), sizeof *leaves);
	for (size_t i = 0; i < samples_count(from->samples); i++) {
		node_id leaf = profile_has_sample(from, i) ? map[from->leaves[i]] : NODE_NONE;
		leaves[i] = leaf != NODE_NONE ? segment_of(&tree->segments, leaf) : SEGMENT_NONE;
	}
	struct profile *profile = derive(from, tree);
	profile_set_leaves(profile, leaves);
	return profile;
}

static bool is_selected(const struct profile *from, const struct selection *selection,
			size_t sample)
{
	return profile_has_sample(from, sample) &&
	       samples_share_in(from->samples, sample, selection->range) > 0 &&
	       (!selection->samples || selection->samples[sample]) &&
	       (!selection->contexts ||
		selection->contexts[samples_context(from->samples, sample)]) &&
	       (!selection->segments || selection->segments[from->leaves[sample]]);
}

struct profile *profile_select(const struct profile *from, const struct selection *selection)
{
	segment_id *leaves = xrealloc(NULL, samples_count(from->samples), sizeof *leaves);
	for (size_t i = 0; i < samples_count(from->samples); i++)
		leaves[i] = is_selected(from, selection, i) ? from->leaves[i] : SEGMENT_NONE;
	struct profile *profile = derive(from, tree_retain(from->tree));
	if (!range_is_whole(selection->range))
		profile->range = selection->range;
	profile_set_leaves(profile, leaves);
	return profile;
}

bool *profile_names_in_use(const struct profile *profile)
{
	bool *used = xcalloc(profile->names->entries.count, sizeof *used);
	for (node_id node = NODE_ROOT + 1; node < profile_size(profile); node++)
		used[profile->tree->names.at[node]] = true;
	return used;
}

bool *profile_segments_through(const struct profile *profile, const bool *names)
{
	const struct segments *segments = &profile->tree->segments;
	bool *through = xcalloc(segments->count, sizeof *through);
	for (size_t s = SEGMENT_ROOT + 1; s < segments->count; s++)
		through[s] = through[segments->at[s].parent] ||
			     profile_has_name_in(profile, &segments->at[s], names);
	return through;
}

bool *profile_segments_below(const struct profile *profile, node_id node)
{
	const struct segments *segments = &profile->tree->segments;
	bool *below = xcalloc(segments->count, sizeof *below);
	segment_id top = segment_of(segments, node);
	below[top] = true;
	for (size_t s = top + 1; s < segments->count; s++)
		below[s] = below[segments->at[s].parent];
	return below;
}
