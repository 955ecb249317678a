/* A line of text that is being typed at a prompt, with its history. A zeroed one is empty. */
#ifndef SERAC_STATE_LINE_EDIT_H
#define SERAC_STATE_LINE_EDIT_H

#include "base/buffer.h"

struct line_edit {
	struct buffer line;
	size_t caret; /* a byte offset, between characters */
	string_list history;
	size_t recalled; /* how many entries back the line came from */
	char *draft;	 /* the line as it was before recalling any */
};

/* Empties the line and keeps the history. */
void line_edit_reset(struct line_edit *line_edit);
void line_edit_free(struct line_edit *line_edit);

void line_edit_insert(struct line_edit *line_edit, struct text text);

/* Obeys an editing key, by its libtermkey name. False if it is not one. */
bool line_edit_key(struct line_edit *line_edit, const char *key);

/* Whether a key gives up the prompt: Esc and the like, or rubbing out when nothing is typed. */
bool line_edit_is_cancelled_by(const struct line_edit *line_edit, const char *key);

/* Whether a key moves the caret or erases. */
bool line_edit_knows_key(const char *key);

/* Adds the line to the history. */
void line_edit_remember(struct line_edit *line_edit);

#endif
