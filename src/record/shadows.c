#include "record/shadows.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "record/script_reader.h"

/* In bytes. More than this waits for the decoder only while that is stopped. */
enum { MOST_UNTAKEN = 16 << 20 };

/* In nanoseconds. A shadow usually comes within a tenth of this. If it comes later, the thread has
 * run on, perhaps to where it sleeps, and its stack would put the sample in the wrong place. */
enum { LONGEST_DELAY = 300000 };

struct shadow {
	struct shadows *all;
	const struct sampled_cpu *cpu;
	pthread_t thread;
	pid_t tid;
	bool is_pinned;
	uint64_t cursor; /* in the ring */
	ring_glimpses samples;
	struct script_reader reader;
	struct buffer fresh;
};

struct shadows {
	struct sampler *sampler;
	struct interpreted *interpreted;
	ARRAY(struct shadow) list;
	bool are_woken;
	sem_t started;
	atomic_bool stop;

	pthread_mutex_t lock; /* guards the rest */
	struct buffer records;
};

static bool pin_to(int cpu)
{
	cpu_set_t *set = allocated(CPU_ALLOC((size_t)cpu + 1));
	size_t size = CPU_ALLOC_SIZE((size_t)cpu + 1);
	CPU_ZERO_S(size, set);
	CPU_SET_S((size_t)cpu, size, set);
	bool pinned = sched_setaffinity(0, size, set) == 0;
	CPU_FREE(set);
	return pinned;
}

/* On a busy processor, a thread that wakes may have to wait for the end of another's turn. One with
 * a real-time priority never does, but that takes a privilege. From Linux 6.12, one with shorter
 * turns seldom does, and anyone may ask for those. */
static void ask_to_come_first(void)
{
	enum { SHORTEST_TURN = 100000 };
	if (sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){.sched_priority = 1}) == 0)
		return;
	struct {
		uint32_t size, policy;
		uint64_t flags;
		int32_t nice;
		uint32_t priority;
		uint64_t runtime, deadline, period;
	} attributes = {0};
	syscall(SYS_sched_getattr, 0, &attributes, sizeof attributes, 0);
	attributes.runtime = SHORTEST_TURN;
	syscall(SYS_sched_setattr, 0, &attributes, 0);
}

static void read_new_samples(struct shadow *shadow)
{
	ring_glimpse(&shadow->cpu->ring, &shadow->cursor, &shadow->samples);
	for (size_t i = shadow->samples.count; i-- > 0;) {
		struct ring_glimpse sample = shadow->samples.at[i];
		struct script_moment moment = {sample.pid, sample.tid, sample.time};
		if (shadow->is_pinned && clock_nanoseconds() < sample.time + LONGEST_DELAY)
			script_reader_read(&shadow->reader, moment, &shadow->fresh);
		else
			script_reader_miss(&shadow->reader, moment, &shadow->fresh);
	}
	struct shadows *all = shadow->all;
	pthread_mutex_lock(&all->lock);
	if (all->records.bytes.count < MOST_UNTAKEN)
		buffer_add(&all->records, buffer_text(&shadow->fresh));
	pthread_mutex_unlock(&all->lock);
	buffer_truncate(&shadow->fresh, 0);
}

static void *run(void *argument)
{
	struct shadow *shadow = argument;
	sigset_t signals;
	sigfillset(&signals);
	pthread_sigmask(SIG_BLOCK, &signals, NULL);
	sigemptyset(&signals);
	sigaddset(&signals, SIGIO);
	shadow->tid = (pid_t)syscall(SYS_gettid);
	shadow->is_pinned = pin_to(shadow->cpu->number);
	ask_to_come_first();
	sem_post(&shadow->all->started);
	while (!shadow->all->stop)
		if (sigwaitinfo(&signals, NULL) == SIGIO)
			read_new_samples(shadow);
	return NULL;
}

struct shadows *shadows_new(struct sampler *sampler, struct interpreted *interpreted)
{
	struct shadows *shadows = xcalloc(1, sizeof *shadows);
	shadows->sampler = sampler;
	shadows->interpreted = interpreted;
	sem_init(&shadows->started, 0, 0);
	pthread_mutex_init(&shadows->lock, NULL);
	return shadows;
}

static void start_threads(struct shadows *shadows)
{
	array_extend(&shadows->list, shadows->sampler->cpus.count);
	for (size_t i = 0; i < shadows->list.count; i++) {
		struct shadow *shadow = &shadows->list.at[i];
		*shadow = (struct shadow){shadows, &shadows->sampler->cpus.at[i],
					  .reader.interpreted = shadows->interpreted};
		if (pthread_create(&shadow->thread, NULL, run, shadow) != 0)
			fatal("cannot start a thread: out of memory or processes");
	}
	for (size_t started = 0; started < shadows->list.count;)
		started += sem_wait(&shadows->started) == 0;
}

bool shadows_update(struct shadows *shadows)
{
	bool wanted = interpreted_has_any(shadows->interpreted);
	if (wanted && shadows->list.count == 0)
		start_threads(shadows);
	for (size_t i = 0; wanted != shadows->are_woken && i < shadows->list.count; i++)
		sampler_signal_samples(shadows->sampler, i, wanted ? shadows->list.at[i].tid : 0);
	return shadows->are_woken = wanted;
}

void shadows_take_records(struct shadows *shadows, struct buffer *out)
{
	pthread_mutex_lock(&shadows->lock);
	buffer_add(out, buffer_text(&shadows->records));
	buffer_truncate(&shadows->records, 0);
	pthread_mutex_unlock(&shadows->lock);
}

void shadows_stop(struct shadows *shadows)
{
	shadows->stop = true;
	for (size_t i = 0; i < shadows->list.count; i++)
		pthread_kill(shadows->list.at[i].thread, SIGIO);
	for (size_t i = 0; i < shadows->list.count; i++)
		pthread_join(shadows->list.at[i].thread, NULL);
}

void shadows_free(struct shadows *shadows)
{
	for (size_t i = 0; i < shadows->list.count; i++) {
		struct shadow *shadow = &shadows->list.at[i];
		array_free(&shadow->samples);
		script_reader_free(&shadow->reader);
		buffer_free(&shadow->fresh);
	}
	array_free(&shadows->list);
	sem_destroy(&shadows->started);
	pthread_mutex_destroy(&shadows->lock);
	buffer_free(&shadows->records);
	free(shadows);
}
