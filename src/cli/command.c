#include "cli/command.h"

#include <getopt.h>
#include <unistd.h>

#include "base/parallel.h"
#include "cli/config.h"
#include "cli/near_miss.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/recording.h"
#include "keys/actions.h"

/* getopt_long() returns this plus the index in the table for a long option. */
enum { FIRST_LONG = 0x100 };

struct given {
	const struct option_spec *option;
	const char *value;
};

typedef ARRAY(struct given) given_list;

static const struct option_spec *option_for(int code)
{
	if (code >= FIRST_LONG)
		return &options[code - FIRST_LONG];
	if (code == 'h')
		return &option_brief_help;
	for (const struct option_spec *option = options; code != 0 && option->name; option++)
		if (option->letter == code)
			return option;
	return NULL;
}

static bool refuse(int code, char **argv, struct error *error)
{
	const struct option_spec *option = option_for(optopt);
	if (option)
		return error_usage(error, "--%s %s", option->name,
				   code == ':' ? "needs a value" : "takes no value");
	if (optopt != 0)
		return error_usage(error, "unknown option -%c; see serac --help", optopt);
	return error_usage(error, "unknown or ambiguous option %s; see serac --help",
			   argv[optind - 1]);
}

static bool scan_arguments(given_list *given, int argc, char **argv, struct error *error)
{
	ARRAY(struct option) table = {0};
	struct buffer letters = {0};
	/* The options after a command's name are its own. */
	buffer_printf(&letters, "%s:", recording_is_among(argv) ? "+" : "");
	for (const struct option_spec *option = options; option->name; option++) {
		int takes = !option->value     ? no_argument
			    : option->optional ? optional_argument
					       : required_argument;
		array_push(&table, (struct option){option->name, takes, NULL,
						   FIRST_LONG + (int)(option - options)});
		if (option->letter)
			buffer_printf(&letters, "%c%s", option->letter, option->value ? ":" : "");
	}

	array_push(&table, (struct option){0});
	optind = 0;
	int code = 0;
	while (error->status == STATUS_OK &&
	       (code = getopt_long(argc, argv, buffer_string(&letters), table.at, NULL)) != -1) {
		if (code == '?' || code == ':')
			refuse(code, argv, error);
		else
			array_push(given, (struct given){option_for(code), optarg});
		while (code >= FIRST_LONG && option_for(code)->many && optind < argc &&
		       (argv[optind][0] != '-' || argv[optind][1] == '\0'))
			array_push(given, (struct given){option_for(code), argv[optind++]});
	}
	array_free(&table);
	buffer_free(&letters);
	return error->status == STATUS_OK;
}

/* The configuration comes before the arguments, so whether to read it is found on a trial run.
 * Help must work even when it is broken. */
static bool wants_config(const given_list *given)
{
	struct command trial = {0};
	struct error ignored = {0};
	for (size_t i = 0; i < given->count; i++)
		if (!given->at[i].option->value)
			option_apply(given->at[i].option, &trial, NULL, &ignored);
	command_free(&trial);
	return !trial.no_config && trial.task < TASK_HELP;
}

/* The configuration may hold such options for any run, so only the arguments are looked at. */
static bool check_companions(const struct command *command, const given_list *given,
			     struct error *error)
{
	size_t ranges = 0;
	for (size_t i = 0; i < given->count && command->task < TASK_HELP; i++) {
		const struct option_spec *option = given->at[i].option;
		ranges += strcmp(option->name, "time") == 0;
		if (ranges > 1)
			return error_usage(error, "--time is given twice; to compare two ranges, "
						  "give the earlier to --against");
		if (option->for_recording && !recording_is_wanted(command))
			return error_usage(error, "--%s goes with --record or --pid", option->name);
		if (strcmp(option->name, "runs") == 0 && !command->versus)
			return error_usage(error, "--runs goes with --versus");
		if (strcmp(option->name, "asm") == 0 && !command->list)
			return error_usage(error, "--asm goes with --list; in the viewer, press a");
	}
	return true;
}

/* Names are changed before the filters that match them, so that a pattern matches what is shown.
 * Recursion is collapsed last, since the other filters can make more of it. Filters of one kind
 * keep their order. */
static bool order_filters(struct command *command, struct error *error)
{
	for (enum filter_kind kind = 0; kind < FILTER_KINDS; kind++)
		for (size_t i = 0; i < command->filters.count; i++)
			if (command->filters.at[i]->kind == kind &&
			    !settings_add_filter(&command->view.settings, command->filters.at[i]))
				return error_usage(error,
						   "more than the limit of %d filters and renames",
						   FILTER_LIMIT);
	return true;
}

static bool check_parts(const struct settings *settings, struct error *error)
{
	static const char *const needs[] = {[AGAINST_REST] = "--time or --tag",
					    [AGAINST_RANGE] = "--time",
					    [AGAINST_TAG] = "--tag"};
	struct parts_choice parts = settings_parts(settings);
	return settings->against.kind == AGAINST_NOTHING || parts_are_chosen(&parts) ||
	       error_usage(error, "--against names the part before; choose the part after with %s",
			   needs[settings->against.kind]);
}

/* With no file named, the input is a pipe, or else what `perf record` last wrote here. */
static void choose_inputs(struct command *command, char **operands)
{
	const struct sides *sides = &command->sides;
	for (size_t i = 0; i < sides->paths.count; i++)
		array_push(&command->inputs,
			   input_of_operand(sides->paths.at[i], &command->strings));
	for (; *operands; operands++)
		array_push(&command->inputs, input_of_operand(*operands, &command->strings));
	if (command->inputs.count == 0) {
		bool piped = !isatty(STDIN_FILENO);
		array_push(&command->inputs, input_of_path(piped ? "-" : "perf.data"));
		command->lacks_input = !piped && access("perf.data", F_OK) != 0;
	}
	command->plan.inputs = command->inputs.at;
	command->plan.count = command->inputs.count;
}

static void name_inputs(struct command *command)
{
	const struct load_plan *plan = &command->plan;
	command->view.names[AFTER] = plan->inputs[plan->count - 1].name;
	if (plan->merge && plan->count > 1) {
		array_push(&command->strings, string_printf("%zu files merged", plan->count));
		command->view.names[AFTER] = array_last(&command->strings);
	} else if (plan->count == 2) {
		command->view.names[BEFORE] = plan->inputs[0].name;
	}
}

static bool check_operands(const struct command *command, char *const *operands,
			   struct error *error)
{
	const char *first = operands[0];
	if (command->task == TASK_TOP && first && text_all(text_of(first), is_digit) &&
	    access(first, F_OK) != 0)
		return error_usage(error,
				   "%s: no such file; for that many rows write --top=%s, and for "
				   "that process -p %s",
				   first, first, first);
	return near_miss_check(operands, error);
}

static bool check_inputs(const struct command *command, struct error *error)
{
	const struct load_plan *plan = &command->plan;
	size_t from_stdin = 0;
	for (size_t i = 0; i < plan->count; i++)
		from_stdin += plan->inputs[i].path && strcmp(plan->inputs[i].path, "-") == 0;
	if (plan->count > 2 && !plan->merge && plan->before_count == 0)
		return error_usage(
			error, "give one file to view or two to compare; --merge sums any number, "
			       "and --before and --after compare several runs");
	if (from_stdin > 1)
		return error_usage(error, "standard input can be only one of the inputs");
	if (plan->echo && (plan->count > 1 || command->task != TASK_VIEW))
		return error_usage(error,
				   "--echo takes one input, and needs standard output for itself");
	if (load_before_count(plan) > 0 && plan->options.counts == 2)
		return error_usage(error, "each file of a pair has one count column; --columns=2 "
					  "is for a single file");
	if (plan->count > 1 && command->view.settings.mode->is_chart)
		return error_usage(error,
				   "no flame chart: separate profiles have no common time axis");
	return true;
}

static void set_defaults(struct command *command)
{
	*command = (struct command){.keymap = actions_default_keymap(),
				    .plan.options.jobs = parallel_cores()};
	command->view = (struct view_options){.settings = settings_default(&mode_graph),
					      .keymap = &command->keymap};
}

static bool apply_options(struct command *command, const given_list *given, struct error *error)
{
	bool sound = !wants_config(given) || config_read(command, error);
	for (size_t i = 0; sound && i < given->count; i++)
		sound = option_apply(given->at[i].option, command, given->at[i].value, error);
	return sound && check_companions(command, given, error) &&
	       (command->task >= TASK_HELP || output_choose_task(command, error));
}

/* When a recording is saved as pprof, options in the configuration that drop samples are ignored,
 * since what they drop would be lost for good. That is known only after all options have been
 * applied, so they are applied again. */
static bool apply_untrimmed(struct command *command, const given_list *given, struct error *error)
{
	command_free(command);
	set_defaults(command);
	command->untrimmed = true;
	return apply_options(command, given, error);
}

static bool parse(struct command *command, int argc, char **argv, struct error *error)
{
	set_defaults(command);
	given_list given = {0};
	bool sound =
		scan_arguments(&given, argc, argv, error) && apply_options(command, &given, error);
	if (sound && recording_is_wanted(command) && command->task == TASK_PPROF)
		sound = apply_untrimmed(command, &given, error);
	array_free(&given);
	if (!sound || command->task >= TASK_HELP)
		return sound;
	command->view.settings.verbatim =
		command->task == TASK_FOLDED || command->task == TASK_PPROF;
	command->view.settings.wall_if_idle = command->task == TASK_VIEW;
	/* A zoom is into one root, which must have both sides. */
	command->view.settings.roots_apart = command->view.settings.verbatim && !command->view.zoom;
	command->view.settings.filters_before_range = command->filters.count;
	if (!order_filters(command, error) || !check_parts(&command->view.settings, error))
		return false;
	if (recording_is_wanted(command))
		return recording_check(command, argv + optind, error);

	if (!check_operands(command, argv + optind, error))
		return false;
	choose_inputs(command, argv + optind);
	name_inputs(command);
	if (command->sides.paths.count > 0 &&
	    !sides_apply(&command->sides, &command->plan, command->view.names, error))
		return false;
	return check_inputs(command, error);
}

/* In `serac ./prog --fast` and `serac record -p 7`, the option is not what is wrong. The arguments
 * are copied because getopt_long() reorders them. */
bool command_parse(struct command *command, int argc, char **argv, struct error *error)
{
	char **typed = xmemdup(argv, (size_t)argc + 1, sizeof *argv);
	struct error advice = {0};
	bool sound = parse(command, argc, argv, error);
	if (!sound && error->status == STATUS_USAGE && !near_miss_check(typed + 1, &advice)) {
		*error = advice;
		error->status = STATUS_USAGE;
	}
	free(typed);
	return sound;
}

void command_free(struct command *command)
{
	while (command->filters.count > 0)
		filter_free(array_pop(&command->filters));

	array_free(&command->filters);
	filter_free(command->against_tag);
	array_free(&command->recording.pids);
	array_free(&command->inputs);
	sides_free(&command->sides);
	string_list_free(&command->strings);
	string_list_free(&command->view.inputs);
	keymap_free(&command->keymap);
}
