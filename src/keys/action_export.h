/* The action that saves the view to a file. It asks for a name, and asks before replacing a file.
 * The view's options say who does the writing. */
#ifndef SERAC_KEYS_ACTION_EXPORT_H
#define SERAC_KEYS_ACTION_EXPORT_H

#include "state/view.h"

void action_export(struct view *view, int unused);

/* Says why a recording was not kept and offers to save it. Once that is done or declined, it
 * requests the end of the viewer. */
void action_export_before_quitting(struct view *view, const struct error *not_kept);

/* While a question is open: a key by name, with the text it types, if any. Pasted text has the
 * name "". */
void action_export_key(struct view *view, const char *key, struct text typed);

#endif
