/* The viewer: the event loop that joins the terminal, the view and the input. */
#ifndef SERAC_TERM_SESSION_H
#define SERAC_TERM_SESSION_H

#include "term/loading.h"

struct session_options {
	const struct load_plan *plan;
	const struct view_options *view;
	bool unicode, mouse, quiet;
	recording_keeper *keep;
};

/* What is left for the caller to do after a recording. */
struct session_end {
	char *kept; /* the file in which it was kept, to tell the user and free(); or NULL */
	int signal; /* the one to die of after that, or 0 */
};

/* Runs until the user quits, or a signal or a hang-up comes. It returns with the terminal restored
 * and what there is to report in `outcome`. After a recording, the signals that would end serac are
 * left blocked. Other input is safe in its file, so a signal then ends serac here, and so does
 * quitting a load that is slow to stop. */
struct session_end session_run(const struct session_options *options, struct load *outcome);

#endif
