#include "formats/pprof/pprof_samples.h"

#include <endian.h>

#include "base/number.h"
#include "formats/pprof/pprof_labels.h"
#include "formats/pprof/pprof_metrics.h"
#include "formats/pprof/pprof_stacks.h"
#include "formats/pprof/pprof_wire.h"

enum sample_field {
	SAMPLE_LOCATIONS = 1,
	SAMPLE_VALUES = 2,
	SAMPLE_LABEL = 3,
	SAMPLE_ROOT = 1000,
	SAMPLE_TIME = 1001,
	SAMPLE_DURATION = 1002,
	SAMPLE_RESUMES = 1003,
	SAMPLE_WEIGHTS = 1004,
};

typedef ARRAY(uint64_t) number_list;

struct pprof_samples {
	struct pprof_tables *tables;
	struct pprof_metrics metrics;
	struct pprof_stacks *stacks;
	struct pprof_labels labels;

	/* The sample that is being read. */
	number_list ids, values;
	struct buffer label_fields;
	struct text weights;
	struct sample sample;
	pprof_frame_list frames;
};

struct pprof_samples *pprof_samples_new(struct pprof_tables *tables)
{
	struct pprof_samples *samples = xcalloc(1, sizeof *samples);
	samples->tables = tables;
	if (pprof_metrics_begin(&samples->metrics, tables))
		samples->stacks = pprof_stacks_new(tables);
	if (samples->stacks && tables->header->saved) {
		pprof_metrics_settle_saved(&samples->metrics);
		pprof_stacks_resolve_all(samples->stacks);
	}
	return samples;
}

void pprof_samples_free(struct pprof_samples *samples)
{
	pprof_metrics_free(&samples->metrics);
	pprof_stacks_free(samples->stacks);
	pprof_labels_free(&samples->labels);
	array_free(&samples->ids);
	array_free(&samples->values);
	buffer_free(&samples->label_fields);
	array_free(&samples->frames);
	free(samples);
}

/* A repeated number may come one to a field, or many packed in one, or both. */
static bool take_numbers(const struct wire_field *field, number_list *numbers)
{
	struct text rest = field->bytes;
	size_t count = numbers->count;
	uint64_t *at = array_reserve(numbers, count + rest.length);
	while (wire_take_varint(&rest, &at[count]) == WIRE_TAKEN)
		count++;
	numbers->count = count;
	return rest.length == 0 && (field->type == WIRE_VARINT || field->type == WIRE_BYTES);
}

static void take_saved_field(struct pprof_samples *samples, const struct wire_field *field,
			     struct text whole)
{
	if (field->number == SAMPLE_ROOT) {
		buffer_add(&samples->label_fields, whole);
	} else if (field->number == SAMPLE_TIME) {
		samples->sample.timed = true;
		samples->sample.time = (int64_t)field->value;
	} else if (field->number == SAMPLE_DURATION) {
		samples->sample.duration = (int64_t)field->value;
	} else if (field->number == SAMPLE_RESUMES) {
		samples->sample.resumes = field->value != 0;
	} else if (field->number == SAMPLE_WEIGHTS) {
		samples->weights = field->bytes;
	}
}

static bool decode(struct pprof_samples *samples, struct text message, bool only_values)
{
	samples->ids.count = samples->values.count = 0;
	buffer_truncate(&samples->label_fields, 0);
	samples->weights = TEXT("");
	samples->sample = (struct sample){0};
	bool sound = true;
	while (sound && message.length > 0) {
		struct text start = message;
		struct wire_field field;
		sound = wire_take_field(&message, &field) == WIRE_TAKEN;
		struct text whole = text_before(start, start.length - message.length);
		if (!sound || (only_values && field.number != SAMPLE_VALUES))
			continue;
		if (field.number == SAMPLE_LOCATIONS)
			sound = take_numbers(&field, &samples->ids);
		else if (field.number == SAMPLE_VALUES)
			sound = take_numbers(&field, &samples->values);
		else if (field.number == SAMPLE_LABEL)
			buffer_add(&samples->label_fields, whole);
		else if (samples->tables->header->saved)
			take_saved_field(samples, &field, whole);
	}
	if (!sound)
		return pprof_damaged(samples->tables, "a sample is damaged");
	return samples->values.count == samples->metrics.count ||
	       pprof_damaged(samples->tables, "a sample lacks a value for each sample type");
}

static void weigh_exactly(struct pprof_samples *samples)
{
	bool sound = samples->weights.length == samples->metrics.count * sizeof(double);
	for (size_t i = 0; sound && i < samples->metrics.count; i++) {
		union {
			uint64_t bits;
			double weight;
		} number;
		memcpy(&number.bits, samples->weights.at + i * sizeof number, sizeof number);
		number.bits = le64toh(number.bits);
		sound = number_is_weight(number.weight);
		if (sound && number.weight > 0)
			builder_weigh(samples->tables->reader->builder, (int)i, number.weight);
	}
	if (!sound)
		pprof_damaged(samples->tables, "a sample's exact weights are damaged");
}

void pprof_samples_add(struct pprof_samples *samples, struct text message)
{
	if (!decode(samples, message, false) ||
	    !pprof_stacks_resolve(samples->stacks, samples->ids.at, samples->ids.count,
				  &samples->frames))
		return;
	samples->sample.context = pprof_labels_context(&samples->labels, samples->tables,
						       buffer_text(&samples->label_fields));
	builder_add_frames(samples->tables->reader->builder, samples->frames.at,
			   samples->frames.count, 0, &samples->sample);
	if (samples->weights.length > 0)
		weigh_exactly(samples);
	else
		pprof_metrics_weigh(&samples->metrics, samples->values.at);
}

static void survey(struct pprof_samples *samples, struct text message)
{
	if (decode(samples, message, true))
		pprof_metrics_survey(&samples->metrics, samples->values.at);
}

static void for_each_sample(struct pprof_samples *samples, struct text fields,
			    void (*visit)(struct pprof_samples *samples, struct text message))
{
	struct wire_field field;
	struct text rest = fields;
	while (reader_continues(samples->tables->reader) && rest.length > 0) {
		samples->tables->offset = fields.length - rest.length;
		wire_take_field(&rest, &field);
		if (field.number == PROFILE_SAMPLE)
			visit(samples, field.bytes);
	}
}

void pprof_samples_add_all(struct pprof_samples *samples, struct text fields)
{
	for_each_sample(samples, fields, survey);
	if (reader_ok(samples->tables->reader))
		pprof_metrics_settle(&samples->metrics);
	for_each_sample(samples, fields, pprof_samples_add);
}
