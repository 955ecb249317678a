/* Why a module's frames lack names or lines, and what the user can do about it. */
#ifndef SERAC_PERF_MODULE_TROUBLE_H
#define SERAC_PERF_MODULE_TROUBLE_H

#include "perf/machine.h"

/* A few stacks of any recording are broken or nameless. These shares of its samples are not few. */
#define NOTABLE_SHARE 0.05
#define LARGE_SHARE 0.25

/* Part of a sentence that says what is wrong, and the advice that follows it. */
struct finding {
	const char *cause, *advice;
};

/* In both, the cause follows the module's path, and is NULL if there is nothing to say. The first
 * says what is wrong with the module's files, and the second why sound ones may have no name for an
 * address. */
struct finding module_trouble(const struct machine *machine, const struct module *module);
struct finding module_lack_of_names(const struct module *module, const struct file_search *search);

/* The first of those, for a module that is known to be a binary. */
struct finding module_trouble_of_binary(const struct module *module,
					const struct file_search *search);

#endif
