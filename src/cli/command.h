/* What the user asked for, on the command line and in the configuration file. */
#ifndef SERAC_CLI_COMMAND_H
#define SERAC_CLI_COMMAND_H

#include "cli/sides.h"
#include "modes/modes.h"
#include "record/request.h"
#include "state/view.h"

enum task {
	TASK_VIEW,
	TASK_PRINT,
	TASK_TOP,
	TASK_CHECK,
	TASK_FOLDED,
	TASK_TAGS,
	TASK_TREE,
	TASK_SVG,
	TASK_PPROF,
	TASK_HELP, /* the brief one */
	TASK_WHOLE_HELP,
	TASK_VERSION
};

static inline bool task_is_table(enum task task)
{
	return task == TASK_TOP || task == TASK_CHECK || task == TASK_TAGS || task == TASK_TREE;
}

/* How a table is written. */
enum notation { NOTATION_TEXT, NOTATION_JSON, NOTATION_MARKDOWN };

enum color_use { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };

struct command {
	enum task task;
	struct load_plan plan;
	bool lacks_input; /* no file was named or found, and nothing is piped in */
	struct record_request recording;
	bool records_command; /* the operands are a command */
	bool versus;	      /* they are two shell commands */
	long runs;	      /* of each of those; 0 when not given */
	char *const *operands;
	struct view_options view;
	struct keymap keymap;
	const char *nameattr_path;
	const char *list;   /* the pattern of --list, which is empty if it has none; or NULL */
	const char *output; /* NULL for standard output */
	long top_rows, width, height; /* 0 when not given */
	double check_percent, tree_percent;
	enum notation notation;
	enum color_use color;
	bool untrimmed; /* the options that trim are passed over in the configuration file */
	bool quiet, verbose, ascii, no_mouse, no_config;

	/* What the fields above point at. */
	ARRAY(struct filter *) filters;
	struct filter *against_tag;
	ARRAY(struct input) inputs;
	struct sides sides;
	string_list strings;
};

/* Reads the configuration and then the arguments, which may be reordered and must outlive the
 * command. It needs command_free() even after failing. */
bool command_parse(struct command *command, int argc, char **argv, struct error *error);
void command_free(struct command *command);

#endif
