/* Many programs print their traces by hand, and put a name between quotes as it is. A control byte
 * in it, or the backslash of a path, would make all that follows unreadable. */
#ifndef SERAC_FORMATS_JSON_JSON_MEND_H
#define SERAC_FORMATS_JSON_JSON_MEND_H

#include "stream/stream.h"

/* Takes a stream of JSON, and returns one in which such bytes are escaped. Sound JSON goes through
 * unchanged. */
struct stream *json_mend(struct stream *raw);

#endif
