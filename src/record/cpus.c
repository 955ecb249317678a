#include "record/cpus.h"

#include <sched.h>

#include "record/procfs.h"

/* This is as many as Linux can be built for. */
enum { MOST_CPUS = 8192 };

struct cpu_mask {
	cpu_set_t parts[MOST_CPUS / CPU_SETSIZE];
};

/* The list is written like `0-3,6,8-11`. A chroot may have no /sys to hold it. */
static void add_online(struct cpu_mask *mask)
{
	char *text = procfs_read("/sys/devices/system/cpu/online");
	for (char *at = text; is_digit(*at); at += *at == ',') {
		size_t first = strtoul(at, &at, 10);
		size_t last = *at == '-' ? strtoul(at + 1, &at, 10) : first;
		for (size_t cpu = first; cpu <= last && cpu < MOST_CPUS; cpu++)
			CPU_SET_S(cpu, sizeof *mask, mask->parts);
	}
	free(text);
}

static void add_allowed(struct cpu_mask *mask, pid_t pid)
{
	struct cpu_mask allowed;
	if (sched_getaffinity(pid, sizeof allowed, allowed.parts) == 0)
		CPU_OR_S(sizeof *mask, mask->parts, mask->parts, allowed.parts);
}

/* A command may ask for more processors than serac was started with. The kernel shows how many it
 * would get if this thread asks for all of them. */
static void add_obtainable(struct cpu_mask *mask)
{
	struct cpu_mask before;
	struct cpu_mask all;
	memset(&all, 0xff, sizeof all);
	if (sched_getaffinity(0, sizeof before, before.parts) != 0)
		return;
	sched_setaffinity(0, sizeof all, all.parts);
	add_allowed(mask, 0);
	sched_setaffinity(0, sizeof before, before.parts);
}

/* In a container, lxcfs numbers the online processors from 0, whichever they really are. */
cpu_list cpus_usable(const pid_list *pids)
{
	struct cpu_mask mask = {0};
	add_online(&mask);
	add_obtainable(&mask);
	for (size_t i = 0; i < pids->count; i++)
		add_allowed(&mask, pids->at[i]);
	cpu_list cpus = {0};
	for (size_t cpu = 0; cpu < MOST_CPUS; cpu++)
		if (CPU_ISSET_S(cpu, sizeof mask, mask.parts))
			array_push(&cpus, (int)cpu);
	return cpus;
}
