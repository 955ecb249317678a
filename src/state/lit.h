/* Which samples the timeline lights up, to show when something runs. */
#ifndef SERAC_STATE_LIT_H
#define SERAC_STATE_LIT_H

#include "state/scene.h"

/* Returns which segments of the scene's uncut profile lie under the search, the zoom and the
 * function that the mode is about, for free(). Returns NULL if there is none of those. */
bool *lit_segments(const struct scene *scene);

/* Works as lit_segments() does, but ignores the search. */
bool *lit_under_zoom(const struct scene *scene);

#endif
