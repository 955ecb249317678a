#include "perf/file/perf_file.h"

#include <errno.h>
#include <unistd.h>

#include "base/folders.h"
#include "base/pipe.h"
#include "perf/file/features.h"
#include "perf/file/file_header.h"
#include "perf/file/records.h"
#include "perf/warnings.h"

#define MAGIC UINT64_C(0x32454c4946524550) /* PERFILE2 */

enum { PIPE_HEADER_SIZE = 2 * WORD, FILE_HEADER_SIZE = 13 * WORD };

static bool await_bytes(struct stream *in, size_t count)
{
	while (stream_peek(in).length < count)
		if (!stream_fill(in))
			return error_set(in->error, "the file ends at byte %zu, within its header",
					 stream_peek(in).length);
	return true;
}

static bool is_directory(const char *path)
{
	struct stat status;
	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* The path of another file of the recording, for free(). */
static char *sibling_path(const struct recording *recording, const char *name)
{
	if (is_directory(recording->reader->path))
		return string_printf("%s/%s", recording->reader->path, name);
	struct text path = text_of(recording->reader->path);
	return string_printf("%.*s%s", (int)(path.length - text_basename(path).length), path.at,
			     name);
}

typedef ARRAY(struct data_file) data_files;

/* `perf record --threads` has each of its threads write a file: data.0, data.1 and so on. */
static void open_siblings(struct recording *recording, data_files *files, string_list *names)
{
	for (bool more = true; more && reader_ok(recording->reader);) {
		char *name = string_printf("data.%zu", names->count);
		array_push(names, name);
		char *path = sibling_path(recording, name);
		struct error error = {0};
		more = access(path, F_OK) == 0;
		struct stream *in = more ? file_open(path, recording->reader->watch, &error) : NULL;
		if (in) {
			in->error = &recording->reader->error;
			array_push(files, (struct data_file){{in}, name});
		} else if (more) {
			error_set(&recording->reader->error, "%s: %s", name, error.text);
		} else if (names->count == 1) {
			error_set(
				&recording->reader->error,
				"its samples are in the files data.0, data.1 and so on, which are "
				"not there; open the whole directory that perf made");
		}
		free(path);
	}
}

static void read_regular_file(struct recording *recording, struct stream *file)
{
	struct file_layout layout;
	if (!await_bytes(file, FILE_HEADER_SIZE) || !file_header_read(recording, file, &layout))
		return;
	data_files files = {0};
	string_list names = {0};
	struct stream *data = file_slice(file, layout.data_from, layout.data_to, file->error);
	array_push(&files, (struct data_file){{data, (uint64_t)layout.data_from}});
	if (layout.has_siblings)
		open_siblings(recording, &files, &names);
	data_read(recording, files.at, files.count);
	for (size_t i = 0; i < files.count; i++)
		stream_close(files.at[i].records.in);
	array_free(&files);
	string_list_free(&names);
}

static bool copy_stream(struct stream *in, int fd)
{
	do {
		struct text bytes = stream_peek(in);
		if (!write_all(fd, bytes))
			return false;
		stream_skip(in, bytes.length);
	} while (stream_fill(in));
	return true;
}

/* The end of a file must be read before its samples, which a pipe or a decompressor cannot do. */
static void read_through_copy(struct recording *recording)
{
	struct stream *in = recording->reader->in;
	char *path = string_printf("%s/serac-XXXXXX", folder_for_temporary());
	int fd = mkstemp(path);
	if (fd < 0 || !copy_stream(in, fd))
		error_set(in->error, "cannot make a temporary copy as %s: %s; see TMPDIR", path,
			  strerror(errno));
	struct stream *copy = stream_failed(in) ? NULL : file_open(path, NULL, in->error);
	if (fd >= 0)
		unlink(path);
	if (copy)
		read_regular_file(recording, copy);
	stream_close(copy);
	if (fd >= 0)
		close(fd);
	free(path);
}

static void read_pipe_format(struct recording *recording, bool regular)
{
	recording->live = !regular;
	stream_skip(recording->reader->in, PIPE_HEADER_SIZE);
	data_read(recording, &(struct data_file){{recording->reader->in, PIPE_HEADER_SIZE}}, 1);
}

static void start_decoder(struct recording *recording)
{
	struct file_search search = {.symfs = recording->reader->options.symfs};
	bool directory = is_directory(recording->reader->path);
	char *path = directory ? sibling_path(recording, "data") : xstrdup(recording->reader->path);
	struct stat status;
	if (file_status(path, &status) && S_ISREG(status.st_mode))
		search.ended = status.st_mtim;
	free(path);
	if (directory)
		search.kallsyms = recording->kallsyms =
			sibling_path(recording, "kcore_dir/kallsyms");
	recording->decoder = perf_decoder_new(&search, recording->sink);
	features_assume_this_machine(recording->decoder);
}

void recording_read(struct recording *recording)
{
	struct stream *in = recording->reader->in;
	start_decoder(recording);
	if (!await_bytes(in, PIPE_HEADER_SIZE))
		return;
	uint64_t magic = word_at(stream_peek(in), 0);
	off_t from = 0;
	off_t to = 0;
	bool regular = file_extent(in, &from, &to);
	if (magic == __builtin_bswap64(MAGIC))
		recording->undecodable = "numbers in another byte order";
	else if (magic != MAGIC)
		error_set(in->error, "byte 0: this does not start as perf.data does");
	else if (word_at(stream_peek(in), 1) == PIPE_HEADER_SIZE)
		read_pipe_format(recording, regular);
	else if (regular)
		read_regular_file(recording, in);
	else
		read_through_copy(recording);
	if (stream_failed(in) || recording->undecodable)
		return;
	perf_warn_of_losses(recording->reader, recording->decoder,
			    perf_counts_lost(&recording->decoder->counts));
	perf_warn_of_stacks(recording->reader, recording->decoder);
}

void recording_free(struct recording *recording)
{
	perf_decoder_free(recording->decoder);
	free(recording->kallsyms);
}
