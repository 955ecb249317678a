/* Which key does what. Keys go by libtermkey's names: `j`, `Enter`, `C-d`, `PageDown`. */
#ifndef SERAC_STATE_KEYMAP_H
#define SERAC_STATE_KEYMAP_H

#include "base/buffer.h"

struct mode;
struct view;

/* What a key can do. keys/actions.c has the table of them. */
struct action {
	const char *name; /* for `bind` */
	const char *keys; /* the defaults, with blanks between */
	const char *help;
	void (*run)(struct view *view, int argument);
	int argument;
	bool keeps_page;     /* otherwise an open page closes first */
	const char *heading; /* on the first action of each group */
	void (*run_in_lanes)(struct view *view, int argument); /* if that differs */
	const struct mode *mode; /* what it opens, in place of `run`; it then has a tab too */
	bool (*applies)(const struct view *view); /* NULL if it always does */
};

struct binding {
	char *key;
	const struct action *action;
};

struct keymap {
	const struct action *actions; /* all that can be bound; ends with a NULL name */
	ARRAY(struct binding) bindings;
};

void keymap_free(struct keymap *keymap);

/* Replaces whatever the key did; a NULL action leaves it unbound. */
void keymap_bind(struct keymap *keymap, struct text key, const struct action *action);

/* NULL if the key is unbound. */
const struct action *keymap_action(const struct keymap *keymap, const char *key);

/* A key as people write it: `Esc`, `^D`. */
struct key_label {
	char text[32];
};

/* The first key of the action with that name. False if it has none. */
bool keymap_label(const struct keymap *keymap, const char *action, struct key_label *label);

/* Appends all of an action's keys in that form, with blanks between. */
void keymap_list(const struct keymap *keymap, const struct action *action, struct buffer *out);

#endif
