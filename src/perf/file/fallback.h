/* Reading a perf.data that serac cannot decode, through `perf script`. */
#ifndef SERAC_PERF_FILE_FALLBACK_H
#define SERAC_PERF_FILE_FALLBACK_H

#include "formats/reader.h"

struct perf_fallback {
	const char *reason; /* a clause that starts with "serac", for when perf fails to start */
	const char *symfs;  /* or NULL */
	bool same_kernel;   /* the recording is of the one that runs here */
};

bool perf_fallback_read(struct reader *reader, const struct perf_fallback *fallback);

#endif
