/* Languages whose functions a recording cannot name, and what each needs instead. */
#ifndef SERAC_RECORD_RUNTIMES_H
#define SERAC_RECORD_RUNTIMES_H

#include "formats/reader.h"
#include "perf/decoder.h"

/* Warns of each such runtime that has run, unless a perf map names its code. */
void runtimes_warn(struct reader *reader, const struct perf_decoder *decoder);

#endif
