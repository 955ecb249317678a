/* The names of a module's addresses. A zeroed table is empty. */
#ifndef SERAC_SYMBOLS_SYMBOL_TABLE_H
#define SERAC_SYMBOLS_SYMBOL_TABLE_H

#include "base/buffer.h"
#include "symbols/ranges.h"

/* From the least preferred, when several symbols share an address. */
enum symbol_binding { BINDING_WEAK, BINDING_LOCAL, BINDING_GLOBAL };

struct symbol {
	const char *name;
	const char *chosen; /* once asked for: the best of the names at its address, demangled */
	enum symbol_binding binding;
	bool sized; /* if not, it ends where the next symbol starts */
};

struct symbol_table {
	ARRAY(struct symbol) symbols;
	address_ranges ranges;
	string_list strings; /* the names that the table owns */
	bool later_covers;   /* a symbol hides any that were added before it, and not only those
				around it */
};

/* The name must last as long as the table. Without a size, `end` is the furthest it may reach. */
void symbol_table_add(struct symbol_table *table, uint64_t start, uint64_t end,
		      struct symbol symbol);

/* Makes a string last as long as the table, which frees it. Returns the string. */
char *symbol_table_own(struct symbol_table *table, char *string);

/* Must follow additions, before the next search. */
void symbol_table_index(struct symbol_table *table);

/* The name that perf gives the address, or NULL. It lasts as long as the table. */
const char *symbol_table_find(struct symbol_table *table, uint64_t address);

/* Returns the function of known size that holds the address, or NULL if there is at most a label
 * before it. */
const struct address_range *symbol_table_function(const struct symbol_table *table,
						  uint64_t address);

void symbol_table_free(struct symbol_table *table);

#endif
