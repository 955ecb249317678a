/* What the viewer has to say to the user. A zeroed one has nothing. */
#ifndef SERAC_STATE_MESSAGES_H
#define SERAC_STATE_MESSAGES_H

#include "base/buffer.h"

struct messages {
	struct buffer current; /* shown on the last row until the next key */
	bool is_warning;
	string_list warnings; /* those kept for the messages page */
};

/* Replaces the current message, which the arguments may quote. */
void messages_show(struct messages *messages, bool is_warning, const char *format,
		   va_list arguments) PRINTF_LIKE(3, 0);
void messages_dismiss(struct messages *messages);

/* Keeps a warning, unless it is kept already. Returns whether it is new. */
bool messages_keep(struct messages *messages, const char *warning);
void messages_free(struct messages *messages);

#endif
