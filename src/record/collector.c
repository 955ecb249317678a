#include "record/collector.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/pipe.h"
#include "base/signal_stack.h"
#include "perf/sample.h"
#include "record/shadows.h"

/* A round comes this often, in seconds, unless a ring fills sooner. The decoder must hear of a
 * mapping, and open its file, before that is deleted. */
static const double round_interval = 0.025;

/* In seconds. While scripts are read, the rings are emptied this often in any case. */
static const double script_interval = 0.004;

/* In bytes. Samples are dropped while this much waits for the decoder. Other records are not, since
 * they are small and every later sample depends on them. */
enum { BACKLOG_LIMIT = 64 << 20, USUAL_BACKLOG = 8 << 20 };

struct collector {
	struct sampler *sampler;
	struct collector_ends ends;
	struct events events;		 /* to parse samples with */
	struct poller *poller;		 /* or NULL */
	struct interpreted *interpreted; /* or NULL, and then there are no shadows */
	struct shadows *shadows;
	bool reads_scripts;
	double round_at, poll_at;
	bool is_behind; /* the decoder has a full backlog */
	pthread_t thread;
	int news[2];

	pthread_mutex_t lock; /* guards the rest */
	struct collected collected;
};

static void add_value(struct buffer *out, const void *value, size_t size)
{
	buffer_add(out, (struct text){value, size});
}

/* A sample ends with the size of the room for its stack, the room, and how much of that is filled.
 * The room is mostly empty, so it is cut down to what is filled. */
static void add_trimmed(struct buffer *out, struct text record, struct text stack)
{
	uint64_t filled = stack.length / WORD * WORD;
	struct text before = text_before(record, (size_t)(stack.at - record.at) - WORD);
	struct record_header header = record_header_of(record);
	header.size = (uint16_t)(before.length + WORD + filled + WORD);
	add_value(out, &header, sizeof header);
	buffer_add(out, text_from(before, sizeof header));
	add_value(out, &filled, WORD);
	buffer_add(out, text_before(stack, filled));
	add_value(out, &filled, WORD);
}

static void add_record(void *context, struct text record)
{
	struct collector *collector = context;
	struct collected *collected = &collector->collected;
	bool is_sample = record_header_of(record).type == RECORD_SAMPLE;
	struct perf_sample sample;
	if (collector->poller)
		poller_hear(collector->poller, record);
	if (collector->interpreted)
		interpreted_hear(collector->interpreted, record);
	if (is_sample && collected->records.bytes.count >= BACKLOG_LIMIT)
		collected->dropped++;
	else if (is_sample && perf_sample_parse(collector->events.list.at[0], record, &sample) &&
		 sample.stack.length >= WORD)
		add_trimmed(&collected->records, record, sample.stack);
	else
		buffer_add(&collected->records, record);
}

static void empty_rings(struct collector *collector, bool last)
{
	pthread_mutex_lock(&collector->lock);
	struct sampler *sampler = collector->sampler;
	bool may_have_lost = false;
	for (size_t i = 0; i < sampler->cpus.count; i++)
		may_have_lost |= ring_drain(&sampler->cpus.at[i].ring, add_record, collector);
	/* A ring tells of a loss only with its next record, which an idle target never writes. */
	if (may_have_lost || last)
		collector->collected.lost = sampler_count_lost(sampler);
	pthread_mutex_unlock(&collector->lock);
	if (collector->interpreted && !last) {
		interpreted_settle(collector->interpreted);
		collector->reads_scripts = shadows_update(collector->shadows);
	}
}

static void end_round(struct collector *collector, bool last)
{
	static const struct record_header end = {RECORD_FINISHED_ROUND, 0, sizeof end};
	struct collected *collected = &collector->collected;
	pthread_mutex_lock(&collector->lock);
	if (collector->poller) {
		poller_take_records(collector->poller, &collected->records);
		collected->forbidden = poller_was_forbidden(collector->poller);
	}
	if (collector->shadows)
		shadows_take_records(collector->shadows, &collected->records);
	add_value(&collected->records, &end, sizeof end);
	collected->ended = last;
	collector->is_behind = collected->records.bytes.count >= BACKLOG_LIMIT;
	pthread_mutex_unlock(&collector->lock);
	wakeup_send(collector->news[1]);
	collector->round_at = clock_now() + round_interval;
}

/* The poller hears of new threads from the rings, so they are emptied before each of its passes. It
 * rests while the decoder is behind, and its next looks then stand for more time. */
static void collect(struct collector *collector, bool ring_is_filling)
{
	empty_rings(collector, false);
	bool polls = collector->poller && !collector->is_behind;
	collector->poll_at = polls ? poller_poll(collector->poller) : INFINITY;
	if (ring_is_filling || clock_now() >= collector->round_at)
		end_round(collector, false);
}

static bool is_overdue(const struct collector *collector)
{
	return collector->ends.deadline > 0 && clock_now() >= collector->ends.deadline;
}

static bool has_exited(struct collector *collector)
{
	return collector->ends.with_threads && !sampler_has_threads(collector->sampler);
}

static void note_ending(struct collector *collector)
{
	pthread_mutex_lock(&collector->lock);
	collector->collected.ending = has_exited(collector)   ? ENDING_EXIT
				      : is_overdue(collector) ? ENDING_DURATION
							      : ENDING_INTERRUPT;
	pthread_mutex_unlock(&collector->lock);
}

/* The first descriptors are those that end the recording. Returns whether it goes on. */
static bool await_work(struct collector *collector, struct pollfd *fds, size_t count,
		       bool *ring_is_filling)
{
	double deadline = collector->ends.deadline;
	double due = MIN_OF(collector->round_at, collector->poll_at);
	if (collector->reads_scripts && !collector->poller)
		due = MIN_OF(due, clock_now() + script_interval);
	/* Each sample that wakes a shadow would also wake this thread, if it waited for the rings.
	 */
	if (collector->reads_scripts && sampler_is_leisurely(collector->sampler))
		count = COUNT_OF(collector->ends.fds);
	*ring_is_filling =
		poll(fds, count, clock_timeout(deadline > 0 ? MIN_OF(due, deadline) : due)) > 0;
	for (size_t i = 0; i < COUNT_OF(collector->ends.fds); i++)
		if (fds[i].revents)
			return false;
	return !is_overdue(collector) && !has_exited(collector);
}

static void *run(void *argument)
{
	struct collector *collector = argument;
	struct sampler *sampler = collector->sampler;
	struct signal_stack *stack = signal_stack_open();
	ARRAY(struct pollfd) fds = {0};
	for (size_t i = 0; i < COUNT_OF(collector->ends.fds); i++)
		array_push(&fds, (struct pollfd){collector->ends.fds[i], POLLIN});
	for (size_t i = 0; i < sampler->cpus.count; i++)
		array_push(&fds, (struct pollfd){sampler->cpus.at[i].fd, POLLIN});
	/* With slack, the kernel would wake this thread together with the target's timers. */
	prctl(PR_SET_TIMERSLACK, 1);
	for (bool filling = false; await_work(collector, fds.at, fds.count, &filling);)
		collect(collector, filling);
	note_ending(collector);
	sampler_stop(sampler);
	if (collector->shadows)
		shadows_stop(collector->shadows);
	empty_rings(collector, true);
	if (collector->poller)
		poller_finish(collector->poller);
	end_round(collector, true);
	array_free(&fds);
	signal_stack_close(stack);
	return NULL;
}

struct collector *collector_start(struct sampler *sampler, struct poller *poller,
				  struct interpreted *interpreted, struct collector_ends ends)
{
	struct collector *collector = xcalloc(1, sizeof *collector);
	collector->sampler = sampler;
	collector->ends = ends;
	collector->poller = poller;
	collector->interpreted = interpreted;
	collector->shadows = interpreted ? shadows_new(sampler, interpreted) : NULL;
	events_add(&collector->events, sampler_attributes(sampler), TEXT(""));
	pipe_open(collector->news, O_NONBLOCK);
	pthread_mutex_init(&collector->lock, NULL);
	if (pthread_create(&collector->thread, NULL, run, collector) != 0)
		fatal("cannot start a thread: out of memory or processes");
	return collector;
}

int collector_fd(const struct collector *collector)
{
	return collector->news[0];
}

void collector_take(struct collector *collector, struct collected *collected)
{
	struct buffer spent = collected->records;
	if (spent.bytes.capacity > USUAL_BACKLOG)
		buffer_free(&spent);
	spent.bytes.count = 0;
	wakeup_drain(collector->news[0]);
	pthread_mutex_lock(&collector->lock);
	*collected = collector->collected;
	collector->collected.records = spent;
	pthread_mutex_unlock(&collector->lock);
}

void collector_finish(struct collector *collector)
{
	pthread_join(collector->thread, NULL);
	pthread_mutex_destroy(&collector->lock);
	buffer_free(&collector->collected.records);
	poller_free(collector->poller);
	if (collector->shadows)
		shadows_free(collector->shadows);
	events_free(&collector->events);
	close(collector->news[0]);
	close(collector->news[1]);
	free(collector);
}
