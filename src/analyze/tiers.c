#include "analyze/tiers.h"

#include "analyze/filter.h"
#include "profile/tier.h"

name_id tiers_name_in(const struct profile *merged, name_id name)
{
	for (node_id node = NODE_ROOT; node < profile_size(merged); node++)
		if (merged->tree->names.at[node] == name)
			return name;
	struct buffer function = {0};
	tier_function(names_text(merged->names, name), &function);
	name = names_find(merged->names, buffer_text(&function));
	buffer_free(&function);
	return name;
}

static bool is_merged(struct text name, enum tiers which)
{
	return which == TIERS_ALL ? tier_is_named(name) : tier_v8_prefix(name).length > 0;
}

static bool any_has_tier(const struct names *names, enum tiers which)
{
	for (name_id name = NAME_ROOT + 1; name < names->entries.count; name++)
		if (is_merged(names_text(names, name), which))
			return true;
	return false;
}

/* The functions that a profile's names are tiers of. */
struct functions {
	struct names *names;
	enum tiers which;
	ARRAY(uint32_t) tiers; /* how many, by function */
};

static void rename_tier(const void *context, struct text name, struct buffer *out)
{
	const struct functions *functions = context;
	tier_function(name, out);
	if (!is_merged(name, functions->which) ||
	    functions->tiers.at[names_find(functions->names, buffer_text(out))] < 2) {
		buffer_truncate(out, 0);
		buffer_add(out, name);
	}
}

struct profile *tiers_merge(struct profile *profile, enum tiers which, struct progress *progress)
{
	if (!any_has_tier(profile->names, which))
		return profile_retain(profile);
	struct functions functions = {names_new(), which};
	bool *used = profile_names_in_use(profile);
	struct buffer text = {0};
	for (name_id name = NAME_ROOT + 1; name < profile->names->entries.count; name++) {
		if (!used[name])
			continue;
		buffer_truncate(&text, 0);
		tier_function(names_text(profile->names, name), &text);
		name_id function = names_intern(functions.names, buffer_text(&text));
		array_extend(&functions.tiers, functions.names->entries.count)[function]++;
	}
	struct profile *merged = filter_rename(profile, rename_tier, &functions, progress);
	buffer_free(&text);
	free(used);
	array_free(&functions.tiers);
	names_release(functions.names);
	return merged;
}
