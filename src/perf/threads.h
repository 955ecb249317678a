/* The threads and processes of a recording, as they are at the record being decoded. */
#ifndef SERAC_PERF_THREADS_H
#define SERAC_PERF_THREADS_H

#include "base/id_map.h"
#include "base/text.h"
#include "perf/mappings.h"

/* The kernel keeps 15 bytes of a name, but perf reads longer ones for its workers from /proc. */
struct thread_name {
	char text[64];
};

struct process {
	uint32_t pid;
	struct thread_name name; /* its first thread's */
	unsigned renamings, references;
	struct mappings mappings;
};

/* What perf/waits.c keeps of a thread. */
struct thread_wait {
	uint32_t label;	  /* under which its last stack was given, plus 1; or 0 */
	uint64_t left_at; /* when it left its processor, or 0 if it has one */
	bool has_stack, preempted, for_disk; /* of that switch */
};

struct thread {
	uint32_t tid;
	struct thread_name name;
	bool named; /* if not, it goes by `:TID` */
	struct process *process;
	uint64_t ended; /* when, or 0 */
	/* The decoder keeps here the thread's current label, plus 1, and how often its process had
	 * been renamed when it made that label. A new name resets the label to 0. */
	uint32_t label;
	unsigned labelled_at;
	struct thread_wait wait;
};

/* A zeroed one is empty. */
struct threads {
	ARRAY(struct thread) list;
	struct id_map by_tid;
	size_t sweep_at; /* the count at which ended threads are next looked for */
};

/* The thread, added if it is new. The pointer lasts until the next call of any of these. */
struct thread *threads_get(struct threads *threads, uint32_t pid, uint32_t tid);

/* NULL if it is not known. */
struct thread *threads_find(const struct threads *threads, uint32_t tid);

void threads_rename(struct threads *threads, uint32_t pid, uint32_t tid, const char *name);

struct fork {
	uint32_t pid, parent_pid, tid, parent_tid;
	bool copies_mappings;
};

/* Starts a thread, in place of any earlier one with its id. */
void threads_fork(struct threads *threads, const struct fork *fork);

/* Notes that a thread is ending. Samples of it may follow, so it is forgotten only later. */
void threads_exit(struct threads *threads, uint32_t tid, uint64_t time);

void threads_free(struct threads *threads);

#endif
