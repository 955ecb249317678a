#include "report/pprof_stack_writer.h"

/* Where a location ends, among the stack's frames and among the bytes. */
struct written_location {
	size_t frames_end, bytes_end;
};

/* An id is a varint: seven bits to a byte, lowest first, with a flag on all but the last. */
static void add_backwards(struct stack_writer *writer, uint64_t id)
{
	unsigned shift = 0;
	while (id >> shift >= 0x80)
		shift += 7;
	array_push(&writer->backwards, (uint8_t)(id >> shift));
	while (shift > 0)
		array_push(&writer->backwards, (uint8_t)(id >> (shift -= 7) | 0x80));
}

/* A location stays only if the frame after it does too, since that could be inlined into it. */
static size_t keep_shared_locations(struct stack_writer *writer, size_t shared, size_t roots)
{
	while (writer->locations.count > 0 && array_last(&writer->locations).frames_end >= shared)
		writer->locations.count--;
	struct written_location last = writer->locations.count > 0
					       ? array_last(&writer->locations)
					       : (struct written_location){roots, 0};
	writer->backwards.count = last.bytes_end;
	return last.frames_end;
}

void stack_writer_fill(struct stack_writer *writer, struct table_writer *tables,
		       const struct shown_stack *stack, Pprof__Sample *message)
{
	const struct shown_frame *frames = stack->frames.at;
	size_t depth = stack->frames.count;
	size_t roots = depth > 0 && frames[0].is_root;
	message->has_root = roots > 0;
	message->root = roots > 0 ? table_writer_name(tables, frames[0].name) : 0;
	for (size_t at = keep_shared_locations(writer, stack->shared, roots); at < depth;) {
		size_t count = table_writer_location_length(tables, frames + at, depth - at);
		add_backwards(writer, table_writer_location(tables, frames + at, count));
		at += count;
		array_push(&writer->locations,
			   (struct written_location){at, writer->backwards.count});
	}
	size_t length = writer->backwards.count;
	const uint8_t *backwards = writer->backwards.at;
	uint8_t *bytes = array_reserve(&writer->bytes, length);
	for (size_t i = 0; i < length; i++)
		bytes[i] = backwards[length - 1 - i];
	message->has_location_ids = length > 0;
	message->location_ids = (ProtobufCBinaryData){length, bytes};
}

void stack_writer_free(struct stack_writer *writer)
{
	array_free(&writer->locations);
	array_free(&writer->backwards);
	array_free(&writer->bytes);
}
