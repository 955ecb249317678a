#include "symbols/binary.h"

#include <pthread.h>

#include "base/clock.h"
#include "symbols/binary_names.h"
#include "symbols/elf_symbols.h"

struct binary {
	struct debug_info interface; /* first, so that a pointer to it is one to the binary */
	char *path;
	struct elf_file *code, *debug;
	ARRAY(GElf_Phdr) segments;
	bool has_bytes, has_lines;

	pthread_mutex_t lock; /* guards the rest, and every call into elfutils */
	double next_check;
	bool overwritten;
	bool has_unwind_table;
	struct binary_names names;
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

/* A debug file has lost the offsets of the code, but not its addresses. A mapping must then be as
 * long as the one segment of code, in whole pages of some size. */
static bool start_of_mapped_code(const struct binary *binary, uint64_t length, uint64_t *start)
{
	enum { SMALLEST_PAGE = 4 << 10, LARGEST_PAGE = 64 << 10 };
	size_t segments = 0;
	bool fits = false;
	for (size_t i = 0; i < binary->segments.count; i++) {
		const GElf_Phdr *segment = &binary->segments.at[i];
		segments += (segment->p_flags & PF_X) != 0;
		for (uint64_t page = SMALLEST_PAGE;
		     segment->p_flags & PF_X && !fits && page <= LARGEST_PAGE; page *= 4) {
			*start = segment->p_vaddr / page * page;
			fits = (segment->p_vaddr + segment->p_memsz + page - 1) / page * page -
				       *start ==
			       length;
		}
	}
	return fits && segments == 1;
}

bool binary_address_in(const struct binary *binary, const struct image *image, uint64_t *address)
{
	uint64_t start = 0;
	if (image->is_linked)
		return true;
	if (binary->has_bytes)
		return binary_address(binary, *address - image->start + image->offset, address);
	if (!start_of_mapped_code(binary, image->end - image->start, &start))
		return false;
	*address += start - image->start;
	return true;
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

static void add_frames(struct binary *binary, uint64_t address, unsigned flags, source_chain *chain)
{
	if (flags & SITE_UNWOUND && dwarf_data_scopes(&binary->dwarf))
		scopes_locate(binary->dwarf.scopes, address, chain);
	struct source_frame *holder = array_extend(chain, 1);
	if (!holder->function && flags & SITE_UNWOUND)
		holder->function = binary_names_symbol(&binary->names, address, false);
	if (!holder->function)
		holder->function =
			binary_names_symbol(&binary->names, address, flags & SITE_IN_CALL);
	size_t kept = 1;
	for (size_t i = 1; i < chain->count; i++)
		if (chain->at[i].function)
			chain->at[kept++] = chain->at[i];
	chain->count = kept;
}

unsigned binary_frames(struct binary *binary, uint64_t address, unsigned flags, source_chain *chain)
{
	chain->count = 0;
	bool readable = lock(binary);
	if (readable)
		add_frames(binary, address, flags, chain);
	struct source_frame *holder = array_extend(chain, 1);
	flags = (flags & (SITE_IN_CALL | SITE_UNWOUND)) | (holder->function ? 0 : SITE_UNNAMED) |
		(binary->has_lines && readable ? 0 : SITE_PROVISIONAL);
	if (readable && !holder->function)
		holder->function = binary_names_stand_in(&binary->names, address);
	pthread_mutex_unlock(&binary->lock);
	return flags;
}

/* Returns the file's own bytes at an address, or NULL if it lacks any of them. */
static const char *bytes_at(const struct binary *binary, uint64_t address, uint64_t size)
{
	size_t length = 0;
	const char *file = binary->has_bytes ? elf_rawfile(binary->code->elf, &length) : NULL;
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

static bool bound(struct debug_info *interface, uint64_t address, struct code_bounds *bounds)
{
	struct binary *binary = (struct binary *)interface;
	const struct address_range *range =
		lock(binary) ? binary_names_function(&binary->names, address) : NULL;
	if (range)
		*bounds = (struct code_bounds){range->start, range->end,
					       elf_file_architecture(binary->code)};
	pthread_mutex_unlock(&binary->lock);
	return range != NULL;
}

static bool read_code(struct debug_info *interface, struct code_bounds bounds, struct buffer *code)
{
	struct binary *binary = (struct binary *)interface;
	uint64_t size = bounds.end - bounds.start;
	const char *bytes = lock(binary) ? bytes_at(binary, bounds.start, size) : NULL;
	if (bytes)
		buffer_add(code, (struct text){bytes, size});
	pthread_mutex_unlock(&binary->lock);
	return bytes != NULL;
}

uint64_t binary_read_function(struct binary *binary, uint64_t address, struct buffer *code)
{
	struct code_bounds bounds;
	return bound(&binary->interface, address, &bounds) &&
			       read_code(&binary->interface, bounds, code)
		       ? bounds.start
		       : 0;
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

/* Nearly all code has .eh_frame. Go's has .debug_frame, which is part of DWARF, and a table of its
 * own. The stubs that lld and mold make have none. */
static struct unwind_rule *find_rule(struct binary *binary, uint64_t address)
{
	if (!binary->has_unwind_table)
		binary->unwind_table = dwarf_getcfi_elf(binary->code->elf);
	binary->has_unwind_table = true;
	struct unwind_rule *rule = unwind_rule_new(binary->unwind_table, address);
	if (rule)
		return rule;
	if (elf_symbols_is_stub(binary->code, address))
		return unwind_rule_of_frame(elf_file_architecture(binary->code), 0);
	if (starts_go_stack(binary_names_symbol(&binary->names, address, false)))
		return unwind_rule_outermost();
	uint32_t size = 0;
	if (go_table_frame_size(binary_names_go_table(&binary->names), address, &size))
		return unwind_rule_of_frame(elf_file_architecture(binary->code), size);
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

static const char *name(struct debug_info *interface, uint64_t address)
{
	source_chain chain = {0};
	binary_frames((struct binary *)interface, address, 0, &chain);
	const char *function = chain.at[0].function;
	array_free(&chain);
	return function;
}

/* The outermost function is named by its ELF symbol and not by DWARF, so that it matches the
 * frame's name. */
static void locate(struct debug_info *interface, uint64_t address, debug_line_visitor *visit,
		   void *context)
{
	struct binary *binary = (struct binary *)interface;
	source_chain chain = {0};
	bool is_named = !(binary_frames(binary, address, 0, &chain) & SITE_UNNAMED);
	const char *symbol = chain.at[0].function;
	binary_frames(binary, address, SITE_UNWOUND, &chain);
	if (is_named)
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
	binary_names_free(&binary->names);
	free(binary->path);
	array_free(&binary->segments);
	elf_file_close(binary->code);
	elf_file_close(binary->debug);
	pthread_mutex_destroy(&binary->lock);
	free(binary);
}

struct binary *binary_new(const char *path, struct elf_file *code, struct elf_file *debug,
			  struct elf_file *supplement)
{
	struct binary *binary = xcalloc(1, sizeof *binary);
	*binary = (struct binary){
		{locate, destroy, 1, bound, read_code, name}, xstrdup(path), code, debug};
	binary->names = binary_names_of(binary->path, code, debug);
	binary->has_bytes = !elf_file_is_debug_only(code);
	pthread_mutex_init(&binary->lock, NULL);
	binary->dwarf = (struct dwarf_data){debug ? debug : code, supplement};
	binary->has_lines = elf_file_has_dwarf(binary->dwarf.holder);
	GElf_Phdr segment;
	for (int i = 0; gelf_getphdr(code->elf, i, &segment); i++)
		if (segment.p_type == PT_LOAD)
			array_push(&binary->segments, segment);
	return binary;
}

struct image *binary_image(struct binary *binary)
{
	const struct elf_file *code = binary->code;
	struct image image = {(char *)code->build_id.hex,
			      build_id_known(&code->build_id) ? 0 : elf_file_checksum(code),
			      .is_linked = true, .is_sought = true, .binary = &binary->interface};
	for (size_t i = 0; i < binary->segments.count; i++) {
		const GElf_Phdr *segment = &binary->segments.at[i];
		if (!(segment->p_flags & PF_X))
			continue;
		if (image.end == 0) {
			image.start = segment->p_vaddr;
			image.offset = segment->p_offset;
		}
		image.end = segment->p_vaddr + segment->p_memsz;
	}
	return image_new(&image);
}

struct binary_contents binary_contents(const struct binary *binary)
{
	struct binary_contents contents = {0};
	if (!binary)
		return contents;
	contents = (struct binary_contents){binary->has_bytes, !binary->names.is_stripped,
					    binary->has_lines};
	if (binary->has_lines && !binary->dwarf.supplement)
		contents.missing_supplement = elf_file_supplement_link(binary->dwarf.holder).id;
	return contents;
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
