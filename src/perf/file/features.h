/* The facts that perf notes about a perf.data: at the end of a file, or at the start of a pipe. */
#ifndef SERAC_PERF_FILE_FEATURES_H
#define SERAC_PERF_FILE_FEATURES_H

#include "perf/decoder.h"

enum feature {
	FEATURE_BUILD_IDS = 2,
	FEATURE_HOST = 3,
	FEATURE_KERNEL_RELEASE = 4,
	FEATURE_ARCHITECTURE = 6,
	FEATURE_EVENT_NAMES = 12,
	FEATURE_AUXTRACE = 18,
	FEATURE_DIRECTORY = 24,
	FEATURE_COMPRESSED = 27,
};

/* Until the features say otherwise, a perf.data is taken to be from this machine. */
void features_assume_this_machine(struct perf_decoder *decoder);

/* Whether features_apply() has a use for it. Some of the others are large. */
bool features_wanted(uint64_t feature);

/* Returns false if the bytes are damaged. */
bool features_apply(struct perf_decoder *decoder, uint64_t feature, struct text bytes);

#endif
