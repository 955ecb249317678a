/* Sampling a command, or processes that are running, straight into a profile:
 *
 *	kernel -> rings -> collector -> decoder -> builder
 *	                   (a thread)   (the reader's thread)
 *
 * A recorder is opened before anything else happens, so that a refusal is said plainly and at once.
 * It is then read, once, as the input of a load. */
#ifndef SERAC_RECORD_RECORDER_H
#define SERAC_RECORD_RECORDER_H

#include "formats/reader.h"
#include "record/request.h"

struct recorder;

/* Gets everything ready, but neither starts a command nor samples. The request must outlive the
 * recorder. Returns NULL on failure. */
struct recorder *recorder_open(const struct record_request *request, struct error *error);

/* Returns a name for what is recorded, which lasts as long as the recorder. */
const char *recorder_name(const struct recorder *recorder);

/* Starts the sampling, and the command if there is one, and adds samples to the reader's builder
 * until the recording ends. Stopping the reader's watch is one way to end it, and loses no sample.
 * The watch gets bulletins meanwhile. The command has been ended when this returns reader_ok().
 * `context` is the recorder, as a `struct input` holds it. */
bool recorder_read(void *context, struct reader *reader);

/* Once it has been read: how long its command ran, or 0 if that had to be ended. */
double recorder_seconds(const struct recorder *recorder);

/* Ends the recording as if its time were up, and keeps its samples. Async-signal-safe. */
void recorder_interrupt(const struct recorder *recorder);

/* The recorder may be NULL. */
void recorder_close(struct recorder *recorder);

#endif
