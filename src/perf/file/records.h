/* The records of a perf.data, on their way from its files to its decoder. */
#ifndef SERAC_PERF_FILE_RECORDS_H
#define SERAC_PERF_FILE_RECORDS_H

#include "perf/file/perf_file.h"
#include "perf/file/record_stream.h"

struct record_file {
	struct record_stream records;
	const char *name; /* within a directory, or NULL */
	uint64_t latest;  /* the time of its latest record so far */
	bool ended;
};

/* Reads the files side by side, to their ends, and warns of any that is cut or damaged. */
void records_read(struct perf_file *perf, struct record_file *files, size_t count);

#endif
