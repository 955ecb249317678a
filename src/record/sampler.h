/* The kernel's side of a recording. An event samples one thread while it runs on one processor, and
 * the threads and processes that it starts inherit the event. All the events of a processor write
 * to one ring. Closing the events, however that comes about, leaves no trace in the target. */
#ifndef SERAC_RECORD_SAMPLER_H
#define SERAC_RECORD_SAMPLER_H

#include "record/procfs.h"
#include "record/ring.h"
#include "symbols/architecture.h"

struct sampled_cpu {
	int number;
	int fd; /* of an idle event that owns the ring; readable when that is filling up */
	struct ring ring;
};

struct sampled_thread {
	pid_t pid, tid;
};

struct sampling_event {
	int fd;
	size_t cpu; /* an index */
};

struct sampler {
	struct perf_event_attr attributes;
	const struct architecture *architecture; /* NULL if its stacks cannot be unwound */
	ARRAY(struct sampled_cpu) cpus;
	ARRAY(struct sampling_event) events;
	ARRAY(struct sampled_thread) threads; /* that those were opened for */
	uint64_t lost; /* records, as the events that were closed had counted them */
};

/* Finds out what the kernel allows, and maps the rings. It needs sampler_close() even after
 * failing. */
bool sampler_open(struct sampler *sampler, const struct record_request *request,
		  struct error *error);
void sampler_close(struct sampler *sampler);

/* Returns a processor that the processes may now run on and that is not sampled, or -1. Any thread
 * may ask. */
int sampler_missed_cpu(const struct sampler *sampler, const pid_list *pids);

/* Opens the events of a thread, and sets errno on failure. A command's events start when it calls
 * exec, and others at sampler_start(). */
bool sampler_add_thread(struct sampler *sampler, pid_t pid, pid_t tid);
void sampler_start(const struct sampler *sampler);

/* Has the kernel send SIGIO to a thread of serac's at each sample on one of `cpus`, by its index.
 * The thread 0 stops that. */
void sampler_signal_samples(const struct sampler *sampler, size_t cpu, pid_t tid);

/* Tells whether any thread that is sampled is still alive. */
bool sampler_has_threads(struct sampler *sampler);

/* Returns how many records the kernel has dropped, or 0 before Linux 6.0. It asks every event, and
 * so interrupts the threads that are running. */
uint64_t sampler_count_lost(const struct sampler *sampler);

/* Closes the events. What they wrote stays in the rings. */
void sampler_stop(struct sampler *sampler);

static inline bool sampler_samples_time(const struct sampler *sampler)
{
	return sampler->attributes.type == PERF_TYPE_SOFTWARE &&
	       sampler->attributes.config <= PERF_COUNT_SW_TASK_CLOCK;
}

/* Whether a ring takes many milliseconds to fill, whatever the threads do. */
static inline bool sampler_is_leisurely(const struct sampler *sampler)
{
	enum { MILLISECOND = 1000000 };
	return sampler_samples_time(sampler) && sampler->attributes.sample_period >= MILLISECOND;
}

static inline struct text sampler_attributes(const struct sampler *sampler)
{
	return (struct text){(const char *)&sampler->attributes, sizeof sampler->attributes};
}

#endif
