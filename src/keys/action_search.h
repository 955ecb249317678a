/* Actions that search: the prompt, and stepping through matches or changes. */
#ifndef SERAC_KEYS_ACTION_SEARCH_H
#define SERAC_KEYS_ACTION_SEARCH_H

#include "state/view.h"

void action_open_prompt(struct view *view, int unused);

/* While the prompt is open: a key by name, with the text it types, if any. */
void action_prompt_key(struct view *view, const char *key, struct text typed);

/* The next (1) or previous (-1) match; without a search, the next real change of a comparison. */
void action_next_match(struct view *view, int direction);

/* Searches for the selected function, and nothing else. */
void action_search_function(struct view *view, int unused);

#endif
