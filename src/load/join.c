#include "load/join.h"

#include "profile/combine.h"

/* Runs keep their times, for the timeline, until they have this many samples in all. */
enum { TIMED_SAMPLE_LIMIT = 1000000 };

static const struct metric *main_metric(const struct samples *samples, enum side side)
{
	return &samples->metrics.at[metric_default(&samples->metrics, side)];
}

static bool has_metric_like(const struct samples *input, const struct metric *wanted)
{
	int found = metric_find(&input->metrics, text_of(wanted->name), AFTER);
	return found != METRIC_NONE && strcmp(input->metrics.at[found].unit, wanted->unit) == 0 &&
	       !((main_metric(input, AFTER)->flags ^ wanted->flags) & METRIC_UNIT_ASSUMED);
}

static bool periods_differ(const struct metric *a, const struct metric *b)
{
	return metric_periods_differ(a->total, a->period, b->total, b->period);
}

/* Adding unlike metrics would put some of the inputs where the user would never look. */
static bool can_be_merged(struct load *load, const struct samples *input, const char *name)
{
	if (samples_are_comparison(load->samples) != samples_are_comparison(input))
		return error_usage(
			&load->error,
			"%s: cannot merge files of one and of two count columns; see --columns",
			name);
	const struct metric *wanted = main_metric(load->samples, AFTER);
	const struct metric *own = main_metric(input, AFTER);
	if (!has_metric_like(input, wanted))
		return error_usage(&load->error,
				   "%s: cannot merge its %s (%s) with %s (%s); convert both with "
				   "--folded first",
				   name, own->name, own->unit, wanted->name, wanted->unit);
	if (periods_differ(wanted, own))
		warning_list_printf(&load->warnings,
				    "%s: the merge seems to mix counts of samples with sums "
				    "of periods",
				    name);
	return true;
}

static bool is_like_its_side(struct load *load, const struct samples *input, const char *name,
			     enum side side)
{
	const struct metric *wanted = main_metric(load->samples, side);
	const struct metric *own = main_metric(input, AFTER);
	if (!has_metric_like(input, wanted))
		return error_usage(&load->error,
				   "%s: it has %s (%s), and the first run of its side %s (%s); "
				   "record all runs alike",
				   name, own->name, own->unit, wanted->name, wanted->unit);
	return !periods_differ(wanted, own) ||
	       error_usage(&load->error,
			   "%s: of this and the first run of its side, one seems to count samples "
			   "and the other to sum their periods",
			   name);
}

static enum side side_of(const struct load_plan *plan, size_t index)
{
	return index < load_before_count(plan) ? BEFORE : AFTER;
}

static bool starts_a_side(const struct load_plan *plan, size_t index)
{
	return index == 0 || index == load_before_count(plan);
}

static bool can_be_joined(struct load *load, const struct load_plan *plan, size_t index,
			  const struct samples *input)
{
	const char *name = plan->inputs[index].name;
	if (!range_is_whole(plan->range) && (!samples_have_clock(input) || input->summed > 0))
		return error_usage(&load->error, "%s: --time needs a clock, and %s", name,
				   input->order == ORDER_DROPPED
					   ? "this pipe was too long to keep its times"
					   : "this profile has none");
	bool has_sides_of_its_own = input->order == ORDER_MIXED;
	if (has_sides_of_its_own || (!plan->merge && samples_are_comparison(input)))
		return error_usage(&load->error, "%s: this is a comparison already", name);
	if (starts_a_side(plan, index))
		return true;
	return plan->merge ? can_be_merged(load, input, name)
			   : is_like_its_side(load, input, name, side_of(plan, index));
}

/* The main metrics are known to be alike. Any other may have a namesake in another unit, and their
 * sum would mean nothing. */
static void hide_unlike_metrics(struct load *load, const struct samples *input)
{
	metric_list *metrics = &load->samples->metrics;
	for (size_t m = 0; m < input->metrics.count; m++) {
		const struct metric *own = &input->metrics.at[m];
		int found = metric_find(metrics, text_of(own->name), own->side);
		if (found == METRIC_NONE || (metrics->at[found].flags & METRIC_HIDDEN) ||
		    strcmp(metrics->at[found].unit, own->unit) == 0)
			continue;
		metrics->at[found].flags |= METRIC_HIDDEN;
		warning_list_printf(&load->warnings,
				    "the metric %s is left out: it is in %s in one input, and "
				    "in %s in another",
				    own->name, metrics->at[found].unit, own->unit);
	}
}

static void append(struct load *load, struct samples *input)
{
	if (load->samples) {
		hide_unlike_metrics(load, input);
		combine_append(load->samples, input);
	} else {
		load->samples = input;
	}
	load->samples->order = ORDER_MIXED;
}

/* A merge is summed as it grows, so that memory follows its distinct stacks. */
static void add_to_merge(struct load *load, struct samples *input, struct range range)
{
	combine_drop_times(input, range);
	append(load, input);
	if (samples_count(load->samples) > 2 * load->samples->summed)
		combine_sum(load->samples, 0);
	samples_tally(load->samples);
}

/* Either all runs keep their times or none does, since a range must cut them alike. */
static bool can_keep_times(const struct load *load, const struct load_plan *plan,
			   const struct samples *input)
{
	size_t count = samples_count(input) + (load->samples ? samples_count(load->samples) : 0);
	return !load_sums_as_it_reads(plan) && samples_have_clock(input) && input->summed == 0 &&
	       (!load->samples || samples_have_clock(load->samples)) && count <= TIMED_SAMPLE_LIMIT;
}

static void add_run(struct load *load, const struct load_plan *plan, size_t index,
		    struct samples *input)
{
	if (!can_keep_times(load, plan, input)) {
		if (load->samples && samples_have_clock(load->samples))
			combine_drop_times(load->samples, plan->range);
		combine_drop_times(input, plan->range);
		combine_sum(input, 0);
	}
	size_t first = load->samples ? samples_count(load->samples) : 0;
	append(load, input);
	array_push(&load->samples->runs,
		   (struct run){xstrdup(plan->inputs[index].name), side_of(plan, index), first,
				samples_count(load->samples)});
}

/* A run that is counted twice makes its side look steadier than it is. */
static void warn_if_repeated(struct load *load, const struct load_plan *plan, size_t index)
{
	size_t earlier = 0;
	for (size_t i = 0; i < index; i++)
		earlier += strcmp(plan->inputs[i].name, plan->inputs[index].name) == 0;
	if (earlier == 1)
		warning_list_printf(&load->warnings,
				    "%s is given more than once, and each counts as a run",
				    plan->inputs[index].name);
}

/* A range would leave nothing of a side that has no clock. */
static void match_clocks(struct samples *before, struct samples *after)
{
	if (before && samples_have_clock(before) != samples_have_clock(after))
		combine_drop_times(samples_have_clock(before) ? before : after, (struct range){0});
}

static void add_to_comparison(struct load *load, const struct load_plan *plan, size_t index,
			      struct samples *input)
{
	for (size_t m = 0; m < input->metrics.count; m++)
		input->metrics.at[m].side = side_of(plan, index);
	if (plan->count > SIDES) {
		warn_if_repeated(load, plan, index);
		add_run(load, plan, index, input);
	} else {
		match_clocks(load->samples, input);
		append(load, input);
	}
	/* The later runs of a side are checked against the figures of its first. */
	if (starts_a_side(plan, index))
		samples_tally(load->samples);
}

bool join_input(struct load *load, const struct load_plan *plan, size_t index,
		struct samples *input)
{
	if (plan->count == 1) {
		load->samples = input;
	} else if (!can_be_joined(load, plan, index, input)) {
		samples_release(input);
		return false;
	} else if (plan->merge) {
		add_to_merge(load, input, plan->range);
	} else {
		add_to_comparison(load, plan, index, input);
	}
	return true;
}

void join_finish(struct load *load)
{
	if (load->samples->runs.count > 0)
		combine_average_runs(load->samples);
}
