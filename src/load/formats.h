/* The table of formats, and telling the format of an input from its content. */
#ifndef SERAC_LOAD_FORMATS_H
#define SERAC_LOAD_FORMATS_H

#include "formats/format.h"

/* In the order in which they are probed. Ends with NULL. */
extern const struct format *const formats[];

/* Returns NULL if there is no format of that name. */
const struct format *formats_find(const char *name);

/* Appends the names of the formats, with `separator` between. */
void formats_list(struct buffer *out, const char *separator);

/* Takes the wrappers off reader->in and returns the format inside: `forced`, unless that is NULL.
 * Waits for no more input than it needs. Returns NULL, with the reader's error set, if serac cannot
 * read the input. */
const struct format *formats_detect(struct reader *reader, const struct format *forced);

#endif
