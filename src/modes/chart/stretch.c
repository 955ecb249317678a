#include "modes/chart/stretch.h"

#include <math.h>

/* The stints that end in some segments. */
struct scope {
	const struct schedule *schedule;
	const struct profile *profile;
	bool *segments;
};

static bool is_inside(const struct scope *scope, size_t stint)
{
	uint32_t sample = scope->schedule->stints.at[stint].sample;
	return profile_has_sample(scope->profile, sample) &&
	       scope->segments[scope->profile->leaves[sample]];
}

/* Whether a stint and the one before it are both inside, with no pause between them. */
static bool continues(const struct scope *scope, size_t lane, size_t stint)
{
	const struct schedule *schedule = scope->schedule;
	return stint > schedule->lanes.at[lane].first && stint < schedule->lanes.at[lane].end &&
	       is_inside(scope, stint) && is_inside(scope, stint - 1) &&
	       schedule->stints.at[stint].start - schedule_end_of(schedule, stint - 1) < 1;
}

struct stretch stretch_around(const struct schedule *schedule, size_t lane,
			      const struct profile *profile, node_id node, struct range range)
{
	struct scope scope = {schedule, profile, profile_segments_below(profile, node)};
	struct stretch stretch = {lane, node, range};
	size_t i = schedule_stint_after(schedule, lane, range.from);
	while (continues(&scope, lane, i))
		i--;
	for (; i < schedule->lanes.at[lane].end &&
	       (schedule->stints.at[i].start < range.to || continues(&scope, lane, i));
	     i++) {
		if (!is_inside(&scope, i))
			continue;
		uint32_t sample = schedule->stints.at[i].sample;
		double weight = profile_weight(profile, schedule->metric, sample);
		stretch.when.from =
			stretch.total == 0 ? schedule->stints.at[i].start : stretch.when.from;
		stretch.when.to = schedule_end_of(schedule, i);
		stretch.total += weight;
		stretch.self += profile_leaf(profile, sample) == node ? weight : 0;
	}
	free(scope.segments);
	return stretch;
}

/* Returns the stint that starts a lane's next stretch, or SIZE_MAX. */
static size_t find_in_lane(const struct scope *scope, size_t lane, double moment, int direction)
{
	const struct lane_stints *stints = &scope->schedule->lanes.at[lane];
	size_t i = MIN_OF(schedule_stint_after(scope->schedule, lane, moment), stints->end - 1);
	for (; i >= stints->first && i < stints->end; i += (size_t)direction)
		if ((scope->schedule->stints.at[i].start - moment) * direction > 0 &&
		    is_inside(scope, i) && !continues(scope, lane, i))
			return i;
	return SIZE_MAX;
}

static node_id outermost_named(const struct tree *tree, node_id node, const bool *names)
{
	node_id found = NODE_NONE;
	for (; node != NODE_ROOT; node = tree_parent(tree, node))
		found = names[tree->names.at[node]] ? node : found;
	return found;
}

struct stretch stretch_find(const struct schedule *schedule, const struct profile *profile,
			    const bool *names, double moment, int direction)
{
	struct scope scope = {schedule, profile, profile_segments_through(profile, names)};
	const struct stint *best = NULL;
	size_t best_lane = 0;
	for (size_t lane = 0; lane < schedule->lanes.count; lane++) {
		size_t i = find_in_lane(&scope, lane, moment, direction);
		if (i != SIZE_MAX &&
		    (!best || (schedule->stints.at[i].start - best->start) * direction < 0)) {
			best = &schedule->stints.at[i];
			best_lane = lane;
		}
	}
	free(scope.segments);
	if (!best)
		return (struct stretch){.node = NODE_NONE};
	return stretch_around(
		schedule, best_lane, profile,
		outermost_named(profile->tree, profile_leaf(profile, best->sample), names),
		(struct range){best->start, nextafter(best->start, INFINITY)});
}
