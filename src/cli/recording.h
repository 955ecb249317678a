/* The options that record, and making a recording the input of a command. */
#ifndef SERAC_CLI_RECORDING_H
#define SERAC_CLI_RECORDING_H

#include "cli/command.h"

struct option_use;

/* For the table of options. */
extern const char *const recording_unwinds[];
bool recording_set_pids(const struct option_use *use);
bool recording_set_duration(const struct option_use *use);
bool recording_set_frequency(const struct option_use *use);
bool recording_set_event(const struct option_use *use);

/* Tells, before the arguments are parsed, whether --record or its abbreviation is one of them. */
bool recording_is_among(char *const *arguments);

static inline bool recording_is_wanted(const struct command *command)
{
	return command->records_command || command->versus || command->recording.pids.count > 0;
}

/* Takes the operands, which end with NULL, as the command to record if one is wanted. Fails with a
 * usage error if the options do not go together. */
bool recording_check(struct command *command, char *const *operands, struct error *error);

/* If a recording is wanted, opens it and makes it the plan's input. The task must be settled. Under
 * a report, SIGINT, SIGTERM and SIGHUP end the recording, and no longer end serac. */
void recording_open(struct command *command, struct error *error);
void recording_close(struct command *command);

/* Fails a load that is otherwise sound if a command of --versus failed in it. */
void recording_check_outcome(const struct command *command, struct load *load);

#endif
