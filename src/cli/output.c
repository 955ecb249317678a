#include "cli/output.h"

#include <unistd.h>

#include "modes/source/listing.h"
#include "report/report.h"
#include "state/export_state.h"
#include "stream/output_file.h"

static bool choose_by_suffix(struct command *command, struct error *error)
{
	static const enum task tasks[] = {
		[EXPORT_SVG] = TASK_SVG,       [EXPORT_PPROF] = TASK_PPROF,
		[EXPORT_FOLDED] = TASK_FOLDED, [EXPORT_TEXT] = TASK_PRINT,
		[EXPORT_MARKDOWN] = TASK_TOP,  [EXPORT_NONE] = TASK_PRINT,
	};
	const char *path = command->output;
	if (path && *path == '\0')
		return error_usage(error, "--output needs a file's name");
	enum export_kind kind = path ? export_kind_of(text_of(path), NULL) : EXPORT_NONE;
	bool is_table = command->task == TASK_VIEW || task_is_table(command->task);
	if (kind == EXPORT_MARKDOWN && is_table && command->notation == NOTATION_TEXT)
		command->notation = NOTATION_MARKDOWN;
	if (!path || command->task != TASK_VIEW)
		return true;
	if (kind == EXPORT_NONE && output_file_probe(path) != OUTPUT_STREAM)
		return error_usage(error,
				   "what should %s hold? End its name in " EXPORT_SUFFIXES
				   ", or name a report, such as --top",
				   path);
	command->task = tasks[kind];
	return true;
}

bool output_choose_task(struct command *command, struct error *error)
{
	if (!choose_by_suffix(command, error))
		return false;
	if (command->notation == NOTATION_JSON &&
	    (!task_is_table(command->task) || command->task == TASK_TREE))
		return error_usage(error, "--json goes with --top, --check or --tags");
	return command->notation == NOTATION_TEXT || task_is_table(command->task) ||
	       error_usage(error, "--markdown goes with --top, --tree, --check or --tags");
}

/* A recorded command may read any file that its arguments name, and serac's standard input. */
static void list_inputs(struct command *command)
{
	string_list *inputs = &command->view.inputs;
	for (size_t i = 0; i < command->plan.count; i++)
		input_list_files(&command->plan.inputs[i], inputs);
	if (command->nameattr_path)
		array_push(inputs, xstrdup(command->nameattr_path));
	if (command->recording.command)
		array_push(inputs, xstrdup("-"));
	for (char *const *word = command->recording.command; word && *word; word++)
		array_push(inputs, xstrdup(*word));
	for (int side = BEFORE; command->versus && side < SIDES; side++)
		for (struct text rest = text_of(command->operands[side]); rest.length > 0;)
			array_push(inputs, text_copy(text_take_word(&rest)));
}

static bool refuse_input(const struct command *command, struct error *error)
{
	return error_usage(error, "%s is an input, and would be lost; give -o another name",
			   command->output);
}

bool output_prepare(struct command *command, struct error *error)
{
	list_inputs(command);
	if (command->output && output_file_is_among(command->output, &command->view.inputs))
		return refuse_input(command, error);
	if (command->task == TASK_PPROF && !report_can_pprof(error))
		return false;
	if (command->task == TASK_PPROF && !command->output && isatty(STDOUT_FILENO))
		return error_usage(error, "--pprof is not text; add -o FILE.pb.gz, or redirect it");
	return !command->output || output_file_check(command->output, error);
}

/* Which binaries gave a profile its names is known only once it has been read. */
static bool is_a_module(const struct command *command, const struct samples *samples)
{
	if (output_file_probe(command->output) == OUTPUT_ABSENT)
		return false;
	const char *symfs = command->plan.options.symfs;
	bool *seen = xcalloc(samples->names->entries.count, sizeof *seen);
	bool found = false;
	for (size_t i = 0; i < samples->sites.entries.count && !found; i++) {
		name_id module = samples->sites.entries.at[i].module;
		struct text name = names_text(samples->names, module);
		if (seen[module] || !text_starts(name, "/"))
			continue;
		seen[module] = true;
		char *path = string_printf("%s%.*s", symfs ? symfs : "", (int)name.length, name.at);
		found = output_file_is(command->output, path) ||
			output_file_is(command->output, path + strlen(path) - name.length);
		free(path);
	}
	free(seen);
	return found;
}

void output_write(const struct command *command, report_writer *write, struct view *view,
		  bool unicode, struct load *load)
{
	struct output_file file;
	struct error error = {0};
	if (!command->output) {
		write(stdout, command, view, unicode, load);
	} else if (is_a_module(command, load->samples)) {
		refuse_input(command, &error);
	} else if (output_file_open(&file, command->output, &error)) {
		write(file.out, command, view, unicode, load);
		bool whole = load->error.status == STATUS_OK || ftell(file.out) != 0;
		if (command->list && listing_has_read(view, command->output))
			whole = refuse_input(command, &error);
		output_file_close(&file, whole, &error);
	}
	if (error.status != STATUS_OK)
		load->error = error;
}
