/* Reading a perf.data that serac cannot decode, through `perf script`. */
#ifndef SERAC_PERF_FILE_FALLBACK_H
#define SERAC_PERF_FILE_FALLBACK_H

#include "formats/reader.h"

/* `reason` is a clause that starts with "serac", and says why, should perf fail to start. */
bool perf_fallback_read(struct reader *reader, const char *reason);

#endif
