#include "formats/text/parallel_read.h"

#include "base/parallel.h"

enum { SMALLEST_PIECE = 3 * MIB };

struct piece {
	struct reader reader;
	piece_reader *read;
	const void *context;
};

/* Returns the offset just past the first separator after `near`, or `end` if none comes soon. */
static off_t find_separator(const struct stream *file, off_t near, off_t end, const char *separator)
{
	struct error ignored = {0}; /* whichever piece covers these bytes will meet it again */
	struct stream *slice = file_slice(file, near, MIN_OF(end, near + SMALLEST_PIECE), &ignored);
	off_t cut = end;
	while (cut == end && stream_fill(slice)) {
		struct text seen = stream_peek(slice);
		size_t at = text_find(seen, separator);
		if (at < seen.length)
			cut = near + (off_t)(at + strlen(separator));
	}
	stream_close(slice);
	return cut;
}

static void read_piece(void *item)
{
	struct piece *piece = item;
	piece->read(&piece->reader, piece->context);
}

static void join(struct reader *whole, const struct reader *part)
{
	for (size_t i = 0; i < part->skipped && whole->skipped + i < SKIPS_NAMED; i++)
		whole->skips[whole->skipped + i] =
			(struct skip){whole->line + part->skips[i].line, part->skips[i].reason};
	whole->skipped += part->skipped;
	whole->line += part->line;
	whole->error = part->error;
	whole->error_at_line = part->error_at_line;
	warning_list_append(&whole->warnings, &part->warnings);
	if (part->builder == whole->builder)
		return;
	if (reader_ok(whole))
		builder_join(whole->builder, part->builder);
	else
		builder_free(part->builder);
}

bool parallel_read(struct reader *reader, const char *separator, piece_reader *read,
		   const void *context)
{
	off_t from = 0;
	off_t end = 0;
	size_t wanted = 0;
	if (file_extent(reader->in, &from, &end))
		wanted = MIN_OF(reader->options.jobs, (size_t)(end - from) / SMALLEST_PIECE);
	if (wanted < 2)
		return read(reader, context);

	struct piece *pieces = xcalloc(wanted, sizeof *pieces);
	size_t count = 0;
	for (; from < end; count++) {
		off_t share = (end - from) / (off_t)(wanted - count);
		off_t to = count + 1 < wanted
				   ? find_separator(reader->in, from + share, end, separator)
				   : end;
		struct reader *part = &pieces[count].reader;
		part->in = file_slice(reader->in, from, to, &part->error);
		part->builder = count == 0 ? reader->builder : builder_fork(reader->builder);
		part->options = reader->options;
		part->watch = reader->watch;
		pieces[count].read = read;
		pieces[count].context = context;
		from = to;
	}
	parallel_run(read_piece, pieces, count, sizeof *pieces);
	for (size_t i = 0; i < count; i++) {
		if (reader_continues(reader))
			join(reader, &pieces[i].reader);
		else if (i > 0)
			builder_free(pieces[i].reader.builder);
		warning_list_free(&pieces[i].reader.warnings);
		stream_close(pieces[i].reader.in);
	}
	free(pieces);
	return reader_ok(reader);
}
