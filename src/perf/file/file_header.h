/* The parts of a perf.data file that lie around its records: events before, features after. */
#ifndef SERAC_PERF_FILE_FILE_HEADER_H
#define SERAC_PERF_FILE_FILE_HEADER_H

#include "perf/file/perf_file.h"

struct file_layout {
	off_t data_from, data_to; /* as file_slice() takes them */
	bool has_siblings;	  /* the rest of the records are in files beside it */
};

/* Tells the decoder of the events and features in a regular file, whose header is at
 * hand. Returns false, with the error set, if the records cannot be read. */
bool file_header_read(struct perf_file *perf, struct stream *file, struct file_layout *layout);

#endif
