#include "analyze/compare/builds.h"

#include "analyze/filter.h"
#include "profile/stand_in.h"

enum { ON_BOTH_SIDES = 1 << BEFORE | 1 << AFTER };

/* A side lacks a module's symbols if the first share of its weight there has no name, and has them
 * if less than the second has none. */
static const double share_if_stripped = 0.1, share_if_named = 0.01;

/* What the samples show of a module. */
struct sightings {
	const struct image *image;
	unsigned sides; /* a bit for each that has the module */
	bool differs;	/* there is another build too, or one that is not known */
	bool has_stand_ins;
	double self[SIDES], unnamed[SIDES];
};

struct function_seen {
	name_id module;
	unsigned sides;
};

struct builds {
	const struct samples *samples;
	const struct weighting *weighting;
	struct names *modules;		   /* by their stand-ins */
	ARRAY(struct sightings) sightings; /* by module */
	name_id *by_path;		   /* the module, once it has been asked for */
	struct function_seen *functions;   /* by name */
	bool has_own_stripped[SIDES];	   /* a module that the other side lacks */
};

static bool is_stand_in(const struct samples *samples, name_id function)
{
	return stand_in_module(names_text(samples->names, function)).length > 0;
}

static bool has_unnamed_code(const struct samples *samples)
{
	for (size_t i = 0; i < samples->sites.entries.count; i++)
		if (samples->sites.entries.at[i].flags & SITE_UNNAMED)
			return true;
	for (name_id name = NAME_ROOT + 1; name < samples->names->entries.count; name++)
		if (is_stand_in(samples, name))
			return true;
	return false;
}

/* Returns NAME_ROOT if the frame does not tell. */
static name_id module_of(struct builds *builds, const struct site *site)
{
	name_id key = site->module != NAME_ROOT ? site->module : site->function;
	struct text text = names_text(builds->samples->names, key);
	struct text path = site->module != NAME_ROOT ? text : stand_in_module(text);
	if (builds->by_path[key] == NAME_ROOT && path.length > 0) {
		char *name = stand_in_for_module(path);
		builds->by_path[key] = names_intern(builds->modules, text_of(name));
		array_extend(&builds->sightings, builds->modules->entries.count);
		free(name);
	}
	return builds->by_path[key];
}

/* Weighs the modules, and returns, by node of the stacks and for free(), a bit for each side that
 * passes through it. */
static uint8_t *follow_samples(struct builds *builds)
{
	const struct samples *samples = builds->samples;
	const struct weighting *weighting = builds->weighting;
	uint8_t *sides = xcalloc(samples->stacks->names.count, sizeof *sides);
	for (int side = BEFORE; side < SIDES; side++) {
		int metric = weighting->side[weighting->comparing ? side : AFTER].metric;
		for (size_t i = 0; i < samples_count(samples); i++) {
			double weight = samples->metrics.at[metric].weights.at[i];
			struct site leaf = sites_at(
				&samples->sites, samples->stacks->names.at[samples->stack.at[i]]);
			name_id module = module_of(builds, &leaf);
			sides[samples->stack.at[i]] |= (uint8_t)((weight > 0) << side);
			builds->sightings.at[module].self[side] += weight;
			if (leaf.flags & SITE_UNNAMED || is_stand_in(samples, leaf.function))
				builds->sightings.at[module].unnamed[side] += weight;
		}
	}
	for (node_id node = (node_id)samples->stacks->names.count - 1; node > NODE_ROOT; node--)
		sides[tree_parent(samples->stacks, node)] |= sides[node];
	return sides;
}

static bool is_stripped(const struct sightings *seen, int side)
{
	return seen->unnamed[side] > share_if_stripped * seen->self[side];
}

static void survey(struct builds *builds)
{
	const struct samples *samples = builds->samples;
	uint8_t *sides = follow_samples(builds);
	for (node_id node = NODE_ROOT + 1; node < samples->stacks->names.count; node++) {
		struct site site = sites_at(&samples->sites, samples->stacks->names.at[node]);
		name_id module = module_of(builds, &site);
		builds->functions[site.function].sides |= sides[node];
		if (module == NAME_ROOT || sides[node] == 0)
			continue;
		struct sightings *seen = &builds->sightings.at[module];
		builds->functions[site.function].module = module;
		seen->image = seen->image ? seen->image : site.image;
		seen->differs = seen->differs || !image_is_same_build(seen->image, site.image);
		seen->has_stand_ins = seen->has_stand_ins || is_stand_in(samples, site.function);
		seen->sides |= sides[node];
	}
	free(sides);
	for (size_t m = NAME_ROOT + 1; m < builds->sightings.count; m++)
		for (int side = BEFORE; side < SIDES; side++)
			if (builds->sightings.at[m].sides == 1U << side &&
			    is_stripped(&builds->sightings.at[m], side))
				builds->has_own_stripped[side] = true;
}

/* Whether one side has names for a module that the other has stripped. A program may have been
 * stripped into a file of another name. */
static bool is_named_alone(const struct builds *builds, const struct sightings *seen, int side)
{
	return seen->image && seen->unnamed[side] < share_if_named * seen->self[side] &&
	       (seen->sides == ON_BOTH_SIDES ? is_stripped(seen, !side)
					     : builds->has_own_stripped[!side]);
}

static bool is_lopsided(const struct builds *builds, const struct sightings *seen)
{
	return is_named_alone(builds, seen, BEFORE) || is_named_alone(builds, seen, AFTER);
}

static bool must_merge(const struct builds *builds, name_id function)
{
	struct function_seen own = builds->functions[function];
	const struct sightings *seen = &builds->sightings.at[own.module];
	if (own.module == NAME_ROOT)
		return false;
	if (is_stand_in(builds->samples, function))
		return seen->differs || seen->sides != ON_BOTH_SIDES || is_lopsided(builds, seen);
	return is_lopsided(builds, seen) && own.sides != ON_BOTH_SIDES;
}

static void rename_function(const void *context, struct text name, struct buffer *out)
{
	const struct builds *builds = context;
	name_id function = names_find(builds->samples->names, name);
	buffer_add(out, must_merge(builds, function)
				? names_text(builds->modules, builds->functions[function].module)
				: name);
}

/* Returns the name of a module of which the user should hear. */
static name_id module_to_mention(const struct builds *builds, struct names *names)
{
	for (name_id m = NAME_ROOT + 1; m < builds->sightings.count; m++) {
		const struct sightings *seen = &builds->sightings.at[m];
		if ((seen->differs && seen->has_stand_ins) || is_lopsided(builds, seen))
			return names_intern(names, names_text(builds->modules, m));
	}
	return NAME_ROOT;
}

struct profile *builds_merge(struct profile *profile, const struct weighting *weighting,
			     name_id *module, struct progress *progress)
{
	const struct samples *samples = profile->samples;
	*module = NAME_ROOT;
	if ((!weighting->comparing && samples->order != ORDER_MIXED) || !has_unnamed_code(samples))
		return profile_retain(profile);
	size_t count = samples->names->entries.count;
	struct builds builds = {samples, weighting, names_new(),
				.by_path = xcalloc(count, sizeof *builds.by_path),
				.functions = xcalloc(count, sizeof *builds.functions)};
	array_extend(&builds.sightings, 1);
	survey(&builds);
	struct profile *merged = filter_rename(profile, rename_function, &builds, progress);
	*module = module_to_mention(&builds, profile->names);
	names_release(builds.modules);
	array_free(&builds.sightings);
	free(builds.by_path);
	free(builds.functions);
	return merged;
}
