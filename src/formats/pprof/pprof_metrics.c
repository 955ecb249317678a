#include "formats/pprof/pprof_metrics.h"

#include <math.h>

#include "formats/pprof/pprof_wire.h"

static struct text name_of(const struct pprof_metrics *metrics, size_t type)
{
	return pprof_string(metrics->tables, metrics->tables->header->sample_types[type]->name);
}

static struct text stated_unit(const struct pprof_metrics *metrics, size_t type)
{
	return pprof_string(metrics->tables, metrics->tables->header->sample_types[type]->unit);
}

static const Pprof__Metric *saved_metric(const struct pprof_metrics *metrics, size_t type)
{
	const Pprof__Profile *header = metrics->tables->header;
	return header->saved ? header->sample_types[type]->metric : NULL;
}

static struct text unit_of(const struct pprof_metrics *metrics, size_t type)
{
	if (saved_metric(metrics, type))
		return pprof_string(metrics->tables, saved_metric(metrics, type)->unit);
	struct text unit = stated_unit(metrics, type);
	return text_is(unit, "count") ? name_of(metrics, type) : unit;
}

static void restore(const struct pprof_metrics *metrics, size_t type, const Pprof__Metric *saved)
{
	struct builder *builder = metrics->tables->reader->builder;
	builder_metric(builder, name_of(metrics, type), TEXT(""),
		       (saved->hidden ? METRIC_HIDDEN : 0U) |
			       (saved->unit_assumed ? METRIC_UNIT_ASSUMED : 0U) |
			       (saved->event ? METRIC_EVENT : 0U) |
			       (saved->estimated ? METRIC_ESTIMATED : 0U));
	if (saved->has_counter && saved->counter >= metrics->count)
		pprof_damaged(metrics->tables, "a metric's counter does not exist");
	else if (saved->has_counter)
		builder_set_counter(builder, (int)type, (int)saved->counter);
	if (saved->note != 0) {
		char *note = text_copy(pprof_string(metrics->tables, saved->note));
		builder_set_note(builder, (int)type, note);
		free(note);
	}
}

bool pprof_metrics_begin(struct pprof_metrics *metrics, struct pprof_tables *tables)
{
	struct builder *builder = tables->reader->builder;
	size_t count = tables->header->n_sample_types;
	if (count == 0)
		return pprof_damaged(tables, "it ends with no sample type");
	if (count > PPROF_TYPE_LIMIT)
		return error_set(&tables->reader->error,
				 "it has more than the limit of %d sample types", PPROF_TYPE_LIMIT);
	*metrics = (struct pprof_metrics){tables, xcalloc(count, sizeof *metrics->types), count};
	for (size_t i = 0; i < count; i++) {
		metrics->types[i] = (struct pprof_type){.negative_metric = METRIC_NONE,
							.implied_counter = METRIC_NONE};
		struct text unit = unit_of(metrics, i);
		bool stated = text_equal(unit, stated_unit(metrics, i));
		if (builder_metric(builder, name_of(metrics, i), unit,
				   stated ? METRIC_UNIT_STATED : 0) != (int)i)
			return pprof_damaged(tables, "two sample types have one name");
		if (saved_metric(metrics, i))
			restore(metrics, i, saved_metric(metrics, i));
	}
	struct text preferred = pprof_string(tables, tables->header->default_type);
	if (builder_find_metric(builder, preferred) == METRIC_NONE)
		preferred = name_of(metrics, count - 1);
	builder_metric(builder, preferred, TEXT(""), METRIC_PREFERRED);
	return reader_ok(tables->reader);
}

void pprof_metrics_survey(struct pprof_metrics *metrics, const uint64_t *values)
{
	for (size_t i = 0; i < metrics->count; i++) {
		metrics->types[i].positive |= (int64_t)values[i] > 0;
		metrics->types[i].negative |= (int64_t)values[i] < 0;
	}
}

/* Adds a metric named after a type. The suffix is repeated if the profile has taken the name. */
static int add_beside(struct pprof_metrics *metrics, size_t type, const char *suffix,
		      struct text unit, unsigned flags, struct buffer *name)
{
	struct builder *builder = metrics->tables->reader->builder;
	struct text stem = name_of(metrics, type);
	buffer_printf(name, "%.*s%s", (int)stem.length, stem.at, suffix);
	while (builder_find_metric(builder, buffer_text(name)) != METRIC_NONE)
		buffer_add(name, text_of(suffix));
	return builder_metric(builder, buffer_text(name), unit, flags);
}

static void set_note(struct pprof_metrics *metrics, int metric, char *note)
{
	builder_set_note(metrics->tables->reader->builder, metric, note);
	free(note);
}

/* A box cannot be narrower than nothing, and a sum of sizes would call a fall a rise. So the two
 * signs are never in one metric. */
static void place_negatives(struct pprof_metrics *metrics, size_t i)
{
	struct pprof_type *type = &metrics->types[i];
	char *name = text_copy(name_of(metrics, i));
	struct buffer twin = {0};
	type->negative_metric = (int)i;
	if (type->positive) {
		type->negative_metric =
			add_beside(metrics, i, "_negative", unit_of(metrics, i), 0, &twin);
		set_note(
			metrics, (int)i,
			string_printf("%s is a difference, and only its positive values are shown; "
				      "the negative ones are in --metric=%s",
				      name, buffer_string(&twin)));
	}
	builder_set_negatives(metrics->tables->reader->builder, (int)i, type->negative_metric);
	set_note(metrics, type->negative_metric,
		 string_printf("these are %s negative values of %s, shown without their sign",
			       type->positive ? "the" : "all", name));
	buffer_free(&twin);
	free(name);
}

/* Finds how many samples lie behind a type, in a profile that has no type for that. */
static void imply_counter(struct pprof_metrics *metrics, size_t i)
{
	struct pprof_tables *tables = metrics->tables;
	struct pprof_type *type = &metrics->types[i];
	const Pprof__SampleType *sampled = tables->header->period_type;
	if (!sampled || tables->header->period <= 0 ||
	    !text_equal(stated_unit(metrics, i), pprof_string(tables, sampled->unit)))
		return;
	type->is_heap = text_is(stated_unit(metrics, i), "bytes") && i > 0 &&
			text_is(stated_unit(metrics, i - 1), "count") && !type[-1].negative;
	bool periodic = tables->header->period > 1 && !text_is(stated_unit(metrics, i), "bytes") &&
			text_equal(name_of(metrics, i), pprof_string(tables, sampled->name));
	if (!type->is_heap && !periodic)
		return;
	struct buffer name = {0};
	type->implied_counter = add_beside(metrics, i, "_samples", TEXT("samples"),
					   METRIC_HIDDEN | METRIC_IMPLIED, &name);
	buffer_free(&name);
	builder_set_counter(tables->reader->builder, (int)i, type->implied_counter);
	if (type->is_heap)
		builder_set_counter(tables->reader->builder, (int)i - 1, type->implied_counter);
}

void pprof_metrics_settle(struct pprof_metrics *metrics)
{
	struct builder *builder = metrics->tables->reader->builder;
	int counter = builder_find_metric(builder, TEXT("samples"));
	for (size_t i = 0; i < metrics->count; i++) {
		if (metrics->types[i].negative)
			place_negatives(metrics, i);
		else if (counter == METRIC_NONE)
			imply_counter(metrics, i);
		else if (!metrics->types[counter].negative)
			builder_set_counter(builder, (int)i, counter);
	}
}

void pprof_metrics_settle_saved(struct pprof_metrics *metrics)
{
	for (size_t i = 0; i < metrics->count; i++) {
		const Pprof__Metric *saved = saved_metric(metrics, i);
		/* A comparison has all of its metrics as types. */
		if (!saved || metrics->tables->header->saved->comparison)
			continue;
		metrics->types[i].positive = saved->positive;
		metrics->types[i].negative = saved->negative;
		if (saved->negative)
			place_negatives(metrics, i);
		else if (saved->implies_counter)
			imply_counter(metrics, i);
	}
}

/* A heap profiler samples an object with a chance of 1 - exp(-size / period), divides its counts by
 * that chance, and rounds them down. Rounding up after the reverse gives the count exactly. */
static double heap_samples(double objects, double bytes, double period)
{
	if (objects == 0 || period == 1)
		return objects;
	return fmax(ceil(objects * -expm1(-bytes / objects / period) - 1e-3), 1);
}

void pprof_metrics_weigh(const struct pprof_metrics *metrics, const uint64_t *values)
{
	struct builder *builder = metrics->tables->reader->builder;
	double period = (double)metrics->tables->header->period;
	for (size_t i = 0; i < metrics->count; i++) {
		const struct pprof_type *type = &metrics->types[i];
		double value = (double)(int64_t)values[i];
		if (value < 0 && type->negative_metric == METRIC_NONE)
			pprof_damaged(metrics->tables, "a value is negative");
		else if (value != 0)
			builder_weigh(builder, value < 0 ? type->negative_metric : (int)i,
				      fabs(value));
		if (value > 0 && type->implied_counter != METRIC_NONE)
			builder_weigh(builder, type->implied_counter,
				      type->is_heap
					      ? heap_samples((double)values[i - 1], value, period)
					      : ceil(value / period));
	}
}

void pprof_metrics_free(struct pprof_metrics *metrics)
{
	free(metrics->types);
}
