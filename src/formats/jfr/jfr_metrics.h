/* Which metric each type of event counts towards, and by how much. */
#ifndef SERAC_FORMATS_JFR_JFR_METRICS_H
#define SERAC_FORMATS_JFR_JFR_METRICS_H

#include "formats/jfr/jfr_values.h"
#include "profile/builder.h"

enum jfr_metric {
	/* These measure where a program runs. The first that a recording has is its default. */
	JFR_SAMPLES,
	JFR_CPU_TIME,
	JFR_WALL,

	JFR_NATIVE,
	JFR_ALLOC,
	JFR_ALLOC_TLAB,
	JFR_LIVE,
	JFR_MALLOC,
	JFR_LOCK,
	JFR_NATIVE_LOCK,
	JFR_PARK,
	JFR_WAIT,
	JFR_SLEEP,
	JFR_FILE_IO,
	JFR_SOCKET_IO,
	JFR_EXCEPTIONS,

	/* All other events share these two, since each metric costs memory for every sample. */
	JFR_EVENTS,
	JFR_EVENT_TIME,
	JFR_METRICS,
};

struct jfr_rule {
	const char *event; /* NULL in the rule for all other events */
	enum jfr_metric metric;
	const char *weight;	     /* the field that has it; NULL if each event weighs 1 */
	const char *tag, *tag_field; /* NULL if there is none */
};

/* Starts zeroed, but for the builder. */
struct jfr_metrics {
	struct builder *builder;
	struct {
		int weight, counter; /* the builder's metrics */
		size_t events, truncated;
	} of[JFR_METRICS];
	bool samples_allocations; /* this recording has had ObjectAllocationSample events */
	bool by_async_profiler;
	double lost_cpu_samples; /* by the JVM's own account */
	double earlier_bytes;	 /* that were taken off the first samples of threads */
};

/* Returns the rule for a type of event, or NULL if it has no stack. */
const struct jfr_rule *jfr_rule_for(const struct jfr_type *type);

/* The rule for an ExecutionSample that async-profiler took by the wall clock. */
extern const struct jfr_rule jfr_rule_for_wall_sample;

/* What is known of an event that its own fields do not tell. */
struct jfr_flaws {
	bool truncated; /* its stack is */
	double most;	/* that it may weigh */
};

/* Weighs the builder's latest sample. `tick` is in nanoseconds. */
void jfr_weigh(struct jfr_metrics *metrics, const struct jfr_rule *rule,
	       const struct jfr_object *event, double tick, struct jfr_flaws flaws);

/* Returns a count of ticks as whole nanoseconds. A negative count comes to 0. */
double jfr_nanoseconds(struct jfr_value ticks, double tick);

/* Chooses the default metric and sets the notes, once all samples are in. */
void jfr_metrics_finish(const struct jfr_metrics *metrics);

#endif
