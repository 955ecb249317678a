/* Finding the state that CPython keeps of a thread, by the thread's id. */
#ifndef SERAC_INTERPRETERS_CPYTHON_PYTHON_THREADS_H
#define SERAC_INTERPRETERS_CPYTHON_PYTHON_THREADS_H

#include "base/id_map.h"
#include "interpreters/interpreter.h"

/* A zeroed one knows of no threads. */
struct python_threads {
	ARRAY(struct known_thread) list;
	struct id_map by_id; /* from a process and a thread to the index, plus 1 */
};

/* Returns the address of the thread's state, or 0 if it has none. `pages` must be fresh. */
uint64_t python_threads_find(struct python_threads *threads, const struct script_thread *thread,
			     struct remote_pages *pages);

/* Says that no frames could be read from this state. The thread may have another by now, which is
 * looked for at ever longer intervals. */
void python_threads_doubt(struct python_threads *threads, const struct script_thread *thread);

void python_threads_free(struct python_threads *threads);

#endif
