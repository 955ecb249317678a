#include "perf/file/fallback.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/pipe.h"
#include "base/process.h"
#include "formats/format.h"

/* The start of what perf wrote to its standard error, on one line. */
static void add_remarks(FILE *remarks, struct buffer *out)
{
	char start[300];
	rewind(remarks);
	struct text rest = {start, fread(start, 1, sizeof start, remarks)};
	while (rest.length > 0) {
		struct text line = text_trim(text_take_until(&rest, '\n'));
		if (line.length > 0) {
			buffer_add(out, out->bytes.count == 0 ? TEXT("perf says: ") : TEXT(" "));
			buffer_add(out, line);
		}
	}
}

/* Unless it is asked, perf leaves out a tracepoint's period and all frames past the 127th, and does
 * not let root open another user's file. Naming any field drops a tracepoint's frames, and
 * --symfs drops the kernel's names. */
static void read_from_perf(struct reader *reader, const struct perf_fallback *fallback,
			   FILE *remarks)
{
	int ends[2];
	pipe_open(ends, 0);
	char *input = string_printf("--input=%s", reader->path);
	char *symfs = fallback->symfs ? string_printf("--symfs=%s", fallback->symfs) : NULL;
	char *kallsyms = fallback->same_kernel ? "--kallsyms=/proc/kallsyms" : NULL;
	char *fields = "--fields=+pid,+period,+ip,+sym,+dso";
	char *command[] = {"perf", "script", "--force", "--max-stack=8192", fields, input,
			   symfs,  kallsyms, NULL};
	pid_t perf = process_start(command, -1, ends[1], fileno(remarks));
	if (perf < 0)
		error_set(
			&reader->error,
			"%s, and cannot run perf (%s); where it is installed, run `perf script -i "
			"%s > perf.txt` and open that",
			fallback->reason, strerror(errno), reader->path);
	free(input);
	free(symfs);
	close(ends[1]);
	stream_close(reader->in);
	reader->in = file_from_pipe(ends[0], reader->watch, &reader->error);
	if (perf < 0)
		return;
	if (!format_perf_script.read(reader))
		kill(perf, SIGKILL);
	bool succeeded = process_succeeded(perf);
	struct buffer said = {0};
	add_remarks(remarks, &said);
	if (said.bytes.count > 0)
		reader_warn(reader, "%s", buffer_string(&said));
	if (!succeeded)
		error_set(&reader->error, "`perf script -i %s` failed; run it to see why. %s",
			  reader->path, buffer_string(&said));
	buffer_free(&said);
}

bool perf_fallback_read(struct reader *reader, const struct perf_fallback *fallback)
{
	off_t from = 0;
	off_t to = 0;
	if (strcmp(reader->path, "-") == 0 || !file_extent(reader->in, &from, &to))
		return error_set(&reader->error,
				 "%s, and perf needs a plain file; save it and run "
				 "`serac FILE`, or `perf script -i FILE | serac`",
				 fallback->reason);
	FILE *remarks = tmpfile();
	if (!remarks)
		return error_set(
			&reader->error,
			"cannot make a temporary file (%s); run `perf script -i %s | serac`",
			strerror(errno), reader->path);
	/* What counts as progress from here on is perf's output, of unknown length. */
	if (reader->watch)
		reader->watch->bytes_expected -= (size_t)(to - from);
	read_from_perf(reader, fallback, remarks);
	fclose(remarks);
	return reader_ok(reader);
}
