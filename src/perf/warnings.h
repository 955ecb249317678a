/* What the decoder's samples lack, why, and what to do about it. The advice names the options of
 * serac if the samples are live, and else those of `perf record`. */
#ifndef SERAC_PERF_WARNINGS_H
#define SERAC_PERF_WARNINGS_H

#include "formats/reader.h"
#include "perf/decoder.h"

/* The first few samples of a live recording are of the dynamic linker, and say little about the
 * rest. */
enum { FEWEST_LIVE_SAMPLES = 20 };

/* These warn of frames without names, and of broken stacks. */
void perf_warn_of_modules(struct reader *reader, const struct perf_decoder *decoder);
void perf_warn_of_stacks(struct reader *reader, const struct perf_decoder *decoder);

/* Warns of samples that are missing. `dropped` counts those that never reached the decoder. */
void perf_warn_of_losses(struct reader *reader, const struct perf_decoder *decoder,
			 uint64_t dropped);

#endif
