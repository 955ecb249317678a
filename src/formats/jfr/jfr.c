/* Java Flight Recorder's recordings, from the JDK or async-profiler. A recording is a row of
 *chunks, and each chunk stands alone:
 *
 *	header      its size and its clock
 *	events      in any order, among them
 *	  metadata    the types of all the others (jfr_types.h)
 *	  checkpoints the constants that they refer to: stacks, methods, threads (jfr_values.h)
 *
 * The last two may come at the very end, so one whole chunk is held in memory at a time. */
#include "formats/format.h"
#include "formats/jfr/jfr_events.h"

enum { HEADER_SIZE = 68, CHUNK_LIMIT = 1024 * MIB };

/* A checkpoint with this flag follows all that is needed to read the events before it. */
enum { CHECKPOINT_FLUSH = 1 };

struct header {
	uint64_t major, minor;
	uint64_t size;
	uint64_t start_nanoseconds, duration, start_ticks, ticks_per_second;
	bool finished;
};

struct parser {
	struct reader *reader;
	struct jfr_events events;
	uint64_t offset;			     /* of the current chunk */
	uint64_t first_nanoseconds, end_nanoseconds; /* the latter is of the chunk before */

	size_t faults;
	const char *first_fault;
	uint64_t first_fault_offset;
};

static bool probe(struct text head)
{
	return head.length >= 5 && memcmp(head.at, "FLR\0\0", 5) == 0;
}

/* `offset` is in the current chunk. Returns false. */
static bool note_fault(struct parser *parser, size_t offset, const char *fault)
{
	if (parser->faults++ == 0) {
		parser->first_fault = fault;
		parser->first_fault_offset = parser->offset + offset;
	}
	return false;
}

/* Returns a cursor over the next `size` bytes, or as many as there are. */
static struct jfr_cursor peek(struct stream *in, size_t size)
{
	while (stream_peek(in).length < size && stream_fill(in))
		continue;
	struct text bytes = stream_peek(in);
	return (struct jfr_cursor){(const unsigned char *)bytes.at, 0, MIN_OF(bytes.length, size)};
}

static struct header take_header(struct jfr_cursor *cursor)
{
	struct header header = {0};
	jfr_take_fixed(cursor, 4); /* the magic number */
	header.major = jfr_take_fixed(cursor, 2);
	header.minor = jfr_take_fixed(cursor, 2);
	header.size = jfr_take_fixed(cursor, 8);
	jfr_take_fixed(cursor, 8); /* the offset of the last checkpoint */
	uint64_t metadata = jfr_take_fixed(cursor, 8);
	header.start_nanoseconds = jfr_take_fixed(cursor, 8);
	header.duration = jfr_take_fixed(cursor, 8);
	header.start_ticks = jfr_take_fixed(cursor, 8);
	header.ticks_per_second = jfr_take_fixed(cursor, 8);
	header.finished = jfr_take_byte(cursor) == 0 && metadata != 0;
	return header;
}

/* False if there is no further chunk to read. */
static bool read_header(struct parser *parser, struct header *header)
{
	struct reader *reader = parser->reader;
	struct jfr_cursor cursor = peek(reader->in, HEADER_SIZE);
	if (cursor.end == 0 || !reader_ok(reader))
		return false;
	if (!probe(stream_peek(reader->in)))
		return note_fault(parser, 0, "no chunk of a JFR recording starts here");
	if (cursor.end < HEADER_SIZE)
		return note_fault(parser, cursor.end, "the recording is cut off");
	*header = take_header(&cursor);
	if (header->major != 1 && header->major != 2)
		return error_set(
			&reader->error,
			"JFR version %d.%d is not known; record with OpenJDK 8u262 or later",
			(int)header->major, (int)header->minor);
	if (!header->finished)
		note_fault(parser, 0, "the recorder did not finish this chunk");
	if (header->size < HEADER_SIZE || header->ticks_per_second == 0)
		return header->finished && note_fault(parser, 0, "a chunk's header is damaged");
	return true;
}

/* Takes what precedes a checkpoint's constants, and returns its flags. */
static unsigned take_checkpoint_flags(struct jfr_cursor *fields)
{
	for (int i = 0; i < 3; i++) /* its time, its duration, and the way to the one before */
		jfr_take_number(fields);
	return jfr_take_byte(fields);
}

/* Finds the last metadata, which covers all before it. A chunk that is not whole is shortened to
 * its last flush, so that no event is left without its stack. */
static struct jfr_event survey(struct parser *parser, struct jfr_chunk *chunk, bool cut)
{
	struct jfr_cursor cursor = chunk->events;
	struct jfr_event metadata = {0};
	size_t sound = cursor.at;
	size_t flushed = cursor.at;
	for (struct jfr_event event;
	     reader_continues(parser->reader) && jfr_take_event(&cursor, &event);) {
		sound = cursor.at;
		if (event.type == JFR_METADATA)
			metadata = event;
		else if (event.type == JFR_CHECKPOINT &&
			 take_checkpoint_flags(&event.fields) & CHECKPOINT_FLUSH)
			flushed = cursor.at;
	}
	if (cut)
		note_fault(parser, cursor.end, "the recording is cut off");
	else if (cursor.failed)
		note_fault(parser, sound, "an event's size is damaged");
	else if (metadata.start == 0)
		note_fault(parser, 0, "a chunk has no metadata");
	if (cut || cursor.failed)
		chunk->events.end = flushed;
	return metadata;
}

static void read_constants(struct parser *parser, struct jfr_chunk *chunk)
{
	struct jfr_cursor cursor = chunk->events;
	for (struct jfr_event event;
	     reader_continues(parser->reader) && jfr_take_event(&cursor, &event);) {
		if (event.type != JFR_CHECKPOINT)
			continue;
		take_checkpoint_flags(&event.fields);
		jfr_take_constants(chunk, &event.fields);
		if (event.fields.failed || event.fields.at < event.fields.end)
			note_fault(parser, event.start, "a pool of constants is damaged");
	}
}

/* In one recording, each chunk starts when the one before it ends. */
static void follow_clock(struct parser *parser, const struct header *header)
{
	const uint64_t slack = 10000000;
	if (parser->offset == 0)
		parser->first_nanoseconds = header->start_nanoseconds;
	else if (header->start_nanoseconds - parser->end_nanoseconds + slack > 2 * slack)
		jfr_events_start_recording(&parser->events);
	parser->end_nanoseconds = header->start_nanoseconds + header->duration;
}

static void read_chunk(struct parser *parser, const struct header *header, struct jfr_cursor bytes)
{
	follow_clock(parser, header);
	struct jfr_chunk chunk = {
		.events = {bytes.chunk, HEADER_SIZE, bytes.end},
		.start = (double)(int64_t)(header->start_nanoseconds - parser->first_nanoseconds),
		.start_ticks = header->start_ticks,
		.tick = 1e9 / (double)header->ticks_per_second,
	};
	struct jfr_event metadata = survey(parser, &chunk, bytes.end < header->size);
	if (metadata.start == 0)
		return;
	if (jfr_types_read(&chunk.types, metadata.fields)) {
		read_constants(parser, &chunk);
		jfr_events_add(&parser->events, &chunk);
	} else {
		note_fault(parser, metadata.start, "a chunk's metadata is damaged");
	}
	jfr_types_free(&chunk.types);
}

static void report_faults(const struct parser *parser)
{
	struct reader *reader = parser->reader;
	unsigned long long offset = parser->first_fault_offset;
	if (builder_count(reader->builder) > 0 && parser->faults > 0)
		reader_warn_of_loss(reader, "byte %llu: %s; some events are missing", offset,
				    parser->first_fault);
	else if (parser->faults > 0)
		error_set(&reader->error, "byte %llu: %s, and no event can be read", offset,
			  parser->first_fault);
	else if (builder_count(reader->builder) == 0)
		error_set(&reader->error, "no samples: the recording has no events with stacks; "
					  "record with settings=profile");
}

static bool read_jfr(struct reader *reader)
{
	struct parser parser = {reader, .events = {reader, .metrics.builder = reader->builder}};
	for (struct header header = {0}; read_header(&parser, &header);) {
		struct jfr_cursor bytes = peek(reader->in, MIN_OF(header.size, CHUNK_LIMIT + 1));
		if (bytes.end > CHUNK_LIMIT)
			error_set(&reader->error, "a chunk is larger than the limit of 1 GiB");
		if (reader_ok(reader))
			read_chunk(&parser, &header, bytes);
		stream_skip(reader->in, bytes.end);
		parser.offset += bytes.end;
	}
	report_faults(&parser);
	jfr_events_finish(&parser.events);
	return reader_ok(reader);
}

const struct format format_jfr = {
	.name = "jfr",
	.title = "a JFR recording",
	.probe = probe,
	.read = read_jfr,
};
