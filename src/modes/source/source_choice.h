/* Choosing whose source to show, where the user has not selected a frame. */
#ifndef SERAC_MODES_SOURCE_SOURCE_CHOICE_H
#define SERAC_MODES_SOURCE_SOURCE_CHOICE_H

#include "state/view.h"

/* Returns why no function of the samples has source to show, or NULL if some may. */
const char *source_choice_refusal(const struct samples *samples);

/* Returns the function with the most self weight, or change in it, that has source lines; NAME_ROOT
 * if none of the first few has. `among` is by name, or NULL for all functions. */
name_id source_choice_hottest(const struct scene *scene, const bool *among);

/* Returns what the scene calls a function that was recorded, or shown in another scene, under some
 * name; NAME_ROOT if a filter has hidden it. */
name_id source_choice_named(const struct scene *scene, struct text name);

#endif
