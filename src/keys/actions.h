/* The table of what keys can do, from which come dispatch, tabs, help, `bind` and the manual. */
#ifndef SERAC_KEYS_ACTIONS_H
#define SERAC_KEYS_ACTIONS_H

#include "state/keymap.h"

/* Ends with a NULL name. */
extern const struct action actions[];

/* Binds the keys that the table gives. */
struct keymap actions_default_keymap(void);

/* NULL if there is none. */
const struct action *action_named(struct text name);

void action_run(struct view *view, const struct action *action);

#endif
