#include "analyze/compare/parts.h"

#include <math.h>

#include "analyze/time/lanes.h"

static bool is_by_time(const struct parts_choice *choice)
{
	enum against_kind kind = choice->against.kind;
	return kind == AGAINST_REST ? !range_is_whole(choice->range) : kind != AGAINST_TAG;
}

static bool has_key(const struct filter *filter, const char *key)
{
	return filter_is_of_tags(filter) && !filter->configured &&
	       (!key || strcmp(filter->text, key) == 0);
}

static bool any_has_key(const struct parts_choice *choice, const char *key)
{
	for (size_t i = 0; i < choice->filter_count; i++)
		if (has_key(choice->filters[i], key))
			return true;
	return false;
}

bool parts_are_chosen(const struct parts_choice *choice)
{
	if (choice->against.kind == AGAINST_NOTHING)
		return false;
	return is_by_time(choice)
		       ? choice->against.kind == AGAINST_PAST || !range_is_whole(choice->range)
		       : any_has_key(choice, NULL);
}

static struct range range_after(const struct parts_choice *choice)
{
	bool follows = choice->against.kind == AGAINST_PAST && range_is_whole(choice->range);
	return follows ? (struct range){choice->against.range.to, INFINITY} : choice->range;
}

bool parts_are_ready(const struct parts_choice *choice, const struct samples *whole, int metric)
{
	if (choice->against.kind != AGAINST_PAST || !range_is_whole(choice->range))
		return parts_are_chosen(choice);
	for (size_t i = samples_count(whole); i-- > whole->summed;)
		if (whole->metrics.at[metric].weights.at[i] > 0 &&
		    samples_share_in(whole, i, range_after(choice)) > 0)
			return true;
	return false;
}

bool parts_differ_in(const struct parts_choice *choice, const struct filter *filter)
{
	if (!parts_are_chosen(choice) || is_by_time(choice))
		return false;
	const char *key = choice->against.kind == AGAINST_TAG ? choice->against.tag->text : NULL;
	return has_key(filter, any_has_key(choice, key) ? key : NULL);
}

/* A thread or process that is chosen by its number is called what its lane is. */
static bool describe_lane(const struct filter *filter, const struct samples *whole,
			  struct buffer *out)
{
	bool numbered = strcmp(filter->text, "tid") == 0 || strcmp(filter->text, "pid") == 0;
	name_id key = tags_find_key(whole, text_of(filter->text));
	if (!numbered || key == NAME_ROOT || filter->kind != FILTER_KEEP_TAG)
		return false;
	for (context_id c = CONTEXT_NONE + 1; c < whole->contexts.entries.count; c++) {
		if (text_is(tags_value(whole, c, key), pattern_text(filter->pattern))) {
			lanes_label(whole, c, key, out);
			return true;
		}
	}
	return false;
}

static void describe_tag(const struct filter *filter, const struct samples *whole,
			 struct buffer *out)
{
	const char *pattern = pattern_text(filter->pattern);
	if (!describe_lane(filter, whole, out))
		buffer_printf(out, "%s%s=%s", filter->text,
			      filter->kind == FILTER_DROP_TAG ? "!" : "",
			      *pattern ? pattern : TAG_NONE);
}

static void describe_tags(const struct parts_choice *choice, const struct samples *whole,
			  struct buffer *out)
{
	size_t start = out->bytes.count;
	for (size_t i = 0; i < choice->filter_count; i++) {
		if (!parts_differ_in(choice, choice->filters[i]))
			continue;
		buffer_add(out, out->bytes.count > start ? TEXT(", ") : TEXT(""));
		describe_tag(choice->filters[i], whole, out);
	}
}

void parts_describe(const struct parts_choice *choice, const struct samples *whole, enum side side,
		    struct buffer *out)
{
	struct range range = side == BEFORE ? choice->against.range : range_after(choice);
	if (side == BEFORE && choice->against.kind == AGAINST_REST)
		buffer_add(out, TEXT("the rest"));
	else if (is_by_time(choice) && samples_have_clock(whole))
		buffer_add(out, text_of(timing_describe(range).text));
	else if (is_by_time(choice))
		buffer_printf(out, "stacks %s to %s", number_readable(floor(range.from) + 1).text,
			      number_readable(ceil(fmin(range.to, samples_end(whole)))).text);
	else if (side == BEFORE)
		describe_tag(choice->against.tag, whole, out);
	else
		describe_tags(choice, whole, out);
}

/* Which samples a part has. */
struct part {
	bool *contexts;
	struct range range;
	bool outside; /* it has the time that the range leaves */
	bool sums;    /* it has the oldest samples of a long input, which have lost their times */
};

struct splitter {
	struct samples *whole;
	const struct parts_choice *choice;
	struct part parts[SIDES];
	struct progress *progress;
	struct error *error;
};

static bool narrow(const struct splitter *splitter, bool *contexts, const struct filter *filter)
{
	bool *kept =
		filter_keep_contexts(splitter->whole, filter, splitter->progress, splitter->error);
	bool sound = kept != NULL;
	for (size_t c = 0; sound && c < splitter->whole->contexts.entries.count; c++)
		contexts[c] = contexts[c] && kept[c];
	free(kept);
	return sound;
}

static bool choose_contexts(struct splitter *splitter)
{
	const struct parts_choice *choice = splitter->choice;
	size_t count = splitter->whole->contexts.entries.count;
	for (int side = BEFORE; side < SIDES; side++)
		splitter->parts[side].contexts = memset(xcalloc(count, sizeof(bool)), true, count);
	bool *before = splitter->parts[BEFORE].contexts;
	bool *after = splitter->parts[AFTER].contexts;
	for (size_t i = 0; i < choice->filter_count; i++) {
		const struct filter *filter = choice->filters[i];
		if (filter_is_of_tags(filter) &&
		    !(narrow(splitter, after, filter) &&
		      (parts_differ_in(choice, filter) || narrow(splitter, before, filter))))
			return false;
	}
	if (choice->against.kind == AGAINST_TAG)
		return narrow(splitter, before, choice->against.tag);
	for (size_t c = 0; !is_by_time(choice) && c < count; c++)
		before[c] = before[c] && !after[c];
	return true;
}

static double length_within(struct range range, struct range span)
{
	return fmax(fmin(range.to, span.to) - fmax(range.from, span.from), 0);
}

/* Returns what brings BEFORE to the length of AFTER, or 0 if only their totals can be made equal.
 */
static double choose_times(struct splitter *splitter, int metric)
{
	const struct parts_choice *choice = splitter->choice;
	struct part *before = &splitter->parts[BEFORE];
	struct part *after = &splitter->parts[AFTER];
	before->range = after->range = range_after(choice);
	if (!is_by_time(choice))
		return 0;
	before->outside = choice->against.kind == AGAINST_REST;
	if (!before->outside)
		before->range = choice->against.range;
	if (!samples_have_clock(splitter->whole))
		return 0;
	struct range span = timing_of(splitter->whole, metric).span;
	before->sums =
		before->outside || (before->range.from == 0 && before->range.to >= span.from);
	double length = length_within(after->range, span);
	span.from = before->sums ? 0 : span.from;
	double other =
		before->outside ? span.to - span.from - length : length_within(before->range, span);
	return other > 0 ? length / other : 0;
}

static bool do_overlap(const struct splitter *splitter)
{
	const struct part *before = &splitter->parts[BEFORE];
	const struct part *after = &splitter->parts[AFTER];
	if (is_by_time(splitter->choice))
		return !before->outside && length_within(before->range, after->range) > 0;
	for (size_t i = 0; i < samples_count(splitter->whole); i++) {
		context_id context = samples_context(splitter->whole, i);
		if (before->contexts[context] && after->contexts[context] &&
		    samples_share_in(splitter->whole, i, after->range) > 0)
			return true;
	}
	return false;
}

static double share_of(const struct part *part, const struct samples *whole, size_t sample)
{
	if (!part->contexts[samples_context(whole, sample)])
		return 0;
	if (!range_is_whole(part->range) && samples_have_clock(whole) &&
	    whole->time.at[sample] == TIME_NONE)
		return part->sums && sample < whole->summed;
	double share = samples_share_in(whole, sample, part->range);
	return part->outside ? 1 - share : share;
}

static struct metric metric_of_part(const struct samples *whole, const struct metric *from,
				    const struct part *part)
{
	struct metric metric = {xstrdup(from->name),
				xstrdup(from->unit),
				from->note ? xstrdup(from->note) : NULL,
				.flags = from->flags,
				.negatives = METRIC_NONE,
				.period = from->period};
	double *weights = array_extend(&metric.weights, samples_count(whole));
	double lost = 0;
	for (size_t i = 0; i < samples_count(whole); i++) {
		double share = share_of(part, whole, i);
		if (share == 0)
			continue;
		weights[i] = share * from->weights.at[i];
		metric.flags |= share < 1 ? METRIC_FRACTIONAL : 0;
		weight_add(&metric.total, &lost, weights[i]);
	}
	return metric;
}

/* Those of AFTER come first, and so keep the indexes that they have in the whole. */
static void add_metrics(struct samples *parts, const struct splitter *splitter, enum side side)
{
	const metric_list *metrics = &splitter->whole->metrics;
	int first = (int)parts->metrics.count;
	for (const struct metric *from = metrics->at; from < metrics->at + metrics->count; from++) {
		struct metric metric =
			metric_of_part(splitter->whole, from, &splitter->parts[side]);
		metric.side = side;
		metric.counter = from->counter != METRIC_NONE ? first + from->counter : METRIC_NONE;
		array_push(&parts->metrics, metric);
	}
}

static bool fill(struct samples *parts, struct splitter *splitter, int metric)
{
	char **names = parts->comparison.names;
	for (enum side side = BEFORE; side < SIDES; side++) {
		struct buffer name = {0};
		parts_describe(splitter->choice, splitter->whole, side, &name);
		names[side] = buffer_release(&name);
	}
	parts->comparison.of_parts = true;
	parts->comparison.scale = choose_times(splitter, metric);
	if (do_overlap(splitter))
		return error_set(splitter->error, "cannot compare %s with %s: they overlap",
				 names[AFTER], names[BEFORE]);
	add_metrics(parts, splitter, AFTER);
	add_metrics(parts, splitter, BEFORE);
	bool has_after = parts->metrics.at[metric].total > 0;
	if (has_after &&
	    parts->metrics.at[splitter->whole->metrics.count + (size_t)metric].total > 0)
		return true;
	return error_set(splitter->error, "cannot compare %s with %s: the %s has no samples",
			 names[AFTER], names[BEFORE], has_after ? "second" : "first");
}

struct samples *parts_split(struct samples *whole, const struct parts_choice *choice, int metric,
			    struct progress *progress, struct error *error)
{
	if (samples_are_comparison(whole)) {
		error_usage(error,
			    "this is a comparison already; open one side to compare its parts");
		return NULL;
	}
	struct splitter splitter = {whole, choice, .progress = progress, .error = error};
	struct samples *parts = samples_borrow(whole);
	bool sound = choose_contexts(&splitter) && fill(parts, &splitter, metric);
	for (int side = BEFORE; side < SIDES; side++)
		free(splitter.parts[side].contexts);
	if (sound)
		return parts;
	samples_release(parts);
	return NULL;
}

static bool is_in_a_part(const struct samples *parts, size_t sample)
{
	for (size_t m = 0; m < parts->metrics.count; m++)
		if (parts->metrics.at[m].weights.at[sample] > 0)
			return true;
	return false;
}

struct profile *parts_profile(const struct profile *whole, struct samples *parts)
{
	segment_id *leaves = xrealloc(NULL, samples_count(parts), sizeof *leaves);
	for (size_t i = 0; i < samples_count(parts); i++)
		leaves[i] = is_in_a_part(parts, i) ? whole->leaves[i] : SEGMENT_NONE;
	struct profile *profile = profile_new(parts, tree_retain(whole->tree));
	array_copy(&profile->resumes, &whole->resumes);
	array_copy(&profile->renamed, &whole->renamed);
	profile_set_leaves(profile, leaves);
	return profile;
}
