#include "analyze/time/lanes.h"

#include "analyze/waiting.h"
#include "base/id_map.h"

name_id lanes_default_key(const struct samples *samples)
{
	name_id tid = tags_find_key(samples, TEXT("tid"));
	name_id thread = tags_find_key(samples, TEXT("thread"));
	/* The threads of two runs share their names, and not their numbers. */
	if (thread != NAME_ROOT && (tid == NAME_ROOT || samples->order == ORDER_MIXED))
		return thread;
	if (tid != NAME_ROOT)
		return tid;
	name_list keys = tags_keys(samples);
	name_id first = keys.count > 0 ? keys.at[0] : NAME_ROOT;
	array_free(&keys);
	return first;
}

static bool are_threads(const struct lanes *lanes)
{
	struct text key = names_text(lanes->profile->names, lanes->key);
	return text_is(key, "tid") || text_is(key, "thread");
}

static double *busy_shares(const struct lanes *lanes)
{
	const struct samples *samples = lanes->profile->samples;
	struct time_metrics metrics = waiting_metrics(samples, AFTER);
	if (metrics.wall == METRIC_NONE || lanes->weighting.comparing)
		return NULL;
	double *busy = xcalloc(lanes->list.count, sizeof *busy);
	double *elapsed = xcalloc(lanes->list.count, sizeof *elapsed);
	for (size_t i = 0; i < samples_count(samples); i++) {
		uint32_t lane = lanes->of_context[samples_context(samples, i)];
		if (lane == LANE_NONE)
			continue;
		double wall = samples->metrics.at[metrics.wall].weights.at[i];
		elapsed[lane] += wall;
		busy[lane] += wall - samples->metrics.at[metrics.off_cpu].weights.at[i];
	}
	for (size_t lane = 0; lane < lanes->list.count; lane++)
		busy[lane] = elapsed[lane] > 0 ? MAX_OF(busy[lane], 0) / elapsed[lane] : 0;
	free(elapsed);
	return busy;
}

struct lanes lanes_split(struct profile *profile, const struct weighting *weighting, name_id key)
{
	const struct contexts *contexts = &profile->samples->contexts;
	struct weight *weights = tags_weigh_contexts(profile, weighting, NULL);
	struct lanes lanes = {profile_retain(profile), *weighting, key,
			      tags_total(profile->samples, weights, key),
			      xcalloc(contexts->entries.count, sizeof *lanes.of_context)};
	struct id_map places = {0};
	for (uint32_t lane = 0; lane < lanes.list.count; lane++) {
		id_map_intern(&places, lanes.list.at[lane].value, lane + 1);
		lanes.weight += tags_both_sides(lanes.list.at[lane].weight);
	}
	for (size_t c = 0; c < contexts->entries.count; c++) {
		uint32_t place = id_map_find(&places, context_value(&contexts->entries.at[c], key));
		lanes.of_context[c] = place > 0 ? place - 1 : LANE_NONE;
	}
	id_map_free(&places);
	free(weights);
	lanes.waits = waiting_contexts(profile->samples);
	lanes.busy = are_threads(&lanes) ? busy_shares(&lanes) : NULL;
	return lanes;
}

void lanes_free(struct lanes *lanes)
{
	profile_release(lanes->profile);
	array_free(&lanes->list);
	free(lanes->of_context);
	free(lanes->waits);
	free(lanes->busy);
	*lanes = (struct lanes){0};
}

void lanes_label(const struct samples *samples, context_id context, name_id key, struct buffer *out)
{
	static const char *const named_by[][2] = {{"tid", "thread"}, {"pid", "process"}};
	struct text value = tags_value(samples, context, key);
	for (size_t i = 0; i < COUNT_OF(named_by); i++) {
		if (!text_is(names_text(samples->names, key), named_by[i][0]))
			continue;
		struct text name = tags_value(samples, context,
					      names_find(samples->names, text_of(named_by[i][1])));
		buffer_add(out, name);
		buffer_add(out, name.length > 0 ? TEXT(" ") : TEXT(""));
	}
	buffer_add(out, key == NAME_ROOT ? TEXT("all") : value.length > 0 ? value : TEXT(TAG_NONE));
}

struct lane_summary lanes_summarize(const struct lanes *lanes, size_t lane, struct range range)
{
	const struct profile *profile = lanes->profile;
	const struct samples *samples = profile->samples;
	double *selves = xcalloc(profile->names->entries.count, sizeof *selves);
	struct lane_summary summary = {0};
	for (size_t i = 0; i < samples_count(samples); i++) {
		if (lanes->of_context[samples_context(samples, i)] != lane ||
		    !profile_has_sample(profile, i))
			continue;
		double weight = lanes_sample_weight(lanes, i) * samples_share_in(samples, i, range);
		if (weight == 0)
			continue;
		name_id name = profile->tree->names.at[profile_leaf(profile, i)];
		summary.weight += weight;
		if (lanes->weighting.comparing &&
		    profile_weight(profile, lanes->weighting.side[BEFORE].metric, i) > 0)
			summary.before += weight;
		selves[name] += weight;
		if (selves[name] > summary.hottest_weight) {
			summary.hottest = name;
			summary.hottest_weight = selves[name];
		}
	}
	free(selves);
	return summary;
}
