/* What runs where on the recorded machine, kept up to date by the records that are not samples. */
#ifndef SERAC_PERF_MACHINE_H
#define SERAC_PERF_MACHINE_H

#include "perf/threads.h"
#include "symbols/module.h"

struct machine {
	struct module_set modules;
	struct threads threads;
	struct mappings kernel;
	struct module *kernel_module; /* has whatever kernel address no other module has */
};

void machine_init(struct machine *machine, const struct file_search *search);
void machine_free(struct machine *machine);

/* Applies a record of a mapping, a name, a fork, an exit or a kernel symbol, and ignores others.
 * Its time may be 0. Returns false if it is shorter than its fields. */
bool machine_apply(struct machine *machine, struct text record, uint64_t time);

struct mapping_record {
	struct file_identity file;
	uint32_t tid, flags;
	uint64_t offset;
};

/* Returns whether a live record maps the code of a binary. Its path then points into the bytes. */
bool machine_parse_binary_mapping(struct text bytes, struct mapping_record *record);

/* Opens the binary that a live record maps, if it maps one. The record must wait for its turn, and
 * by then the file may have been deleted. */
void machine_open_early(struct machine *machine, struct text bytes);

/* Both do what a record of a mapping does, for a recorder that has learnt of it otherwise. The
 * offset is into the file, and the flags are those of mmap(). */
void machine_map_kernel(struct machine *machine, const struct file_identity *file, uint64_t offset);
void machine_map_user(struct machine *machine, uint32_t tid, const struct file_identity *file,
		      uint64_t offset, uint32_t flags);

/* Names code that the kernel compiled, such as a BPF program. A NULL name takes that back. */
void machine_name_generated(struct machine *machine, uint64_t start, uint64_t size,
			    const char *name);

/* Notes the build id in a RECORD_BUILD_ID, or in an entry of a file's table, which looks alike. */
void machine_expect_build(struct machine *machine, struct text record);

#endif
