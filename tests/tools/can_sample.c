/* Exits with 0 if the kernel lets a process sample itself. Tests ask this and not serac, whose own
 * mistakes would look like a refusal. */
#ifdef __linux__
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

int main(void)
{
#ifdef __linux__
	struct perf_event_attr attributes = {
		.size = sizeof attributes,
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_CPU_CLOCK,
		.sample_period = 1000000,
		.disabled = 1,
		.exclude_kernel = 1,
	};
	return syscall(SYS_perf_event_open, &attributes, 0, -1, -1, 0) < 0;
#else
	return 1;
#endif
}
