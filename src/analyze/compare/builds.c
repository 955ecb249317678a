#include "analyze/compare/builds.h"

#include "analyze/filter.h"
#include "profile/stand_in.h"

enum { ON_BOTH_SIDES = 1 << BEFORE | 1 << AFTER };

/* What the samples show of a module that has functions without symbols. */
struct sightings {
	const struct image *image;
	unsigned sides; /* a bit for each that has that build */
	bool differs;	/* there is another build too, or one that is not known */
};

struct builds {
	struct names *modules;
	ARRAY(struct sightings) sightings; /* by module */
};

/* Returns, by node of the stacks and for free(), a bit for each side that passes through it. */
static uint8_t *sides_of_nodes(const struct samples *samples, const struct weighting *weighting)
{
	uint8_t *sides = xcalloc(samples->stacks->names.count, sizeof *sides);
	for (int side = BEFORE; side < SIDES; side++) {
		int metric = weighting->side[weighting->comparing ? side : AFTER].metric;
		for (size_t i = 0; i < samples_count(samples); i++)
			if (samples->metrics.at[metric].weights.at[i] > 0)
				sides[samples->stack.at[i]] |= (uint8_t)(1 << side);
	}
	for (node_id node = (node_id)samples->stacks->names.count - 1; node > NODE_ROOT; node--)
		sides[tree_parent(samples->stacks, node)] |= sides[node];
	return sides;
}

/* Returns the module of each name that stands in for a function, for free(). */
static name_id *list_modules(struct builds *builds, const struct names *names)
{
	name_id *modules = xcalloc(names->entries.count, sizeof *modules);
	for (name_id name = NAME_ROOT + 1; name < names->entries.count; name++) {
		struct text module = stand_in_module(names_text(names, name));
		if (module.length > 0)
			modules[name] = names_intern(builds->modules, module);
	}
	array_extend(&builds->sightings, builds->modules->entries.count);
	return modules;
}

static void survey(struct builds *builds, const struct samples *samples,
		   const struct weighting *weighting)
{
	name_id *modules = list_modules(builds, samples->names);
	uint8_t *sides = builds->sightings.count > 1 ? sides_of_nodes(samples, weighting) : NULL;
	for (node_id node = NODE_ROOT + 1; sides && node < samples->stacks->names.count; node++) {
		struct site site = sites_at(&samples->sites, samples->stacks->names.at[node]);
		struct text path = names_text(samples->names, site.module);
		name_id module = modules[site.function];
		/* A side may have only such functions of the module as have names. */
		if (module == NAME_ROOT && site.image)
			module = names_find(builds->modules, text_basename(path));
		if (module == NAME_ROOT || sides[node] == 0)
			continue;
		struct sightings *seen = &builds->sightings.at[module];
		seen->image = seen->image ? seen->image : site.image;
		seen->differs = seen->differs || !image_is_same_build(seen->image, site.image);
		seen->sides |= sides[node];
	}
	free(sides);
	free(modules);
}

static bool must_merge(const struct builds *builds, name_id module)
{
	const struct sightings *seen = &builds->sightings.at[module];
	return seen->sides != 0 && (seen->differs || seen->sides != ON_BOTH_SIDES);
}

static void rename_stand_in(const void *context, struct text name, struct buffer *out)
{
	const struct builds *builds = context;
	if (!must_merge(builds, names_find(builds->modules, stand_in_module(name))) ||
	    !stand_in_widen(name, out))
		buffer_add(out, name);
}

struct profile *builds_merge(struct profile *profile, const struct weighting *weighting,
			     name_id *module, struct progress *progress)
{
	*module = NAME_ROOT;
	if (!weighting->comparing && profile->samples->order != ORDER_MIXED)
		return profile_retain(profile);
	struct builds builds = {names_new()};
	survey(&builds, profile->samples, weighting);
	bool merges = false;
	for (name_id m = NAME_ROOT + 1; m < builds.sightings.count; m++) {
		merges = merges || must_merge(&builds, m);
		if (*module == NAME_ROOT && builds.sightings.at[m].differs)
			*module = names_intern(profile->names, names_text(builds.modules, m));
	}
	struct profile *merged = merges ? filter_rename(profile, rename_stand_in, &builds, progress)
					: profile_retain(profile);
	names_release(builds.modules);
	array_free(&builds.sightings);
	return merged;
}
