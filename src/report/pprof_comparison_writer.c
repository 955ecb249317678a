#include "report/pprof_comparison_writer.h"

#include <math.h>

#include "analyze/compare/runs.h"
#include "report/pprof_value_writer.h"

static int64_t string_or_none(struct table_writer *tables, const char *string)
{
	return string ? table_writer_string(tables, text_of(string)) : 0;
}

static Pprof__Run *run_message_new(const struct run *run, enum side side,
				   const uint32_t *saved_before, struct table_writer *tables)
{
	Pprof__Run message = PPROF__RUN__INIT;
	message.has_name = message.has_first = message.has_end = true;
	message.name = table_writer_string(tables, text_of(run->name));
	message.has_before = message.before = side == BEFORE;
	message.first = saved_before[run->first];
	message.end = saved_before[run->end];
	message.has_wall = run->wall > 0;
	message.wall = (uint64_t)llround(fmin(run->wall, 0x1p62));
	return xmemdup(&message, 1, sizeof message);
}

static void add_runs(Pprof__Comparison *message, const struct scene *scene,
		     const uint32_t *saved_before, struct table_writer *tables)
{
	const struct samples *samples = scene->samples;
	message->runs = xcalloc(samples->runs.count, sizeof(Pprof__Run *));
	for (enum side side = BEFORE; side < SIDES; side++)
		for (size_t run = 0; run < samples->runs.count; run++)
			if (runs_side(samples, &scene->weighting, run) == side)
				message->runs[message->n_runs++] = run_message_new(
					&samples->runs.at[run], side, saved_before, tables);
}

Pprof__Comparison *comparison_message_new(const struct view *view, const uint32_t *saved_before,
					  struct table_writer *tables)
{
	const struct scene *scene = view->scene;
	const struct weighting *weighting = &scene->weighting;
	Pprof__Comparison message = PPROF__COMPARISON__INIT;
	message.has_before = message.has_after = view_side_name(view, BEFORE) != NULL;
	message.before = string_or_none(tables, view_side_name(view, BEFORE));
	message.after = message.has_after ? string_or_none(tables, view_side_name(view, AFTER)) : 0;
	message.has_default_before = true;
	message.default_before = value_writer_name(scene, weighting->side[BEFORE].metric, tables);
	message.has_normalized = message.normalized = weighting->normalized;
	message.has_unit = weighting->given_unit != NULL;
	message.unit = string_or_none(tables, weighting->given_unit);
	message.has_of_parts = message.of_parts = weighting->of_parts;
	message.has_of_commands = message.of_commands = scene->samples->comparison.of_commands;
	double scale = scene->samples->comparison.scale;
	message.has_scale = scale > 0;
	message.scale = weighting->swapped && scale > 0 ? 1 / scale : scale;
	add_runs(&message, scene, saved_before, tables);
	return xmemdup(&message, 1, sizeof message);
}

void comparison_message_free(Pprof__Comparison *message)
{
	if (!message)
		return;
	for (size_t run = 0; run < message->n_runs; run++)
		free(message->runs[run]);
	free(message->runs);
	free(message);
}
