/* The sink that puts decoded samples into a profile. */
#ifndef SERAC_PERF_IMPORT_H
#define SERAC_PERF_IMPORT_H

#include "formats/reader.h"
#include "perf/decoder.h"

struct perf_import;

/* Starts an import into a reader's builder, and gives the sink that leads to it. Threads after the
 * first `most_ids` keep their names but lose their ids; one that is renamed counts again. */
struct perf_import *perf_import_start(const struct reader *reader, size_t most_ids,
				      struct perf_sink *sink);

/* Adds the metrics of a clock and of waiting in advance, since a thread may only ever wait. `event`
 * is the decoder's own name for the clock. */
void perf_import_expect_clock(struct perf_import *import, const char *event);

bool perf_import_has_dropped_ids(const struct perf_import *import);

/* Passes any failure on to the reader, and frees the import. */
void perf_import_finish(struct perf_import *import, struct reader *reader);

#endif
