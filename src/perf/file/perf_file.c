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

/* The path of another file of the perf.data, for free(). */
static char *sibling_path(const struct perf_file *perf, const char *name)
{
	if (is_directory(perf->reader->path))
		return string_printf("%s/%s", perf->reader->path, name);
	struct text path = text_of(perf->reader->path);
	return string_printf("%.*s%s", (int)(path.length - text_basename(path).length), path.at,
			     name);
}

typedef ARRAY(struct record_file) record_files;

/* `perf record --threads` has each of its threads write a file: data.0, data.1 and so on. */
static void open_siblings(struct perf_file *perf, record_files *files, string_list *names)
{
	for (bool more = true; more && reader_ok(perf->reader);) {
		char *name = string_printf("data.%zu", names->count);
		array_push(names, name);
		char *path = sibling_path(perf, name);
		struct error error = {0};
		more = access(path, F_OK) == 0;
		struct stream *in = more ? file_open(path, perf->reader->watch, &error) : NULL;
		if (in) {
			in->error = &perf->reader->error;
			array_push(files, (struct record_file){.records.in = in, .name = name});
		} else if (more) {
			error_set(&perf->reader->error, "%s: %s", name, error.text);
		} else if (names->count == 1) {
			error_set(
				&perf->reader->error,
				"its samples are in the files data.0, data.1 and so on, which are "
				"not there; open the whole directory that perf made");
		}
		free(path);
	}
}

static void read_regular_file(struct perf_file *perf, struct stream *file)
{
	struct file_layout layout;
	if (!await_bytes(file, FILE_HEADER_SIZE) || !file_header_read(perf, file, &layout))
		return;
	record_files files = {0};
	string_list names = {0};
	struct stream *data = file_slice(file, layout.data_from, layout.data_to, file->error);
	array_push(&files, (struct record_file){
				   .records = {.in = data, .offset = (uint64_t)layout.data_from}});
	if (layout.has_siblings)
		open_siblings(perf, &files, &names);
	records_read(perf, files.at, files.count);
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
static void read_through_copy(struct perf_file *perf)
{
	struct stream *in = perf->reader->in;
	char *path = string_printf("%s/serac-XXXXXX", folder_for_temporary());
	int fd = mkstemp(path);
	if (fd < 0 || !copy_stream(in, fd))
		error_set(in->error, "cannot make a temporary copy as %s: %s; see TMPDIR", path,
			  strerror(errno));
	struct stream *copy = stream_failed(in) ? NULL : file_open(path, NULL, in->error);
	if (fd >= 0)
		unlink(path);
	if (copy)
		read_regular_file(perf, copy);
	stream_close(copy);
	if (fd >= 0)
		close(fd);
	free(path);
}

static void read_pipe_format(struct perf_file *perf, bool regular)
{
	perf->live = !regular;
	stream_skip(perf->reader->in, PIPE_HEADER_SIZE);
	struct record_file file = {.records = {.in = perf->reader->in, .offset = PIPE_HEADER_SIZE}};
	records_read(perf, &file, 1);
}

static void start_decoder(struct perf_file *perf)
{
	struct file_search search = {.symfs = perf->reader->options.symfs};
	bool directory = is_directory(perf->reader->path);
	char *path = directory ? sibling_path(perf, "data") : xstrdup(perf->reader->path);
	struct stat status;
	if (file_status(path, &status) && S_ISREG(status.st_mode)) {
		search.ended = status.st_mtim;
		search.owner = status.st_uid;
	}
	free(path);
	if (directory)
		search.kallsyms = perf->kallsyms = sibling_path(perf, "kcore_dir/kallsyms");
	perf->decoder = perf_decoder_new(&search, perf->sink);
	features_assume_this_machine(perf->decoder);
}

void perf_file_read(struct perf_file *perf)
{
	struct stream *in = perf->reader->in;
	start_decoder(perf);
	if (!await_bytes(in, PIPE_HEADER_SIZE))
		return;
	uint64_t magic = word_at(stream_peek(in), 0);
	off_t from = 0;
	off_t to = 0;
	bool regular = file_extent(in, &from, &to);
	if (magic == __builtin_bswap64(MAGIC))
		perf->undecodable = "numbers in another byte order";
	else if (magic != MAGIC)
		error_set(in->error, "byte 0: this does not start as perf.data does");
	else if (word_at(stream_peek(in), 1) == PIPE_HEADER_SIZE)
		read_pipe_format(perf, regular);
	else if (regular)
		read_regular_file(perf, in);
	else
		read_through_copy(perf);
	if (stream_failed(in) || perf->undecodable)
		return;
	perf_warn_of_losses(perf->reader, perf->decoder, perf_counts_lost(&perf->decoder->counts));
	perf_warn_of_modules(perf->reader, perf->decoder);
	perf_warn_of_stacks(perf->reader, perf->decoder);
}

void perf_file_free(struct perf_file *perf)
{
	perf_decoder_free(perf->decoder);
	free(perf->kallsyms);
}
