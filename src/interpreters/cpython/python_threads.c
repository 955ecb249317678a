#include "interpreters/cpython/python_threads.h"

#include <math.h>

#include "interpreters/cpython/python_frames.h"

enum { MOST_STEPS = 20000, MOST_REMEMBERED = 100000 };

/* In seconds. A thread that has no state, such as a library's worker, is looked for at ever longer
 * intervals between these. */
static const double shortest_wait = 0.001, longest_wait = 1;

struct known_thread {
	uint64_t state; /* or 0 */
	bool is_doubted;
	double search_at, wait;
};

static struct known_thread *known(struct python_threads *threads, uint32_t process, uint32_t id)
{
	uint32_t number = id_map_intern(&threads->by_id, (uint64_t)process << 32 | id,
					(uint32_t)threads->list.count + 1);
	return &array_extend(&threads->list, number)[number - 1];
}

/* The newest states come first, and all that are passed are noted. A state that was made for a
 * thread that has yet to start has the id of its maker, and no frames. */
static void search(struct python_threads *threads, const struct script_thread *thread,
		   struct remote_pages *pages)
{
	const struct interpreter *python = thread->interpreter;
	const struct python_layout *layout = python->version;
	size_t steps = 0;
	for (uint64_t interpreter = remote_word(pages, python->state + python->bias +
							       layout->runtime_interpreters);
	     interpreter != 0 && steps++ < MOST_STEPS;
	     interpreter = remote_word(pages, interpreter + layout->interpreter_next)) {
		for (uint64_t state = remote_word(pages, interpreter + layout->interpreter_threads);
		     state != 0 && steps++ < MOST_STEPS;
		     state = remote_word(pages, state + PYTHON_THREAD_NEXT)) {
			uint32_t id = (uint32_t)remote_word(pages, state + layout->thread_id);
			struct known_thread *other = known(threads, thread->process, id);
			if (id == thread->id &&
			    python_frames_top(layout, pages, state).frame != 0) {
				*other = (struct known_thread){state};
				return;
			}
			other->state = other->state != 0 ? other->state : state;
		}
	}
}

uint64_t python_threads_find(struct python_threads *threads, const struct script_thread *thread,
			     struct remote_pages *pages)
{
	const struct python_layout *layout = thread->interpreter->version;
	if (threads->list.count > MOST_REMEMBERED)
		python_threads_free(threads);
	struct known_thread *own = known(threads, thread->process, thread->id);
	if (own->state != 0 && remote_word(pages, own->state + layout->thread_id) != thread->id) {
		*own = (struct known_thread){0};
		remote_pages_reset(pages, thread->memory);
	}
	if ((own->state == 0 || own->is_doubted) && thread->now >= own->search_at) {
		own->is_doubted = false;
		own->wait = fmin(fmax(2 * own->wait, shortest_wait), longest_wait);
		own->search_at = thread->now + own->wait;
		search(threads, thread, pages);
	}
	return known(threads, thread->process, thread->id)->state;
}

void python_threads_doubt(struct python_threads *threads, const struct script_thread *thread)
{
	known(threads, thread->process, thread->id)->is_doubted = true;
}

void python_threads_free(struct python_threads *threads)
{
	array_free(&threads->list);
	id_map_free(&threads->by_id);
}
