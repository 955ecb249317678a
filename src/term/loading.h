/* Keeping the view supplied with a profile: the first load, a pipe as it grows, and reloads. */
#ifndef SERAC_TERM_LOADING_H
#define SERAC_TERM_LOADING_H

#include "load/load_thread.h"
#include "state/view.h"

/* Keeps a recording that was not saved, as report/keep.h says. */
typedef char *recording_keeper(struct samples *samples, const struct view_options *options,
			       bool last_chance, struct error *error);

struct loading {
	const struct load_plan *plan;
	const struct view_options *options;
	struct progress *progress;
	bool quiet;
	recording_keeper *keep;

	struct view *view;	    /* NULL until there is something to show */
	struct load_thread *loader; /* NULL when nothing is being read */
	struct load_thread_status status;
	struct bulletin *bulletin; /* a recording's latest, or NULL */
	string_list announced;	   /* which of the bulletins' warnings have been shown */
	struct buffer fetching;	   /* says what is being fetched, if anything is */
	bool told_of_skipping;
	struct error refusal; /* why the input so far cannot be shown */
	bool reloading;
	bool cancelled; /* the loader is that of a reload, whose result is not wanted */
	struct load_plan reload_plan;
	double next_snapshot; /* not before this time, so that keys get their turn */
	bool settled;	      /* a recording has been kept, saved or given up */
	char *kept;	      /* the file in which it was kept, for free(); or NULL */
	struct load outcome;  /* the first load's messages and failure, and a recording's samples */
};

enum loading_news {
	LOADING_SAME,
	LOADING_CHANGED,
	LOADING_ENDED,	/* changed, and the input is complete */
	LOADING_FAILED, /* with nothing to show; the outcome has an error unless the user
			 * cancelled */
};

/* The fields up to `keep` must be set. */
void loading_start(struct loading *loading);

/* Takes in whatever has arrived. */
enum loading_news loading_update(struct loading *loading);

/* When loading_update() has something to do even if the loader stays quiet; 0 for never. */
double loading_deadline(const struct loading *loading);

void loading_reload(struct loading *loading);
void loading_cancel_reload(struct loading *loading);

/* Whether files are being fetched for the input. load_thread_fetch_no_more() gives that up. */
static inline bool loading_is_fetching(const struct loading *loading)
{
	return loading->loader && loading->fetching.bytes.count > 0;
}

/* Says how far a load is that has nothing to show yet, or a reload, or a fetch. For free(). */
char *loading_describe(const struct loading *loading);

/* Asks the loader to stop, and tells whether it has done so promptly. If it has not, it is in some
 * long step, and loading_stop() would wait for that. An echo is always worth waiting for. */
bool loading_stops_promptly(struct loading *loading);

/* Ends a recording, and keeps it unless that has been done or the user has saved it whole. Fails
 * if it cannot be kept. Its last samples reach the view with the next loading_update(), even if
 * that was paused. Does nothing for other input. */
bool loading_keep_recording(struct loading *loading, bool last_chance, struct error *error);

/* Stops reading and frees the view. Only the outcome is left. */
void loading_stop(struct loading *loading);

#endif
