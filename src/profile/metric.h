/* What samples are weighed by: an event, a type of pprof sample, or the count on a folded line. */
#ifndef SERAC_PROFILE_METRIC_H
#define SERAC_PROFILE_METRIC_H

#include "base/buffer.h"

/* Input that is not a comparison has only an AFTER. */
enum side { BEFORE, AFTER, SIDES };

enum { METRIC_NONE = -1 };

typedef ARRAY(double) weight_list;

enum metric_flag {
	METRIC_HIDDEN = 1,	  /* it is not offered; most such only count another's samples */
	METRIC_PREFERRED = 2,	  /* the input names it as its default */
	METRIC_UNIT_ASSUMED = 4,  /* the input gave bare numbers */
	METRIC_EVENT = 8,	  /* it has samples of its own, which other events leave out */
	METRIC_ESTIMATED = 16,	  /* its stacks were worked out from a call graph */
	METRIC_FRACTIONAL = 32,	  /* some weight in the input was not whole */
	METRIC_IMPLIED = 64,	  /* it is a counter that was worked out from the sampling period */
	METRIC_UNIT_STATED = 128, /* a pprof profile gave the unit in just this word */
	METRIC_PERIOD_STATED = 256, /* its period was saved, and is not to be worked out */
	METRIC_LAST_RESORT = 512,   /* it is the default only where the others have no weight */
};

struct metric {
	char *name, *unit;
	char *note; /* a warning for whoever chooses this metric, or NULL */
	enum side side;
	unsigned flags;
	int counter;   /* the metric that counts the samples behind this one, or METRIC_NONE */
	int negatives; /* the one with the sizes of its negative values, or METRIC_NONE */

	weight_list weights; /* by sample */
	double total;
	/* In a comparison that was saved through filters: what they left out of each run of its
	 * side. Shares are still of the whole. It is empty if nothing was left out. */
	weight_list omitted;
	/* For bare numbers, the weight of one sample: a common divisor of 1,000 or more over at
	 * least 20 stacks, else 1, or 0 when they are not whole and so cannot be counts. */
	double period;
};

typedef ARRAY(struct metric) metric_list;

/* Returns the metric with that name and side, or METRIC_NONE. */
int metric_find(const metric_list *metrics, struct text name, enum side side);

/* Returns the metric with that name and side, and adds it if need be. */
int metric_intern(metric_list *metrics, struct text name, struct text unit, enum side side);
void metric_list_free(metric_list *metrics);

/* Returns the metric a side is shown in unless the user chooses: the one its input prefers, else
 * the most sampled, else the first. METRIC_NONE if the side has none. */
int metric_default(const metric_list *metrics, enum side side);

/* Whether the user may choose a metric for a side. */
static inline bool metric_is_offered(const struct metric *metric, enum side side)
{
	return metric->side == side && !(metric->flags & METRIC_HIDDEN);
}

/* Returns the metric that a user means by a name: the one so called, or else one that only adds
 * perf's modifiers (`cycles:u` for `cycles`). METRIC_NONE if there is neither. */
int metric_named(const metric_list *metrics, enum side side, const char *name);

/* Appends a side's metric names, with commas between. */
void metric_list_names(const metric_list *metrics, enum side side, struct buffer *out);

/* Whether one of two inputs seems to count samples, and the other to sum their periods. */
bool metric_periods_differ(double total, double period, double other_total, double other_period);

/* Adds a weight to a sum by Kahan's method, in which `*lost` carries what rounding took from the
 * last addition. Without it two hundred samples of 0.005 would come to 1.00000000000001. */
static inline void weight_add(double *sum, double *lost, double weight)
{
	double corrected = weight - *lost;
	double next = *sum + corrected;
	*lost = next - *sum - corrected;
	*sum = next;
}

#endif
