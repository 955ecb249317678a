/* From the bytes a terminal sends to named keys, mouse events and pastes. Only this module uses
 * libtermkey. */
#ifndef SERAC_TERM_KEYBOARD_H
#define SERAC_TERM_KEYBOARD_H

#include "keys/dispatch.h"

struct keys;

struct event {
	enum { EVENT_KEY, EVENT_MOUSE, EVENT_PASTE } kind;
	char name[32];	  /* a key's, without Alt */
	bool alt;	  /* the key came with Alt or right after an Esc, which look alike */
	struct text text; /* typed or pasted; valid until the next event */
	enum button button;
	int x, y;
};

struct keys *keys_new(const char *terminal_type);
void keys_free(struct keys *keys);

void keys_push(struct keys *keys, struct text bytes);

/* Takes the next whole event. `now` is clock_now(), which decides when a lone Esc is a key. */
bool keys_next(struct keys *keys, double now, struct event *event);

/* When keys_next() should be tried again even without input; 0 if there is no need. */
double keys_deadline(const struct keys *keys);

/* Looks for a waiting ^C, or Esc if `escape_counts`, and discards it and all input before it. */
bool keys_take_interrupt(struct keys *keys, bool escape_counts);

/* Tells whether the last thing typed, which has yet to be taken, is this character. */
bool keys_end_with(const struct keys *keys, char character);

/* Turns a user's spelling of a key, such as `Ctrl-d`, into the name that events give it, with `M-`
 * for Alt. Returns false if there is no such key. */
bool keys_canonical_name(const char *spelling, char name[static 40]);

#endif
