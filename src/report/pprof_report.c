/* Saves a profile as pprof. Every table comes before the first sample, so that a reader need not
 * hold the samples. That takes two passes: one that writes the tables, and one for the samples. */
#include "report/report.h"

#if defined HAVE_PROTOBUF_C && defined HAVE_ZLIB
#include <math.h>

#include "formats/pprof/pprof_wire.h"
#include "report/pprof_comparison_writer.h"
#include "report/pprof_label_writer.h"
#include "report/pprof_stack_writer.h"
#include "report/pprof_value_writer.h"

struct writer {
	FILE *out;
	const struct view *view;
	const struct samples *samples;
	bool ordered;
	bool *saved; /* by sample */
	struct shown_stack stack;
	struct table_writer tables;
	struct value_writer values;
	struct label_writer labels;
	struct stack_writer locations;
};

struct saved_warnings {
	Pprof__Warning at[WARNING_KINDS * PPROF_WARNINGS_OF_A_KIND];
	Pprof__Warning *pointers[WARNING_KINDS * PPROF_WARNINGS_OF_A_KIND];
};

/* Returns, by sample and for free(), whether it is saved. The zoom may be in a reversed tree. It
 * still only chooses samples. */
static bool *choose_samples(const struct pane *pane)
{
	const struct profile *profile = pane->graph->profile;
	bool *saved = xcalloc(samples_count(profile->samples), sizeof *saved);
	for (size_t i = 0; i < samples_count(profile->samples); i++)
		saved[i] = profile_has_sample(profile, i) &&
			   samples_share_in(profile->samples, i, profile->range) > 0 &&
			   (pane->zoom == NODE_ROOT ||
			    tree_within(profile->tree, profile_leaf(profile, i), pane->zoom));
	return saved;
}

/* A long live input has lost only the order of its earliest samples, which have no times. Each run
 * of a comparison has its own order, but parts must not be cut by time a second time. */
static bool is_ordered(const struct samples *samples)
{
	if (samples_are_comparison(samples))
		return !samples->comparison.of_parts;
	return samples->order == ORDER_KEPT ||
	       (samples->order == ORDER_DROPPED && samples_have_clock(samples));
}

static void fill_stack_and_labels(struct writer *writer, size_t sample, Pprof__Sample *message)
{
	shown_stack_find(&writer->stack, sample);
	stack_writer_fill(&writer->locations, &writer->tables, &writer->stack, message);
	label_writer_fill(&writer->labels, &writer->tables,
			  samples_context(writer->samples, sample), message);
	progress_spend(writer->view->progress, writer->stack.frames.count);
}

/* A traced call is clipped to the range, as its weight is. */
static void fill_time(const struct writer *writer, size_t sample, Pprof__Sample *message)
{
	const struct samples *samples = writer->samples;
	const struct profile *profile = writer->view->scene->selected;
	if (!writer->ordered)
		return;
	message->has_resumes = message->resumes = profile_resumes(profile, sample);
	if (!samples_have_clock(samples) || samples->time.at[sample] == TIME_NONE)
		return;
	int64_t start = samples->time.at[sample];
	int64_t end = start + (samples->duration.count > 0 ? samples->duration.at[sample] : 0);
	if (!range_is_whole(profile->range) && (double)start < profile->range.from)
		start = llround(profile->range.from);
	if (!range_is_whole(profile->range) && (double)end > profile->range.to)
		end = llround(profile->range.to);
	message->has_time = true;
	message->time = start;
	message->has_duration = end > start;
	message->duration = end - start;
}

static bool continues(const struct writer *writer, size_t pass, size_t sample)
{
	size_t count = samples_count(writer->samples);
	return sample < count && !ferror(writer->out) &&
	       progress_continues(writer->view->progress, pass * count + sample, 2 * count);
}

/* Goes through the motions for each distinct stack and context, which writes all that they refer
 * to. Returns how many samples there are to save. */
static size_t put_tables(struct writer *writer)
{
	struct id_map seen = {0};
	size_t saved = 0;
	for (size_t i = 0; continues(writer, 0, i); i++) {
		if (!writer->saved[i])
			continue;
		uint64_t key = (uint64_t)samples_context(writer->samples, i) << 32 |
			       writer->samples->stack.at[i];
		saved++;
		if (id_map_find(&seen, key) != 0)
			continue;
		id_map_intern(&seen, key, 1);
		Pprof__Sample unused = PPROF__SAMPLE__INIT;
		fill_stack_and_labels(writer, i, &unused);
	}
	id_map_free(&seen);
	return saved;
}

/* Merged inputs often have the same warnings, and each is saved once. */
static void add_warning(struct writer *writer, const struct warning *warning,
			struct saved_warnings *room, Pprof__Saved *saved)
{
	size_t of_its_kind = 0;
	for (size_t i = 0; i < saved->n_warnings; i++)
		of_its_kind += room->at[i].kind == warning->kind;
	if (of_its_kind == PPROF_WARNINGS_OF_A_KIND)
		return;
	int64_t text = table_writer_string(&writer->tables, text_of(warning->text));
	for (size_t i = 0; i < saved->n_warnings; i++)
		if (room->at[i].text == text)
			return;
	Pprof__Warning *message = &room->at[saved->n_warnings];
	pprof__warning__init(message);
	message->has_kind = message->has_text = true;
	message->kind = warning->kind;
	message->text = text;
	room->pointers[saved->n_warnings++] = message;
	saved->warnings = room->pointers;
}

static void put_sampling(struct writer *writer)
{
	const struct samples *samples = writer->samples;
	struct sampling sampling = samples->sampling;
	struct range range = writer->view->scene->selected->range;
	Pprof__SampleType type = PPROF__SAMPLE_TYPE__INIT;
	type.has_name = type.has_unit = true;
	type.name = table_writer_name(&writer->tables, sampling.event);
	type.unit = table_writer_name(&writer->tables, sampling.unit);
	if (writer->ordered && samples_have_clock(samples))
		sampling.duration =
			range_is_whole(range)
				? samples->last
				: llround(fmin(range.to, (double)samples->last) - range.from);
	Pprof__Profile part = PPROF__PROFILE__INIT;
	part.period_type = type.name != 0 || type.unit != 0 ? &type : NULL;
	part.has_period = (part.period = sampling.period) != 0;
	part.has_start = (part.start = sampling.start) != 0;
	part.has_duration = (part.duration = sampling.duration) != 0;
	table_writer_put(&writer->tables, &part);
}

/* Returns NULL for a single profile. */
static Pprof__Comparison *describe_comparison(struct writer *writer)
{
	if (!writer->view->scene->weighting.comparing)
		return NULL;
	size_t count = samples_count(writer->samples);
	uint32_t *saved_before = xcalloc(count + 1, sizeof *saved_before);
	for (size_t i = 0; i < count; i++)
		saved_before[i + 1] = saved_before[i] + writer->saved[i];
	Pprof__Comparison *message =
		comparison_message_new(writer->view, saved_before, &writer->tables);
	free(saved_before);
	return message;
}

static void put_end_of_tables(struct writer *writer, size_t sample_count)
{
	const struct samples *samples = writer->samples;
	Pprof__Saved saved = PPROF__SAVED__INIT;
	saved.has_version = saved.has_sample_count = saved.has_ordered = true;
	saved.sample_count = sample_count;
	saved.ordered = writer->ordered;
	saved.comparison = describe_comparison(writer);
	saved.version = saved.comparison ? PPROF_VERSION_OF_COMPARISONS : PPROF_VERSION_OF_PROFILES;
	saved.endings = (uint32_t[ENDINGS]){0};
	for (enum ending ending = 0; ending < ENDINGS; ending++)
		if (samples->ended_by[ending])
			saved.endings[saved.n_endings++] = ending;
	struct saved_warnings room;
	for (size_t i = 0; i < samples->warnings.count; i++)
		add_warning(writer, &samples->warnings.at[i], &room, &saved);
	Pprof__Profile part = PPROF__PROFILE__INIT;
	part.saved = &saved;
	table_writer_put(&writer->tables, &part);
	comparison_message_free(saved.comparison);
}

static void put_samples(struct writer *writer)
{
	for (size_t i = 0; continues(writer, 1, i); i++) {
		if (!writer->saved[i])
			continue;
		Pprof__Sample message = PPROF__SAMPLE__INIT;
		fill_stack_and_labels(writer, i, &message);
		fill_time(writer, i, &message);
		value_writer_fill(&writer->values, i, &message);
		Pprof__Profile part = PPROF__PROFILE__INIT;
		part.n_samples = 1;
		part.samples = &(Pprof__Sample *){&message};
		table_writer_put(&writer->tables, &part);
	}
}

bool report_can_pprof(struct error *error)
{
	(void)error;
	return true;
}

bool report_pprof(FILE *out, struct view *view, struct error *error)
{
	const struct scene *scene = view->scene;
	const struct pane *pane = view_pane(view);
	struct weight zoomed = graph_total(pane->graph, pane->zoom);
	if (scene->weighting.comparing && (zoomed.of[BEFORE] == 0 || zoomed.of[AFTER] == 0)) {
		error_set(error,
			  "one side has nothing left, so this would not open as a comparison");
		return error_set_brief(error, "one side is empty");
	}
	struct writer writer = {out, view, scene->samples, is_ordered(scene->samples),
				choose_samples(pane)};
	bool possible = value_writer_init(&writer.values, scene, writer.saved, error) &&
			shown_stack_init(&writer.stack, scene, view->progress, error);
	if (possible) {
		table_writer_begin(&writer.tables, scene, out);
		value_writer_put_types(&writer.values, &writer.tables);
		put_sampling(&writer);
		put_end_of_tables(&writer, put_tables(&writer));
		put_samples(&writer);
		table_writer_end(&writer.tables);
		if (scene->samples->order == ORDER_DROPPED)
			view_warn(view, "the input was so long that its earliest samples are saved "
					"as sums, with no times");
	}
	free(writer.saved);
	value_writer_free(&writer.values);
	shown_stack_free(&writer.stack);
	stack_writer_free(&writer.locations);
	label_writer_free(&writer.labels);
	return possible;
}
#else
bool report_can_pprof(struct error *error)
{
	return error_set(error, "this serac was built without protobuf-c or zlib, so it cannot "
				"write pprof");
}

bool report_pprof(FILE *out, struct view *view, struct error *error)
{
	(void)out;
	(void)view;
	return report_can_pprof(error);
}
#endif
