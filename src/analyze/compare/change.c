#include "analyze/compare/change.h"

#include <math.h>
#include <stdio.h>

#include "analyze/compare/noise.h"

/* In a single pair, a smaller change than this is always noise. */
enum { LEAST_PERCENT = 10 };

static bool is_real(const struct weighting *weighting, struct weight weight,
		    const struct change *change)
{
	double size = fabs(change->after - change->before);
	double least = weighting_has_runs(weighting) ? change->margin
						     : change->before * LEAST_PERCENT / 100;
	return size > 0 && size >= least && noise_is_exceeded(weighting, weight);
}

static enum doubt doubt_of_noise(const struct weighting *weighting, struct weight weight,
				 const struct change *change)
{
	if (change->margin == 0 || fabs(change->after - change->before) < change->margin)
		return DOUBT_NONE;
	return noise_is_all(weighting, weight) ? DOUBT_FEW_RUNS : DOUBT_MANY_TESTS;
}

struct change change_judge(const struct weighting *weighting, struct weight weight,
			   struct weight total)
{
	struct change change = {
		.before = weight.of[BEFORE] * weighting->scale,
		.after = weight.of[AFTER],
		.margin = weighting_has_runs(weighting) ? noise_margin(weighting, weight) : 0,
		.appeared = total.of[BEFORE] == 0,
		.vanished = total.of[AFTER] == 0,
		.verdict = VERDICT_NOISE,
		.tests = weighting->noise.tests,
	};
	/* Scaling and averaging must not make a change out of their own rounding. */
	if (weighting_is_derived(weighting) &&
	    fabs(change.after - change.before) < change.before * 1e-12)
		change.before = change.after;
	if (change.before != change.after && !noise_is_testable(weighting, weight))
		change.doubt = DOUBT_FEW_SAMPLES;
	else if (!is_real(weighting, weight, &change))
		change.doubt = doubt_of_noise(weighting, weight, &change);
	else if (change.after > change.before)
		change.verdict = change.appeared ? VERDICT_NEW : VERDICT_UP;
	else
		change.verdict = change.vanished ? VERDICT_GONE : VERDICT_DOWN;
	return change;
}

struct change change_of_node(const struct graph *graph, node_id node, enum basis basis)
{
	struct weight total = graph_total(graph, node);
	return change_judge(&graph->weighting,
			    basis == BASIS_SELF ? graph_self(graph, node) : total, total);
}

struct change change_of_all(const struct weighting *weighting)
{
	return change_judge(weighting, weighting->noise.all, weighting->noise.all);
}

/* The runs of AFTER keep the variance and the weight of a sample that they were seen to have. */
static bool is_seen_grown(const struct weighting *weighting, struct weight weight, double growth,
			  double least)
{
	double after = weight.of[BEFORE] * weighting->scale + growth;
	if (weight.of[AFTER] > 0)
		weight.of[TRACK_SAMPLES + AFTER] *= after / weight.of[AFTER];
	struct weighting grown = *weighting;
	grown.noise.all.of[AFTER] = noise_is_all(weighting, weight) ? after : INFINITY;
	weight.of[AFTER] = after;
	struct change change = change_judge(&grown, weight, weight);
	return change.verdict != VERDICT_NOISE && growth - change.margin >= least;
}

double change_least_seen(const struct weighting *weighting, struct weight weight, double least)
{
	enum { HALVINGS = 30, MOST_TIMES = 1000 };
	double low = 0;
	double high = MOST_TIMES * weighting->side[AFTER].total;
	for (int i = 0; i < HALVINGS; i++) {
		double middle = (low + high) / 2;
		if (is_seen_grown(weighting, weight, middle, least))
			high = middle;
		else
			low = middle;
	}
	return high;
}

const char *change_why_no_cause(const struct weighting *weighting)
{
	if (change_of_all(weighting).verdict != VERDICT_NOISE)
		return "the total changed, but no one function stands out";
	if (noise_fewest_samples(weighting) < ENOUGH_SAMPLES)
		return "too few samples to tell which functions changed";
	if (noise_is_wild(weighting, weighting->noise.all))
		return "the runs differ too much to tell which functions changed";
	return "no function changed by more than noise";
}

bool change_is_growth(const struct change *change)
{
	return change->verdict == VERDICT_UP || change->verdict == VERDICT_NEW;
}

const char *change_verdict_name(enum verdict verdict)
{
	static const char *const names[] = {"noise", "up", "down", "new", "gone"};
	return names[verdict];
}

struct numeral change_verdict_words(const struct change *change)
{
	struct numeral words = {"too few samples"};
	if (change->doubt == DOUBT_MANY_TESTS)
		snprintf(words.text, sizeof words.text, "may be chance in %zu tests",
			 change->tests);
	else if (change->doubt == DOUBT_FEW_RUNS)
		snprintf(words.text, sizeof words.text, "may be chance in so few runs");
	else if (change->doubt == DOUBT_NONE)
		snprintf(words.text, sizeof words.text, "%s", change_verdict_name(change->verdict));
	return words;
}

bool change_verdict_adds(const struct change *change)
{
	return change->verdict != VERDICT_NEW && change->verdict != VERDICT_GONE;
}

struct numeral change_summary(const struct change *change)
{
	if (change->before == 0 && change->after == 0)
		return (struct numeral){"±0%"};
	if (change->appeared)
		return (struct numeral){"new"};
	if (change->vanished)
		return (struct numeral){"gone"};
	if (change->before > 0)
		return number_change(change->before, change->after);
	return (struct numeral){"from 0"};
}

struct numeral change_summary_with_margin(const struct change *change)
{
	struct numeral summary = change_summary(change);
	size_t length = strlen(summary.text);
	if (change->margin == 0 || change->before == 0 || change->before == change->after ||
	    change->vanished)
		return summary;
	/* A change that is given as a factor has its margin as one too. */
	double ratio = change->margin / change->before;
	bool factor = text_starts(text_of(summary.text), "×");
	snprintf(summary.text + length, sizeof summary.text - length, " ±%.0f%s",
		 fmax(factor ? ratio : 100 * ratio, 1), factor ? "" : "%");
	return summary;
}

struct numeral change_summary_with_doubt(const struct change *change)
{
	struct numeral summary = change_summary_with_margin(change);
	size_t length = strlen(summary.text);
	if (change->verdict == VERDICT_NOISE && change->before != change->after)
		snprintf(summary.text + length, sizeof summary.text - length, ", %.50s",
			 change_verdict_words(change).text);
	return summary;
}

void change_add_sides(struct buffer *out, const struct weighting *weighting,
		      const struct change *change, bool with_unit)
{
	struct numeral after = with_unit ? weighting_amount_with_unit(weighting, change->after)
					 : weighting_amount(weighting, change->after);
	buffer_printf(out, "%s → %s", weighting_amount(weighting, change->before).text, after.text);
}

struct numeral change_interval(const struct weighting *weighting, const struct change *change)
{
	struct numeral interval = {""};
	double delta = change->after - change->before;
	if (change->margin > 0)
		snprintf(interval.text, sizeof interval.text, "%.45s to %.45s",
			 weighting_difference(weighting, delta - change->margin).text,
			 weighting_difference(weighting, delta + change->margin).text);
	return interval;
}

struct numeral change_margin(const struct weighting *weighting, const struct change *change)
{
	struct numeral margin = {""};
	if (change->margin > 0)
		snprintf(margin.text, sizeof margin.text, "±%.90s",
			 weighting_amount(weighting, change->margin).text);
	return margin;
}

struct numeral change_or_share(const struct graph *graph, node_id node, int decimals)
{
	if (!graph->weighting.comparing)
		return number_percent(graph_width(graph, node), graph_width(graph, NODE_ROOT),
				      decimals);
	struct change change = change_of_node(graph, node, BASIS_TOTAL);
	return change.verdict == VERDICT_NOISE ? (struct numeral){"noise"}
					       : change_summary(&change);
}

int change_shade_threshold(int shade)
{
	/* The steps mirror each other as ratios: 1.5 and 2.5 times, either way. */
	static const int percents[] = {-60, -33, -LEAST_PERCENT, 0, LEAST_PERCENT, 50, 150};
	return percents[shade + 3];
}

int change_shade(const struct change *change, bool dim_noise)
{
	if (change->after == change->before || (dim_noise && change->verdict == VERDICT_NOISE))
		return 0;
	if (change->appeared || change->vanished)
		return change->appeared ? SHADE_NEW : SHADE_GONE;
	int sign = change->after > change->before ? 1 : -1;
	double size = fabs(change->after - change->before) * 100;
	int steps = 1;
	while (steps < 3 &&
	       size >= change->before * abs(change_shade_threshold(sign * (steps + 1))))
		steps++;
	return sign * steps;
}

struct marks *change_marks(const struct graph *graph, enum basis basis, bool dim_noise)
{
	struct marks *marks = marks_new(graph);
	/* Most frames of a large profile are too small to test, and need not be judged. */
	struct testable least =
		dim_noise ? noise_least_testable(&graph->weighting) : (struct testable){0};
	const struct segments *segments = &graph->profile->tree->segments;
	for (segment_id s = (segment_id)segments->count; s-- > 0;) {
		if (!noise_may_test(graph, least, s))
			continue;
		/* The other nodes of a segment have the total of its last, and no self weight. */
		struct change change = change_of_node(graph, segments->at[s].last, basis);
		marks_add(marks, segments, s, change_shade(&change, dim_noise));
	}
	return marks;
}
