#include "record/refusal.h"

#include <errno.h>
#include <unistd.h>

#include "base/number.h"
#include "record/procfs.h"

/* At this level of kernel.perf_event_paranoid, users may still sample their own processes. */
enum { HIGHEST_USABLE_PARANOIA = 2 };

static bool is_denial(int cause)
{
	return cause == EACCES || cause == EPERM;
}

bool refusal_of_kernel(struct error *error, int cause)
{
	long paranoia = procfs_kernel_setting("perf_event_paranoid", 0);
	if (is_denial(cause) && paranoia > HIGHEST_USABLE_PARANOIA)
		return error_set(
			error,
			"the kernel refuses to sample, since kernel.perf_event_paranoid is %ld; "
			"%s, or have that set to 2",
			paranoia,
			geteuid() != 0
				? "run serac as root"
				: "even root then needs CAP_SYS_ADMIN, so give the container that "
				  "(docker run --cap-add SYS_ADMIN), use --pid from the host");
	if (is_denial(cause))
		return error_set(
			error,
			"the kernel refuses to sample (%s), as a container's seccomp filter or a "
			"security module makes it do; give the container CAP_PERFMON (docker run "
			"--cap-add PERFMON), or use --pid from the host",
			strerror(cause));
	if (cause == ENOSYS || cause == ENOENT || cause == ENODEV)
		return error_set(error,
				 "this kernel cannot sample (%s); it takes one with "
				 "CONFIG_PERF_EVENTS, which WSL 1, gVisor and emulators are not",
				 strerror(cause));
	return error_set(error, "the kernel refuses to sample: perf_event_open: %s%s",
			 strerror(cause),
			 cause == EINVAL || cause == EOPNOTSUPP ? "; try --unwind=fp" : "");
}

bool refusal_of_event(struct error *error, int cause, const char *name)
{
	if (cause != ENOENT && cause != EOPNOTSUPP && cause != ENODEV)
		return refusal_of_kernel(error, cause);
	return error_set(
		error,
		"--event=%s: this machine cannot sample that; most virtual machines lack the "
		"processor's counters, but have cpu-clock and page-faults",
		name);
}

bool refusal_of_rings(struct error *error, int cause, size_t cpus, size_t size)
{
	if (cause == EMFILE)
		return error_set(error,
				 "too few file descriptors for %zu processors; raise the limit "
				 "with `ulimit -n`",
				 cpus);
	if (cause != EPERM)
		return error_set(error, "cannot map the kernel's buffers: %s", strerror(cause));
	return error_set(error,
			 "cannot lock even %s of memory for each of %zu processors; end your other "
			 "recordings, raise `ulimit -l` or kernel.perf_event_mlock_kb, or run "
			 "serac with CAP_IPC_LOCK",
			 number_quantity((double)size, "bytes").text, cpus);
}

bool refusal_of_process(struct error *error, int cause, pid_t pid)
{
	long owner = procfs_status(pid, "Uid");
	if (cause == ESRCH)
		return error_set(error, "pid %d: %s; `ps -e` lists those that run", pid,
				 owner < 0 ? "no such process" : "the process has ended");
	if (is_denial(cause) && geteuid() == 0)
		return error_set(
			error,
			"pid %d: not allowed, since root here lacks CAP_PERFMON or CAP_SYS_PTRACE; "
			"give the container one of them, or use --pid from the host",
			pid);
	if (is_denial(cause) && owner >= 0 && owner != (long)getuid())
		return error_set(error,
				 "pid %d: not allowed, since it belongs to user %ld; run serac as "
				 "that user or as root",
				 pid, owner);
	if (is_denial(cause))
		return error_set(error,
				 "pid %d: not allowed, since it has changed its privileges or "
				 "forbids tracing; run serac as root",
				 pid);
	return error_set(error, "pid %d: cannot be sampled: %s", pid, strerror(cause));
}

bool refusal_of_command(struct error *error, int cause, const char *program)
{
	if (cause == ENOENT && !strchr(program, '/'))
		return error_set(error, "no such command on the PATH; for a file here, write ./%s",
				 program);
	if (cause == ENOENT && access(program, F_OK) == 0)
		return error_set(error, "cannot be run, since its interpreter is missing; see its "
					"first line, or `ldd`");
	return error_set(error, "cannot be run: %s; %s", strerror(cause),
			 cause == EACCES ? "it must be a file with permission to execute (chmod +x)"
					 : "check the path");
}

void refusal_warn_of_stacks(struct reader *reader, const char *effect)
{
	enum { NOBODY_MAY = 3 };
	long scope = procfs_kernel_setting("yama/ptrace_scope", 0);
	if (scope > 0)
		reader_warn_as(reader, WARNING_LEFT_OUT,
			       "%s, since kernel.yama.ptrace_scope is %ld", effect, scope);
	else
		reader_warn_as(reader, WARNING_LEFT_OUT,
			       "%s, since serac may not read their memory", effect);
	if (scope < NOBODY_MAY)
		reader_advise(reader,
			      scope == 1 ? "run serac as root, or start the program with --record"
					 : "run serac as root, with CAP_SYS_PTRACE");
}
