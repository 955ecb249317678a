#include "symbols/binary_names.h"

#include "profile/stand_in.h"
#include "symbols/eh_frame.h"
#include "symbols/elf_symbols.h"
#include "symbols/mini_debug.h"

struct binary_names binary_names_of(const char *path, const struct elf_file *code,
				    const struct elf_file *debug)
{
	return (struct binary_names){path, code, debug,
				     !elf_file_has_symbols(debug) && !elf_file_has_symbols(code)};
}

static struct symbol_table *symbols_of(struct binary_names *names)
{
	if (names->has_symbols)
		return &names->symbols;
	names->has_symbols = true;
	const struct elf_file *full =
		elf_file_has_symbols(names->debug) ? names->debug : names->code;
	if (names->is_stripped) {
		full = names->mini_debug =
			mini_debug_unpack(elf_file_contents(names->code, ".gnu_debugdata").bytes);
		names->go = go_table_of(names->code);
		go_table_add_symbols(&names->go, &names->symbols);
	}
	elf_symbols_read(&names->symbols, names->code, full);
	return &names->symbols;
}

static const struct address_range *unwound_at(struct binary_names *names, uint64_t address)
{
	if (!names->has_unwound) {
		names->unwound = eh_frame_functions(names->code);
		array_extend(&names->stand_ins, names->unwound.count);
	}
	names->has_unwound = true;
	return ranges_find(&names->unwound, address);
}

/* A label reaches to the next symbol, and in a stripped binary other functions lie between. */
static bool is_past_label(struct binary_names *names, uint64_t address)
{
	if (!names->is_stripped || symbol_table_function(&names->symbols, address))
		return false;
	const struct address_range *label = ranges_find(&names->symbols.ranges, address);
	const struct address_range *function = label ? unwound_at(names, address) : NULL;
	return function && function->start > label->start;
}

/* A return address is looked up one byte back, in its call. Assembly, such as a signal trampoline,
 * may have no call there, so outside a function the address itself is used. */
const char *binary_names_symbol(struct binary_names *names, uint64_t address, bool in_call)
{
	struct symbol_table *symbols = symbols_of(names);
	bool by_label = in_call && !symbol_table_function(symbols, address) &&
			!symbol_table_function(symbols, address + 1);
	return is_past_label(names, address) ? NULL
					     : symbol_table_find(symbols, address + by_label);
}

const char *binary_names_stand_in(struct binary_names *names, uint64_t address)
{
	const struct address_range *function = unwound_at(names, address);
	if (!function)
		return NULL;
	char **name = &names->stand_ins.at[function - names->unwound.at];
	if (!*name)
		*name = stand_in_for_function(text_of(names->path), function->start);
	return *name;
}

const struct address_range *binary_names_function(struct binary_names *names, uint64_t address)
{
	const struct address_range *function = unwound_at(names, address);
	return function ? function : symbol_table_function(symbols_of(names), address);
}

const struct go_table *binary_names_go_table(struct binary_names *names)
{
	symbols_of(names);
	return &names->go;
}

void binary_names_free(struct binary_names *names)
{
	symbol_table_free(&names->symbols);
	elf_file_close(names->mini_debug);
	array_free(&names->unwound);
	string_list_free(&names->stand_ins);
}
