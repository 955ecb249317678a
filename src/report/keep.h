/* Keeping a recording that the user has not saved, so that no way of ending serac loses it. */
#ifndef SERAC_REPORT_KEEP_H
#define SERAC_REPORT_KEEP_H

#include "state/view.h"

/* Writes all the samples as pprof to a new file in the state folder, for the user alone, and then
 * removes all but the newest ten there. If that folder fails and this is the last chance, a
 * temporary folder is used. Returns the file's path, for free(), or NULL. No other thread may be
 * making files. */
char *keep_recording(struct samples *samples, const struct view_options *options, bool last_chance,
		     struct error *error);

#endif
