/* What `perf record` saves: a file, a directory of files, or the stream that goes to a pipe. */
#ifndef SERAC_PERF_FILE_PERF_FILE_H
#define SERAC_PERF_FILE_PERF_FILE_H

#include "formats/reader.h"
#include "perf/decoder.h"

/* The caller sets `reader` and `sink`, and zeroes the rest. */
struct perf_file {
	struct reader
		*reader; /* whose stream is at the start of the file, or of a directory's `data` */
	struct perf_sink sink;

	/* What it holds that only perf can decode, or NULL. */
	const char *undecodable;

	struct perf_decoder *decoder;
	char *kallsyms;
	bool live;	     /* more may be on its way */
	bool side_by_side;   /* several files are read, so the rounds of one mean nothing */
	bool known_cut;	     /* its header shows that, and a warning has said so */
	bool events_checked; /* for what is undecodable */
};

/* Gives all of its samples to the sink, unless it fails or turns out to be undecodable. */
void perf_file_read(struct perf_file *perf);

/* The sink must have done with its batches. */
void perf_file_free(struct perf_file *perf);

#endif
