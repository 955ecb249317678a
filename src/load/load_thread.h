/* A load on a thread of its own, which hands over snapshots of a pipe as it grows. */
#ifndef SERAC_LOAD_LOAD_THREAD_H
#define SERAC_LOAD_LOAD_THREAD_H

#include "load/load.h"
#include "record/bulletin.h"

struct load_thread;

struct load_thread_status {
	bool begun;    /* every input has sent something, so none is still asking for a password */
	bool finished; /* load_thread_finish() will not wait */
	bool fresh;    /* there is a snapshot to take */
	bool skipping; /* some line could not be read */
	bool files_only; /* no input is a pipe or a recording */
	size_t bytes_read;
	size_t bytes_expected; /* less than bytes_read when unknown */
};

/* The plan must outlive the loader. Snapshots are made only if `live`, and then input that
 * would exhaust the memory is cut short, with a warning. */
struct load_thread *load_thread_start(const struct load_plan *plan, bool live);

/* Readable when the status has changed; load_thread_status() drains it. */
int load_thread_fd(const struct load_thread *loader);
struct load_thread_status load_thread_status(struct load_thread *loader);

/* Each returns the latest, now the caller's, or NULL. One not taken is replaced by the next. */
struct samples *load_thread_take_snapshot(struct load_thread *loader);
struct bulletin *load_thread_take_bulletin(struct load_thread *loader);

/* Likewise, these return what is being fetched, which is empty for nothing, and why something could
 * not be. The third gives up fetching, and lets the load go on. */
char *load_thread_take_fetching(struct load_thread *loader);
char *load_thread_take_not_fetched(struct load_thread *loader);
void load_thread_fetch_no_more(struct load_thread *loader);

/* Returns how many seconds to rest after spending `cost` seconds on a snapshot: `factor` times
 * that, or more for a recording. */
double load_thread_rest(const struct load_plan *plan, double cost, double factor);

/* Asks the load to stop, and does not wait for that. */
void load_thread_stop(struct load_thread *loader);

/* Waits for so long at most, and tells whether the load is finished. */
bool load_thread_await(struct load_thread *loader, double seconds);

/* Stops the load, waits for that, and returns its samples, or NULL. They are still the loader's. */
struct samples *load_thread_end(struct load_thread *loader);

/* Stops the load unless it is finished, hands over its result and frees the loader. An echo is
 * completed first. */
void load_thread_finish(struct load_thread *loader, struct load *result);

#endif
