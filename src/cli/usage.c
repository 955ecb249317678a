#include "cli/usage.h"

#include "cli/options.h"

enum { HELP_COLUMN = 29, LINE_WIDTH = 79 };

static void print_synopsis(FILE *out)
{
	fputs("usage: serac [OPTION]... [FILE]          view a file, URL, stdin or ./perf.data\n"
	      "       serac -p PID[,PID]                watch processes that are running\n"
	      "       serac --record COMMAND [ARG...]   run a command and watch it\n"
	      "       serac [OPTION]... BEFORE AFTER    compare two profiles\n"
	      "       serac --before A... --after B...  compare several runs of each\n"
	      "       serac --versus 'OLD' 'NEW'        run two commands and compare them\n"
	      "       serac --merge FILE...             view their sum\n",
	      out);
}

void usage_print_short(FILE *out)
{
	print_synopsis(out);
	fputs("See `serac --help` for more.\n", out);
}

/* Writes words from a column on, wrapping under the start of the help. */
static void print_wrapped(FILE *out, struct text words, int column)
{
	while (words.length > 0) {
		struct text word = text_take_word(&words);
		if (column + 1 + (int)word.length > LINE_WIDTH)
			column = fprintf(out, "\n%*s", HELP_COLUMN - 1, "") - 1;
		column += fprintf(out, " %.*s", (int)word.length, word.at);
	}
	fputc('\n', out);
}

static void print_option(FILE *out, const struct option_spec *option)
{
	int column =
		option->letter ? fprintf(out, "  -%c, ", option->letter) : fprintf(out, "      ");
	column += fprintf(out, "--%s", option->name);
	if (option->value)
		column += fprintf(out, option->optional ? "[=%s]" : "=%s", option->value);
	column += fprintf(out, "%*s", MAX_OF(HELP_COLUMN - 1 - column, 0), "");
	struct buffer choices = {0};
	option_list_choices(option, ", ", &choices);
	char *help = string_printf("%s%s%s", option->help, choices.bytes.count > 0 ? ": " : "",
				   buffer_string(&choices));
	print_wrapped(out, text_of(help), column);
	free(help);
	buffer_free(&choices);
}

void usage_print_brief_help(FILE *out)
{
	static const char *const chosen[] = {"own",	 "focus",    "reverse", "metric",
					     "time",	 "duration", "tree",	"top",
					     "markdown", "list",     "check",	"output"};
	print_synopsis(out);
	fputs("\nA flame-graph viewer for the terminal. In the viewer, ? explains the picture.\n\n",
	      out);
	for (size_t i = 0; i < COUNT_OF(chosen); i++)
		print_option(out, option_named(text_of(chosen[i])));
	fputs("\nFor a ticket: serac --own --tree FILE. `serac --help` lists every option.\n", out);
}

void usage_print_help(FILE *out)
{
	print_synopsis(out);
	fputs("\nA flame-graph viewer for the terminal. In the viewer, ? lists the keys.\n", out);
	for (const struct option_spec *option = options; option->name; option++) {
		if (option->heading)
			fprintf(out, "\n%s:\n", option->heading);
		print_option(out, option);
	}
	fputs("\nRE is a PCRE2 pattern. It ignores case unless it has a capital letter.\n"
	      "Exit status: 0 done; 1 unreadable or empty input, or --check cannot judge;\n"
	      "2 bad usage; 3 --check found a regression.\n",
	      out);
}

void usage_print_version(FILE *out)
{
	fputs(PACKAGE_STRING "\n", out);
}
