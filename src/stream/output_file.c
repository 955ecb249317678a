#include "stream/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/number.h"
#include "base/temporary.h"
#include "stream/file.h"

enum { LINK_LIMIT = 40, NO_DESCRIPTOR = -1, PERMISSIONS = 0777, NEW_FILE_MODE = 0666 };

/* Opening such a name afresh would truncate a file that the shell had opened for appending. */
static int descriptor_named(const char *path)
{
	struct text text = text_of(path);
	long number = NO_DESCRIPTOR;
	if (text_is(text, "-") || text_is(text, "/dev/stdout"))
		return STDOUT_FILENO;
	if (text_is(text, "/dev/stderr"))
		return STDERR_FILENO;
	bool numbered = text_starts(text, "/dev/fd/") || text_starts(text, "/proc/self/fd/");
	return numbered && number_parse_whole(text_basename(text), INT_MAX, &number)
		       ? (int)number
		       : NO_DESCRIPTOR;
}

/* Returns the length of a path up to and with its last slash. */
static int folder_length(const char *path)
{
	return (int)(strlen(path) - text_basename(text_of(path)).length);
}

/* Unlike realpath(), this follows a link to a file that does not exist yet. For free(). */
static char *follow_links(const char *path)
{
	char *target = xstrdup(path);
	for (int i = 0; i < LINK_LIMIT && descriptor_named(target) == NO_DESCRIPTOR; i++) {
		char link[PATH_MAX];
		ssize_t length = readlink(target, link, sizeof link);
		if (length <= 0)
			break;
		char *next = string_printf("%.*s%.*s", link[0] == '/' ? 0 : folder_length(target),
					   target, (int)length, link);
		free(target);
		target = next;
	}
	return target;
}

enum output_target output_file_probe(const char *path)
{
	char *target = follow_links(path);
	bool is_descriptor = descriptor_named(target) != NO_DESCRIPTOR;
	free(target);
	struct stat status;
	if (is_descriptor)
		return OUTPUT_STREAM;
	if (stat(path, &status) != 0)
		return OUTPUT_ABSENT;
	return S_ISREG(status.st_mode)	 ? OUTPUT_REGULAR
	       : S_ISDIR(status.st_mode) ? OUTPUT_FOLDER
					 : OUTPUT_STREAM;
}

bool output_file_is(const char *path, const char *input)
{
	struct stat written;
	struct stat read;
	int fd = descriptor_named(path);
	bool exists = (fd == NO_DESCRIPTOR ? stat(path, &written) : fstat(fd, &written)) == 0;
	return exists && S_ISREG(written.st_mode) && file_status(input, &read) &&
	       written.st_dev == read.st_dev && written.st_ino == read.st_ino;
}

bool output_file_is_among(const char *path, const string_list *inputs)
{
	for (size_t i = 0; i < inputs->count; i++)
		if (output_file_is(path, inputs->at[i]))
			return true;
	return false;
}

static bool fail(const struct output_file *file, struct error *error)
{
	const char *cause = strerror(errno);
	error_set(error, "cannot write %s: %s", file->path, cause);
	return error_set_brief(error, cause);
}

/* Not every user may give a file away, and not every file system has modes. Neither is a reason to
 * lose the contents. */
static void copy_access(int fd, const char *target)
{
	struct stat old;
	mode_t mask = umask(0);
	umask(mask);
	bool exists = stat(target, &old) == 0;
	if (exists && fchown(fd, old.st_uid, old.st_gid) != 0 &&
	    fchown(fd, (uid_t)-1, old.st_gid) != 0)
		old.st_mode &= ~(mode_t)S_IRWXG;
	fchmod(fd, exists ? old.st_mode & PERMISSIONS : NEW_FILE_MODE & ~mask);
}

/* Returns a descriptor, or fails. Renaming would replace even a file that is read-only. */
static int open_beside(struct output_file *file, struct error *error)
{
	bool exists = access(file->target, W_OK) == 0;
	if (!exists && errno != ENOENT) {
		fail(file, error);
		return NO_DESCRIPTOR;
	}
	file->temporary =
		string_printf("%.*s.serac-XXXXXX", folder_length(file->target), file->target);
	int fd = temporary_create(file->temporary);
	if (fd >= 0) {
		copy_access(fd, file->target);
		return fd;
	}
	if (exists)
		error_set(error, "cannot replace %s: no file can be made in its folder: %s",
			  file->path, strerror(errno));
	free(file->temporary);
	file->temporary = NULL;
	return NO_DESCRIPTOR;
}

bool output_file_open(struct output_file *file, const char *path, struct error *error)
{
	*file = (struct output_file){.path = path, .target = follow_links(path)};
	enum output_target target = output_file_probe(path);
	int fd = descriptor_named(file->target);
	if (fd != NO_DESCRIPTOR)
		fd = fcntl(fd, F_DUPFD_CLOEXEC, 0);
	else if (target == OUTPUT_ABSENT || target == OUTPUT_REGULAR)
		fd = open_beside(file, error);
	else
		fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
	file->out = fd >= 0 ? fdopen(fd, "w") : NULL;
	if (file->out)
		return true;
	fail(file, error);
	if (fd >= 0)
		close(fd);
	return output_file_close(file, false, error);
}

bool output_file_close(struct output_file *file, bool wanted, struct error *error)
{
	/* A full disk may show only when the kernel writes the file out. */
	if (wanted && (fflush(file->out) != 0 || ferror(file->out) ||
		       (file->temporary && fsync(fileno(file->out)) != 0)))
		wanted = fail(file, error);
	if (file->out && fclose(file->out) != 0 && wanted)
		wanted = fail(file, error);
	if (file->temporary && wanted && rename(file->temporary, file->target) != 0)
		wanted = fail(file, error);
	if (file->temporary)
		temporary_end(!wanted);
	free(file->temporary);
	free(file->target);
	return wanted;
}

bool output_file_check(const char *path, struct error *error)
{
	struct output_file file;
	if (output_file_probe(path) == OUTPUT_STREAM)
		return true;
	if (!output_file_open(&file, path, error))
		return false;
	output_file_close(&file, false, error);
	return true;
}
