/* What Linux's /proc says about processes and the kernel's settings. A process may end at any
 * moment, and then nothing is found about it. */
#ifndef SERAC_RECORD_PROCFS_H
#define SERAC_RECORD_PROCFS_H

#include "base/buffer.h"
#include "record/request.h"

/* Returns the contents of a file, for free(). They are empty if it cannot be read. */
char *procfs_read(const char *path_format, ...) PRINTF_LIKE(1, 2);

/* Returns a number from a process's status, such as its `Tgid` or `Uid`, or -1. */
long procfs_status(pid_t pid, const char *field);

/* Returns the ids that a thread has, from serac's pid namespace in to its own, for array_free(). */
pid_list procfs_ids(pid_t tid);

/* Returns the name of a thread, for free(). */
char *procfs_name(pid_t pid, pid_t tid);

/* Returns the value of a setting, such as `perf_event_paranoid`, or `otherwise`. */
long procfs_kernel_setting(const char *name, long otherwise);

/* Each of the rest returns a list for array_free(). */
pid_list procfs_threads(pid_t pid);

/* Returns some processes and then their descendants, each once. The calling process is not taken
 * for a descendant, and zombies are. */
pid_list procfs_family(const pid_list *roots);

#endif
