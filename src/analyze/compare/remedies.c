#include "analyze/compare/remedies.h"

#include "analyze/compare/ids.h"
#include "analyze/compare/mismatch.h"

/* Imitates --no-inline by names alone, and so drops a name only if it is always inlined. The real
 * filter decides for each call. */
static void strip_inlined(const void *names, struct text name, struct buffer *out)
{
	if (names_kind(names, names_find(names, name)) != KIND_INLINED)
		buffer_add(out, name);
}

/* Of two that do the same good, the earlier is chosen. Sampling alone leaves many lines, addresses
 * and inlined calls on one side only, so those need a greater share. */
static const struct remedy known[] = {
	{ids_strip, "strip-ids", "ids", 0.05},
	{filter_strip_lines, "strip-lines", "line numbers", 0.2},
	{filter_strip_hex, "strip-hex", "addresses", 0.2},
	{strip_inlined, "no-inline", "inlined calls", 0.2},
};

static const void *context_for(const struct remedy *remedy, const struct profile *profile,
			       const struct ids *ids)
{
	return remedy->strip == ids_strip ? (const void *)ids : profile->names;
}

/* The remedies must match this much more of the weight, and each of them half as much. */
static const double least_gain = 0.04;

/* Returns, by name and for free(), whether a remedy would alter it. NULL if it alters none. */
static bool *altered_names(const struct profile *profile, const struct remedy *remedy)
{
	const struct names *names = profile->names;
	struct ids *ids = ids_new(profile);
	bool *altered = NULL;
	struct buffer stripped = {0};
	for (name_id name = NAME_ROOT + 1; name < names->entries.count; name++) {
		buffer_truncate(&stripped, 0);
		remedy->strip(context_for(remedy, profile, ids), names_text(names, name),
			      &stripped);
		if (text_equal(buffer_text(&stripped), names_text(names, name)))
			continue;
		altered = altered ? altered : xcalloc(names->entries.count, sizeof *altered);
		altered[name] = true;
	}
	buffer_free(&stripped);
	ids_free(ids);
	return altered;
}

/* Returns, by name and for free(), a bit for each side that has it. */
static unsigned char *sides_by_name(const struct profile *profile,
				    const struct weighting *weighting)
{
	const struct segments *segments = &profile->tree->segments;
	unsigned char *by_name = xcalloc(profile->names->entries.count, sizeof *by_name);
	unsigned char *by_segment = xcalloc(segments->count, sizeof *by_segment);
	for (size_t s = segments->count - 1; s != SEGMENT_ROOT; s--) {
		for (int side = BEFORE; side < SIDES; side++)
			if (profile_selves(profile, weighting->side[side].metric)[s] > 0)
				by_segment[s] |= (unsigned char)(1 << side);
		by_segment[segments->at[s].parent] |= by_segment[s];
		for (node_id node = segments->at[s].first; node <= segments->at[s].last; node++)
			by_name[profile->tree->names.at[node]] |= by_segment[s];
	}
	free(by_segment);
	return by_name;
}

/* Returns the share of the weight that lies in stacks with one of some names. */
static double share_under(const struct profile *profile, const struct weighting *weighting,
			  const bool *names)
{
	const struct segments *segments = &profile->tree->segments;
	const double *before = profile_selves(profile, weighting->side[BEFORE].metric);
	const double *after = profile_selves(profile, weighting->side[AFTER].metric);
	bool *under = xcalloc(segments->count, sizeof *under);
	double weight = 0;
	for (size_t s = SEGMENT_ROOT + 1; s < segments->count; s++) {
		under[s] = under[segments->at[s].parent] ||
			   profile_has_name_in(profile, &segments->at[s], names);
		weight += under[s] ? before[s] * weighting->scale + after[s] : 0;
	}
	free(under);
	return weight > 0 ? weight / mismatch_whole(profile, weighting) : 0;
}

/* A remedy can help only by altering names that one side lacks. */
static bool is_worth_trying(const struct profile *profile, const struct weighting *weighting,
			    const struct remedy *remedy)
{
	bool *names = altered_names(profile, remedy);
	if (!names)
		return false;
	unsigned char *sides = sides_by_name(profile, weighting);
	for (size_t name = 0; name < profile->names->entries.count; name++)
		names[name] = names[name] && sides[name] != (1 << BEFORE | 1 << AFTER);
	double share = share_under(profile, weighting, names);
	free(sides);
	free(names);
	return share >= remedy->least_share;
}

static double shared_with(struct profile *profile, const struct weighting *weighting,
			  const struct remedies *remedies)
{
	struct profile *result = profile_retain(profile);
	for (size_t i = 0; i < remedies->count; i++) {
		const struct remedy *remedy = remedies->at[i];
		struct ids *ids = ids_new(result);
		struct profile *next = filter_rename(result, remedy->strip,
						     context_for(remedy, result, ids), NULL);
		ids_free(ids);
		profile_release(result);
		result = next;
	}
	double shared = mismatch_shared(result, weighting);
	profile_release(result);
	return shared;
}

static void drop_needless(struct remedies *remedies, struct profile *profile,
			  const struct weighting *weighting)
{
	for (size_t i = remedies->count; i-- > 0 && remedies->count > 1;) {
		struct remedies fewer = *remedies;
		array_remove(&fewer, i, i + 1);
		fewer.shared_with_them = shared_with(profile, weighting, &fewer);
		if (fewer.shared_with_them > remedies->shared_with_them - least_gain / 2)
			*remedies = fewer;
	}
}

struct remedies remedies_find(struct profile *profile, const struct weighting *weighting)
{
	struct remedies remedies = {
		.shared = weighting->comparing ? mismatch_shared(profile, weighting) : 1};
	for (size_t i = 0; i < COUNT_OF(known); i++)
		if (1 - remedies.shared >= known[i].least_share &&
		    is_worth_trying(profile, weighting, &known[i]))
			remedies.at[remedies.count++] = &known[i];
	if (remedies.count > 0)
		remedies.shared_with_them = shared_with(profile, weighting, &remedies);
	if (remedies.shared_with_them < remedies.shared + least_gain)
		remedies.count = 0;
	drop_needless(&remedies, profile, weighting);
	return remedies;
}
