/* The one table of options. Parsing, --help and the completions all come from it. */
#ifndef SERAC_CLI_OPTIONS_H
#define SERAC_CLI_OPTIONS_H

#include <stdio.h>

#include "cli/command.h"

struct option_spec;

/* An option being applied. */
struct option_use {
	const struct option_spec *option;
	struct command *command;
	const char *value; /* outlives the command; NULL if none was given */
	int choice;	   /* its index, for an option with choices */
	struct error *error;
};

struct option_spec {
	const char *name;
	const char *value; /* what to call it in help; NULL if the option takes none */
	const char *help;
	bool (*apply)(const struct option_use *use);
	size_t argument; /* for `apply`: a field's offset in the command, or an enumerator */
	const char *const *choices; /* ends with NULL */
	char letter;
	bool optional;	     /* the value may be left out */
	bool many;	     /* each operand that follows is another value */
	bool for_recording;  /* it means nothing for a file */
	bool trims;	     /* it leaves out samples, or detail of their stacks */
	const char *heading; /* on the first option of each group */
};

/* Ends with a NULL name. */
extern const struct option_spec options[];

/* What `-h` does, which is less than --help. */
extern const struct option_spec option_brief_help;

/* NULL if there is none. */
const struct option_spec *option_named(struct text name);

/* Fails with a usage error. */
bool option_apply(const struct option_spec *option, struct command *command, const char *value,
		  struct error *error);

/* Appends the values an option takes, if they are a fixed set, with `separator` between. */
void option_list_choices(const struct option_spec *option, const char *separator,
			 struct buffer *out);

#endif
