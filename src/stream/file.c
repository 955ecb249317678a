#include "stream/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/pipe.h"

struct file {
	int fd;
	bool owns_fd;
	bool regular; /* read at offsets, up to the size it had when opened */
	off_t offset, end;
	int echo_fd, echo_errno;
	struct watch *watch;
	bool started;
};

static bool is_stopped(const struct file *file)
{
	return file->watch && file->watch->stop;
}

static void await_bytes(const struct file *file)
{
	struct watch *watch = file->watch;
	struct pollfd fds[] = {
		{.fd = file->fd, .events = POLLIN},
		{.fd = watch ? watch->stop_fd : -1, .events = POLLIN},
	};
	while (poll(fds, COUNT_OF(fds), watch ? watch->waiting(watch) : -1) <= 0)
		continue;
}

static ssize_t read_some(struct file *file, char *to, size_t room)
{
	ssize_t got = 0;
	do {
		if (!file->regular)
			await_bytes(file);
		if (is_stopped(file))
			return 0;
		got = file->regular ? pread(file->fd, to,
					    MIN_OF(room, (size_t)(file->end - file->offset)),
					    file->offset)
				    : read(file->fd, to, room);
	} while (got < 0 && (errno == EINTR || errno == EAGAIN));
	if (got <= 0)
		return got;
	file->offset += got;
	if (file->echo_fd >= 0 && file->echo_errno == 0 &&
	    !write_all(file->echo_fd, (struct text){to, (size_t)got}))
		file->echo_errno = errno;
	return got;
}

static void tell_watcher(struct file *file, size_t got)
{
	if (!file->watch)
		return;
	file->watch->bytes_read += got;
	if (!file->started)
		file->watch->started(file->watch);
	file->started = true;
}

static size_t pull(struct stream *stream, char *to, size_t room)
{
	struct file *file = stream->state;
	ssize_t got = read_some(file, to, room);

	if (got < 0)
		error_set(stream->error, "%s", strerror(errno));
	else if (got == 0 && is_stopped(file))
		error_set(stream->error, "stopped");
	else if (got == 0 && file->regular && file->offset < file->end)
		error_set(stream->error, "the file shrank while it was being read; try again");
	size_t length = got < 0 ? 0 : (size_t)got;
	tell_watcher(file, length);
	return length;
}

static void close_file(void *state)
{
	struct file *file = state;
	if (file->owns_fd)
		close(file->fd);
	free(file);
}

static const struct stream_kind file_kind = {pull, close_file};

static struct stream *stream_of(struct file file, struct error *error)
{
	file.echo_fd = -1;
	struct stream *stream = stream_new(&file_kind, xmemdup(&file, 1, sizeof file), error);
	stream->stop = file.watch ? &file.watch->stop : NULL;
	return stream;
}

static struct stream *open_stream(struct file file, struct error *error)
{
	struct stat status;
	if (file.fd < 0 || fstat(file.fd, &status) != 0) {
		error_set(error, "%s", strerror(errno));
		return NULL;
	}
	/* Files under /proc claim to be empty, and are read like pipes. */
	file.regular = S_ISREG(status.st_mode) && status.st_size > 0;
	if (file.regular) {
		off_t position = lseek(file.fd, 0, SEEK_CUR);
		file.end = status.st_size;
		file.offset = CLAMP(position, 0, file.end);
		if (file.watch)
			file.watch->bytes_expected += (size_t)(file.end - file.offset);
	}
	return stream_of(file, error);
}

struct stream *file_open(const char *path, struct watch *watch, struct error *error)
{
	struct file file = {.fd = STDIN_FILENO, .owns_fd = strcmp(path, "-") != 0, .watch = watch};
	/* Without O_NONBLOCK, opening a named pipe would wait where it cannot be stopped. */
	if (file.owns_fd)
		file.fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
	return open_stream(file, error);
}

struct stream *file_from_start(int fd, struct watch *watch, struct error *error)
{
	lseek(fd, 0, SEEK_SET);
	struct stream *stream =
		open_stream((struct file){.fd = fd, .owns_fd = true, .watch = watch}, error);
	if (!stream)
		close(fd);
	return stream;
}

bool file_status(const char *path, struct stat *status)
{
	return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, status) : stat(path, status)) == 0;
}

struct stream *file_from_pipe(int fd, struct watch *watch, struct error *error)
{
	return stream_of((struct file){.fd = fd, .owns_fd = true, .watch = watch, .started = true},
			 error);
}

void file_echo(struct stream *stream, int fd)
{
	((struct file *)stream->state)->echo_fd = fd;
}

bool file_finish_echo(struct stream *stream)
{
	while (stream->below)
		stream = stream->below;
	struct file *file = stream->state;
	file->watch = NULL;
	ssize_t got = stream->ended && !stream_failed(stream) ? 0 : 1;
	while (got > 0 && file->echo_errno == 0)
		got = read_some(file, stream->buffer.at, stream->buffer.capacity);
	if (file->echo_errno != 0)
		errno = file->echo_errno;
	return got >= 0 && file->echo_errno == 0;
}

bool file_extent(const struct stream *stream, off_t *from, off_t *to)
{
	const struct file *file = stream->state;
	/* An echo must go out in order, so it rules out reading the file in parts. */
	if (stream->kind != &file_kind || !file->regular || file->echo_fd >= 0)
		return false;
	*from = file->offset - (off_t)stream_peek(stream).length;
	*to = file->end;
	return true;
}

struct stream *file_slice(const struct stream *whole, off_t from, off_t to, struct error *error)
{
	struct file file = *(const struct file *)whole->state;
	file.owns_fd = false;
	file.offset = from;
	file.end = to;
	return stream_of(file, error);
}
