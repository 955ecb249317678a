/* Languages whose functions a recording cannot name, and what each needs instead. */
#ifndef SERAC_RECORD_RUNTIMES_H
#define SERAC_RECORD_RUNTIMES_H

#include "formats/reader.h"
#include "perf/decoder.h"
#include "record/interpreted.h"

/* Warns of each such runtime that has run, unless a perf map names its code. Returns whether
 * there is any. */
bool runtimes_warn(struct reader *reader, const struct perf_decoder *decoder);

/* Warns of the interpreters whose scripts are not shown, or not in many of their samples. */
void runtimes_warn_of_scripts(struct reader *reader, const struct perf_decoder *decoder,
			      struct interpreted *interpreted);

#endif
