#include "perf/file/records.h"

#include <inttypes.h>

#include "base/number.h"
#include "perf/file/features.h"

enum { UPDATE_NAME = 2, RECORDS_PER_TURN = 256 };

static const char *undecodable_event(const struct perf_decoder *decoder, const struct event *event)
{
	if ((event->sample_type & SAMPLE_BRANCH_STACK) && (event->branch_type & BRANCH_CALL_STACK))
		return "stacks from the processor's branch records (LBR)";
	if ((event->sample_type & SAMPLE_STACK_USER) && !decoder->architecture)
		return "copied stacks of another architecture";
	return event->deferred_chains ? "deferred call chains" : NULL;
}

static void check_events(struct perf_file *perf)
{
	const struct events *events = &perf->decoder->events;
	for (size_t i = 0; i < events->list.count && !perf->undecodable; i++)
		perf->undecodable = undecodable_event(perf->decoder, events->list.at[i]);
}

static bool add_event(struct perf_decoder *decoder, struct fields *fields)
{
	struct fields start = *fields;
	take_u32(&start);
	struct text attributes = take_bytes(fields, take_u32(&start));
	return events_add(&decoder->events, attributes, fields->rest) != NULL;
}

static void update_event(struct perf_decoder *decoder, struct fields *fields)
{
	uint64_t subject = take_u64(fields);
	size_t event = events_find(&decoder->events, take_u64(fields));
	if (subject == UPDATE_NAME)
		events_rename(&decoder->events, event, text_of(take_string(fields)));
}

/* Most of perf's own records tell a pipe's reader what a file has in its header. */
static void apply_own_record(struct perf_file *perf, struct text record)
{
	struct perf_decoder *decoder = perf->decoder;
	struct fields fields = record_fields(record);
	uint64_t feature = 0;
	switch (record_header_of(record).type) {
	case RECORD_ATTRIBUTES:
		decoder->counts.damaged += !add_event(decoder, &fields);
		break;
	case RECORD_EVENT_UPDATE:
		update_event(decoder, &fields);
		break;
	case RECORD_FEATURE:
		feature = take_u64(&fields);
		decoder->counts.damaged += !features_apply(decoder, feature, fields.rest);
		break;
	case RECORD_BUILD_ID:
		machine_expect_build(&decoder->machine, record);
		break;
	case RECORD_AUXTRACE_INFO:
	case RECORD_AUXTRACE:
		perf->undecodable = "a hardware trace (AUX)";
		break;
	case RECORD_COMPRESSED:
	case RECORD_COMPRESSED2:
		perf->undecodable = "compressed records without libzstd";
		break;
	}
}

static void apply_record(struct perf_file *perf, struct record_file *file, struct text record)
{
	unsigned type = record_header_of(record).type;
	if (type == RECORD_SAMPLE && !perf->events_checked) {
		check_events(perf);
		perf->events_checked = true;
	}
	if (perf->undecodable)
		return;
	if (type < RECORD_ATTRIBUTES) {
		uint64_t time = perf_decoder_add(perf->decoder, record);
		file->latest = MAX_OF(file->latest, time);
	} else if (type != RECORD_FINISHED_ROUND) {
		apply_own_record(perf, record);
	} else if (!perf->side_by_side) {
		perf_decoder_end_round(perf->decoder);
	}
}

static bool goes_on(const struct perf_file *perf)
{
	return reader_continues(perf->reader) && !perf->undecodable;
}

static void take_turn(struct perf_file *perf, struct record_file *file)
{
	struct text record;
	for (size_t i = 0; i < RECORDS_PER_TURN && !perf->undecodable; i++) {
		if (record_stream_take(&file->records, &record)) {
			apply_record(perf, file, record);
			continue;
		}
		if (perf->live)
			perf_decoder_flush(perf->decoder);
		if ((file->ended = !record_stream_wait(&file->records)))
			return;
	}
}

/* Reading the file that is furthest behind keeps the records near their order. */
static struct record_file *furthest_behind(struct record_file *files, size_t count)
{
	struct record_file *found = NULL;
	for (size_t i = 0; i < count; i++)
		if (!files[i].ended && (!found || files[i].latest < found->latest))
			found = &files[i];
	return found;
}

static void warn_of_file(struct perf_file *perf, const struct record_file *file)
{
	const struct record_stream *records = &file->records;
	const char *name = file->name ? file->name : "the file";
	if (records->skipped > 0)
		reader_warn_of_loss(perf->reader,
				    "%s is damaged at byte %" PRIu64 ": %s of records are left out",
				    name, records->first_damage,
				    number_quantity((double)records->skipped, "bytes").text);
	if (records->cut && !perf->known_cut) {
		reader_warn_of_loss(perf->reader,
				    "%s is cut short, within the record at byte %" PRIu64, name,
				    records->offset);
		reader_advise(perf->reader, "the samples before that are shown");
	}
}

void records_read(struct perf_file *perf, struct record_file *files, size_t count)
{
	perf->side_by_side = count > 1;
	for (struct record_file *file; goes_on(perf) && (file = furthest_behind(files, count));)
		take_turn(perf, file);
	if (goes_on(perf))
		perf_decoder_finish(perf->decoder);
	for (size_t i = 0; i < count; i++) {
		if (goes_on(perf))
			warn_of_file(perf, &files[i]);
		record_stream_free(&files[i].records);
	}
}
