/* Actions that take the selected frame out of serac. Each leaves a request in the view. */
#ifndef SERAC_KEYS_ACTION_FRAME_H
#define SERAC_KEYS_ACTION_FRAME_H

#include "state/view.h"

/* Copies the function's name, or its whole stack. */
void action_copy(struct view *view, int whole_stack);

/* Opens the function's source in an editor, or says why it cannot. */
void action_edit(struct view *view, int unused);

#endif
