/* A report is written only when its input ends, which for a pipe or a recording may be in an hour.
 * This watches the load, and warns at once if the first samples lack the metric that was asked
 * for. */
#ifndef SERAC_CLI_METRIC_CHECK_H
#define SERAC_CLI_METRIC_CHECK_H

#include "cli/command.h"

/* Does what load_run() does for the command's plan, and passes any such warning to `say`. */
bool metric_check_load(const struct command *command, void (*say)(const char *message),
		       struct load *load);

#endif
