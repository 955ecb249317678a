/* A command that serac starts in order to record it. However serac ends, the command ends
 * too; record/supervisor.h says how. */
#ifndef SERAC_RECORD_CHILD_H
#define SERAC_RECORD_CHILD_H

#include "formats/reader.h"
#include "record/request.h"

struct child;

/* Makes a process that waits to become the request's command. Returns NULL on failure. */
struct child *child_prepare(const struct record_request *request, struct error *error);
pid_t child_pid(const struct child *child);

void child_start(const struct child *child);

/* Returns a descriptor that is readable once the command has ended. */
int child_fd(const struct child *child);

/* Appends the latest of what the command has written, if that is for the viewer. */
void child_output(const struct child *child, struct buffer *out);

/* Ends the command if it still runs, and waits for that. It may be called again. */
void child_end(struct child *child);

/* Once it has been ended: whether it had ended by itself. */
bool child_finished(const struct child *child);

/* Once it has been ended: how long it ran, or 0 if it had not finished. */
double child_seconds(const struct child *child);

/* Once it has been ended: fails the reader if the command could not be run, and warns if it
 * failed, had to be ended, or left processes behind. */
void child_report(const struct child *child, struct reader *reader);

/* Ends it first. The child may be NULL. */
void child_free(struct child *child);

#endif
