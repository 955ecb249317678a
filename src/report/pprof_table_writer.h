/* Writes the tables of a pprof profile. Protocol buffers that follow each other read as one, so
 * each string, mapping, function and location is written when it is first needed, and only its id
 * is kept. */
#ifndef SERAC_REPORT_PPROF_TABLE_WRITER_H
#define SERAC_REPORT_PPROF_TABLE_WRITER_H

#include <pprof.pb-c.h>

#include "base/id_map.h"
#include "report/shown_stack.h"
#include "stream/gzip_writer.h"

struct table_writer {
	const struct samples *samples;
	bool with_inlined; /* calls that debug information tells of are not among the frames yet */
	struct gzip_writer *gzip;
	ARRAY(uint8_t) packed;
	struct names *strings;
	struct id_map images, mappings, functions;
	struct id_map frames; /* numbers each frame, with its name */
	struct id_map chains; /* numbers each frame together with those that it is inlined into */
	ARRAY(uint32_t)
	locations; /* by chain: the id of its location, or 0 until that is written */
	uint32_t location_count;

	/* Of the location that is being written. */
	ARRAY(Pprof__Line) lines;
	ARRAY(Pprof__Line *) line_pointers;
};

/* Starts the file. */
void table_writer_begin(struct table_writer *writer, const struct scene *scene, FILE *out);

/* Ends the file, and frees the writer's parts. */
void table_writer_end(struct table_writer *writer);

/* Writes some fields of the profile. */
void table_writer_put(struct table_writer *writer, const Pprof__Profile *part);

/* pprof has one location for a function and the calls that are inlined into it. Returns how many of
 * the first frames make one. */
size_t table_writer_location_length(const struct table_writer *writer,
				    const struct shown_frame *frames, size_t count);

/* All three return what refers to an entry, and write the entry if it is new. Even an empty string
 * gets an index other than 0, which pprof takes for no string at all. */
int64_t table_writer_string(struct table_writer *writer, struct text text);
int64_t table_writer_name(struct table_writer *writer, name_id name);
uint64_t table_writer_location(struct table_writer *writer, const struct shown_frame *frames,
			       size_t count);

#endif
