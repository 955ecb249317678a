/* An input that is a URL. curl fetches all of it before any is read, so that a transfer which
 * breaks off is an error, and never a smaller profile. */
#ifndef SERAC_LOAD_DOWNLOAD_H
#define SERAC_LOAD_DOWNLOAD_H

#include "stream/file.h"

/* Returns a stream of what the server sent; or NULL, with an error, if it failed or `watch`, which
 * may be NULL, cancelled it. */
struct stream *download(const char *url, struct watch *watch, struct error *error);

#endif
