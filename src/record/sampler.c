#include "record/sampler.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "perf/wire.h"
#include "record/cpus.h"
#include "record/refusal.h"

/* In a virtual machine a sample may cost the target 40 microseconds, which at this rate is under
 * 2%. A round number would keep step with the target's timers. */
enum { DEFAULT_FREQUENCY = 399 };

/* In bytes. The rings start as large as they usefully can be, and shrink until they may be
 * locked. */
enum { LARGEST_RING = 8 << 20, SMALLEST_RING = 64 << 10, ALL_RINGS = 128 << 20 };

/* A sample takes up the whole size of its copy of the stack, however little of that is filled. */
enum { LARGEST_STACK_COPY = 65528, SMALLEST_STACK_COPY = 8192, SAMPLES_IN_RING = 32 };

static int open_event(const struct perf_event_attr *attributes, pid_t tid, int cpu)
{
	return (int)syscall(SYS_perf_event_open, attributes, tid, cpu, -1, PERF_FLAG_FD_CLOEXEC);
}

static struct perf_event_attr attributes_for(const struct record_request *request, long frequency)
{
	return (struct perf_event_attr){
		.size = sizeof(struct perf_event_attr),
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_CPU_CLOCK,
		.sample_period = (uint64_t)(1000000000 / frequency),
		.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME |
			       PERF_SAMPLE_CPU | PERF_SAMPLE_CALLCHAIN,
		.read_format = READ_LOST,
		.disabled = true,
		.enable_on_exec = request->command != NULL,
		.inherit = true,
		.exclude_hv = true,
		.mmap = true,
		.mmap2 = true,
		.build_id = true,
		.comm = true,
		.task = true,
		.ksymbol = true,
		.sample_id_all = true,
		.use_clockid = true,
		.clockid = CLOCK_MONOTONIC,
	};
}

/* A clock keeps the period that the frequency has given it. */
static void ask_for_event(struct sampler *sampler, const struct record_request *request,
			  long frequency)
{
	struct perf_event_attr *attributes = &sampler->attributes;
	attributes->type = request->event->type;
	attributes->config = request->event->number;
	if (sampler_samples_time(sampler))
		return;
	attributes->freq = request->frequency > 0 || request->event->period == 0;
	attributes->sample_period = attributes->freq ? (uint64_t)frequency : request->event->period;
	/* Asked for the period of each sample, the kernel would sample every fault. */
	attributes->sample_type |= attributes->freq ? PERF_SAMPLE_PERIOD : 0;
}

static void ask_for_registers(struct sampler *sampler, enum unwind unwind)
{
	struct perf_event_attr *attributes = &sampler->attributes;
	const struct architecture *architecture = sampler->architecture;
	if (!architecture)
		return;
	bool copies = unwind == UNWIND_BY_DWARF;
	/* Frame pointers miss the caller of a leaf that keeps its return address in a register. */
	if (copies || architecture->link != architecture->pc) {
		attributes->sample_type |= PERF_SAMPLE_REGS_USER;
		attributes->sample_regs_user = architecture->sampled_registers;
	}
	if (copies) {
		attributes->sample_type |= PERF_SAMPLE_STACK_USER;
		attributes->exclude_callchain_user = true;
	}
}

/* Gives up one thing that the kernel may have refused. Returns false if there is none. */
static bool ask_for_less(struct perf_event_attr *attributes, int cause)
{
	if ((cause == EACCES || cause == EPERM) && !attributes->exclude_kernel)
		attributes->exclude_kernel = attributes->exclude_callchain_kernel = true;
	else if (cause == EINVAL && attributes->read_format != 0) /* before Linux 6.0 */
		attributes->read_format = 0;
	else if (cause == EINVAL && attributes->build_id) /* before Linux 5.12 */
		attributes->build_id = false;
	else if (cause == EINVAL && attributes->ksymbol) /* before Linux 5.1 */
		attributes->ksymbol = false;
	else
		return false;
	return true;
}

/* Tries the attributes on serac itself, so that a refusal cannot be about the target. */
static bool negotiate(struct perf_event_attr *attributes, const struct generic_event *event,
		      struct error *error)
{
	int fd = -1;
	while ((fd = open_event(attributes, 0, -1)) < 0)
		if (!ask_for_less(attributes, errno))
			return event ? refusal_of_event(error, errno, event->name)
				     : refusal_of_kernel(error, errno);
	close(fd);
	/* Such an event opens all the same, and then never has a sample. */
	return !event || !event->in_kernel || !attributes->exclude_kernel ||
	       error_set(error,
			 "--event=%s happens in the kernel, which serac may not sample; run it as "
			 "root, or have kernel.perf_event_paranoid set to 1",
			 event->name);
}

static void unmap_rings(struct sampler *sampler)
{
	while (sampler->cpus.count > 0) {
		struct sampled_cpu cpu = array_pop(&sampler->cpus);
		ring_unmap(&cpu.ring);
		close(cpu.fd);
	}
}

/* The ring belongs to an event of serac's own, since any of the target's may end first. */
static bool map_ring(struct sampler *sampler, int number, size_t size)
{
	struct perf_event_attr idle = {
		.size = sizeof idle,
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_DUMMY,
		.disabled = true,
		.exclude_kernel = true,
		.use_clockid = true,
		.clockid = CLOCK_MONOTONIC,
		.watermark = true,
		.wakeup_watermark = (uint32_t)(size / 4),
	};
	struct sampled_cpu cpu = {number, open_event(&idle, 0, number)};
	if (cpu.fd < 0)
		return false;
	if (!ring_map(&cpu.ring, cpu.fd, size)) {
		close(cpu.fd);
		return false;
	}
	array_push(&sampler->cpus, cpu);
	return true;
}

/* Returns 0, or the cause of the failure. */
static int map_rings(struct sampler *sampler, const cpu_list *cpus, size_t size)
{
	for (size_t i = 0; i < cpus->count; i++) {
		if (!map_ring(sampler, cpus->at[i], size)) {
			int cause = errno;
			unmap_rings(sampler);
			return cause;
		}
	}
	return 0;
}

static bool map_largest_rings(struct sampler *sampler, const pid_list *pids, struct error *error)
{
	cpu_list cpus = cpus_usable(pids);
	size_t size = LARGEST_RING;
	while (size > SMALLEST_RING && size * cpus.count > ALL_RINGS)
		size /= 2;
	int cause = map_rings(sampler, &cpus, size);
	while ((cause == EPERM || cause == ENOMEM) && size > SMALLEST_RING)
		cause = map_rings(sampler, &cpus, size /= 2);
	if (cause != 0)
		refusal_of_rings(error, cause, cpus.count, size);
	if (sampler->attributes.sample_type & PERF_SAMPLE_STACK_USER)
		sampler->attributes.sample_stack_user = (uint32_t)CLAMP(
			size / SAMPLES_IN_RING, SMALLEST_STACK_COPY, LARGEST_STACK_COPY);
	array_free(&cpus);
	return cause == 0;
}

bool sampler_open(struct sampler *sampler, const struct record_request *request,
		  struct error *error)
{
	struct utsname system;
	uname(&system);
	long highest = procfs_kernel_setting("perf_event_max_sample_rate", 100000);
	long frequency =
		request->frequency > 0 ? request->frequency : MIN_OF(DEFAULT_FREQUENCY, highest);
	*sampler = (struct sampler){attributes_for(request, frequency),
				    architecture_named(system.machine)};
	if (frequency > highest)
		return error_set(
			error,
			"--frequency=%ld is above this kernel's limit of %ld; ask for less, "
			"or raise kernel.perf_event_max_sample_rate",
			frequency, highest);
	if (request->event)
		ask_for_event(sampler, request, frequency);
	ask_for_registers(sampler, request->unwind);
	return negotiate(&sampler->attributes, request->event, error) &&
	       map_largest_rings(sampler, &request->pids, error);
}

void sampler_close(struct sampler *sampler)
{
	sampler_stop(sampler);
	unmap_rings(sampler);
	array_free(&sampler->events);
	array_free(&sampler->threads);
	array_free(&sampler->cpus);
}

int sampler_missed_cpu(const struct sampler *sampler, const pid_list *pids)
{
	cpu_list usable = cpus_usable(pids);
	int missed = -1;
	for (size_t i = 0, sampled = 0; i < usable.count && missed < 0; i++) {
		while (sampled < sampler->cpus.count &&
		       sampler->cpus.at[sampled].number < usable.at[i])
			sampled++;
		if (sampled == sampler->cpus.count ||
		    sampler->cpus.at[sampled].number != usable.at[i])
			missed = usable.at[i];
	}
	array_free(&usable);
	return missed;
}

bool sampler_add_thread(struct sampler *sampler, pid_t pid, pid_t tid)
{
	for (size_t i = 0; i < sampler->cpus.count; i++) {
		int fd = open_event(&sampler->attributes, tid, sampler->cpus.at[i].number);
		if (fd < 0)
			return false;
		array_push(&sampler->events, (struct sampling_event){fd, i});
		if (ioctl(fd, PERF_EVENT_IOC_SET_OUTPUT, sampler->cpus.at[i].fd) != 0)
			return false;
	}
	array_push(&sampler->threads, (struct sampled_thread){pid, tid});
	return true;
}

void sampler_start(const struct sampler *sampler)
{
	for (size_t i = 0; i < sampler->events.count; i++)
		ioctl(sampler->events.at[i].fd, PERF_EVENT_IOC_ENABLE, 0);
}

void sampler_signal_samples(const struct sampler *sampler, size_t cpu, pid_t tid)
{
	for (size_t i = 0; i < sampler->events.count; i++) {
		int fd = sampler->events.at[i].fd;
		if (sampler->events.at[i].cpu == cpu &&
		    fcntl(fd, F_SETOWN_EX, &(struct f_owner_ex){F_OWNER_TID, tid}) == 0)
			fcntl(fd, F_SETFL, tid != 0 ? O_ASYNC : 0);
	}
}

static uint64_t lost_by(int event)
{
	struct {
		uint64_t count, lost;
	} reading = {0};
	return read(event, &reading, sizeof reading) == sizeof reading ? reading.lost : 0;
}

uint64_t sampler_count_lost(const struct sampler *sampler)
{
	uint64_t lost = sampler->lost;
	for (size_t i = 0; i < sampler->events.count; i++)
		lost += lost_by(sampler->events.at[i].fd);
	return lost;
}

static void close_last_event(struct sampler *sampler)
{
	int fd = array_pop(&sampler->events).fd;
	sampler->lost += lost_by(fd);
	close(fd);
}

/* An event hangs up once its thread, and all that inherited the event, have ended. One that has not
 * is enough, so there is no need to ask thousands. */
bool sampler_has_threads(struct sampler *sampler)
{
	while (sampler->events.count > 0) {
		struct pollfd last = {.fd = array_last(&sampler->events).fd};
		if (poll(&last, 1, 0) <= 0)
			return true;
		close_last_event(sampler);
	}
	return false;
}

void sampler_stop(struct sampler *sampler)
{
	while (sampler->events.count > 0)
		close_last_event(sampler);
}
