#include "symbols/binary.h"

#include <pthread.h>

#include "base/clock.h"
#include "symbols/eh_frame.h"
#include "symbols/elf_symbols.h"

struct binary {
	struct debug_info interface; /* first, so that a pointer to it is one to the binary */
	struct elf_file *code, *debug;
	ARRAY(GElf_Phdr) segments;
	bool has_lines;

	pthread_mutex_t lock; /* guards the rest, and every call into elfutils */
	double next_check;
	bool overwritten;
	bool has_symbols, has_unwind_table, has_functions;
	address_ranges functions;
	struct symbol_table symbols;
	struct dwarf_data dwarf;
	Dwarf_CFI *unwind_table;
};

bool binary_address(const struct binary *binary, uint64_t offset, uint64_t *address)
{
	for (size_t i = 0; i < binary->segments.count; i++) {
		const GElf_Phdr *segment = &binary->segments.at[i];
		if (offset - segment->p_offset < segment->p_filesz) {
			*address = offset - segment->p_offset + segment->p_vaddr;
			return true;
		}
	}
	return false;
}

bool binary_has_code(const struct binary *binary, uint64_t from, uint64_t to)
{
	for (size_t i = 0; i < binary->segments.count; i++) {
		const GElf_Phdr *segment = &binary->segments.at[i];
		if (segment->p_flags & PF_X && from >= segment->p_offset &&
		    to - segment->p_offset <= segment->p_filesz)
			return true;
	}
	return false;
}

/* Takes the lock, and tells whether the files can still be read. To ask the system each time would
 * cost more than the lookups do. */
static bool lock(struct binary *binary)
{
	static const double seconds_between_checks = 0.005;
	pthread_mutex_lock(&binary->lock);
	double now = clock_now();
	if (!binary->overwritten && now >= binary->next_check) {
		binary->overwritten = elf_file_overwritten(binary->code) ||
				      elf_file_overwritten(binary->debug) ||
				      elf_file_overwritten(binary->dwarf.supplement);
		binary->next_check = now + seconds_between_checks;
	}
	return !binary->overwritten;
}

/* A return address is looked up one byte back, in its call. Assembly, such as a signal trampoline,
 * may have no call there, so outside a function the address itself is used. */
static const char *find_symbol(struct binary *binary, uint64_t address, bool in_call)
{
	struct symbol_table *symbols = &binary->symbols;
	if (!binary->has_symbols)
		elf_symbols_read(symbols, binary->code, binary->debug);
	binary->has_symbols = true;
	bool by_label = in_call && !symbol_table_is_sized(symbols, address) &&
			!symbol_table_is_sized(symbols, address + 1);
	return symbol_table_find(symbols, address + by_label);
}

const char *binary_symbol(struct binary *binary, uint64_t address, bool in_call)
{
	const char *name = lock(binary) ? find_symbol(binary, address, in_call) : NULL;
	pthread_mutex_unlock(&binary->lock);
	return name;
}

void binary_expand(struct binary *binary, uint64_t address, source_chain *chain)
{
	size_t holder = chain->count;
	bool readable = lock(binary);
	if (readable && dwarf_data_scopes(&binary->dwarf))
		scopes_locate(binary->dwarf.scopes, address, chain);
	array_extend(chain, holder + 1);
	if (readable && !chain->at[holder].function)
		chain->at[holder].function = find_symbol(binary, address, false);
	pthread_mutex_unlock(&binary->lock);
}

/* Returns the file's own bytes at an address, or NULL if it lacks any of them. */
static const char *bytes_at(const struct binary *binary, uint64_t address, uint64_t size)
{
	size_t length = 0;
	const char *file = elf_rawfile(binary->code->elf, &length);
	for (size_t i = 0; file && i < binary->segments.count; i++) {
		const GElf_Phdr *segment = &binary->segments.at[i];
		uint64_t into = address - segment->p_vaddr;
		if (into < segment->p_filesz && size <= segment->p_filesz - into &&
		    segment->p_offset <= length && segment->p_filesz <= length - segment->p_offset)
			return file + segment->p_offset + into;
	}
	return NULL;
}

bool binary_read(struct binary *binary, uint64_t address, void *out, size_t size)
{
	const char *bytes = lock(binary) ? bytes_at(binary, address, size) : NULL;
	if (bytes)
		memcpy(out, bytes, size);
	pthread_mutex_unlock(&binary->lock);
	return bytes != NULL;
}

static const struct address_range *find_function(struct binary *binary, uint64_t address)
{
	if (!binary->has_functions)
		binary->functions = eh_frame_functions(binary->code);
	binary->has_functions = true;
	return ranges_find(&binary->functions, address);
}

uint64_t binary_read_function(struct binary *binary, uint64_t address, struct buffer *code)
{
	const struct address_range *range = lock(binary) ? find_function(binary, address) : NULL;
	const char *bytes =
		range ? bytes_at(binary, range->start, range->end - range->start) : NULL;
	if (bytes)
		buffer_add(code, (struct text){bytes, range->end - range->start});
	pthread_mutex_unlock(&binary->lock);
	return bytes ? range->start : 0;
}

bool binary_has_stub_at(struct binary *binary, uint64_t address)
{
	bool found = lock(binary) && elf_symbols_is_stub(binary->code, address);
	pthread_mutex_unlock(&binary->lock);
	return found;
}

/* Go's unwind table leads on from these functions, although no caller lies above them. They are
 * where a goroutine or a thread begins, and where Go moves to another stack. */
static bool starts_go_stack(const char *symbol)
{
	static const char *const starts[] = {
		"runtime.asmcgocall",  "runtime.clone",	   "runtime.goexit",	"runtime.mcall",
		"runtime.morestack",   "runtime.mstart",   "runtime.nanotime1", "runtime.rt0_go",
		"runtime.systemstack", "runtime.walltime", "runtime.walltime1", "time.now",
	};
	struct text name = text_of(symbol ? symbol : "");
	name = text_before(name, text_find(name, ".abi0"));
	for (size_t i = 0; i < COUNT_OF(starts); i++)
		if (text_is(name, starts[i]))
			return true;
	return false;
}

/* Nearly all code has .eh_frame. Go's has only .debug_frame, which is part of DWARF, and the stubs
 * that lld and mold make have neither. */
static struct unwind_rule *find_rule(struct binary *binary, uint64_t address)
{
	if (!binary->has_unwind_table)
		binary->unwind_table = dwarf_getcfi_elf(binary->code->elf);
	binary->has_unwind_table = true;
	struct unwind_rule *rule = unwind_rule_new(binary->unwind_table, address);
	if (rule)
		return rule;
	if (elf_symbols_is_stub(binary->code, address))
		return unwind_rule_at_entry(elf_file_architecture(binary->code));
	if (starts_go_stack(find_symbol(binary, address, false)))
		return unwind_rule_outermost();
	return unwind_rule_new(dwarf_data_unwind_table(&binary->dwarf), address);
}

struct unwind_rule *binary_unwind_rule(struct binary *binary, uint64_t address)
{
	struct unwind_rule *rule = lock(binary) ? find_rule(binary, address) : NULL;
	pthread_mutex_unlock(&binary->lock);
	return rule;
}

enum dwarf_fault binary_dwarf_fault(struct binary *binary)
{
	enum dwarf_fault fault = lock(binary) ? dwarf_data_fault(&binary->dwarf) : DWARF_SOUND;
	pthread_mutex_unlock(&binary->lock);
	return fault;
}

static struct text text_or_empty(const char *string)
{
	return text_of(string ? string : "");
}

/* The outermost function is named by its ELF symbol and not by DWARF, so that it matches the
 * frame's name. */
static void locate(struct debug_info *interface, uint64_t address, debug_line_visitor *visit,
		   void *context)
{
	struct binary *binary = (struct binary *)interface;
	source_chain chain = {0};
	binary_expand(binary, address, &chain);
	const char *symbol = binary_symbol(binary, address, false);
	if (symbol)
		chain.at[0].function = symbol;
	for (size_t i = 0; i < chain.count; i++)
		if (chain.at[i].function)
			visit(context, &(struct debug_line){text_of(chain.at[i].function),
							    text_or_empty(chain.at[i].file),
							    chain.at[i].line});
	array_free(&chain);
}

static void destroy(struct debug_info *interface)
{
	struct binary *binary = (struct binary *)interface;
	dwarf_data_free(&binary->dwarf);
	dwarf_cfi_end(binary->unwind_table);
	symbol_table_free(&binary->symbols);
	array_free(&binary->functions);
	array_free(&binary->segments);
	elf_file_close(binary->code);
	elf_file_close(binary->debug);
	pthread_mutex_destroy(&binary->lock);
	free(binary);
}

struct binary *binary_new(struct elf_file *code, struct elf_file *debug,
			  struct elf_file *supplement)
{
	struct binary *binary = xcalloc(1, sizeof *binary);
	*binary = (struct binary){{locate, destroy, 1}, code, debug};
	pthread_mutex_init(&binary->lock, NULL);
	binary->dwarf = (struct dwarf_data){debug ? debug : code, supplement};
	binary->has_lines = elf_file_has_dwarf(binary->dwarf.holder);
	GElf_Phdr segment;
	for (int i = 0; gelf_getphdr(code->elf, i, &segment); i++)
		if (segment.p_type == PT_LOAD)
			array_push(&binary->segments, segment);
	return binary;
}

struct debug_info *binary_debug_info(struct binary *binary)
{
	return binary && binary->has_lines ? &binary->interface : NULL;
}

void binary_release(struct binary *binary)
{
	if (binary)
		debug_info_release(&binary->interface);
}
