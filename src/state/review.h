/* Telling the user when what they are about to see may mislead. */
#ifndef SERAC_STATE_REVIEW_H
#define SERAC_STATE_REVIEW_H

#include "state/view.h"

/* Adds warnings for a profile that has just been read in full. Those of an `interactive` view name
 * keys in place of options, and include those of review_verdicts(). */
void review_scene(struct view *view, bool interactive);

/* Adds the warnings that matter only where a comparison's verdicts are shown. */
void review_verdicts(struct view *view);

/* For a report, which stays on the clock: warns if that leaves out nearly all of the time. */
void review_waiting(struct view *view);

/* Returns what the scene's filter for the user's own code has done, in words and for free(). The
 * scene must have that filter. */
char *review_own_code(const struct scene *scene);

#endif
