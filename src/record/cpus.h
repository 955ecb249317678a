/* The processors on which the recorded processes may run. */
#ifndef SERAC_RECORD_CPUS_H
#define SERAC_RECORD_CPUS_H

#include "record/request.h"

typedef ARRAY(int) cpu_list;

/* Returns those that some processes, or any that serac starts, can be moved to. They are in order,
 * for array_free(). */
cpu_list cpus_usable(const pid_list *pids);

#endif
