/* What serac prints about itself. */
#ifndef SERAC_CLI_USAGE_H
#define SERAC_CLI_USAGE_H

#include <stdio.h>

void usage_print_short(FILE *out);
void usage_print_brief_help(FILE *out);
void usage_print_help(FILE *out);
void usage_print_version(FILE *out);

#endif
