#include "report/pprof_value_writer.h"

#include <math.h>

#include "formats/pprof/pprof_wire.h"

/* Half of what an int64_t holds, which leaves room for rounding. */
static const double largest_total = 0x1p62;

static bool has_given_unit(const struct scene *scene, size_t metric)
{
	return (int)metric == scene->weighting.side[AFTER].metric && scene->settings.weighting.unit;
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
	bool fits = scene->selected->sums[metric].total * scale < largest_total;
	return fractional && scale > 0 && fits ? scale : 1;
}

bool value_writer_init(struct value_writer *writer, const struct scene *scene, struct error *error)
{
	size_t count = scene->samples->metrics.count;
	*writer = (struct value_writer){
		.scene = scene,
		.count = count,
		.scales = xcalloc(count, sizeof *writer->scales),
		.carries = xcalloc(count, sizeof *writer->carries),
		.values = xcalloc(count, sizeof *writer->values),
		.weights = xcalloc(count, sizeof *writer->weights),
	};
	if (count > PPROF_TYPE_LIMIT)
		return error_set(error, "a pprof file holds at most %d metrics, and this has %zu",
				 PPROF_TYPE_LIMIT, count);
	for (size_t m = 0; m < count; m++) {
		if (scene->selected->sums[m].total >= largest_total)
			return error_set(error, "the total of %s is too large for pprof's integers",
					 scene->samples->metrics.at[m].name);
		writer->scales[m] = scale_of(scene, m);
	}
	return true;
}

void value_writer_free(struct value_writer *writer)
{
	free(writer->scales);
	free(writer->carries);
	free(writer->values);
	free(writer->weights);
}

static Pprof__Metric describe(const struct scene *scene, size_t m, struct table_writer *tables)
{
	const struct metric *metric = &scene->samples->metrics.at[m];
	Pprof__Metric saved = PPROF__METRIC__INIT;
	saved.has_unit = true;
	saved.unit = table_writer_string(tables, text_of(unit_of(scene, m)));
	saved.has_counter = metric->counter != METRIC_NONE;
	saved.counter = (uint32_t)metric->counter;
	saved.has_note = metric->note != NULL;
	saved.note = metric->note ? table_writer_string(tables, text_of(metric->note)) : 0;
	saved.has_hidden = saved.hidden = (metric->flags & METRIC_HIDDEN) != 0;
	saved.has_unit_assumed = saved.unit_assumed =
		(metric->flags & METRIC_UNIT_ASSUMED) && !has_given_unit(scene, m);
	saved.has_event = saved.event = (metric->flags & METRIC_EVENT) != 0;
	saved.has_estimated = saved.estimated = (metric->flags & METRIC_ESTIMATED) != 0;
	return saved;
}

static void put_type(const struct value_writer *writer, size_t m, struct table_writer *tables)
{
	const char *unit = unit_of(writer->scene, m);
	const char *stated = writer->scales[m] != 1	? "nanoseconds"
			     : number_spells_unit(unit) ? unit
							: "count";
	Pprof__Metric saved = describe(writer->scene, m, tables);
	Pprof__SampleType type = PPROF__SAMPLE_TYPE__INIT;
	type.has_name = type.has_unit = true;
	type.name =
		table_writer_string(tables, text_of(writer->scene->samples->metrics.at[m].name));
	type.unit = table_writer_string(tables, text_of(stated));
	type.metric = &saved;
	Pprof__Profile part = PPROF__PROFILE__INIT;
	part.n_sample_types = 1;
	part.sample_types = &(Pprof__SampleType *){&type};
	part.has_default_type = (int)m == writer->scene->weighting.side[AFTER].metric;
	part.default_type = type.name;
	table_writer_put(tables, &part);
}

void value_writer_put_types(const struct value_writer *writer, struct table_writer *tables)
{
	for (size_t m = 0; m < writer->count; m++)
		put_type(writer, m, tables);
}

void value_writer_fill(struct value_writer *writer, size_t sample, Pprof__Sample *message)
{
	bool exact = true;
	for (size_t m = 0; m < writer->count; m++) {
		double weight = profile_weight(writer->scene->selected, (int)m, sample);
		writer->weights[m] = number_is_weight(weight) ? weight : 0;
		double due = weight * writer->scales[m] + writer->carries[m];
		double value = floor(due + 0.5);
		writer->carries[m] = due - value;
		writer->values[m] = (int64_t)value;
		exact = exact && value == weight;
	}
	message->n_values = writer->count;
	message->values = writer->values;
	message->n_weights = exact ? 0 : writer->count;
	message->weights = writer->weights;
}
