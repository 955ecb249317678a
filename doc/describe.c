/* Writes what follows from the option and action tables: the names of the options, the manual's
 * list of keys, and the completions. usage: describe options|keys|bash|zsh|fish */
#include "cli/options.h"
#include "keys/actions.h"

static void print_roff(const char *text)
{
	for (; *text; text++) {
		if (*text == '-')
			fputs("\\-", stdout);
		else if (*text == '~')
			fputs("\\(ti", stdout);
		else
			putchar(*text);
	}
}

static char *choices_of(const struct option_spec *option, const char *separator)
{
	struct buffer choices = {0};
	option_list_choices(option, separator, &choices);
	return buffer_release(&choices);
}

/* "FILE" also stands for "FILE...". */
static bool takes(const struct option_spec *option, const char *value)
{
	return option->value && text_starts(text_of(option->value), value);
}

/* The long name, and the letter if there is one, for the test that the manual has each option. */
static void list_option(const struct option_spec *option)
{
	if (option->letter)
		printf("-%c, ", option->letter);
	printf("--%s\n", option->name);
}

static void manual_keys(void)
{
	for (const struct action *action = actions; action->name; action++) {
		if (action->heading)
			printf(".SS %s\n", action->heading);
		fputs(".TP\n\\fB", stdout);
		print_roff(action->keys);
		fputs("\\fR  (", stdout);
		print_roff(action->name);
		fputs(")\n", stdout);
		print_roff(action->help);
		putchar('\n');
	}
}

static void bash_name(const struct option_spec *option)
{
	bool joined = option->value && !option->optional && !option->many;
	printf("\t\t\t--%s%s\n", option->name, joined ? "=" : "");
}

/* What is left out here completes as a file's name. */
static void bash_value(const struct option_spec *option)
{
	if (!option->value || option->optional || takes(option, "FILE") || takes(option, "DIR"))
		return;
	char *choices = choices_of(option, " ");
	putchar('\t');
	if (option->letter)
		printf("-%c | ", option->letter);
	if (*choices)
		printf("--%s) words='%s' ;;\n", option->name, choices);
	else if (takes(option, "PID"))
		printf("--%s) words=$(ps -A -o pid=) ;;\n", option->name);
	else
		printf("--%s) compopt +o default 2>/dev/null ;;\n", option->name);
	free(choices);
}

/* Ends the line of one spelling of an option: its help, and how its value completes. */
static void zsh_help_and_value(const struct option_spec *option)
{
	char *choices = choices_of(option, " ");
	printf("[%s]", option->help);
	if (*choices)
		printf(":%s:(%s)", option->value, choices);
	else if (option->value)
		printf("%s%s:%s", option->optional ? "::" : ":", option->value,
		       takes(option, "FILE")  ? "_files"
		       : takes(option, "DIR") ? "_files -/"
		       : takes(option, "PID") ? "_pids"
					      : " ");
	fputs("' \\\n", stdout);
	free(choices);
}

static void zsh_option(const struct option_spec *option)
{
	if (option->letter) {
		printf("\t'-%c%s", option->letter, option->value ? "+" : "");
		zsh_help_and_value(option);
	}
	printf("\t'*--%s%s", option->name, !option->value ? "" : option->optional ? "=-" : "=");
	zsh_help_and_value(option);
}

static void fish_option(const struct option_spec *option)
{
	char *choices = choices_of(option, " ");
	printf("complete -c serac -l %s", option->name);
	if (option->letter)
		printf(" -s %c", option->letter);
	if (option->value && !option->optional)
		fputs(takes(option, "FILE") || takes(option, "DIR") ? " -r" : " -x", stdout);
	if (*choices)
		printf(" -a '%s'", choices);
	else if (takes(option, "PID"))
		fputs(" -a '(__fish_complete_pids)'", stdout);
	printf(" -d '%s'\n", option->help);
	free(choices);
}

static void each_option(void (*describe)(const struct option_spec *option))
{
	for (const struct option_spec *option = options; option->name; option++)
		describe(option);
}

static void bash_script(void)
{
	fputs("# shellcheck shell=bash\n"
	      "_serac() {\n"
	      "\tlocal word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} words=\n"
	      "\t[[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}\n"
	      "\t[[ $word == = ]] && word=\n"
	      "\tcase $option in\n",
	      stdout);
	each_option(bash_value);
	fputs("\tesac\n\tif [[ $word == -* ]]; then\n\t\twords='\n", stdout);
	each_option(bash_name);
	fputs("\t\t'\n\tfi\n"
	      "\tmapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
	      "\t[[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace 2>/dev/null\n"
	      "}\ncomplete -o default -F _serac serac\n",
	      stdout);
}

int main(int argc, char **argv)
{
	struct text part = text_of(argc == 2 ? argv[1] : "");
	if (text_is(part, "options")) {
		each_option(list_option);
	} else if (text_is(part, "keys")) {
		manual_keys();
	} else if (text_is(part, "bash")) {
		bash_script();
	} else if (text_is(part, "zsh")) {
		fputs("#compdef serac\n_arguments -s \\\n", stdout);
		each_option(zsh_option);
		fputs("\t'*:profile:_files'\n", stdout);
	} else if (text_is(part, "fish")) {
		each_option(fish_option);
	} else {
		return STATUS_USAGE;
	}
	return STATUS_OK;
}
