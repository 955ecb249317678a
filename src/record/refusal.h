/* Why a recording cannot start, and what to do about it. Each takes the errno that a system call
 * gave as the `cause`, sets the error and returns false. */
#ifndef SERAC_RECORD_REFUSAL_H
#define SERAC_RECORD_REFUSAL_H

#include <stddef.h>
#include <sys/types.h>

#include "formats/reader.h"

/* The kernel would not let serac sample even itself. */
bool refusal_of_kernel(struct error *error, int cause);

/* The kernel would not let serac sample an event that the user named. */
bool refusal_of_event(struct error *error, int cause, const char *name);

/* Rings of `size` bytes could not be had for some processors. */
bool refusal_of_rings(struct error *error, int cause, size_t cpus, size_t size);

/* The events of a process could not be opened. */
bool refusal_of_process(struct error *error, int cause, pid_t pid);

/* The command could not be executed. The message leaves its name to the loader. */
bool refusal_of_command(struct error *error, int cause, const char *program);

/* This refusal is only a warning: stacks may not be read, with some effect. */
void refusal_warn_of_stacks(struct reader *reader, const char *effect);

#endif
