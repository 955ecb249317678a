/* Pairs the `B` and `E` events of a trace's thread. An `E` ends the innermost open call of its
 * name, or the innermost of all if it has no name. */
#ifndef SERAC_FORMATS_JSON_TRACE_EDGES_H
#define SERAC_FORMATS_JSON_TRACE_EDGES_H

#include "formats/json/trace.h"

/* Adds a call to the thread for each `B` event, and frees the events. */
void trace_pair_edges(struct trace *trace, struct trace_thread *thread, struct json *json);

#endif
