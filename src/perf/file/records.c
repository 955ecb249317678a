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

static void check_events(struct recording *recording)
{
	const struct events *events = &recording->decoder->events;
	for (size_t i = 0; i < events->list.count && !recording->undecodable; i++)
		recording->undecodable = undecodable_event(recording->decoder, events->list.at[i]);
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
static void apply_own_record(struct recording *recording, struct text record)
{
	struct perf_decoder *decoder = recording->decoder;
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
		recording->undecodable = "a hardware trace (AUX)";
		break;
	case RECORD_COMPRESSED:
	case RECORD_COMPRESSED2:
		recording->undecodable = "compressed records without libzstd";
		break;
	}
}

static void apply_record(struct recording *recording, struct data_file *file, struct text record)
{
	unsigned type = record_header_of(record).type;
	if (type == RECORD_SAMPLE && !recording->events_checked) {
		check_events(recording);
		recording->events_checked = true;
	}
	if (recording->undecodable)
		return;
	if (type < RECORD_ATTRIBUTES) {
		uint64_t time = perf_decoder_add(recording->decoder, record);
		file->latest = MAX_OF(file->latest, time);
	} else if (type != RECORD_FINISHED_ROUND) {
		apply_own_record(recording, record);
	} else if (!recording->side_by_side) {
		perf_decoder_end_round(recording->decoder);
	}
}

static bool goes_on(const struct recording *recording)
{
	return reader_continues(recording->reader) && !recording->undecodable;
}

static void take_turn(struct recording *recording, struct data_file *file)
{
	struct text record;
	for (size_t i = 0; i < RECORDS_PER_TURN && !recording->undecodable; i++) {
		if (record_stream_take(&file->records, &record)) {
			apply_record(recording, file, record);
			continue;
		}
		if (recording->live)
			perf_decoder_flush(recording->decoder);
		if ((file->ended = !record_stream_wait(&file->records)))
			return;
	}
}

/* Reading the file that is furthest behind keeps the records near their order. */
static struct data_file *furthest_behind(struct data_file *files, size_t count)
{
	struct data_file *found = NULL;
	for (size_t i = 0; i < count; i++)
		if (!files[i].ended && (!found || files[i].latest < found->latest))
			found = &files[i];
	return found;
}

static void warn_of_file(struct recording *recording, const struct data_file *file)
{
	const struct record_stream *records = &file->records;
	const char *name = file->name ? file->name : "the file";
	if (records->skipped > 0)
		reader_warn_of_loss(recording->reader,
				    "%s is damaged at byte %" PRIu64 ": %s of records are left out",
				    name, records->first_damage,
				    number_quantity((double)records->skipped, "bytes").text);
	if (records->cut && !recording->known_cut) {
		reader_warn_of_loss(recording->reader,
				    "%s is cut short, within the record at byte %" PRIu64, name,
				    records->offset);
		reader_advise(recording->reader, "the samples before that are shown");
	}
}

void data_read(struct recording *recording, struct data_file *files, size_t count)
{
	recording->side_by_side = count > 1;
	for (struct data_file *file; goes_on(recording) && (file = furthest_behind(files, count));)
		take_turn(recording, file);
	if (goes_on(recording))
		perf_decoder_finish(recording->decoder);
	for (size_t i = 0; i < count; i++) {
		if (goes_on(recording))
			warn_of_file(recording, &files[i]);
		record_stream_free(&files[i].records);
	}
}
