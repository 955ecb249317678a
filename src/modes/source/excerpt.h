/* A function's source as the other modes use it: a few rows for the details page, and a place for
 * an editor to open. */
#ifndef SERAC_MODES_SOURCE_EXCERPT_H
#define SERAC_MODES_SOURCE_EXCERPT_H

#include "state/view.h"

/* Adds a section with a few rows of the function's annotation, if it has source lines. */
void excerpt_add(struct page *page, struct view *view, name_id function);

/* Returns the line under the source mode's cursor, or else the one at which the selected function's
 * source would open, and appends its file's absolute path. Returns 0, with an error, if there is
 * no such file. */
uint32_t excerpt_locate(struct view *view, struct buffer *path, struct error *error);

#endif
