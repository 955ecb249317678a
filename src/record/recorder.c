#include "record/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/number.h"
#include "base/pipe.h"
#include "perf/import.h"
#include "perf/waits.h"
#include "perf/warnings.h"
#include "record/attach.h"
#include "record/bulletin.h"
#include "record/child.h"
#include "record/collector.h"
#include "record/existing.h"
#include "record/refusal.h"
#include "record/runtimes.h"
#include "record/sampler.h"

/* In seconds. */
static const double bulletin_interval = 0.1, longest_flush_interval = 3;

/* In seconds. The processors are counted this often, and so is /proc read while the kernel is
 * losing records. */
static const double recovery_interval = 2;

/* After this many seconds, the viewer keeps no more samples in order than it has by then. */
static const double ordered_stretch = 300;

/* In seconds. A command that ends this soon, or within a period, has ended at once. */
static const double shortest_life = 0.1;

/* After a flush, the next waits for this many times what that one cost. */
static const double flush_cost_factor = 50;

/* In the viewer, threads after this many lose their ids, so that a server that forks for each
 * request does not make new tags for ever. */
enum { MOST_THREAD_IDS = 10000 };

/* The viewer keeps between these many samples in order of time, and sums the older ones. Fewer
 * would not be worth summing, and more would take too much memory. */
enum { FEWEST_SUMMED = 1 << 16, MOST_IN_ORDER = 1 << 22 };

struct recorder {
	char *name;
	const struct record_request *request;
	struct child *child; /* NULL when serac attaches */
	pid_list pids;	     /* the command's, or those attached to */
	size_t forbidden;    /* descendants that cannot be sampled */
	struct sampler sampler;
	int interrupt[2]; /* a pipe on which a byte ends the recording */
};

static bool open_command(struct recorder *recorder, struct error *error)
{
	recorder->name = xstrdup(recorder->request->command[0]);
	recorder->child = child_prepare(recorder->request, error);
	if (!recorder->child || !sampler_open(&recorder->sampler, recorder->request, error))
		return false;
	pid_t pid = child_pid(recorder->child);
	array_push(&recorder->pids, pid);
	return attach_processes(&recorder->sampler, &recorder->pids, &recorder->forbidden, error);
}

static bool open_processes(struct recorder *recorder, struct error *error)
{
	const pid_list *wanted = &recorder->request->pids;
	for (size_t i = 0; i < wanted->count; i++) {
		/* The id of a thread, as `top -H` shows it, stands for its process. */
		pid_t pid = (pid_t)procfs_status(wanted->at[i], "Tgid");
		if (pid < 0)
			return refusal_of_process(error, ESRCH, wanted->at[i]);
		array_push(&recorder->pids, pid);
	}
	pid_t first = recorder->pids.at[0];
	char *name = procfs_name(first, first);
	recorder->name = wanted->count == 1 ? string_printf("%s %d", name, first)
					    : string_printf("%s %d and %zu more", name, first,
							    wanted->count - 1);
	free(name);
	return sampler_open(&recorder->sampler, recorder->request, error) &&
	       attach_processes(&recorder->sampler, &recorder->pids, &recorder->forbidden, error);
}

struct recorder *recorder_open(const struct record_request *request, struct error *error)
{
	struct recorder *recorder = xcalloc(1, sizeof *recorder);
	recorder->request = request;
	pipe_open(recorder->interrupt, O_NONBLOCK);
	if (request->command ? open_command(recorder, error) : open_processes(recorder, error))
		return recorder;
	recorder_close(recorder);
	return NULL;
}

const char *recorder_name(const struct recorder *recorder)
{
	return recorder->name;
}

double recorder_seconds(const struct recorder *recorder)
{
	return child_seconds(recorder->child);
}

void recorder_interrupt(const struct recorder *recorder)
{
	wakeup_send(recorder->interrupt[1]);
}

void recorder_close(struct recorder *recorder)
{
	if (!recorder)
		return;
	sampler_close(&recorder->sampler);
	child_free(recorder->child);
	close(recorder->interrupt[0]);
	close(recorder->interrupt[1]);
	array_free(&recorder->pids);
	free(recorder->name);
	free(recorder);
}

struct reading {
	struct recorder *recorder;
	struct reader *reader;
	struct perf_decoder *decoder;
	struct collected collected;
	struct perf_import *import;
	struct interpreted *interpreted; /* NULL under --native */
	double flush_at, bulletin_at, recover_at, count_cpus_at;
	double started_at;
	bool has_sampled; /* on a processor */
	bool has_slept;	  /* where its stack was seen */
	int missed_cpu;	  /* or -1 */
	bool lists_bpf;
	uint32_t last_bpf_program; /* its id */
	double limit_at;	   /* 0 once the samples have their limit */
	uint64_t recovered_from;   /* the count of lost records when /proc was last read */
};

static uint64_t count_dropped(const struct reading *reading)
{
	return perf_counts_lost(&reading->decoder->counts) + reading->collected.dropped;
}

static void add_warnings(const struct reading *reading)
{
	struct reader *reader = reading->reader;
	const struct recorder *recorder = reading->recorder;
	if (recorder->sampler.attributes.exclude_kernel)
		reader_warn_as(reader, WARNING_LEFT_OUT,
			       "%s in the kernel is left out, since only user stacks are "
			       "allowed; for both, run serac %swith CAP_PERFMON, or have "
			       "kernel.perf_event_paranoid set to 1",
			       sampler_samples_time(&recorder->sampler) ? "time" : "what happens",
			       geteuid() == 0 ? "" : "as root or ");
	if (recorder->forbidden > 0)
		reader_warn_as(reader, WARNING_LEFT_OUT,
			       "child processes that serac may not sample are left out: %zu",
			       recorder->forbidden);
	if (reading->collected.forbidden)
		refusal_warn_of_stacks(reader, "waiting threads have no stacks");
	if (reading->missed_cpu >= 0)
		reader_warn_as(reader, WARNING_LEFT_OUT,
			       "processor %d has come into use since the recording began, and is "
			       "not sampled; record again",
			       reading->missed_cpu);
	if (perf_import_has_dropped_ids(reading->import))
		reader_warn(reader,
			    "threads after the first %s have no `pid` or `tid`, to bound memory; "
			    "a recording that is written with -o keeps them all",
			    number_readable(MOST_THREAD_IDS).text);
	if (reading->interpreted)
		runtimes_warn_of_scripts(reader, reading->decoder, reading->interpreted);
	perf_warn_of_modules(reader, reading->decoder);
	/* Stacks break in compiled code too, and that warning would take this one's place on
	 * screen. */
	if (reading->decoder->counts.samples < FEWEST_LIVE_SAMPLES ||
	    !runtimes_warn(reader, reading->decoder))
		perf_warn_of_stacks(reader, reading->decoder);
	perf_warn_of_losses(reader, reading->decoder, count_dropped(reading));
}

/* The reader's warnings are made afresh here, for the bulletin and for the next snapshot. The last
 * bulletin has none, since those then come with the result of the load. */
static void post_bulletin(const struct reading *reading, bool last)
{
	struct reader *reader = reading->reader;
	struct watch *watch = reader->watch;
	if (!watch || !watch->post)
		return;
	warning_list_free(&reader->warnings);
	if (!last)
		add_warnings(reading);
	struct bulletin *bulletin = xcalloc(1, sizeof *bulletin);
	bulletin->dropped = count_dropped(reading);
	warning_list_append(&bulletin->warnings, &reader->warnings);
	if (reading->recorder->child)
		child_output(reading->recorder->child, &bulletin->output);
	watch->post(watch, bulletin);
}

/* The records that the kernel lost may have told of new processes and libraries. */
static void recover_from_loss(struct reading *reading)
{
	uint64_t lost = perf_counts_lost(&reading->decoder->counts);
	if (lost == reading->recovered_from || clock_now() < reading->recover_at)
		return;
	existing_processes(&reading->decoder->machine, &reading->recorder->pids);
	reading->recovered_from = lost;
	reading->recover_at = clock_now() + recovery_interval;
}

/* A processor may be plugged in, or be given to a container. The kernel cannot add it to the events
 * that threads have inherited. */
static void look_for_cpus(struct reading *reading)
{
	bool due = reading->collected.ended || clock_now() >= reading->count_cpus_at;
	if (reading->missed_cpu >= 0 || !due)
		return;
	reading->missed_cpu =
		sampler_missed_cpu(&reading->recorder->sampler, &reading->recorder->pids);
	reading->count_cpus_at = clock_now() + recovery_interval;
}

/* The viewer may be left open for days. It keeps as many samples in order as its first minutes
 * brought, so that its memory and the cost of a new picture level off whatever the rate. */
static void limit_samples(struct reading *reading)
{
	struct builder *builder = reading->reader->builder;
	if (reading->limit_at == 0 || clock_now() < reading->limit_at)
		return;
	size_t limit = CLAMP(builder_count(builder), FEWEST_SUMMED, MOST_IN_ORDER);
	builder_set_limit(builder, limit, limit / 2);
	reading->limit_at = 0;
}

static bool has_barely_begun(const struct reading *reading, double seconds)
{
	const struct recorder *recorder = reading->recorder;
	return recorder->child && reading->decoder->is_polled && !reading->has_sampled &&
	       seconds < MAX_OF(shortest_life,
				(double)recorder->sampler.attributes.sample_period / 1e9);
}

/* A flush reads the maps of JIT compilers, which name what is decoded next, so it comes with every
 * round unless the maps are large. */
static void flush(struct reading *reading)
{
	if (clock_now() < reading->flush_at ||
	    has_barely_begun(reading, clock_now() - reading->started_at))
		return;
	double worked = clock_worked();
	perf_decoder_flush(reading->decoder);
	double rest = flush_cost_factor * (clock_worked() - worked);
	reading->flush_at = clock_now() + MIN_OF(rest, longest_flush_interval);
}

static void end_round(struct reading *reading)
{
	struct watch *watch = reading->reader->watch;
	flush(reading);
	if (reading->lists_bpf)
		reading->lists_bpf = existing_bpf_programs(&reading->decoder->machine,
							   &reading->last_bpf_program);
	perf_decoder_end_round(reading->decoder);
	recover_from_loss(reading);
	look_for_cpus(reading);
	limit_samples(reading);
	if (clock_now() >= reading->bulletin_at) {
		post_bulletin(reading, false);
		reading->bulletin_at = clock_now() + bulletin_interval;
	}
	if (watch)
		watch->waiting(watch);
}

static void decode_collected(struct reading *reading)
{
	struct text rest = buffer_text(&reading->collected.records);
	while (rest.length > 0 && reader_ok(reading->reader)) {
		struct record_header header = record_header_of(rest);
		reading->has_sampled = reading->has_sampled || header.type == RECORD_SAMPLE;
		if (header.type == RECORD_WAIT && header.size > sizeof(struct wait_record))
			reading->has_slept = true;
		if (header.type == RECORD_FINISHED_ROUND)
			end_round(reading);
		else
			perf_decoder_add(reading->decoder, text_before(rest, header.size));
		rest = text_from(rest, header.size);
	}
}

static struct collector *start(struct reading *reading)
{
	struct recorder *recorder = reading->recorder;
	struct watch *watch = reading->reader->watch;
	double duration = recorder->request->duration;
	reading->started_at = clock_now();
	if (recorder->child)
		child_start(recorder->child);
	else
		sampler_start(&recorder->sampler);
	/* The stack of a thread that sleeps on is read only once, at the first look. */
	if (reading->interpreted && !recorder->child)
		interpreted_add_existing(reading->interpreted, &recorder->pids);
	struct poller *poller = reading->decoder->is_polled
					? poller_new(&recorder->sampler, reading->interpreted)
					: NULL;
	if (poller && recorder->request->repeated)
		poller_leave_out_shell(poller, child_pid(recorder->child));
	struct collector *collector = collector_start(
		&recorder->sampler, poller, reading->interpreted,
		(struct collector_ends){duration > 0 ? clock_now() + duration : 0,
					{recorder->interrupt[0],
					 recorder->child ? child_fd(recorder->child) : -1,
					 watch ? watch->stop_fd : -1},
					.with_threads = !recorder->child});
	/* /proc is read after the sampling has started, so that no mapping is missed by both. */
	if (!recorder->child)
		existing_processes(&reading->decoder->machine, &recorder->pids);
	existing_kernel_modules(&reading->decoder->machine);
	if (watch)
		watch->started(watch);
	return collector;
}

static void read_to_end(struct reading *reading)
{
	struct recorder *recorder = reading->recorder;
	struct collector *collector = start(reading);
	while (!reading->collected.ended && reader_ok(reading->reader)) {
		poll(&(struct pollfd){collector_fd(collector), POLLIN}, 1, -1);
		collector_take(collector, &reading->collected);
		reading->decoder->counts.lost_samples = reading->collected.lost;
		decode_collected(reading);
	}
	wakeup_send(recorder->interrupt[1]);
	collector_finish(collector);
	perf_decoder_flush(reading->decoder);
	perf_decoder_finish(reading->decoder);
	if (recorder->child)
		child_end(recorder->child);
	bool finished = recorder->child && child_finished(recorder->child);
	reading->reader->ended_by[finished ? ENDING_EXIT : reading->collected.ending] = true;
}

/* If a command fails at once, its own message says more than a picture would. If it ends at once
 * and has not slept, a picture would show only that something else had the processor. */
static bool is_worth_a_picture(const struct reading *reading, bool has_failed)
{
	const struct child *child = reading->recorder->child;
	bool ended_at_once =
		child && child_finished(child) && has_barely_begun(reading, child_seconds(child));
	if (ended_at_once && (has_failed || !reading->has_slept))
		return false;
	return builder_count(reading->reader->builder) > 0;
}

/* A load that fails shows no warnings, so the error takes in any about the command. */
static void require_samples(const struct reading *reading)
{
	struct reader *reader = reading->reader;
	const struct warning *failed = warning_list_find(&reader->warnings, WARNING_COMMAND_FAILED);
	if (is_worth_a_picture(reading, failed != NULL))
		return;
	const struct warning *other = reader->warnings.count > 0 ? &reader->warnings.at[0] : NULL;
	if (failed)
		error_set(&reader->error, "no samples, and %s", failed->text);
	else if (!sampler_samples_time(&reading->recorder->sampler))
		error_set(&reader->error, "no samples: the event hardly happened, or not at all");
	else
		error_set(&reader->error,
			  "no samples: it hardly ran, or is a setuid program; record for longer, "
			  "or raise --frequency%s%s",
			  other ? ". Also, " : "", other ? other->text : "");
}

bool recorder_read(void *context, struct reader *reader)
{
	struct recorder *recorder = context;
	bool bounded = recorder->request->for_viewer;
	struct reading reading = {recorder, reader, .missed_cpu = -1,
				  .lists_bpf = !recorder->sampler.attributes.exclude_kernel,
				  .limit_at = bounded ? clock_now() + ordered_stretch : 0};
	struct perf_sink sink;
	reading.import = perf_import_start(reader, bounded ? MOST_THREAD_IDS : SIZE_MAX, &sink);
	/* A stop only ends the sampling, and what has been collected is still decoded. */
	sink.stop = NULL;
	struct file_search search = {.symfs = reader->options.symfs, .live = true};
	reading.decoder = perf_decoder_new(&search, sink);
	reading.decoder->architecture = recorder->sampler.architecture;
	const struct event *event = events_add(&reading.decoder->events,
					       sampler_attributes(&recorder->sampler), TEXT(""));
	reading.decoder->is_polled =
		!recorder->request->no_waiting && sampler_samples_time(&recorder->sampler);
	if (reading.decoder->is_polled)
		perf_import_expect_clock(reading.import, event->name);
	struct script_functions *functions = reading.decoder->scripts.functions =
		script_functions_new();
	if (!recorder->request->native)
		reading.interpreted = interpreted_new(&recorder->sampler, functions);

	read_to_end(&reading);
	post_bulletin(&reading, true);
	if (recorder->child)
		child_report(recorder->child, reader);
	if (!recorder->request->repeated)
		require_samples(&reading);
	add_warnings(&reading);
	perf_import_finish(reading.import, reader);
	perf_decoder_free(reading.decoder);
	if (reading.interpreted)
		interpreted_free(reading.interpreted);
	script_functions_free(functions);
	buffer_free(&reading.collected.records);
	return reader_ok(reader);
}
