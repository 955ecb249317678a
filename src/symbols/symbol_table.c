#include "symbols/symbol_table.h"

#include "symbols/demangle.h"

void symbol_table_add(struct symbol_table *table, uint64_t start, uint64_t end,
		      struct symbol symbol)
{
	ranges_add(&table->ranges, start, end, table->symbols.count);
	array_push(&table->symbols, symbol);
}

char *symbol_table_own(struct symbol_table *table, char *string)
{
	array_push(&table->strings, string);
	return string;
}

void symbol_table_index(struct symbol_table *table)
{
	ranges_sort(&table->ranges);
	for (size_t i = 0; i + 1 < table->ranges.count; i++) {
		struct address_range *range = &table->ranges.at[i];
		if (!table->symbols.at[range->item].sized)
			range->end = MIN_OF(range->end, range[1].start);
	}
	ranges_link(&table->ranges);
}

/* perf's order among aliases: by binding, then the fewest leading underscores, then the longest. */
static int compare_aliases(const struct symbol *a, const struct symbol *b)
{
	size_t underscores_a = strspn(a->name, "_");
	size_t underscores_b = strspn(b->name, "_");
	if (a->binding != b->binding)
		return COMPARE(a->binding, b->binding);
	if (underscores_a != underscores_b)
		return COMPARE(underscores_b, underscores_a);
	return COMPARE(strlen(a->name), strlen(b->name));
}

static struct symbol demangled(struct symbol_table *table, const struct address_range *range)
{
	struct symbol symbol = table->symbols.at[range->item];
	symbol.name = symbol_table_own(table, demangle(symbol.name));
	return symbol;
}

/* Chooses among a range and those before it that cover the same addresses. */
static const char *choose_name(struct symbol_table *table, const struct address_range *last)
{
	struct symbol best = demangled(table, last);
	for (const struct address_range *range = last;
	     range > table->ranges.at && (--range)->start == last->start;) {
		if (range->end == range->start)
			continue;
		struct symbol alias = demangled(table, range);
		if (compare_aliases(&alias, &best) >= 0)
			best = alias;
	}
	return best.name;
}

const char *symbol_table_find(struct symbol_table *table, uint64_t address)
{
	const struct address_range *range = table->later_covers
						    ? ranges_find_latest(&table->ranges, address)
						    : ranges_find(&table->ranges, address);
	if (!range)
		return NULL;
	struct symbol *symbol = &table->symbols.at[range->item];
	if (!symbol->chosen)
		symbol->chosen = choose_name(table, range);
	return symbol->chosen;
}

const struct address_range *symbol_table_function(const struct symbol_table *table,
						  uint64_t address)
{
	const struct address_range *range = ranges_find(&table->ranges, address);
	return range && table->symbols.at[range->item].sized ? range : NULL;
}

void symbol_table_free(struct symbol_table *table)
{
	array_free(&table->symbols);
	array_free(&table->ranges);
	string_list_free(&table->strings);
}
