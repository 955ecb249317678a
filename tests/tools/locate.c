/* Says what serac finds at addresses of a binary, which it reads one to a line. For each it prints
 * the function and the calls inlined there, with their lines: `1139 holder:27 between:19`.
 *
 *   locate BINARY [SYMFS]
 */
#include <inttypes.h>
#include <stdio.h>

#include "symbols/module.h"

int main(int argc, char **argv)
{
	if (argc < 2)
		return 2;
	struct module_set set = {.search.symfs = argv[2]};
	struct module *module =
		module_set_add(&set, MODULE_BINARY, &(struct file_identity){.path = argv[1]});
	module_load(&set, module);
	for (char line[32]; module->binary && fgets(line, sizeof line, stdin);) {
		uint64_t address = strtoull(line, NULL, 16);
		source_chain chain = {0};
		binary_frames(module->binary, address, SITE_UNWOUND, &chain);
		printf("%" PRIx64, address);
		for (size_t i = 0; i < chain.count; i++)
			printf(" %s:%" PRIu32, chain.at[i].function ? chain.at[i].function : "?",
			       chain.at[i].line);
		putchar('\n');
		array_free(&chain);
	}
	module_set_free(&set);
	return 0;
}
