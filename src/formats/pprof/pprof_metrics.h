/* Turns pprof's sample types into metrics, and its values into weights. Metric i is sample type i.
 * Further metrics hold negative values, and counts of samples that the profile only implies. */
#ifndef SERAC_FORMATS_PPROF_PPROF_METRICS_H
#define SERAC_FORMATS_PPROF_PPROF_METRICS_H

#include "formats/pprof/pprof_tables.h"

struct pprof_type {
	bool positive, negative; /* whether any value is */
	int negative_metric;	 /* which takes the size of a negative value */
	int implied_counter;	 /* a metric that is worked out from this type, or METRIC_NONE */
	bool is_heap;		 /* the type is bytes, and the one before it counts their objects */
};

struct pprof_metrics {
	struct pprof_tables *tables;
	struct pprof_type *types;
	size_t count;
};

/* Adds a metric for each sample type. Returns reader_ok(). */
bool pprof_metrics_begin(struct pprof_metrics *metrics, struct pprof_tables *tables);

/* Notes the signs of one sample's values. */
void pprof_metrics_survey(struct pprof_metrics *metrics, const uint64_t *values);

/* Adds the further metrics, once every sample that may be negative has been surveyed. */
void pprof_metrics_settle(struct pprof_metrics *metrics);

/* Does the same for a profile that serac saved, which says beforehand what a survey would find. */
void pprof_metrics_settle_saved(struct pprof_metrics *metrics);

/* Weighs the builder's latest sample by its values, which are int64_t in two's complement. */
void pprof_metrics_weigh(const struct pprof_metrics *metrics, const uint64_t *values);

void pprof_metrics_free(struct pprof_metrics *metrics);

#endif
