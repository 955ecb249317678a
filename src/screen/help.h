/* The page of help. Its first screen says what the picture means and which keys matter there, and
 * the rest lists every key. It is made from the keys that are really bound. */
#ifndef SERAC_SCREEN_HELP_H
#define SERAC_SCREEN_HELP_H

#include "state/view.h"

void help_fill(struct page *page, const struct view *view);

/* Adds a line that gives an action's keys and what it does. */
void help_add_action(struct page *page, const struct keymap *keymap, const struct action *action);

#endif
