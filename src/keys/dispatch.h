/* Keys and clicks, on their way to actions. The view must have been prepared since its last
 * change. */
#ifndef SERAC_KEYS_DISPATCH_H
#define SERAC_KEYS_DISPATCH_H

#include "state/view.h"
#include "widgets/canvas.h"

/* A key by its libtermkey name, with the text it types, if any. */
void dispatch_key(struct view *view, const char *key, struct text typed);

/* Whether the key would do anything now. */
bool dispatch_knows_key(const struct view *view, const char *key);

/* Pasted text goes to the prompt, if that is open, and runs no action. */
void dispatch_paste(struct view *view, struct text text);

enum button {
	BUTTON_LEFT,
	BUTTON_RIGHT,
	BUTTON_WHEEL_UP,
	BUTTON_WHEEL_DOWN,
	BUTTON_DRAG,	/* motion with the left button held */
	BUTTON_RELEASE, /* of the left button */
};

void dispatch_mouse(struct view *view, enum button button, struct target target);

#endif
