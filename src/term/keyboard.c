#include "term/keyboard.h"

#include <stdio.h>
#include <termkey.h>

#include "term/sequences.h"

enum { PASTE_LIMIT = 4096 };

/* Seconds to wait for the rest of a sequence. A slow link can split one that has surely begun. */
static const double wait_if_partial = 0.05, wait_if_unfinished = 0.7, wait_in_paste = 3;

struct keyboard {
	TermKey *termkey;
	struct buffer pending;
	size_t taken;
	double deadline;
	bool alt, pasting;
	struct buffer text;
};

/* terminfo's `kmous` makes libtermkey read SGR mouse reports as the old kind. */
static const char *hide_mouse_key(const char *name, const char *value, void *unused)
{
	(void)unused;
	return strcmp(name, "key_mouse") == 0 ? NULL : value;
}

static TermKey *new_termkey(const char *terminal_type)
{
	int flags = TERMKEY_FLAG_UTF8 | TERMKEY_FLAG_NOTERMIOS | TERMKEY_FLAG_CONVERTKP |
		    TERMKEY_FLAG_NOSTART;
	TermKey *termkey = allocated(termkey_new_abstract(terminal_type, flags));
	termkey_hook_terminfo_getstr(termkey, hide_mouse_key, NULL);
	termkey_set_canonflags(termkey, TERMKEY_CANON_DELBS);
	termkey_start(termkey);
	return termkey;
}

struct keyboard *keyboard_new(const char *terminal_type)
{
	struct keyboard *keyboard = xcalloc(1, sizeof *keyboard);
	keyboard->termkey = new_termkey(terminal_type);
	return keyboard;
}

void keyboard_free(struct keyboard *keyboard)
{
	termkey_destroy(keyboard->termkey);
	buffer_free(&keyboard->pending);
	buffer_free(&keyboard->text);
	free(keyboard);
}

static struct text waiting(const struct keyboard *keyboard)
{
	return text_from(buffer_text(&keyboard->pending), keyboard->taken);
}

void keyboard_push(struct keyboard *keyboard, struct text bytes)
{
	struct buffer pending = {0};
	buffer_add(&pending, waiting(keyboard));
	buffer_add(&pending, bytes);
	buffer_free(&keyboard->pending);
	keyboard->pending = pending;
	keyboard->taken = 0;
	keyboard->deadline = 0;
}

static void name_key(TermKey *termkey, TermKeyKey *key, char *name, size_t size)
{
	static const char *const aliases[][2] = {
		{"C-h", "Backspace"}, {"C-j", "Enter"}, {"Find", "Home"},
		{"Select", "End"},    {" ", "Space"},
	};
	termkey_strfkey(termkey, name, size, key, TERMKEY_FORMAT_ALTISMETA);
	name[size - 1] = '\0';
	for (size_t i = 0; i < COUNT_OF(aliases); i++)
		if (strcmp(name, aliases[i][0]) == 0)
			snprintf(name, size, "%s", aliases[i][1]);
}

static bool decode_mouse(TermKey *termkey, const TermKeyKey *key, struct keyboard_event *event)
{
	TermKeyMouseEvent what = TERMKEY_MOUSE_UNKNOWN;
	int button = 0;
	termkey_interpret_mouse(termkey, key, &what, &button, &event->y, &event->x);
	event->kind = EVENT_MOUSE;
	event->x--;
	event->y--;
	if (what == TERMKEY_MOUSE_DRAG || what == TERMKEY_MOUSE_RELEASE) {
		event->button = what == TERMKEY_MOUSE_DRAG ? BUTTON_DRAG : BUTTON_RELEASE;
		return button == 1;
	}
	event->button = button == 1   ? BUTTON_LEFT
			: button == 3 ? BUTTON_RIGHT
			: button == 4 ? BUTTON_WHEEL_UP
				      : BUTTON_WHEEL_DOWN;
	return what == TERMKEY_MOUSE_PRESS && button != 2 && button <= 5;
}

static bool decode(struct keyboard *keyboard, struct text sequence, struct keyboard_event *event)
{
	TermKeyKey key;
	TermKeyKey leftover;
	termkey_push_bytes(keyboard->termkey, sequence.at, sequence.length);
	bool found = termkey_getkey_force(keyboard->termkey, &key) == TERMKEY_RES_KEY;
	while (termkey_getkey_force(keyboard->termkey, &leftover) == TERMKEY_RES_KEY)
		continue;
	*event = (struct keyboard_event){.kind = EVENT_KEY, .alt = keyboard->alt, .text = TEXT("")};
	keyboard->alt = false;
	if (found && key.type == TERMKEY_TYPE_MOUSE)
		return decode_mouse(keyboard->termkey, &key, event);
	if (!found || (key.type != TERMKEY_TYPE_UNICODE && key.type != TERMKEY_TYPE_KEYSYM &&
		       key.type != TERMKEY_TYPE_FUNCTION))
		return false;
	event->alt = event->alt || (key.modifiers & TERMKEY_KEYMOD_ALT);
	key.modifiers &= ~TERMKEY_KEYMOD_ALT;
	name_key(keyboard->termkey, &key, event->name, sizeof event->name);
	if (key.type == TERMKEY_TYPE_UNICODE && key.modifiers == 0) {
		buffer_truncate(&keyboard->text, 0);
		buffer_add(&keyboard->text, text_of(key.utf8));
		event->text = buffer_text(&keyboard->text);
	}
	return true;
}

/* libtermkey is given xterm's spelling of the key: `ESC [ 7 ; 2 ~` for `ESC [ 7 $`. */
static bool decode_shifted(struct keyboard *keyboard, struct text sequence,
			   struct keyboard_event *event)
{
	char respelt[16];
	snprintf(respelt, sizeof respelt, "%.*s;2~", (int)sequence.length - 1, sequence.at);
	return decode(keyboard, text_of(respelt), event);
}

static bool end_paste(struct keyboard *keyboard, struct keyboard_event *event)
{
	keyboard->pasting = false;
	*event = (struct keyboard_event){.kind = EVENT_PASTE, .text = buffer_text(&keyboard->text)};
	return true;
}

/* Returns whether the sequence completes an event. */
static bool absorb(struct keyboard *keyboard, enum cut_kind kind, struct text sequence,
		   struct keyboard_event *event)
{
	if (keyboard->pasting) {
		unsigned char first = (unsigned char)sequence.at[0];
		if (kind == CUT_KEY && first >= ' ' && first != 0x7f &&
		    keyboard->text.bytes.count + sequence.length <= PASTE_LIMIT)
			buffer_add(&keyboard->text, sequence);
		return kind == CUT_PASTE_END && end_paste(keyboard, event);
	}
	if (kind == CUT_PASTE_START)
		buffer_truncate(&keyboard->text, 0);
	keyboard->pasting = kind == CUT_PASTE_START;
	keyboard->alt = keyboard->alt || kind == CUT_ALT;
	if (kind == CUT_SHIFTED_KEY)
		return decode_shifted(keyboard, sequence, event);
	return kind == CUT_KEY && decode(keyboard, sequence, event);
}

bool keyboard_next(struct keyboard *keyboard, double now, struct keyboard_event *event)
{
	bool overdue = keyboard->deadline > 0 && now >= keyboard->deadline;
	double patience = wait_in_paste;
	while (waiting(keyboard).length > 0) {
		struct text input = waiting(keyboard);
		struct cut cut = sequences_cut(input, overdue);
		if (cut.length == 0) {
			if (!keyboard->pasting)
				patience = cut.kind == CUT_PARTIAL ? wait_if_partial
								   : wait_if_unfinished;
			break;
		}
		keyboard->taken += cut.length;
		if (absorb(keyboard, cut.kind, text_before(input, cut.length), event))
			return true;
	}
	if (overdue && keyboard->pasting)
		return end_paste(keyboard, event);
	if (!keyboard->pasting && waiting(keyboard).length == 0)
		keyboard->deadline = 0;
	else if (keyboard->deadline == 0)
		keyboard->deadline = now + patience;
	return false;
}

double keyboard_deadline(const struct keyboard *keyboard)
{
	return keyboard->deadline;
}

bool keyboard_take_interrupt(struct keyboard *keyboard, bool escape_counts)
{
	for (struct text rest = waiting(keyboard); rest.length > 0 && !keyboard->pasting;) {
		struct cut cut = sequences_cut(rest, true);
		struct text sequence = text_before(rest, cut.length);
		rest = text_from(rest, cut.length);
		if ((escape_counts && text_is(sequence, "\033")) || text_is(sequence, "\003")) {
			keyboard->taken = keyboard->pending.bytes.count - rest.length;
			return true;
		}
	}
	return false;
}

bool keyboard_ends_with(const struct keyboard *keyboard, char character)
{
	struct text rest = waiting(keyboard);
	return !keyboard->pasting && rest.length > 0 && rest.at[rest.length - 1] == character;
}

bool keyboard_canonical_name(const char *spelling, char name[static 40])
{
	static const TermKeyFormat spellings[] = {TERMKEY_FORMAT_ALTISMETA, 0,
						  TERMKEY_FORMAT_LONGMOD, TERMKEY_FORMAT_CARETCTRL};
	TermKey *termkey = new_termkey("vt100");
	bool found = false;
	for (size_t i = 0; i < COUNT_OF(spellings) && !found; i++) {
		TermKeyKey key;
		/* After a bare `C-`, libtermkey takes the terminator for the key and points past
		 * it. */
		found = termkey_strpkey(termkey, spelling, &key, spellings[i]) ==
			spelling + strlen(spelling);
		if (!found)
			continue;
		int prefix =
			snprintf(name, 3, "%s", key.modifiers & TERMKEY_KEYMOD_ALT ? "M-" : "");
		key.modifiers &= ~TERMKEY_KEYMOD_ALT;
		name_key(termkey, &key, name + prefix, 32);
	}
	termkey_destroy(termkey);
	return found;
}
