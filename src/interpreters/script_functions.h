/* The names of the scripts' functions, by number. Any thread may add to them, or look one up. */
#ifndef SERAC_INTERPRETERS_SCRIPT_FUNCTIONS_H
#define SERAC_INTERPRETERS_SCRIPT_FUNCTIONS_H

#include <stdint.h>

#include "base/text.h"

struct script_functions;

struct script_function {
	const char *name; /* as it is shown: `Cart.price (shop.py)` */
	const char *file;
};

struct script_functions *script_functions_new(void);
void script_functions_free(struct script_functions *functions);

/* Returns the number of a function of a file. It is 0 only once the names have taken 256 MiB. */
uint32_t script_functions_intern(struct script_functions *functions, struct text name,
				 struct text file);

/* The strings last as long as the table. */
struct script_function script_functions_at(struct script_functions *functions, uint32_t number);

#endif
