/* Where a report goes: to standard output, or to the file that -o names. */
#ifndef SERAC_CLI_OUTPUT_H
#define SERAC_CLI_OUTPUT_H

#include <stdio.h>

#include "cli/command.h"

/* If the command has a file and no report, chooses one by the file's suffix, which may also
 * give a table its notation. Fails if the report has no such notation. */
bool output_choose_task(struct command *command, struct error *error);

/* Lists the command's inputs in its view's options. Fails if the report could not be written, or
 * would replace one of them, so that no long load or recording is wasted. */
bool output_prepare(struct command *command, struct error *error);

/* Writes a report to `out`, and leaves the checking of `out` to its caller. If it sets the load's
 * error, it writes either nothing or, like a check that does not pass, a whole report. */
typedef void report_writer(FILE *out, const struct command *command, struct view *view,
			   bool unicode, struct load *load);

/* Unless a whole report is written, an existing file stays as it was. So does a binary or a
 * source file that the profile led to. */
void output_write(const struct command *command, report_writer *write, struct view *view,
		  bool unicode, struct load *load);

#endif
