#include "cli/recording.h"

#include <limits.h>
#include <signal.h>
#include <unistd.h>

#include "base/number.h"
#include "cli/options.h"
#include "record/recorder.h"

/* The kernel's clock ticks no faster. */
enum { HIGHEST_FREQUENCY = 100000 };

const char *const recording_unwinds[] = {"dwarf", "fp", NULL};

/* Blanks separate too, so that the output of pidof or pgrep can be given in quotes. */
bool recording_set_pids(const struct option_use *use)
{
	pid_list *pids = &use->command->recording.pids;
	const char *at = use->value;
	do {
		struct text word = {at, strcspn(at, ", \n")};
		long pid = 0;
		if (!number_parse_whole(word, INT_MAX, &pid) || pid == 0)
			return error_usage(
				use->error,
				"--pid: '%s' is not a list of process ids; to go by name, "
				"write -p \"$(pidof NAME)\"",
				use->value);
		array_push(pids, (pid_t)pid);
		at += word.length + strspn(at + word.length, ", \n");
	} while (*at != '\0');
	return true;
}

bool recording_set_duration(const struct option_use *use)
{
	struct text number = text_of(use->value);
	double *duration = &use->command->recording.duration;
	number.length -= text_ends(number, "s");
	return (!number_parse_weight(number, duration) && *duration > 0) ||
	       error_usage(use->error, "--duration: '%s' is not a number of seconds", use->value);
}

bool recording_set_frequency(const struct option_use *use)
{
	long *frequency = &use->command->recording.frequency;
	return (number_parse_whole(text_of(use->value), HIGHEST_FREQUENCY, frequency) &&
		*frequency > 0) ||
	       error_usage(use->error, "--frequency: '%s' is not a whole number from 1 to %d",
			   use->value, HIGHEST_FREQUENCY);
}

bool recording_is_among(char *const *arguments)
{
	for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
		if (text_starts(text_of(*arguments), "--rec") &&
		    text_starts(TEXT("--record"), *arguments))
			return true;
	return false;
}

bool recording_check(struct command *command, char *const *operands, struct error *error)
{
	const struct load_plan *plan = &command->plan;
	bool attaches = command->recording.pids.count > 0;
	if (attaches && (command->records_command || operands[0]))
		return error_usage(error, "--pid takes neither a command nor a file; separate "
					  "several ids with commas");
	if (command->records_command && !operands[0])
		return error_usage(error,
				   "--record needs a command: serac --record COMMAND [ARG...]");
	if (command->sides.paths.count > 0)
		return error_usage(
			error,
			"--before and --after are for files; save each recording with -o first");
	if (plan->merge || plan->echo)
		return error_usage(error, "--%s is for files; save the recording with -o first",
				   plan->merge ? "merge" : "echo");
	command->recording.command = attaches ? NULL : operands;
	return true;
}

#ifdef HAVE_PERF_EVENT
/* This is global because a signal handler takes no context. */
static struct recorder *interruptible;

static void interrupt(int number)
{
	(void)number;
	recorder_interrupt(interruptible);
}

/* SIGINT is taken even if it is ignored, as it is in a script's background job, since that is how
 * such a script would end the recording. SIGHUP stays ignored, as under nohup. The handlers last,
 * since a hang-up brings several signals and people press ^C twice. */
static void handle_interrupts(void (*handler)(int))
{
	struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	struct sigaction hang_up;
	if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
		sigaction(SIGHUP, &action, NULL);
}

void recording_open(struct command *command, struct error *error)
{
	if (!recording_is_wanted(command) || error->status != STATUS_OK)
		return;
	command->recording.for_viewer = command->task == TASK_VIEW;
	struct recorder *recorder = recorder_open(&command->recording, error);
	if (!recorder)
		return;
	command->view.names[AFTER] = recorder_name(recorder);
	array_push(&command->inputs, (struct input){.name = recorder_name(recorder),
						    .record = recorder_read,
						    .recorder = recorder});
	command->plan.inputs = command->inputs.at;
	command->plan.count = 1;
	if (command->task == TASK_VIEW)
		return;
	interruptible = recorder;
	handle_interrupts(interrupt);
	/* ^C or a hang-up also ends the rest of a pipeline. The write must then fail, and not end
	 * serac, so that the recording is kept. */
	signal(SIGPIPE, SIG_IGN);
	if (!command->recording.command && !command->quiet && isatty(STDERR_FILENO))
		fputs("serac: recording; ^C ends it and writes the report\n", stderr);
}

void recording_close(struct command *command)
{
	if (interruptible)
		handle_interrupts(SIG_IGN);
	interruptible = NULL;
	for (size_t i = 0; i < command->inputs.count; i++)
		recorder_close(command->inputs.at[i].recorder);
}
#else
void recording_open(struct command *command, struct error *error)
{
	if (recording_is_wanted(command))
		error_set(error, "this serac was built without recording, which needs Linux and "
				 "elfutils; record with another profiler, and open its file");
}

void recording_close(struct command *command)
{
	(void)command;
}
#endif
