/* The menu of actions, which narrows as the user types and runs the one that is chosen. */
#ifndef SERAC_KEYS_ACTION_MENU_H
#define SERAC_KEYS_ACTION_MENU_H

#include "state/view.h"

void action_open_menu(struct view *view, int unused);

/* Takes a key while the menu is open. Returns the action that the user chose, or NULL. */
const struct action *action_menu_key(struct view *view, const char *key, struct text typed);

#endif
