/* The stream at the bottom of a chain: a file, a pipe or standard input. */
#ifndef SERAC_STREAM_FILE_H
#define SERAC_STREAM_FILE_H

#include <stdatomic.h>
#include <sys/stat.h>

#include "stream/stream.h"

struct bulletin;

/* How another thread follows a load, and stops it. */
struct watch {
	atomic_size_t bytes_read;
	atomic_size_t bytes_expected; /* of regular files only */
	atomic_bool skipping;	      /* a line could not be read */
	atomic_bool stop;
	int stop_fd; /* becomes readable once `stop` is set */
	/* Called on a loading thread. `started` follows an input's first bytes, or its end.
	 * `waiting` precedes each read from a pipe and returns how long to wait before the next
	 * call, in milliseconds, or -1 for ever. */
	void (*started)(struct watch *watch);
	int (*waiting)(struct watch *watch);
	void (*post)(struct watch *watch, struct bulletin *bulletin); /* takes it over; or NULL */

	/* Both may be NULL. The first tells what is being fetched from a server, or an empty string
	 * for nothing, how much of it has come, and for how long. The second tells why something
	 * could not be. */
	void (*fetching)(struct watch *watch, const char *what, size_t bytes, double seconds);
	void (*not_fetched)(struct watch *watch, const char *message);
	atomic_bool fetch_no_more;
	void *context;
};

/* Opens a path, or standard input for "-". `watch` may be NULL. Returns NULL on failure. */
struct stream *file_open(const char *path, struct watch *watch, struct error *error);

/* Reads an open file from its first byte, and closes it with the stream, or on failure. */
struct stream *file_from_start(int fd, struct watch *watch, struct error *error);

/* Gives the status of what file_open() would open, and tells whether there is any. */
bool file_status(const char *path, struct stat *status);

/* Reads a pipe, and closes it with the stream. */
struct stream *file_from_pipe(int fd, struct watch *watch, struct error *error);

/* Copies to `fd` each byte that is read from now on. */
void file_echo(struct stream *stream, int fd);

/* Takes the top of a chain, and copies the bytes that were never read, even after a failure or a
 * stop. Returns false, with errno set, if any could not be copied. */
bool file_finish_echo(struct stream *stream);

/* Whether the stream is a regular file, rather than a pipe or a decoder. If so, gives the offsets
 * of the bytes not yet taken. */
bool file_extent(const struct stream *stream, off_t *from, off_t *to);

/* Opens a stream over part of a regular file, for use on another thread. */
struct stream *file_slice(const struct stream *whole, off_t from, off_t to, struct error *error);

#endif
