/* How a pprof profile says that it was taken. It is kept to be saved again, since pprof compares
 * only profiles that agree in this. */
#ifndef SERAC_PROFILE_SAMPLING_H
#define SERAC_PROFILE_SAMPLING_H

#include "profile/names.h"

/* A zeroed one says nothing. */
struct sampling {
	name_id event, unit;
	int64_t period;		 /* in that unit */
	int64_t start, duration; /* in nanoseconds; the start is since 1970 */
};

#endif
