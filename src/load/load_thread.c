#include "load/load_thread.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/pipe.h"
#include "base/process.h"
#include "base/signal_stack.h"

/* The time between snapshots is at least this many seconds, and at least this many times what the
 * last one cost. */
static const double snapshot_interval = 0.3, snapshot_cost_factor = 10;
/* Most pipes end at once, and need no snapshot. */
static const double first_snapshot_delay = 0.1;
/* A recording rests longer between snapshots, to leave the processors to the program that it
 * measures. The rest is capped in seconds, so that the picture does not seem stuck. */
static const double recording_cost_factor = 60, longest_recording_rest = 3;

/* Live input may fill this share of the memory. The rest is for its last snapshot and the views. */
static const double memory_share = 0.2;
static const double memory_check_interval = 0.01;

struct load_thread {
	const struct load_plan *plan;
	bool live;
	size_t file_bytes; /* of all the inputs; 0 if one is not a file */
	pthread_t thread;
	struct watch watch;
	int news[2], stop[2];
	atomic_size_t inputs_heard;
	atomic_bool finished;
	struct samples *_Atomic snapshot;
	struct bulletin *_Atomic bulletin;
	char *_Atomic fetching, *_Atomic not_fetched;
	/* The loading thread's own, until it has finished. */
	struct load load;
	double snapshot_due;
	size_t shown; /* builder_changes() at the last snapshot */
	size_t memory_allowed;
	double memory_check_due;
	struct samples *cut_short; /* all that was read, if memory ran short */
};

double load_thread_rest(const struct load_plan *plan, double cost, double factor)
{
	double sparing = fmin(recording_cost_factor * cost, longest_recording_rest);
	return fmax(factor * cost, input_is_recording(plan->inputs) ? sparing : 0);
}

static size_t sum_file_sizes(const struct load_plan *plan)
{
	size_t sum = 0;
	for (size_t i = 0; i < plan->count; i++) {
		size_t size = input_size(&plan->inputs[i]);
		if (size == 0)
			return 0;
		sum += size;
	}
	return sum;
}

static void on_first_bytes(struct watch *watch)
{
	struct load_thread *loader = watch->context;
	if (loader->plan->count == 1)
		loader->snapshot_due = clock_now() + first_snapshot_delay;
	loader->inputs_heard++;
	wakeup_send(loader->news[1]);
}

static void on_bulletin(struct watch *watch, struct bulletin *bulletin)
{
	struct load_thread *loader = watch->context;
	bulletin_free(atomic_exchange(&loader->bulletin, bulletin));
	wakeup_send(loader->news[1]);
}

static void on_fetching(struct watch *watch, const char *what, size_t bytes, double seconds)
{
	struct load_thread *loader = watch->context;
	struct buffer text = {0};
	buffer_printf(&text, "%s%s", what[0] != '\0' ? "fetching " : "", what);
	if (what[0] != '\0' && seconds >= 1)
		buffer_printf(&text, ", %.0f s", floor(seconds));
	if (what[0] != '\0' && bytes > 0)
		buffer_printf(&text, ", %s", number_quantity((double)bytes, "bytes").text);
	free(atomic_exchange(&loader->fetching, xstrdup(buffer_string(&text))));
	buffer_free(&text);
	wakeup_send(loader->news[1]);
}

static void on_not_fetched(struct watch *watch, const char *message)
{
	struct load_thread *loader = watch->context;
	free(atomic_exchange(&loader->not_fetched, xstrdup(message)));
	wakeup_send(loader->news[1]);
}

static bool is_memory_short(struct load_thread *loader)
{
	if (loader->file_bytes > 0 || clock_now() < loader->memory_check_due)
		return false;
	loader->memory_check_due = clock_now() + memory_check_interval;
	return memory_used() > loader->memory_allowed;
}

/* Input that keeps bringing new names or stacks cannot be summed into less. The warning goes out in
 * a bulletin, since the load does not end while there is an echo to complete. */
static void cut_short(struct load_thread *loader)
{
	samples_release(load_thread_take_snapshot(loader));
	loader->cut_short = load_snapshot(&loader->load);
	char *warning =
		string_printf("%s: stopped reading, since its distinct stacks and names take over "
			      "%s; the picture "
			      "is of what came before",
			      loader->plan->inputs[0].name,
			      number_quantity((double)loader->memory_allowed, "bytes").text);
	array_push(&loader->load.warnings, (struct warning){WARNING_TRANSIENT, warning});
	if (loader->plan->echo) {
		struct bulletin *bulletin = xcalloc(1, sizeof *bulletin);
		warning_list_add(&bulletin->warnings, array_last(&loader->load.warnings));
		on_bulletin(&loader->watch, bulletin);
	}
	load_thread_stop(loader);
}

/* Readers ask for more input only between lines, so the profile is whole here. */
static int offer_snapshot(struct load_thread *loader)
{
	const struct watch *watch = &loader->watch;
	const struct reader *growing = loader->load.growing;
	if (!loader->live || !growing || builder_changes(growing->builder) == loader->shown ||
	    watch->stop)
		return -1;
	if (is_memory_short(loader)) {
		cut_short(loader);
		return -1;
	}
	if (clock_now() < loader->snapshot_due)
		return clock_timeout(loader->snapshot_due);
	double worked = clock_worked();
	samples_release(atomic_exchange(&loader->snapshot, load_snapshot(&loader->load)));
	loader->shown = builder_changes(growing->builder);
	double rest = load_thread_rest(loader->plan, clock_worked() - worked, snapshot_cost_factor);
	loader->snapshot_due = clock_now() + fmax(snapshot_interval, rest);
	wakeup_send(loader->news[1]);
	return -1;
}

static int on_waiting(struct watch *watch)
{
	enum { MILLISECONDS_WHILE_FETCHING = 50 };
	struct load_thread *loader = watch->context;
	struct fetch_news news = {0};
	if (loader->load.growing)
		news = late_names_fetch(loader->load.late, false);
	if (news.has_fetched)
		loader->shown = 0;
	int timeout = offer_snapshot(loader);
	return news.is_under_way ? MILLISECONDS_WHILE_FETCHING : timeout;
}

static void *run(void *argument)
{
	struct load_thread *loader = argument;
	struct signal_stack *stack = signal_stack_open();
	if (load_run(loader->plan, &loader->watch, &loader->load))
		samples_release(loader->cut_short);
	else
		loader->load.samples = loader->cut_short;
	signal_stack_close(stack);
	loader->finished = true;
	wakeup_send(loader->news[1]);
	return NULL;
}

/* The signals that end serac are left to the caller's thread. When it is continued after a stop, it
 * then knows at once whether it has been killed meanwhile. */
static void start_thread(struct load_thread *loader)
{
	sigset_t earlier = process_block_ending_signals();
	if (pthread_create(&loader->thread, NULL, run, loader) != 0)
		fatal("cannot start a thread: out of memory or processes");
	pthread_sigmask(SIG_SETMASK, &earlier, NULL);
}

struct load_thread *load_thread_start(const struct load_plan *plan, bool live)
{
	struct load_thread *loader = xcalloc(1, sizeof *loader);
	loader->plan = plan;
	loader->live = live;
	loader->file_bytes = sum_file_sizes(plan);
	loader->memory_allowed = (size_t)(memory_share * (double)memory_limit());
	pipe_open(loader->news, O_NONBLOCK);
	pipe_open(loader->stop, O_NONBLOCK);
	loader->watch.stop_fd = loader->stop[0];
	loader->watch.started = on_first_bytes;
	loader->watch.waiting = on_waiting;
	loader->watch.post = on_bulletin;
	loader->watch.fetching = on_fetching;
	loader->watch.not_fetched = on_not_fetched;
	loader->watch.context = loader;
	start_thread(loader);
	return loader;
}

int load_thread_fd(const struct load_thread *loader)
{
	return loader->news[0];
}

struct load_thread_status load_thread_status(struct load_thread *loader)
{
	wakeup_drain(loader->news[0]);
	bool files_only = loader->file_bytes > 0;
	return (struct load_thread_status){
		.begun = loader->inputs_heard >= (files_only ? 1 : loader->plan->count),
		.finished = loader->finished,
		.fresh = loader->snapshot != NULL,
		.skipping = loader->watch.skipping,
		.files_only = files_only,
		.bytes_read = loader->watch.bytes_read,
		.bytes_expected = MAX_OF(loader->file_bytes, loader->watch.bytes_expected),
	};
}

struct samples *load_thread_take_snapshot(struct load_thread *loader)
{
	return atomic_exchange(&loader->snapshot, NULL);
}

struct bulletin *load_thread_take_bulletin(struct load_thread *loader)
{
	return atomic_exchange(&loader->bulletin, NULL);
}

char *load_thread_take_fetching(struct load_thread *loader)
{
	return atomic_exchange(&loader->fetching, NULL);
}

char *load_thread_take_not_fetched(struct load_thread *loader)
{
	return atomic_exchange(&loader->not_fetched, NULL);
}

void load_thread_fetch_no_more(struct load_thread *loader)
{
	loader->watch.fetch_no_more = true;
}

void load_thread_stop(struct load_thread *loader)
{
	loader->watch.stop = true;
	wakeup_send(loader->stop[1]);
}

bool load_thread_await(struct load_thread *loader, double seconds)
{
	double deadline = clock_now() + seconds;
	while (!load_thread_status(loader).finished && clock_now() < deadline)
		poll(&(struct pollfd){loader->news[0], POLLIN}, 1, clock_timeout(deadline));
	return loader->finished;
}

struct samples *load_thread_end(struct load_thread *loader)
{
	load_thread_stop(loader);
	while (!load_thread_await(loader, 1))
		continue;
	return loader->load.samples;
}

void load_thread_finish(struct load_thread *loader, struct load *result)
{
	load_thread_stop(loader);
	pthread_join(loader->thread, NULL);
	*result = loader->load;
	samples_release(load_thread_take_snapshot(loader));
	bulletin_free(load_thread_take_bulletin(loader));
	free(load_thread_take_fetching(loader));
	free(load_thread_take_not_fetched(loader));
	for (int end = 0; end < 2; end++) {
		close(loader->news[end]);
		close(loader->stop[end]);
	}
	free(loader);
}
