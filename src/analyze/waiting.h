/* How much of their time the threads of a profile ran, where it has their waiting too. */
#ifndef SERAC_ANALYZE_WAITING_H
#define SERAC_ANALYZE_WAITING_H

#include "profile/profile.h"
#include "profile/thread_state.h"

/* The metrics of one side. Either all are METRIC_NONE, or none is. */
struct time_metrics {
	int running, off_cpu, wall;
};

struct time_metrics waiting_metrics(const struct samples *samples, enum side side);

/* Returns how many processors the threads of a side kept busy over a range; NAN if that is not
 * known. */
double waiting_load(const struct samples *samples, enum side side, struct range range);

/* Whether no side used as much as a tenth of a processor. */
bool waiting_prevails(const struct samples *samples);

/* Returns, by context and for free(), whether its threads wait. NULL if none does. */
bool *waiting_contexts(const struct samples *samples);

#endif
