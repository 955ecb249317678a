/* The kernel reports names and mappings only as they change. Those that exist already are asked
 * for, and given to the decoder's machine as if the kernel had reported them. */
#ifndef SERAC_RECORD_EXISTING_H
#define SERAC_RECORD_EXISTING_H

#include "perf/machine.h"
#include "record/request.h"

/* Describes some processes and their descendants. */
void existing_processes(struct machine *machine, const pid_list *pids);

void existing_kernel_modules(struct machine *machine);

/* The kernel reports only the eBPF programs that a sampled thread loads. This describes all whose
 * ids are above `last_id`, and advances that. Returns false if that is not allowed. */
bool existing_bpf_programs(struct machine *machine, uint32_t *last_id);

typedef void mapping_visitor(void *context, const struct mapping_record *record);

/* Visits the code that one process has mapped. */
void existing_mappings(pid_t pid, mapping_visitor *visit, void *context);

#endif
