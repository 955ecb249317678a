/* From the bytes a terminal sends to named keys, mouse events and pastes. Only this module uses
 * libtermkey. */
#ifndef SERAC_TERM_KEYBOARD_H
#define SERAC_TERM_KEYBOARD_H

#include "keys/dispatch.h"

struct keyboard;

struct keyboard_event {
	enum { EVENT_KEY, EVENT_MOUSE, EVENT_PASTE } kind;
	char name[32];	  /* a key's, without Alt */
	bool alt;	  /* the key came with Alt or right after an Esc, which look alike */
	struct text text; /* typed or pasted; valid until the next event */
	enum button button;
	int x, y;
};

struct keyboard *keyboard_new(const char *terminal_type);
void keyboard_free(struct keyboard *keyboard);

void keyboard_push(struct keyboard *keyboard, struct text bytes);

/* Takes the next whole event. `now` is clock_now(), which decides when a lone Esc is a key. */
bool keyboard_next(struct keyboard *keyboard, double now, struct keyboard_event *event);

/* When keyboard_next() should be tried again even without input; 0 if there is no need. */
double keyboard_deadline(const struct keyboard *keyboard);

/* Looks for a waiting ^C, or Esc if `escape_counts`, and discards it and all input before it. */
bool keyboard_take_interrupt(struct keyboard *keyboard, bool escape_counts);

/* Tells whether the last thing typed, which has yet to be taken, is this character. */
bool keyboard_ends_with(const struct keyboard *keyboard, char character);

/* Turns a user's spelling of a key, such as `Ctrl-d`, into the name that events give it, with `M-`
 * for Alt. Returns false if there is no such key. */
bool keyboard_canonical_name(const char *spelling, char name[static 40]);

#endif
