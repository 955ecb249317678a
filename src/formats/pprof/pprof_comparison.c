#include "formats/pprof/pprof_comparison.h"

#include "base/number.h"
#include "formats/pprof/pprof_wire.h"

/* No two ranges of a clock in nanoseconds differ in length by more. */
static const double greatest_scale = 0x1p62;

static const Pprof__Comparison *comparison_of(const struct pprof_tables *tables)
{
	const Pprof__Saved *saved = tables->header->saved;
	return saved && reader_ok(tables->reader) ? saved->comparison : NULL;
}

/* Returns a copy, for free(), or NULL for the empty string. */
static char *string_or_none(struct pprof_tables *tables, int64_t string)
{
	struct text text = pprof_string(tables, string);
	return text.length > 0 ? text_copy(text) : NULL;
}

static void restore_figures(struct pprof_tables *tables, int metric, const Pprof__Metric *saved)
{
	bool sound = number_is_weight(saved->period);
	if (sound && saved->has_period)
		builder_set_period(tables->reader->builder, metric, saved->period);
	for (size_t run = 0; sound && run < saved->n_omitted; run++) {
		sound = number_is_weight(saved->omitted[run]);
		builder_add_omitted(tables->reader->builder, metric, saved->omitted[run]);
	}
	if (!sound)
		pprof_damaged(tables, "a metric of its comparison is damaged");
}

/* Returns how many metrics are now BEFORE's. */
static size_t move_metrics(struct pprof_tables *tables, const Pprof__Comparison *saved)
{
	struct builder *builder = tables->reader->builder;
	size_t moved = 0;
	for (size_t i = 0; i < tables->header->n_sample_types; i++) {
		const Pprof__SampleType *type = tables->header->sample_types[i];
		struct text name = pprof_string(tables, type->name);
		if (type->metric)
			restore_figures(tables, (int)i, type->metric);
		if (!type->metric || !type->metric->before ||
		    !text_starts(name, PPROF_BEFORE_PREFIX))
			continue;
		if (type->name == saved->default_before)
			builder_metric(builder, name, TEXT(""), METRIC_PREFERRED);
		builder_move_to_before(builder, (int)i,
				       text_from(name, strlen(PPROF_BEFORE_PREFIX)));
		moved++;
	}
	return moved;
}

static bool is_sound(const Pprof__Comparison *saved)
{
	return saved->scale == 0 ||
	       (saved->scale >= 1 / greatest_scale && saved->scale <= greatest_scale);
}

void pprof_comparison_begin(struct pprof_tables *tables)
{
	const Pprof__Comparison *saved = comparison_of(tables);
	if (!saved)
		return;
	struct comparison comparison = {
		.names = {string_or_none(tables, saved->before),
			  string_or_none(tables, saved->after)},
		.of_parts = saved->of_parts,
		.of_commands = saved->of_commands,
		.scale = saved->scale,
		.normalized = saved->normalized,
		.unit = string_or_none(tables, saved->unit),
	};
	size_t moved = move_metrics(tables, saved);
	bool named = comparison.names[BEFORE] && comparison.names[AFTER];
	bool nameless = !comparison.names[BEFORE] && !comparison.names[AFTER] && !saved->of_parts;
	if (moved == 0 || moved == tables->header->n_sample_types || !is_sound(saved) ||
	    !(named || nameless))
		pprof_damaged(tables, "its comparison is damaged");
	builder_set_comparison(tables->reader->builder, comparison);
	comparison_free(&comparison);
}

void pprof_comparison_end(struct pprof_tables *tables)
{
	const Pprof__Comparison *saved = comparison_of(tables);
	struct builder *builder = tables->reader->builder;
	size_t runs[SIDES] = {0};
	uint64_t covered = 0;
	for (size_t i = 0; saved && i < saved->n_runs; i++) {
		const Pprof__Run *run = saved->runs[i];
		enum side side = run->before ? BEFORE : AFTER;
		if (run->first > run->end || run->end > builder_count(builder) ||
		    (side == BEFORE && runs[AFTER] > 0)) {
			pprof_damaged(tables, "a run of its comparison is damaged");
			return;
		}
		char *name = text_copy(pprof_string(tables, run->name));
		builder_add_run(builder,
				(struct run){name, side, run->first, run->end, (double)run->wall});
		free(name);
		runs[side]++;
		covered += run->end - run->first;
	}
	if (runs[BEFORE] + runs[AFTER] > 0 &&
	    (runs[BEFORE] == 0 || runs[AFTER] == 0 || covered != builder_count(builder)))
		pprof_damaged(tables, "its comparison lacks some runs");
}
