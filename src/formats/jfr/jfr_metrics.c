#include "formats/jfr/jfr_metrics.h"

#include <math.h>

#include "base/number.h"

static const struct {
	const char *name, *unit; /* A metric in nanoseconds is recorded in ticks. */
} descriptions[JFR_METRICS] = {
	[JFR_SAMPLES] = {"samples", "samples"},
	[JFR_CPU_TIME] = {"cpu-time", "nanoseconds"},
	[JFR_WALL] = {"wall", "samples"},
	[JFR_NATIVE] = {"native", "samples"},
	[JFR_ALLOC] = {"alloc", "bytes"},
	[JFR_ALLOC_TLAB] = {"alloc-tlab", "bytes"},
	[JFR_LIVE] = {"live", "bytes"},
	[JFR_MALLOC] = {"malloc", "bytes"},
	[JFR_LOCK] = {"lock", "nanoseconds"},
	[JFR_NATIVE_LOCK] = {"native-lock", "nanoseconds"},
	[JFR_PARK] = {"park", "nanoseconds"},
	[JFR_WAIT] = {"wait", "nanoseconds"},
	[JFR_SLEEP] = {"sleep", "nanoseconds"},
	[JFR_FILE_IO] = {"file-io", "nanoseconds"},
	[JFR_SOCKET_IO] = {"socket-io", "nanoseconds"},
	[JFR_EXCEPTIONS] = {"exceptions", "exceptions"},
	[JFR_EVENTS] = {"events", "events"},
	[JFR_EVENT_TIME] = {"event-time", "nanoseconds"},
};

/* An allocation that needed a new thread-local buffer (TLAB) stands for all that fills the
 * buffer. */
static const struct jfr_rule rules[] = {
	{"jdk.ExecutionSample", JFR_SAMPLES, NULL, "state", "state"},
	{"jdk.CPUTimeSample", JFR_CPU_TIME, "samplingPeriod"},
	{"profiler.WallClockSample", JFR_WALL, "samples", "state", "state"},
	{"jdk.NativeMethodSample", JFR_NATIVE},
	{"jdk.ObjectAllocationSample", JFR_ALLOC, "weight", "class", "objectClass"},
	{"jdk.ObjectAllocationInNewTLAB", JFR_ALLOC_TLAB, "tlabSize", "class", "objectClass"},
	{"jdk.ObjectAllocationOutsideTLAB", JFR_ALLOC_TLAB, "allocationSize", "class",
	 "objectClass"},
	{"profiler.LiveObject", JFR_LIVE, "allocationSize", "class", "objectClass"},
	{"profiler.Malloc", JFR_MALLOC, "size"},
	{"jdk.JavaMonitorEnter", JFR_LOCK, "duration", "class", "monitorClass"},
	{"profiler.NativeLock", JFR_NATIVE_LOCK, "duration"},
	{"jdk.ThreadPark", JFR_PARK, "duration", "class", "parkedClass"},
	{"jdk.JavaMonitorWait", JFR_WAIT, "duration", "class", "monitorClass"},
	{"jdk.ThreadSleep", JFR_SLEEP, "duration"},
	{"jdk.FileRead", JFR_FILE_IO, "duration", "path", "path"},
	{"jdk.FileWrite", JFR_FILE_IO, "duration", "path", "path"},
	{"jdk.FileForce", JFR_FILE_IO, "duration", "path", "path"},
	{"jdk.SocketRead", JFR_SOCKET_IO, "duration", "address", "address"},
	{"jdk.SocketWrite", JFR_SOCKET_IO, "duration", "address", "address"},
	{"jdk.JavaExceptionThrow", JFR_EXCEPTIONS, NULL, "class", "thrownClass"},
	{NULL, JFR_EVENTS},
};

const struct jfr_rule jfr_rule_for_wall_sample = {"jdk.ExecutionSample", JFR_WALL, NULL, "state",
						  "state"};

const struct jfr_rule *jfr_rule_for(const struct jfr_type *type)
{
	const struct jfr_rule *rule = rules;
	while (rule->event && !text_is(type->name, rule->event))
		rule++;
	for (size_t i = 0; i < type->field_count; i++)
		if (text_is(type->fields[i].name, "stackTrace"))
			return rule;
	return NULL;
}

static int declare(const struct jfr_metrics *metrics, enum jfr_metric metric, unsigned flags)
{
	return builder_metric(metrics->builder, text_of(descriptions[metric].name),
			      text_of(descriptions[metric].unit), flags);
}

/* A metric that only counts events is its own counter. */
static void add_metric(struct jfr_metrics *metrics, enum jfr_metric metric, bool counts)
{
	int weight =
		declare(metrics, metric,
			metric == JFR_SAMPLES ? METRIC_EVENT | METRIC_PREFERRED : METRIC_EVENT);
	int counter = weight;
	if (!counts) {
		char *name = string_printf("%s samples", descriptions[metric].name);
		counter = builder_metric(metrics->builder, text_of(name), TEXT("samples"),
					 METRIC_HIDDEN);
		free(name);
	}
	builder_set_counter(metrics->builder, weight, counter);
	metrics->of[metric].weight = weight;
	metrics->of[metric].counter = counter;
}

static void add_weight(struct jfr_metrics *metrics, enum jfr_metric metric, double weight,
		       bool counts)
{
	if (metrics->of[metric].events++ == 0)
		add_metric(metrics, metric, counts);
	builder_weigh(metrics->builder, metrics->of[metric].weight, weight);
	if (!counts)
		builder_weigh(metrics->builder, metrics->of[metric].counter, 1);
}

double jfr_nanoseconds(struct jfr_value ticks, double tick)
{
	return floor(jfr_amount(ticks) * tick);
}

/* Both kinds of allocation event estimate all that was allocated, so they must not be added up.
 * async-profiler records a parked thread only if it waits for a lock. */
static enum jfr_metric metric_for(const struct jfr_metrics *metrics, const struct jfr_rule *rule)
{
	if (rule->metric == JFR_ALLOC_TLAB && !metrics->samples_allocations)
		return JFR_ALLOC;
	if (rule->metric == JFR_PARK && metrics->by_async_profiler)
		return JFR_LOCK;
	return rule->metric;
}

void jfr_weigh(struct jfr_metrics *metrics, const struct jfr_rule *rule,
	       const struct jfr_object *event, double tick, struct jfr_flaws flaws)
{
	enum jfr_metric metric = metric_for(metrics, rule);
	const char *unit = descriptions[metric].unit;
	double weight = 1;
	if (rule->weight) {
		struct jfr_value value = jfr_get(event, rule->weight);
		weight = strcmp(unit, "nanoseconds") == 0 ? jfr_nanoseconds(value, tick)
							  : jfr_amount(value);
	}
	metrics->earlier_bytes += fmax(weight - flaws.most, 0);
	add_weight(metrics, metric, fmin(weight, flaws.most),
		   !rule->weight || strcmp(unit, "samples") == 0);
	metrics->of[metric].truncated += flaws.truncated;

	double duration = rule->event ? 0 : jfr_nanoseconds(jfr_get(event, "duration"), tick);
	if (duration > 0)
		add_weight(metrics, JFR_EVENT_TIME, duration, false);
}

/* A few truncated stacks speak for themselves in the picture. */
static void set_note(const struct jfr_metrics *metrics, enum jfr_metric metric)
{
	size_t events = metrics->of[metric].events;
	size_t truncated = metrics->of[metric].truncated;
	struct buffer note = {0};
	if (metric == JFR_CPU_TIME && metrics->lost_cpu_samples > 0)
		buffer_printf(&note, "the JVM lost %.0f CPU-time samples",
			      metrics->lost_cpu_samples);
	if (metric == JFR_ALLOC && metrics->earlier_bytes > 0)
		buffer_printf(
			&note,
			"%s that threads seem to have allocated before the recording is left out",
			number_quantity(metrics->earlier_bytes, "bytes").text);
	if (truncated > events / 20)
		buffer_printf(&note,
			      "%s%zu of %zu stacks are truncated; record with "
			      "-XX:FlightRecorderOptions:stackdepth=1024",
			      note.bytes.count > 0 ? ", and " : "", truncated, events);
	if (note.bytes.count > 0)
		builder_set_note(metrics->builder, metrics->of[metric].weight,
				 buffer_string(&note));
	buffer_free(&note);
}

void jfr_metrics_finish(const struct jfr_metrics *metrics)
{
	bool first = true;
	for (enum jfr_metric metric = JFR_SAMPLES; metric < JFR_METRICS; metric++) {
		if (metrics->of[metric].events == 0)
			continue;
		if (first && metric <= JFR_WALL)
			declare(metrics, metric, METRIC_PREFERRED);
		first = false;
		set_note(metrics, metric);
	}
}
