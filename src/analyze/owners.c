#include "analyze/owners.h"

#include "profile/languages.h"

/* Whether a profile is of a virtual machine is judged from at most so many of its frames. */
enum { MOST_SURVEYED = 2000 };

enum answer { ANSWER_UNKNOWN, ANSWER_OWN, ANSWER_OTHER };

struct owners {
	const struct samples *samples;
	struct rulebook *rulebook;
	ARRAY(uint8_t) answers; /* by function */

	/* These are filled in when the first function is asked about. */
	bool is_indexed;
	ARRAY(frame_id) sites; /* by function: one that has a module or a file, or else 0 */
	bool has_shared_libraries;

	/* These are filled in when the first bare name is. */
	bool is_surveyed;
	bool is_hosted;		 /* the user's code runs in a virtual machine */
	flag_list past_dead_end; /* by function */
};

struct owners *owners_new(const struct samples *samples)
{
	return xmemdup(&(struct owners){samples, rulebook_new()}, 1, sizeof(struct owners));
}

void owners_free(struct owners *owners)
{
	if (!owners)
		return;
	rulebook_free(owners->rulebook);
	array_free(&owners->answers);
	array_free(&owners->sites);
	array_free(&owners->past_dead_end);
	free(owners);
}

static void index_sites(struct owners *owners)
{
	const struct samples *samples = owners->samples;
	for (size_t i = 0; !owners->is_indexed && i < samples->sites.entries.count; i++) {
		const struct site *site = &samples->sites.entries.at[i];
		if (site->module != NAME_ROOT || site->file != NAME_ROOT)
			array_extend(&owners->sites, site->function + 1)[site->function] =
				FRAME_SITE + (frame_id)i;
		owners->has_shared_libraries =
			owners->has_shared_libraries ||
			text_contains(names_text(samples->names, site->module), ".so");
	}
	owners->is_indexed = true;
}

static struct identity identity_of_frame(const struct owners *owners, frame_id frame)
{
	struct site site = sites_at(&owners->samples->sites, frame);
	return identity_of(owners->samples->names, &site);
}

static struct identity identity_of_function(struct owners *owners, name_id function)
{
	index_sites(owners);
	frame_id site = function < owners->sites.count ? owners->sites.at[function] : 0;
	return identity_of_frame(owners, site != 0 ? site : function);
}

/* A program that is known to be in JavaScript, say, has no functions in C: those are Node's. But a
 * profile may also have lost the files of the user's scripts, and kept only their bare names. */
static bool is_hosted(struct owners *owners)
{
	const name_list *frames = &owners->samples->stacks->names;
	bool hosted = false;
	bool bare_is_native = false;
	size_t step = frames->count / MOST_SURVEYED + 1;
	for (size_t node = NODE_ROOT + 1; node < frames->count; node += step) {
		struct identity identity = identity_of_frame(owners, frames->at[node]);
		enum provenance provenance = rulebook_provenance(owners->rulebook, &identity);
		hosted = hosted || rulebook_is_hosted(owners->rulebook, &identity);
		bare_is_native =
			bare_is_native || provenance == PROVENANCE_OWN ||
			(provenance == PROVENANCE_BARE && text_contains(identity.name, "::"));
	}
	return hosted && bare_is_native;
}

/* Folded stacks seldom mark the frames of the kernel or the allocator. Their functions are those
 * that are only ever called by way of a dead end. */
static void find_dead_ends(struct owners *owners)
{
	const struct samples *samples = owners->samples;
	const struct tree *stacks = samples->stacks;
	size_t count = samples->names->entries.count;
	flag_list ends = {0};
	for (struct text rest = text_of(languages_dead_ends); rest.length > 0;) {
		name_id end = names_find(samples->names, text_take_word(&rest));
		if (end != NAME_ROOT)
			array_extend(&ends, count)[end] = true;
	}
	if (ends.count == 0)
		return;
	bool *past_dead_end = array_extend(&owners->past_dead_end, count);
	bool *outside = xcalloc(count, sizeof *outside);
	bool *entered = xcalloc(stacks->segments.count, sizeof *entered);
	for (size_t s = 1; s < stacks->segments.count; s++) {
		const struct segment *segment = &stacks->segments.at[s];
		entered[s] = entered[segment->parent];
		for (node_id node = segment->first; node <= segment->last; node++) {
			name_id name = sites_at(&samples->sites, stacks->names.at[node]).function;
			entered[s] = entered[s] || ends.at[name];
			outside[name] = outside[name] || !entered[s];
			past_dead_end[name] = !outside[name];
		}
	}
	free(entered);
	free(outside);
	array_free(&ends);
}

static bool bare_name_is_own(struct owners *owners, name_id function)
{
	if (!owners->is_surveyed) {
		owners->is_hosted = is_hosted(owners);
		find_dead_ends(owners);
		owners->is_surveyed = true;
	}
	return !owners->is_hosted &&
	       !(function < owners->past_dead_end.count && owners->past_dead_end.at[function]);
}

bool owners_frame_is_own(struct owners *owners, name_id function, const struct identity *identity)
{
	if (names_kind(owners->samples->names, function) == KIND_KERNEL)
		return false;
	index_sites(owners);
	switch (rulebook_provenance(owners->rulebook, identity)) {
	case PROVENANCE_OWN:
		return true;
	case PROVENANCE_BARE:
		return bare_name_is_own(owners, function);
	case PROVENANCE_LIKELY:
		/* Only a static program holds the C library in its own module. */
		return owners->has_shared_libraries && text_starts(identity->module, "/");
	case PROVENANCE_LIBRARY:
		break;
	}
	return false;
}

bool owners_is_own(struct owners *owners, name_id function)
{
	uint8_t *answer = &array_extend(&owners->answers, function + 1)[function];
	if (*answer == ANSWER_UNKNOWN) {
		struct identity identity = identity_of_function(owners, function);
		*answer = owners_frame_is_own(owners, function, &identity) ? ANSWER_OWN
									   : ANSWER_OTHER;
	}
	return *answer == ANSWER_OWN;
}

void owners_add_package(struct owners *owners, name_id function, struct buffer *out)
{
	struct identity identity = identity_of_function(owners, function);
	rulebook_add_package(owners->rulebook, &identity, out);
}
