/* URLs: those of inputs, and those by which JavaScript engines name their source files. */
#ifndef SERAC_BASE_URL_H
#define SERAC_BASE_URL_H

#include "base/buffer.h"

/* Appends the path that a `file://` URL stands for, percent-decoded. Any other text is appended as
 * it is. */
void url_add_path(struct buffer *out, struct text url);

/* Whether a text starts with `http://` or `https://`. The next two take only such a text. */
bool url_is_of_web(struct text text);

/* Returns the host and the port. */
struct text url_host(struct text url);

/* Appends a URL that is fit to show and to save: without its user and password, and with a star for
 * the value of any parameter that is named like a secret. */
void url_add_without_secrets(struct buffer *out, struct text url);

#endif
