#include "analyze/compare/roots.h"

/* A smaller root may be a short process that one side's samples happened to miss. */
static const double least_share = 0.05;

/* Returns the totals of a metric, by segment, for free(). */
static double *totals_of(const struct profile *profile, int metric)
{
	const struct segments *segments = &profile->tree->segments;
	double *totals = xmemdup(profile_selves(profile, metric), segments->count, sizeof *totals);
	for (size_t s = segments->count - 1; s != SEGMENT_ROOT; s--)
		totals[segments->at[s].parent] += totals[s];
	return totals;
}

/* Returns the one sizeable root that has weight in `own` alone, or else NODE_NONE. */
static node_id lone_root(const struct tree *tree, const double *own, const double *other)
{
	node_id lone = NODE_NONE;
	for (node_id root = tree_first_child(tree, NODE_ROOT); root != NODE_ROOT;
	     root = tree_next_sibling(tree, root)) {
		segment_id s = segment_of(&tree->segments, root);
		if (other[s] > 0 || own[s] <= least_share * own[SEGMENT_ROOT])
			continue;
		if (lone != NODE_NONE)
			return NODE_NONE;
		lone = root;
	}
	return lone;
}

static bool share_a_callee(const struct profile *profile, node_id a, node_id b)
{
	const struct tree *tree = profile->tree;
	bool *called = xcalloc(profile->names->entries.count, sizeof *called);
	bool shared = false;
	for (node_id n = tree_first_child(tree, a); n != NODE_ROOT; n = tree_next_sibling(tree, n))
		called[tree->names.at[n]] = true;
	for (node_id n = tree_first_child(tree, b); n != NODE_ROOT; n = tree_next_sibling(tree, n))
		shared = shared || called[tree->names.at[n]];
	free(called);
	return shared;
}

static bool is_a_thread(const struct profile *profile, node_id root)
{
	const struct contexts *contexts = &profile->samples->contexts;
	for (size_t c = 0; c < contexts->entries.count; c++)
		if (contexts->entries.at[c].root == profile->tree->names.at[root])
			return true;
	return false;
}

/* A function that also occurs further down would be renamed there too. */
static bool is_only_a_root(const struct profile *profile, node_id root)
{
	const name_list *names = &profile->tree->names;
	for (node_id node = NODE_ROOT + 1; node < names->count; node++)
		if (node != root && names->at[node] == names->at[root])
			return false;
	return true;
}

struct root_match roots_find_match(const struct profile *profile, const struct weighting *weighting)
{
	double *before = totals_of(profile, weighting->side[weighting->swapped].metric);
	double *after = totals_of(profile, weighting->side[!weighting->swapped].metric);
	node_id old = lone_root(profile->tree, before, after);
	node_id new = lone_root(profile->tree, after, before);
	free(before);
	free(after);
	bool match = old != NODE_NONE && new != NODE_NONE &&is_only_a_root(profile, old) &&
		     ((is_a_thread(profile, old) && is_a_thread(profile, new)) ||
		      share_a_callee(profile, old, new));
	const name_id *names = profile->tree->names.at;
	return match ? (struct root_match){{names[old], names[new]}} : (struct root_match){0};
}

static void rename_root(const void *context, struct text name, struct buffer *out)
{
	const struct text *roots = context;
	bool bracketed = text_starts(name, "[") && text_ends(name, "]") &&
			 text_equal((struct text){name.at + 1, name.length - 2}, roots[BEFORE]);
	if (bracketed)
		buffer_printf(out, "[%.*s]", (int)roots[AFTER].length, roots[AFTER].at);
	else
		buffer_add(out, text_equal(name, roots[BEFORE]) ? roots[AFTER] : name);
}

struct profile *roots_merge(struct profile *profile, struct root_match match,
			    struct progress *progress)
{
	if (match.of[BEFORE] == NAME_ROOT)
		return profile_retain(profile);
	const struct text roots[SIDES] = {names_text(profile->names, match.of[BEFORE]),
					  names_text(profile->names, match.of[AFTER])};
	return filter_rename(profile, rename_root, roots, progress);
}
