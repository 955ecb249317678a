/* Operands that are no profiles, but show what the user meant: a pid, a program, a subcommand. */
#ifndef SERAC_CLI_NEAR_MISS_H
#define SERAC_CLI_NEAR_MISS_H

#include "base/error.h"

/* Fails, with the command that was probably meant, if the first operand is such a one. The list
 * ends with NULL. */
bool near_miss_check(char *const *operands, struct error *error);

#endif
