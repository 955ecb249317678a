#include "report/pprof_value_writer.h"

#include <math.h>

#include "formats/pprof/pprof_wire.h"

/* Half of what an int64_t holds, which leaves room for rounding. */
static const double largest_total = 0x1p62;

/* A comparison keeps the given unit apart, since its noise rules go by how weights were read. */
static bool has_given_unit(const struct scene *scene, size_t metric)
{
	return (int)metric == scene->weighting.side[AFTER].metric &&
	       scene->settings.weighting.unit && !scene->weighting.comparing;
}

static const char *unit_of(const struct scene *scene, size_t metric)
{
	return has_given_unit(scene, metric) ? scene->settings.weighting.unit
					     : scene->samples->metrics.at[metric].unit;
}

/* A range cuts the weights of traced calls at any fraction. */
static double scale_of(const struct scene *scene, size_t metric)
{
	bool fractional =
		(scene->samples->metrics.at[metric].flags & METRIC_FRACTIONAL) ||
		(!range_is_whole(scene->selected->range) && scene->samples->duration.count > 0);
	double scale = round(number_unit_seconds(unit_of(scene, metric)) * 1e9);
	double runs = (double)MAX_OF(scene->samples->runs.count, 1);
	bool fits = scene->selected->sums[metric].total * runs * scale < largest_total;
	return fractional && scale > 0 && fits ? scale : 1;
}

/* A unit that the user gives may make fractions of the values, and hides how they were sampled.
 * A comparison has no need to match the types of another file. */
static bool is_as_read(const struct scene *scene)
{
	return !scene->settings.weighting.unit && !scene->weighting.comparing;
}

/* Returns the metric that takes the negative values of one, if they are written as such. */
static int negatives_of(const struct scene *scene, int metric)
{
	return is_as_read(scene) ? scene->samples->metrics.at[metric].negatives : METRIC_NONE;
}

/* Returns the metric whose sample type has the values of one: usually itself. METRIC_NONE for a
 * counter that is left to be implied. */
static int holder_of(const struct scene *scene, int metric)
{
	const struct samples *samples = scene->samples;
	if ((samples->metrics.at[metric].flags & METRIC_IMPLIED) && is_as_read(scene) &&
	    samples->sampling.period > 0)
		return METRIC_NONE;
	for (int m = 0; m < metric; m++)
		if (negatives_of(scene, m) == metric)
			return m;
	return metric;
}

bool value_writer_init(struct value_writer *writer, const struct scene *scene, const bool *saved,
		       struct error *error)
{
	size_t count = scene->samples->metrics.count;
	*writer = (struct value_writer){
		.scene = scene,
		.saved = saved,
		.metrics = xcalloc(count, sizeof *writer->metrics),
		.scales = xcalloc(count, sizeof *writer->scales),
		.runs = xcalloc(count, sizeof *writer->runs),
		.carries = xcalloc(count, sizeof *writer->carries),
		.values = xcalloc(count, sizeof *writer->values),
		.weights = xcalloc(count, sizeof *writer->weights),
	};
	for (size_t m = 0; m < count; m++) {
		writer->runs[m] =
			(double)samples_runs_on(scene->samples, scene->samples->metrics.at[m].side);
		if (scene->selected->sums[m].total * writer->runs[m] >= largest_total)
			return error_set(error, "the total of %s is too large for pprof's integers",
					 scene->samples->metrics.at[m].name);
		if (holder_of(scene, (int)m) != (int)m)
			continue;
		writer->metrics[writer->count] = (int)m;
		writer->scales[writer->count++] = scale_of(scene, m);
	}
	return writer->count <= PPROF_TYPE_LIMIT ||
	       error_set(error, "a pprof file holds at most %d metrics, and this has %zu",
			 PPROF_TYPE_LIMIT, writer->count);
}

void value_writer_free(struct value_writer *writer)
{
	free(writer->metrics);
	free(writer->scales);
	free(writer->runs);
	free(writer->carries);
	free(writer->values);
	free(writer->weights);
}

static bool is_before(const struct scene *scene, int metric)
{
	return (scene->samples->metrics.at[metric].side == BEFORE) != scene->weighting.swapped;
}

int64_t value_writer_name(const struct scene *scene, int metric, struct table_writer *tables)
{
	char *name = string_printf("%s%s", is_before(scene, metric) ? PPROF_BEFORE_PREFIX : "",
				   scene->samples->metrics.at[metric].name);
	int64_t string = table_writer_string(tables, text_of(name));
	free(name);
	return string;
}

static void describe_counter(const struct value_writer *writer, int counter, Pprof__Metric *saved)
{
	for (size_t type = 0; type < writer->count; type++) {
		if (writer->metrics[type] == counter) {
			saved->has_counter = true;
			saved->counter = (uint32_t)type;
		}
	}
	saved->has_implies_counter = saved->implies_counter =
		counter != METRIC_NONE && !saved->has_counter;
}

static Pprof__Metric describe(const struct value_writer *writer, size_t m,
			      struct table_writer *tables)
{
	const struct scene *scene = writer->scene;
	const struct metric *metric = &scene->samples->metrics.at[m];
	Pprof__Metric saved = PPROF__METRIC__INIT;
	saved.has_unit = true;
	saved.unit = table_writer_string(tables, text_of(unit_of(scene, m)));
	describe_counter(writer, metric->counter, &saved);
	int negatives = negatives_of(scene, (int)m);
	saved.has_negative = saved.negative = negatives != METRIC_NONE;
	saved.has_positive = saved.positive = saved.negative && negatives != (int)m;
	saved.has_note = metric->note != NULL;
	saved.note = metric->note ? table_writer_string(tables, text_of(metric->note)) : 0;
	saved.has_hidden = saved.hidden = (metric->flags & METRIC_HIDDEN) != 0;
	saved.has_unit_assumed = saved.unit_assumed =
		(metric->flags & METRIC_UNIT_ASSUMED) && !has_given_unit(scene, m);
	saved.has_event = saved.event = (metric->flags & METRIC_EVENT) != 0;
	saved.has_estimated = saved.estimated = (metric->flags & METRIC_ESTIMATED) != 0;
	saved.has_before = saved.before = is_before(scene, (int)m);
	saved.has_period = scene->weighting.comparing && saved.unit_assumed;
	saved.period = metric->period;
	return saved;
}

static const char *stated_unit(const struct value_writer *writer, size_t type)
{
	size_t m = (size_t)writer->metrics[type];
	const char *unit = unit_of(writer->scene, m);
	bool as_it_came = (writer->scene->samples->metrics.at[m].flags & METRIC_UNIT_STATED) &&
			  !has_given_unit(writer->scene, m);
	if (writer->scales[type] != 1)
		return "nanoseconds";
	return as_it_came || number_spells_unit(unit) ? unit : "count";
}

/* Returns what is not saved of a metric's samples from `first` to `end`. A range is not counted as
 * left out, since shares are of the totals within it. */
static double omitted_from(const struct value_writer *writer, int metric, size_t first, size_t end)
{
	const struct scene *scene = writer->scene;
	const weight_list *weights = &scene->samples->metrics.at[metric].weights;
	double omitted = 0;
	for (size_t i = first; i < end; i++)
		if (!writer->saved[i])
			omitted += weights->at[i] *
				   samples_share_in(scene->samples, i, scene->selected->range);
	return omitted * writer->runs[metric];
}

/* Returns a weight for each run of the metric's side, for array_free(); or none if all are 0. */
static weight_list list_omitted(const struct value_writer *writer, int metric)
{
	const struct samples *samples = writer->scene->samples;
	weight_list omitted = {0};
	if (samples->runs.count == 0)
		array_push(&omitted, omitted_from(writer, metric, 0, samples_count(samples)) +
					     samples_omitted(samples, metric, 0));
	for (size_t r = 0; r < samples->runs.count; r++)
		if (samples->runs.at[r].side == samples->metrics.at[metric].side)
			array_push(&omitted, omitted_from(writer, metric, samples->runs.at[r].first,
							  samples->runs.at[r].end) +
						     samples_omitted(samples, metric, r));
	while (omitted.count > 0 && array_last(&omitted) == 0)
		omitted.count--;
	return omitted;
}

static void put_type(const struct value_writer *writer, size_t index, struct table_writer *tables)
{
	const struct scene *scene = writer->scene;
	int metric = writer->metrics[index];
	Pprof__Metric saved = describe(writer, (size_t)metric, tables);
	weight_list omitted =
		scene->weighting.comparing ? list_omitted(writer, metric) : (weight_list){0};
	saved.omitted = omitted.at;
	saved.n_omitted = omitted.count;
	Pprof__SampleType type = PPROF__SAMPLE_TYPE__INIT;
	type.has_name = type.has_unit = true;
	type.name = value_writer_name(scene, metric, tables);
	type.unit = table_writer_string(tables, text_of(stated_unit(writer, index)));
	type.metric = &saved;
	Pprof__Profile part = PPROF__PROFILE__INIT;
	part.n_sample_types = 1;
	part.sample_types = &(Pprof__SampleType *){&type};
	part.has_default_type = metric == holder_of(scene, scene->weighting.side[AFTER].metric);
	part.default_type = type.name;
	table_writer_put(tables, &part);
	array_free(&omitted);
}

void value_writer_put_types(const struct value_writer *writer, struct table_writer *tables)
{
	for (size_t type = 0; type < writer->count; type++)
		put_type(writer, type, tables);
}

static double signed_weight(const struct scene *scene, int metric, size_t sample)
{
	int negatives = negatives_of(scene, metric);
	double weight = negatives != metric ? profile_weight(scene->selected, metric, sample) : 0;
	if (negatives != METRIC_NONE)
		weight -= profile_weight(scene->selected, negatives, sample);
	return weight;
}

/* Undoes the division that made a mean, and its rounding. */
static double as_recorded(double share, double runs)
{
	double weight = share * runs;
	return runs > 1 && round(weight) / runs == share ? round(weight) : weight;
}

void value_writer_fill(struct value_writer *writer, size_t sample, Pprof__Sample *message)
{
	bool exact = true;
	for (size_t type = 0; type < writer->count; type++) {
		int metric = writer->metrics[type];
		double weight = as_recorded(signed_weight(writer->scene, metric, sample),
					    writer->runs[metric]);
		writer->weights[type] = number_is_weight(weight) ? weight : 0;
		double due = weight * writer->scales[type] + writer->carries[type];
		double value = due == floor(due) ? due : floor(due + 0.5);
		writer->carries[type] = due - value;
		writer->values[type] = (int64_t)value;
		exact = exact && value == weight;
	}
	message->n_values = writer->count;
	message->values = writer->values;
	message->n_weights = exact ? 0 : writer->count;
	message->weights = writer->weights;
}
