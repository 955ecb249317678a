#include "analyze/own_code.h"

#include "analyze/frame_names.h"
#include "analyze/owners.h"
#include "base/unicode.h"

enum { PACKAGES_NAMED = 3, LONGEST_PACKAGE = 30 };

/* What the frames with some name have been found to be, as bits. A root is neither. */
enum { FOUND_OWN = 1, FOUND_OTHER = 2 };

struct sorter {
	const struct profile *profile;
	struct pattern *pattern; /* NULL leaves it to `owners` */
	struct owners *owners;
	ARRAY(uint8_t) found; /* by the profile's name */
};

static bool is_matched(struct pattern *pattern, const struct identity *identity)
{
	return pattern_matches(pattern, identity->name) || identity_is_in(identity, pattern);
}

/* A name is the user's if any of its frames is. Otherwise a macro from a library's header would
 * take a part of the function with it. */
static void sort_frame(void *context, name_id name, name_id function,
		       const struct identity *identity)
{
	struct sorter *sorter = context;
	name = profile_renamed(sorter->profile, name);
	uint8_t *found = &array_extend(&sorter->found, name + 1)[name];
	if (*found & FOUND_OWN)
		return;
	bool own = sorter->pattern ? is_matched(sorter->pattern, identity)
				   : owners_frame_is_own(sorter->owners, function, identity);
	*found = own ? FOUND_OWN : FOUND_OTHER;
}

static void sort_frames(struct sorter *sorter, enum frames frames, struct progress *progress)
{
	struct samples *samples = sorter->profile->samples;
	struct frame_names table = {samples, frames, .watch = sort_frame, .context = sorter};
	frame_names_of_all(&table, progress);
	frame_names_free(&table);
	name_id no_stack = names_find(samples->names, TEXT(NO_STACK));
	array_extend(&sorter->found, samples->names->entries.count)[no_stack] = FOUND_OTHER;
	sorter->found.at[NAME_ROOT] = 0;
}

/* Returns the profile with the other names hidden; or NULL if that would tell the user nothing. */
static struct profile *hide_others(const struct sorter *sorter, struct progress *progress)
{
	const struct profile *profile = sorter->profile;
	size_t count = profile->names->entries.count;
	bool *used = profile_names_in_use(profile);
	bool *own = xcalloc(count, sizeof *own);
	bool *other = xcalloc(count, sizeof *other);
	unsigned found = 0;
	for (name_id name = 0; name < count; name++) {
		found |= used[name] ? sorter->found.at[name] : 0;
		own[name] = sorter->found.at[name] == FOUND_OWN;
		other[name] = sorter->found.at[name] == FOUND_OTHER;
	}
	struct profile *result = NULL;
	if ((found & FOUND_OWN) && ((found & FOUND_OTHER) || sorter->pattern))
		result = filter_hide(profile, &(struct hiding){other, own, OTHER_CODE}, progress);
	free(other);
	free(own);
	free(used);
	return result;
}

struct profile *own_code_keep(struct profile *profile, enum frames frames,
			      const struct filter *filter, struct progress *progress,
			      struct error *error)
{
	struct sorter sorter = {profile, filter->pattern, owners_new(profile->samples)};
	if (filter->pattern)
		pattern_begin(filter->pattern);
	sort_frames(&sorter, frames, progress);
	struct profile *result = NULL;
	if (!filter->pattern || pattern_check(filter->pattern, error)) {
		result = hide_others(&sorter, progress);
		result = result ? result : profile_retain(profile);
	}
	owners_free(sorter.owners);
	array_free(&sorter.found);
	return result;
}

/* Sums the self weights by package, whose ids are those in `packages`. */
static weight_list weigh_packages(const struct profile *profile, enum frames frames, int metric,
				  struct names *packages)
{
	const double *selves = profile_selves(profile, metric);
	const struct segments *segments = &profile->tree->segments;
	struct owners *owners = owners_new(profile->samples);
	name_id *package_of = xcalloc(profile->names->entries.count, sizeof *package_of);
	weight_list weights = {0};
	struct buffer text = {0};
	for (size_t s = 1; s < segments->count; s++) {
		name_id name = profile->tree->names.at[segments->at[s].last];
		if (selves[s] <= 0 || text_is(names_text(profile->names, name), OTHER_CODE))
			continue;
		if (package_of[name] == NAME_ROOT) {
			buffer_truncate(&text, 0);
			if (frames < FRAMES_FILE)
				owners_add_package(owners, name, &text);
			package_of[name] = names_intern(
				packages, text.bytes.count > 0 ? buffer_text(&text)
							       : names_text(profile->names, name));
		}
		array_extend(&weights, package_of[name] + 1)[package_of[name]] += selves[s];
	}
	buffer_free(&text);
	free(package_of);
	owners_free(owners);
	return weights;
}

void own_code_describe(const struct profile *profile, enum frames frames, int metric,
		       struct buffer *out)
{
	struct names *packages = names_new();
	weight_list weights = weigh_packages(profile, frames, metric, packages);
	size_t count = weights.count > 0 ? weights.count - 1 : 0;
	for (size_t i = 0; i < MIN_OF(count, PACKAGES_NAMED); i++) {
		name_id heaviest = NAME_ROOT;
		for (name_id package = 1; package < weights.count; package++)
			heaviest = weights.at[package] > weights.at[heaviest] ? package : heaviest;
		weights.at[heaviest] = 0;
		buffer_printf(out, "%s", i == 0 ? "" : i + 1 < count ? ", " : " and ");
		struct text name = names_text(packages, heaviest);
		buffer_add(out, unicode_prefix(name, LONGEST_PACKAGE));
		buffer_printf(out, "%s", unicode_width(name) > LONGEST_PACKAGE ? "..." : "");
	}
	if (count > PACKAGES_NAMED)
		buffer_printf(out, " and %zu more", count - PACKAGES_NAMED);
	if (count == 0)
		buffer_add(out, TEXT("nothing that is shown"));
	array_free(&weights);
	names_release(packages);
}
