#include "record/attach.h"

#include <errno.h>
#include <sys/resource.h>

#include "record/refusal.h"

/* These are left for the terminal, pipes, and the files that are read. */
enum { SPARE_DESCRIPTORS = 64 };

static size_t count_threads(const pid_list *family)
{
	size_t count = 0;
	for (size_t i = 0; i < family->count; i++) {
		pid_list threads = procfs_threads(family->at[i]);
		count += threads.count;
		array_free(&threads);
	}
	return count;
}

/* The soft limit is serac's own to raise. */
static bool reserve_descriptors(size_t threads, size_t cpus, struct error *error)
{
	size_t needed = (threads + 1) * cpus + SPARE_DESCRIPTORS;
	struct rlimit limit = {0};
	getrlimit(RLIMIT_NOFILE, &limit);
	limit.rlim_cur = limit.rlim_max;
	setrlimit(RLIMIT_NOFILE, &limit);
	return needed <= limit.rlim_max ||
	       error_set(
		       error,
		       "%zu threads on %zu processors need %zu file descriptors, and the limit is "
		       "%zu; have it raised (`ulimit -Hn`), or attach to fewer processes",
		       threads, cpus, needed, (size_t)limit.rlim_max);
}

/* The threads are listed before any gets its events. One that is listed later might have inherited
 * them, and would be sampled twice. Returns 0, or the cause of the failure. */
static int attach_process(struct sampler *sampler, pid_t pid)
{
	pid_list threads = procfs_threads(pid);
	int cause = ESRCH;
	for (size_t i = 0; i < threads.count && (cause == 0 || cause == ESRCH); i++) {
		if (sampler_add_thread(sampler, pid, threads.at[i]))
			cause = 0;
		else if (errno != ESRCH)
			cause = errno;
	}
	array_free(&threads);
	return cause;
}

static bool is_among(const pid_list *pids, pid_t pid)
{
	for (size_t i = 0; i < pids->count; i++)
		if (pids->at[i] == pid)
			return true;
	return false;
}

bool attach_processes(struct sampler *sampler, const pid_list *pids, size_t *forbidden,
		      struct error *error)
{
	pid_list family = procfs_family(pids);
	bool sound = reserve_descriptors(count_threads(&family), sampler->cpus.count, error);
	for (size_t i = 0; sound && i < family.count; i++) {
		int cause = attach_process(sampler, family.at[i]);
		bool denied = cause == EACCES || cause == EPERM;
		if (!is_among(pids, family.at[i]) && (denied || cause == ESRCH))
			*forbidden += denied;
		else if (cause != 0)
			sound = refusal_of_process(error, cause, family.at[i]);
	}
	array_free(&family);
	return sound;
}
