/* A report is written only when its input ends, which for a pipe or a recording may be in an hour.
 * This watches the load, and warns at once if the first samples lack the metric that was asked
 * for. On a terminal it also says what is being fetched. */
#ifndef SERAC_CLI_LOOKOUT_H
#define SERAC_CLI_LOOKOUT_H

#include "cli/command.h"

/* Does what load_run() does for the command's plan, and passes those messages to `say`. */
bool lookout_load(const struct command *command, void (*say)(const char *message),
		  struct load *load);

#endif
