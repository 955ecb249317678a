/* Splits the data of a perf.data into records, and unpacks those that `perf record -z` packed. */
#ifndef SERAC_PERF_FILE_RECORD_STREAM_H
#define SERAC_PERF_FILE_RECORD_STREAM_H

#include "perf/wire.h"
#include "stream/stream.h"

/* The caller sets `in` and `offset`, and zeroes the rest. */
struct record_stream {
	struct stream *in;
	uint64_t offset; /* in the file, of the next byte */

	bool cut;		/* it ended within a record */
	uint64_t skipped;	/* bytes that were passed over for damage */
	uint64_t first_damage;	/* where, if any were */
	uint64_t trailer_bytes; /* that follow the last record and are not counted in its size */
	bool seeking_round;	/* after damage */

	struct ZSTD_DCtx_s *unpacker;
	bool unpacking, unpacker_failed;
	struct text packed; /* what is left of the current packed record */
	ARRAY(char) unpacked;
	size_t unpacked_taken;
};

/* Takes the next record if all of it has arrived. It lasts until the next call of either. A build
 * without libzstd returns packed records as they are. */
bool record_stream_take(struct record_stream *records, struct text *record);

/* Waits for more bytes. False at the end, or if the stream fails. */
bool record_stream_wait(struct record_stream *records);

/* Leaves the stream open. */
void record_stream_free(struct record_stream *records);

#endif
