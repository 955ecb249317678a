#include "perf/file/record_stream.h"

#ifdef HAVE_LIBZSTD
#include <zstd.h>
#endif

enum { HEADER_SIZE = sizeof(struct record_header), UNPACKED_AT_ONCE = 256 << 10 };

static bool is_plausible(struct record_header header)
{
	return header.type > 0 && header.type < RECORD_TYPE_LIMIT && header.size >= HEADER_SIZE &&
	       (header.type >= RECORD_ATTRIBUTES || header.size % WORD == 0);
}

static void advance(struct record_stream *records, size_t length)
{
	stream_skip(records->in, length);
	records->offset += length;
}

static void note_damage(struct record_stream *records, size_t length)
{
	if (records->skipped == 0)
		records->first_damage = records->offset;
	records->skipped += length;
}

#ifdef HAVE_LIBZSTD
/* All the packed records of a file make one zstd stream, which they cut at any place. */
static bool start_unpacking(struct record_stream *records, struct text record)
{
	unsigned type = record_header_of(record).type;
	if (type != RECORD_COMPRESSED && type != RECORD_COMPRESSED2)
		return false;
	struct fields fields = record_fields(record);
	records->packed =
		type == RECORD_COMPRESSED ? fields.rest : take_bytes(&fields, take_u64(&fields));
	if (!records->unpacker)
		records->unpacker = allocated(ZSTD_createDCtx());
	/* What follows a gap in the stream would be unpacked wrongly, if at all. */
	records->unpacker_failed |= records->skipped > 0;
	records->unpacking = !records->unpacker_failed;
	if (records->unpacker_failed)
		note_damage(records, record.length);
	return true;
}

static void unpack_more(struct record_stream *records)
{
	size_t kept = records->unpacked.count - records->unpacked_taken;
	array_reserve(&records->unpacked, kept + UNPACKED_AT_ONCE);
	memmove(records->unpacked.at, records->unpacked.at + records->unpacked_taken, kept);
	ZSTD_inBuffer in = {records->packed.at, records->packed.length, 0};
	ZSTD_outBuffer out = {records->unpacked.at, kept + UNPACKED_AT_ONCE, kept};
	records->unpacker_failed =
		ZSTD_isError(ZSTD_decompressStream(records->unpacker, &out, &in));
	if (records->unpacker_failed)
		note_damage(records, HEADER_SIZE + in.size);
	records->packed = text_from(records->packed, in.pos);
	records->unpacked.count = out.pos;
	records->unpacked_taken = 0;
	records->unpacking = !records->unpacker_failed && (in.pos < in.size || out.pos == out.size);
}

static bool take_unpacked(struct record_stream *records, struct text *record)
{
	while (records->unpacker && !records->unpacker_failed) {
		size_t left = records->unpacked.count - records->unpacked_taken;
		if (left >= HEADER_SIZE) {
			*record =
				(struct text){records->unpacked.at + records->unpacked_taken, left};
			struct record_header header = record_header_of(*record);
			if ((records->unpacker_failed = !is_plausible(header))) {
				note_damage(records, left);
			} else if (header.size <= left) {
				record->length = header.size;
				records->unpacked_taken += header.size;
				return true;
			}
		}
		if (!records->unpacking || records->unpacker_failed)
			break;
		unpack_more(records);
	}
	return false;
}

void record_stream_free(struct record_stream *records)
{
	ZSTD_freeDCtx(records->unpacker);
	array_free(&records->unpacked);
}
#else
static bool start_unpacking(struct record_stream *records, struct text record)
{
	(void)records, (void)record;
	return false;
}

static bool take_unpacked(struct record_stream *records, struct text *record)
{
	(void)records, (void)record;
	return false;
}

void record_stream_free(struct record_stream *records)
{
	(void)records;
}
#endif

/* The end of a round is always the same eight bytes, so reading can go on from the next one. */
static void skip_damage(struct record_stream *records, struct text bytes)
{
	const struct record_header round = {RECORD_FINISHED_ROUND, 0, HEADER_SIZE};
	const char *found = memmem(bytes.at, bytes.length, &round, sizeof round);
	size_t length = found ? (size_t)(found - bytes.at) : bytes.length - (HEADER_SIZE - 1);
	note_damage(records, length);
	advance(records, length);
	records->seeking_round = !found;
}

static bool take_plain(struct record_stream *records, struct text *record)
{
	size_t trailer = (size_t)MIN_OF(records->trailer_bytes, stream_peek(records->in).length);
	advance(records, trailer);
	records->trailer_bytes -= trailer;
	struct text bytes;
	while ((bytes = stream_peek(records->in)).length >= HEADER_SIZE) {
		struct record_header header = record_header_of(bytes);
		if (records->seeking_round || !is_plausible(header)) {
			skip_damage(records, bytes);
			continue;
		}
		if (header.size > bytes.length)
			break;
		*record = text_before(bytes, header.size);
		advance(records, header.size);
		if (header.type == RECORD_TRACING_DATA)
			records->trailer_bytes =
				take_u32(&(struct fields){text_from(*record, WORD)});
		return true;
	}
	return false;
}

bool record_stream_take(struct record_stream *records, struct text *record)
{
	while (!take_unpacked(records, record)) {
		if (!take_plain(records, record))
			return false;
		if (!start_unpacking(records, *record))
			break;
	}
	return true;
}

bool record_stream_wait(struct record_stream *records)
{
	if (stream_fill(records->in))
		return true;
	bool plain_left = stream_peek(records->in).length > 0 && !records->seeking_round;
	bool unpacked_left =
		records->unpacked_taken < records->unpacked.count && !records->unpacker_failed;
	records->cut = plain_left || unpacked_left || records->trailer_bytes > 0;
	return false;
}
