/* Carrying out --list. */
#ifndef SERAC_MODES_SOURCE_LISTING_H
#define SERAC_MODES_SOURCE_LISTING_H

#include "state/view.h"

/* Shows the source of the hottest function that matches a pattern. An empty pattern matches all. */
bool listing_open(struct view *view, const char *typed, struct error *error);

/* Once the listing has been printed: whether an output's path leads to one of its source files. */
bool listing_has_read(const struct view *view, const char *output);

#endif
