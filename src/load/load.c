#include "load/load.h"

#include <errno.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/number.h"
#include "base/parallel.h"
#include "load/join.h"
#include "profile/combine.h"

/* One input on its way into a load. */
struct intake {
	const struct load_plan *plan;
	size_t index; /* among the plan's inputs */
	struct reader reader;
	const char *title;	 /* of its format */
	struct samples *samples; /* once they have been read */
	bool stopped;
	double seconds;
};

/* The inputs of a comparison are read at once, as far as there are threads for them. Files to merge
 * are read in turn, to bound memory. */
static size_t batch_size(const struct load_plan *plan)
{
	size_t threads = MAX_OF(plan->options.jobs, SIDES);
	return plan->merge || plan->count < SIDES ? 1 : MIN_OF(plan->count, threads);
}

static void open_input(struct intake *intake, const struct load_plan *plan, size_t index,
		       struct watch *watch)
{
	*intake = (struct intake){.plan = plan, .index = index};
	intake->reader = (struct reader){

		.watch = watch,
		.builder = builder_new(),
		.options = plan->options,
	};
	if (load_before_count(plan) > 0) {
		intake->reader.options.counts = 1;
		intake->reader.options.jobs =
			(plan->options.jobs + batch_size(plan) - 1) / batch_size(plan);
	}
	input_open(&plan->inputs[index], &intake->reader);
}

static bool weighs_nothing(const struct samples *samples, enum side side)
{
	int metric = metric_default(&samples->metrics, side);
	return metric == METRIC_NONE || samples->metrics.at[metric].total == 0;
}

static const struct metric *main_metric(const struct samples *samples)
{
	return &samples->metrics.at[metric_default(&samples->metrics, AFTER)];
}

static void require_weight(struct intake *intake)
{
	struct reader *reader = &intake->reader;
	const struct samples *samples = intake->samples;
	if (samples_count(samples) == 0 && reader->skipped > 0) {
		reader->line = reader->skips[0].line;
		reader->error_at_line = true;
		error_set(&reader->error,
			  "%s, and no other line can be read either; this looks like text, but not "
			  "%s (see --format)",
			  reader->skips[0].reason, intake->title);
	} else if (samples_count(samples) == 0) {
		error_set(&reader->error, "no samples: the input is empty");
	} else if (samples_are_comparison(samples) &&
		   (weighs_nothing(samples, BEFORE) || weighs_nothing(samples, AFTER))) {
		error_set(&reader->error, "one of the two count columns is all zero; to read only "
					  "the last, use --columns=1");
	} else if (weighs_nothing(samples, AFTER)) {
		error_set(&reader->error, "no samples: every count is zero");
	}
}

static void limit_samples(const struct intake *intake)
{
	enum order_use use = intake->plan->order_use;
	off_t from = 0;
	off_t to = 0;
	if (load_sums_as_it_reads(intake->plan))
		builder_set_limit(intake->reader.builder, BUILDER_SUM_LIMIT, 0);
	else if (!intake->reader.in || !file_extent(intake->reader.in, &from, &to))
		builder_set_limit(intake->reader.builder, PIPE_SAMPLE_LIMIT,
				  use == ORDER_FOR_VIEWER ? PIPE_SAMPLE_LIMIT / 2 : 0);
}

static void read_input(void *item)
{
	struct intake *intake = item;
	struct reader *reader = &intake->reader;
	double began = clock_now();
	if (!input_await(&intake->plan->inputs[intake->index], reader)) {
		intake->stopped = reader->watch && reader->watch->stop;
		return;
	}
	limit_samples(intake);
	if (intake->plan->echo)
		file_echo(reader->in, STDOUT_FILENO);

	intake->title =
		input_read(&intake->plan->inputs[intake->index], intake->plan->format, reader);
	if (intake->title) {
		intake->samples = builder_finish(reader->builder);
		reader->builder = NULL;
		require_weight(intake);
	}
	for (const struct stream *stream = reader->in; stream; stream = stream->below)
		if (stream->warning)
			reader_warn_of_loss(reader, "%s", stream->warning);
	intake->stopped = !reader_ok(reader) && reader->watch && reader->watch->stop;
	if (intake->plan->echo && !file_finish_echo(reader->in)) {
		intake->stopped = false;
		reader->error = (struct error){0};
		reader->error_at_line = false;
		error_set(&reader->error, "cannot copy it to standard output: %s", strerror(errno));
	}

	intake->seconds = clock_now() - began;
}

static void add_named(warning_list *list, const struct reader *reader, struct warning warning)
{
	warning.input = (char *)reader->name;
	warning_list_add(list, warning);
}

static void add_warnings(struct load *load, const struct reader *reader)
{
	const char *name = reader->name;
	for (size_t i = 0; i < MIN_OF(reader->skipped, SKIPS_NAMED); i++)
		warning_list_printf(&load->warnings, "%s:%zu: %s; line skipped", name,
				    reader->skips[i].line, reader->skips[i].reason);
	if (reader->skipped > 1)
		warning_list_printf(&load->warnings, "%s: %zu of %zu lines skipped", name,
				    reader->skipped, reader->line);
	for (size_t i = 0; i < reader->warnings.count; i++)
		add_named(&load->warnings, reader, reader->warnings.at[i]);
}

/* Gives the samples what must be known of them wherever they go. */
static void attach_history(struct samples *samples, const struct reader *reader)
{
	for (size_t i = 0; i < reader->warnings.count; i++)
		if (warning_lasts(&reader->warnings.at[i]))
			add_named(&samples->warnings, reader, reader->warnings.at[i]);
	if (reader->skipped > 0) {
		char *text =
			string_printf("%zu of %zu lines skipped", reader->skipped, reader->line);
		add_named(&samples->warnings, reader, (struct warning){WARNING_LOSS, text});
		free(text);
	}
	for (enum ending ending = 0; ending < ENDINGS; ending++)
		if (reader->ended_by[ending])
			samples->ended_by[ending] = xstrdup(reader->name);
}

struct samples *load_snapshot(const struct load *load)
{
	const struct reader *reader = load->growing;
	struct samples *samples = builder_snapshot(reader->builder);
	attach_history(samples, reader);
	if (reader->in)
		add_named(&samples->warnings, reader,
			  (struct warning){WARNING_LOSS, "the input was not read to its end"});
	else if (samples->runs.count == 0)
		samples->ended_by[ENDING_INTERRUPT] = xstrdup(reader->name);
	if (samples->runs.count > 0)
		combine_average_runs(samples);
	late_names_apply(load->late, samples);
	struct namesakes namesakes = {0};
	namesakes_note(&namesakes, samples);
	namesakes_lengthen(&namesakes, samples);
	namesakes_free(&namesakes);
	samples_seal(samples);
	return samples;
}

static void add_statistics(struct load *load, const struct intake *intake)
{
	const struct samples *samples = intake->samples;
	array_push(&load->statistics,
		   string_printf("%s: %s, %zu lines, %zu nodes, %zu names, %s %s, read in %.3f s",
				 intake->reader.name, intake->title, intake->reader.line,
				 samples->stacks->names.count - 1,
				 samples->names->entries.count - 1,
				 number_plain(main_metric(samples)->total).text,
				 main_metric(samples)->unit, intake->seconds));
}

/* Passes on an input's failure, if it has one, and tells whether the load can go on. */
static bool can_go_on(struct load *load, const struct intake *intake)
{
	const struct reader *reader = &intake->reader;
	const char *name = reader->name;
	if (intake->stopped)
		add_warnings(load, reader);
	else if (reader->error_at_line && !reader_ok(reader))
		error_set(&load->error, "%s:%zu: %s", name, reader->line, reader->error.text);
	else if (!reader_ok(reader))
		error_set(&load->error, "%s: %s", name, reader->error.text);
	return reader_ok(reader);
}

/* Moves the input's samples and messages to the load. */
static bool hand_over(struct load *load, struct intake *intake)
{
	add_warnings(load, &intake->reader);
	add_statistics(load, intake);
	attach_history(intake->samples, &intake->reader);
	/* Two sides may have one function at two paths, which is no collision. */
	if (!samples_are_comparison(intake->samples))
		namesakes_note(&load->namesakes, intake->samples);
	struct samples *samples = intake->samples;
	intake->samples = NULL;
	return join_input(load, intake->plan, intake->index, samples);
}

/* Reads some inputs at once. All are opened first, so that a missing file is not reported only
 * after the pipe beside it has ended. */
static bool load_batch(struct load *load, struct intake *intakes, size_t count)
{
	bool ok = true;
	for (size_t i = 0; i < count; i++)
		ok = ok && can_go_on(load, &intakes[i]);
	if (ok)
		parallel_run(read_input, intakes, count, sizeof *intakes);
	for (size_t i = 0; i < count; i++) {
		ok = ok && can_go_on(load, &intakes[i]) && hand_over(load, &intakes[i]);
		stream_close(intakes[i].reader.in);
		builder_free(intakes[i].reader.builder);
		samples_release(intakes[i].samples);
		warning_list_free(&intakes[i].reader.warnings);
	}
	return ok;
}

static bool read_inputs(const struct load_plan *plan, struct watch *watch, struct load *load)
{
	struct intake *intakes = xcalloc(batch_size(plan), sizeof *intakes);
	bool ok = true;
	for (size_t first = 0; first < plan->count && ok; first += batch_size(plan)) {
		size_t count = MIN_OF(batch_size(plan), plan->count - first);
		for (size_t i = 0; i < count; i++)
			open_input(&intakes[i], plan, first + i, watch);
		load->growing = plan->count == 1 ? &intakes[0].reader : NULL;
		ok = load_batch(load, intakes, count);
		load->growing = NULL;
	}
	free(intakes);
	if (ok) {
		join_finish(load);
		late_names_apply(load->late, load->samples);
	}
	return ok;
}

/* A server may send another profile each time. */
static bool can_be_read_again(const struct load_plan *plan)
{
	for (size_t i = 0; i < plan->count; i++)
		if (plan->inputs[i].url || !input_can_be_read_again(&plan->inputs[i]))
			return false;
	return !plan->echo;
}

/* Names can be added to stacks later, but a stack that ended at a missing binary must be unwound
 * again. */
static bool fetch_what_is_missing(const struct load_plan *plan, struct watch *watch,
				  struct load *load)
{
	struct late_names *late = load->late;
	if (!late_names_fetch(late, true).has_fetched)
		return true;
	if (!late_names_have_new_code(late) || !can_be_read_again(plan)) {
		late_names_apply(late, load->samples);
		return true;
	}
	load_free(load);
	load->late = late;
	return read_inputs(plan, watch, load);
}

bool load_run(const struct load_plan *plan, struct watch *watch, struct load *load)
{
	load->late = late_names_new(&plan->options, watch);
	bool ok = read_inputs(plan, watch, load) && fetch_what_is_missing(plan, watch, load);
	if (ok) {
		late_names_warn(load->late, &load->warnings);
		namesakes_lengthen(&load->namesakes, load->samples);
		samples_seal(load->samples);
	} else {
		samples_release(load->samples);
		load->samples = NULL;
	}
	late_names_free(load->late);
	load->late = NULL;
	return ok;
}

void load_free(struct load *load)
{
	samples_release(load->samples);
	warning_list_free(&load->warnings);
	string_list_free(&load->statistics);
	namesakes_free(&load->namesakes);
	*load = (struct load){0};
}
