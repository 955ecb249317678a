/* Choosing whose source to show, where the user has not selected a frame. */
#ifndef SERAC_MODES_SOURCE_SOURCE_CHOICE_H
#define SERAC_MODES_SOURCE_SOURCE_CHOICE_H

#include "state/view.h"

/* What a function must have: source lines, addresses in a binary, or one of the two. */
enum source_need { NEED_LINES, NEED_CODE, NEED_EITHER };

/* Returns why no function of the samples has that, or NULL if some may. */
const char *source_choice_refusal(const struct samples *samples, enum source_need need);

/* Whether a function has it in the samples that the scene keeps. */
bool source_choice_meets(const struct scene *scene, name_id function, enum source_need need);

/* Returns the function with the most self weight, or change in it, that has it; NAME_ROOT if none
 * of the first few has. `among` is by name, or NULL for all functions. */
name_id source_choice_hottest(const struct scene *scene, const bool *among, enum source_need need);

/* Returns what the scene calls a function that was recorded, or shown in another scene, under some
 * name; NAME_ROOT if a filter has hidden it. */
name_id source_choice_named(const struct scene *scene, struct text name);

#endif
