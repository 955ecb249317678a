#include "cli/recording.h"

#include <limits.h>
#include <signal.h>
#include <unistd.h>

#include "base/number.h"
#include "cli/options.h"
#include "record/recorder.h"
#include "record/versus.h"

/* The kernel's clock ticks no faster. */
enum { HIGHEST_FREQUENCY = 100000 };

enum { DEFAULT_RUNS = 5 };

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

bool recording_set_event(const struct option_use *use)
{
	use->command->recording.event = generic_event_named(use->value);
	if (use->command->recording.event)
		return true;
	struct buffer names = {0};
	generic_events_list(&names);
	error_usage(use->error, "--event: '%s' is not one of %s", use->value,
		    buffer_string(&names));
	buffer_free(&names);
	return false;
}

bool recording_is_among(char *const *arguments)
{
	for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
		if (text_starts(text_of(*arguments), "--rec") &&
		    text_starts(TEXT("--record"), *arguments))
			return true;
	return false;
}

static bool check_versus(const struct command *command, char *const *operands, struct error *error)
{
	if (command->records_command || command->recording.pids.count > 0)
		return error_usage(error, "--versus goes with neither --record nor --pid");
	if (!operands[0] || !operands[1] || operands[2] || !*operands[0] || !*operands[1])
		return error_usage(error, "--versus takes two commands, each in quotes: serac "
					  "--versus './old input' './new input'");
	if (command->view.settings.against.kind != AGAINST_NOTHING)
		return error_usage(error,
				   "--against compares parts of one profile, and --versus two");
	return !command->view.settings.mode->is_chart ||
	       error_usage(error, "no flame chart: separate runs have no common time axis");
}

bool recording_check(struct command *command, char *const *operands, struct error *error)
{
	const struct load_plan *plan = &command->plan;
	bool attaches = command->recording.pids.count > 0;
	if (command->versus && !check_versus(command, operands, error))
		return false;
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
	command->operands = operands;
	command->recording.command = command->records_command ? operands : NULL;
	return true;
}

void recording_check_outcome(const struct command *command, struct load *load)
{
	const struct warning *failed = warning_list_find(&load->warnings, WARNING_COMMAND_FAILED);
	if (command->versus && failed)
		error_set(&load->error,
			  "--versus: a command failed, and only the runs before it are compared");
}

#ifdef HAVE_PERF_EVENT
/* These are global because a signal handler takes no context. At most one is set. */
static struct recorder *single;
static struct versus *series;

static void interrupt(int number)
{
	(void)number;
	if (series)
		versus_interrupt(series);
	else
		recorder_interrupt(single);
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

static void say_stage(const char *stage)
{
	fprintf(stderr, "serac: %s\n", stage);
}

static bool open_versus(struct command *command, bool talks, struct error *error)
{
	struct versus_request request = {{command->operands[BEFORE], command->operands[AFTER]},
					 command->runs > 0 ? command->runs : DEFAULT_RUNS,
					 command->recording,
					 talks ? say_stage : NULL};
	series = versus_open(request, error);
	command->view.names[AFTER] = command->operands[AFTER];
	array_push(&command->inputs,
		   (struct input){.name = "--versus", .record = versus_read, .recorder = series});
	return series != NULL;
}

static bool open_single(struct command *command, struct error *error)
{
	single = recorder_open(&command->recording, error);
	if (!single)
		return false;
	command->view.names[AFTER] = recorder_name(single);
	array_push(&command->inputs, (struct input){.name = recorder_name(single),
						    .record = recorder_read,
						    .recorder = single});
	return true;
}

void recording_open(struct command *command, struct error *error)
{
	if (!recording_is_wanted(command) || error->status != STATUS_OK)
		return;
	command->recording.for_viewer = command->task == TASK_VIEW;
	bool talks = command->task != TASK_VIEW && !command->quiet && isatty(STDERR_FILENO);
	if (command->versus ? !open_versus(command, talks, error) : !open_single(command, error))
		return;
	command->plan.inputs = command->inputs.at;
	command->plan.count = 1;
	if (command->task == TASK_VIEW)
		return;
	handle_interrupts(interrupt);
	/* ^C or a hang-up also ends the rest of a pipeline. The write must then fail, and not end
	 * serac, so that the recording is kept. */
	signal(SIGPIPE, SIG_IGN);
	if (talks && command->recording.pids.count > 0)
		say_stage("recording; ^C ends it and writes the report");
}

void recording_close(struct command *command)
{
	if ((single || series) && command->task != TASK_VIEW)
		handle_interrupts(SIG_IGN);
	recorder_close(single);
	versus_close(series);
	single = NULL;
	series = NULL;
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
