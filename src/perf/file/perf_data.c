#include "perf/file/perf_data.h"

#include <unistd.h>

#include "formats/format.h"
#include "perf/file/fallback.h"

#ifdef HAVE_ELFUTILS
#include "perf/file/perf_file.h"
#include "perf/file/relay.h"
#include "perf/file/symfs_links.h"
#include "perf/import.h"
#endif

char *perf_data_file_of(const char *path)
{
	char *inner = string_printf("%s/data", path);
	if (strcmp(path, "-") != 0 && access(inner, F_OK) == 0)
		return inner;
	free(inner);
	return xstrdup(path);
}

void perf_data_list_files(const char *path, string_list *files)
{
	char *header = perf_data_file_of(path);
	array_push(files, header);
	bool more = text_is(text_basename(text_of(header)), "data");
	for (size_t i = 0; more; i++) {
		array_push(files, string_printf("%s.%zu", header, i));
		more = access(array_last(files), F_OK) == 0;
	}
}

static bool probe(struct text head)
{
	return text_starts(head, "PERFILE2") || text_starts(head, "2ELIFREP");
}

#ifdef HAVE_ELFUTILS
static void decode(struct perf_file *perf)
{
	struct reader *reader = perf->reader;
	struct perf_import *import = perf_import_start(reader, SIZE_MAX, &perf->sink);
	off_t from = 0;
	off_t to = 0;
	/* While a pipe is read, this thread takes snapshots of the builder, so no other may fill
	 * it. */
	bool parallel = reader->options.jobs > 1 && file_extent(reader->in, &from, &to);
	struct relay *relay = parallel ? relay_start(&perf->sink) : NULL;
	perf_file_read(perf);
	relay_finish(relay);
	perf_import_finish(import, reader);
}

/* A failed load shows no warnings, and the first of them may be why there are no samples. */
static bool require_samples(struct reader *reader)
{
	if (builder_count(reader->builder) > 0)
		return true;
	if (reader->warnings.count == 0)
		return error_set(&reader->error, "no samples: perf took none; record for longer, "
						 "or at a higher frequency (-F)");
	struct text cause = warning_cause(&reader->warnings.at[0]);
	return error_set(&reader->error, "no samples: %.*s", (int)cause.length, cause.at);
}

static void leave_to_perf(const struct perf_file *perf)
{
	struct reader *reader = perf->reader;
	const struct module_set *modules = &perf->decoder->machine.modules;
	char *reason = string_printf("serac cannot decode %s", perf->undecodable);
	struct symfs_links links = {0};
	if (builder_count(reader->builder) > 0)
		error_set(&reader->error, "%s; run `perf script -i FILE | serac`", reason);
	else
		perf_fallback_read(
			reader, &(struct perf_fallback){reason, symfs_links_make(&links, modules),
							!modules->search.other_host &&
								!modules->search.other_kernel});
	symfs_links_remove(&links);
	free(reason);
}

static bool read_perf_data(struct reader *reader)
{
	struct perf_file perf = {.reader = reader};
	decode(&perf);
	if (reader_ok(reader) && perf.undecodable)
		leave_to_perf(&perf);
	else if (reader_ok(reader))
		require_samples(reader);
	perf_file_free(&perf);
	return reader_ok(reader);
}
#else
static bool read_perf_data(struct reader *reader)
{
	return perf_fallback_read(
		reader,
		&(struct perf_fallback){"serac was built without elfutils", reader->options.symfs});
}
#endif

const struct format format_perf_data = {
	.name = "perf-data",
	.title = "perf.data",
	.probe = probe,
	.read = read_perf_data,
};
