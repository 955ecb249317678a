/* The records of a recording, on their way from its files to its decoder. */
#ifndef SERAC_PERF_FILE_RECORDS_H
#define SERAC_PERF_FILE_RECORDS_H

#include "perf/file/perf_file.h"
#include "perf/file/record_stream.h"

struct data_file {
	struct record_stream records;
	const char *name; /* within a directory, or NULL */
	uint64_t latest;  /* the time of its latest record so far */
	bool ended;
};

/* Reads the files side by side, to their ends, and warns of any that is cut or damaged. */
void data_read(struct recording *recording, struct data_file *files, size_t count);

#endif
