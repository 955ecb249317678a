#include "cli/config.h"

#include <unistd.h>

#include "base/folders.h"
#include "cli/options.h"
#include "keys/actions.h"
#include "stream/text_file.h"
#include "term/keyboard.h"

static bool bind_key(struct command *command, struct text words, struct error *error)
{
	struct text key = text_take_word(&words);
	struct text name = text_take_word(&words);
	if (name.length == 0 || text_trim(words).length > 0)
		return error_usage(error, "expected `bind KEY ACTION`");
	const struct action *action = action_named(name);
	if (!action && !text_is(name, "none"))
		return error_usage(error, "unknown action '%.*s'; the manual lists them",
				   (int)name.length, name.at);
	char *spelling = text_copy(key);
	char canonical[40];
	if (keyboard_canonical_name(spelling, canonical))
		keymap_bind(&command->keymap, text_of(canonical), action);
	else
		error_usage(
			error,
			"unknown key '%s'; keys are written like x, C-x, M-x, Enter, PageUp and F5",
			spelling);
	free(spelling);
	return error->status == STATUS_OK;
}

/* Nothing here passes through a shell, but people quote as if it did. */
static struct text unquoted(struct text value)
{
	bool quoted = value.length >= 2 && (value.at[0] == '"' || value.at[0] == '\'') &&
		      value.at[value.length - 1] == value.at[0];
	return quoted ? (struct text){value.at + 1, value.length - 2} : value;
}

/* A file that an earlier release read must still load, so an option that has been renamed since is
 * looked up under its new name. */
static struct text migrated(struct text name)
{
	return text_is(name, "threads") ? TEXT("jobs") : name;
}

static bool set_option(struct command *command, struct text line, struct error *error)
{
	if (text_starts(line, "--"))
		line = text_from(line, 2);
	bool has_value = text_contains(line, "=");
	struct text name = text_trim(text_take_until(&line, '='));
	const struct option_spec *option = option_named(migrated(name));
	if (!option)
		return error_usage(error, "unknown option '%.*s'; write --NAME or --NAME=VALUE",
				   (int)name.length, name.at);
	if (has_value ? !option->value : option->value && !option->optional)
		return error_usage(error, "--%s %s", option->name,
				   has_value ? "takes no value" : "needs a value");
	if (option->trims && command->untrimmed)
		return true;
	array_push(&command->strings, text_copy(unquoted(text_trim(line))));
	return option_apply(option, command, has_value ? array_last(&command->strings) : NULL,
			    error);
}

static bool apply_line(void *command, struct text line, size_t number, struct error *error)
{
	(void)number;
	line = text_trim(line);
	if (line.length == 0 || line.at[0] == '#')
		return true;
	struct text rest = line;
	return text_is(text_take_word(&rest), "bind") ? bind_key(command, rest, error)
						      : set_option(command, line, error);
}

bool config_read_file(struct command *command, const char *path, struct error *error)
{
	bool sound = text_file_visit(path, apply_line, command, error);
	for (size_t i = 0; i < command->filters.count; i++)
		command->filters.at[i]->configured = true;
	return sound;
}

bool config_read(struct command *command, struct error *error)
{
	char *folder = folder_for_config();
	if (!folder)
		return true;
	char *path = string_printf("%s/config", folder);
	free(folder);
	array_push(&command->view.inputs, path);
	return access(path, F_OK) != 0 || config_read_file(command, path, error);
}
