#include "perf/machine.h"

#include <inttypes.h>
#include <stdio.h>

#ifdef __linux__
#include <sys/sysmacros.h>
#endif

#include "perf/wire.h"

enum { MAPPED_IN_HUGE_PAGES = 0x40000, KSYMBOL_UNREGISTER = 1, BUILD_ID_ROOM = 24 };
enum { HUGE_PAGE = 2 << 20 };

void machine_init(struct machine *machine, const struct file_search *search)
{
	*machine = (struct machine){.modules.search = *search};
	machine->kernel_module = module_set_add(&machine->modules, MODULE_KERNEL,
						&(struct file_identity){.path = KERNEL_PATH});
	mappings_add(&machine->kernel, (struct mapping){0, UINT64_MAX, 0, machine->kernel_module});
}

void machine_free(struct machine *machine)
{
	threads_free(&machine->threads);
	mappings_free(&machine->kernel);
	module_set_free(&machine->modules);
}

void machine_expect_build(struct machine *machine, struct text record)
{
	unsigned misc = record_header_of(record).misc;
	struct fields fields = record_fields(record);
	take_u32(&fields);
	struct text id = take_bytes(&fields, BUILD_ID_ROOM);
	struct text path = text_of(take_string(&fields));
	if (fields.overrun)
		return;
	size_t size = misc & MISC_BUILD_ID_SIZE ? (uint8_t)id.at[BUILD_ID_BYTES] : BUILD_ID_BYTES;
	/* perf may give the path of vmlinux here. The id is filed under the kernel's usual name. */
	if ((misc & MISC_MODE) == MISC_KERNEL && text_starts(path, "/") &&
	    !text_contains(path, ".ko"))
		path = TEXT(KERNEL_PATH);
	module_set_expect(&machine->modules, path,
			  build_id_of(text_before(id, MIN_OF(size, id.length))));
}

/* From Linux 6.4 a module's size includes its data, which lies elsewhere. So each module ends where
 * the next begins, in whatever order they come. */
static void map_loadable(struct machine *machine, const struct file_identity *file)
{
	struct mappings *kernel = &machine->kernel;
	const struct mapping *at = mappings_find(kernel, file->start);
	if (at && at->module->kind == MODULE_KERNEL_LOADABLE)
		mappings_add(kernel,
			     (struct mapping){file->start, at->end, 0, machine->kernel_module});
	uint64_t end = file->start;
	while (end < file->end && (at = mappings_find(kernel, end)) &&
	       at->module->kind != MODULE_KERNEL_LOADABLE)
		end = at->end;
	mappings_add(kernel, (struct mapping){file->start, MIN_OF(end, file->end), 0,
					      module_set_add(&machine->modules,
							     MODULE_KERNEL_LOADABLE, file)});
}

/* The kernel's own mapping is named for a symbol, whose address stands in place of the offset. */
void machine_map_kernel(struct machine *machine, const struct file_identity *file, uint64_t offset)
{
	struct text path = text_of(file->path);
	struct kernel_identity *kernel = &machine->modules.kernel;
	if (text_starts(path, KERNEL_PATH)) {
		snprintf(kernel->landmark, sizeof kernel->landmark, "%s",
			 file->path + strlen(KERNEL_PATH));
		kernel->landmark_address = offset;
		kernel->build_id = file->build_id;
	} else if (text_starts(path, "/") || text_starts(path, "[")) {
		map_loadable(machine, file);
	}
}

static enum module_kind kind_of(struct text path, uint32_t flags)
{
	static const char *const anonymous[] = {
		"//anon", "/dev/zero", "/anon_hugepage", "[anon:",
		"[stack", "[heap]",    "/SYSV",		 "/memfd:doublemapper",
	};
	for (size_t i = 0; i < COUNT_OF(anonymous); i++)
		if (text_starts(path, anonymous[i]))
			return MODULE_JIT;
	if (flags & MAPPED_IN_HUGE_PAGES)
		return MODULE_JIT;
	if (text_is(path, "[vdso]"))
		return MODULE_VDSO;
	return text_starts(path, "/") ? MODULE_BINARY : MODULE_NAMELESS;
}

/* Node and some databases copy their own code into huge pages, which are anonymous, and lay those
 * over it. Such memory lies where the binary would have its code. Either mapping may be NULL. */
static bool is_copy_of(struct machine *machine, const struct mapping *memory,
		       const struct mapping *original)
{
	if (!memory || !original || memory->module->kind != MODULE_JIT ||
	    original->module->kind != MODULE_BINARY ||
	    (memory->start | memory->end) % HUGE_PAGE != 0)
		return false;
	module_load(&machine->modules, original->module);
	return original->module->binary &&
	       binary_has_code(original->module->binary, memory->start + original->shift,
			       memory->end + original->shift);
}

/* A copy covers its original. If /proc was read after the move, that shows only what is left of the
 * original, on either side. */
static void add_user_mapping(struct machine *machine, struct mappings *mappings,
			     struct mapping mapping)
{
	const struct mapping *under = mappings_find(mappings, mapping.start);
	const struct mapping *before = mappings_find(mappings, mapping.start - 1);
	const struct mapping *original = under ? under : before;
	if (is_copy_of(machine, &mapping, original)) {
		mapping.shift = original->shift;
		mapping.module = original->module;
	} else if (is_copy_of(machine, before, &mapping)) {
		mapping.start = before->start;
	}
	mappings_add(mappings, mapping);
}

void machine_map_user(struct machine *machine, uint32_t tid, const struct file_identity *file,
		      uint64_t offset, uint32_t flags)
{
	struct mapping mapping = {file->start, file->end, offset - file->start, NULL};
	struct file_identity identity = *file;
	enum module_kind kind = kind_of(text_of(file->path), flags);
	char map_path[32];
	if (kind == MODULE_JIT) {
		snprintf(map_path, sizeof map_path, "/tmp/perf-%" PRIu32 ".map", file->pid);
		identity = (struct file_identity){
			.path = map_path, .pid = file->pid, .time = file->time};
		mapping.shift = 0;
	} else if (kind == MODULE_VDSO) {
		mapping.shift = -file->start;
		/* A 32-bit process has a vdso of its own. */
		kind = file->end <= UINT32_MAX ? MODULE_NAMELESS : kind;
	}
	mapping.module = module_set_add(&machine->modules, kind, &identity);
	add_user_mapping(machine,
			 &threads_get(&machine->threads, file->pid, tid)->process->mappings,
			 mapping);
}

static void take_identity(struct fields *fields, unsigned misc, struct file_identity *file)
{
	if (misc & MISC_MMAP_BUILD_ID) {
		struct text size = take_bytes(fields, 4);
		struct text id = take_bytes(fields, BUILD_ID_BYTES);
		if (!fields->overrun)
			file->build_id = build_id_of(
				text_before(id, MIN_OF((uint8_t)size.at[0], id.length)));
		return;
	}
	uint32_t major = take_u32(fields);
	uint32_t minor = take_u32(fields);
	file->device = makedev(major, minor);
	file->inode = take_u64(fields);
	file->generation = take_u64(fields);
}

/* Returns false unless the record is whole, and is of code. */
static bool take_mapping(struct record_header header, struct fields *fields,
			 struct mapping_record *record)
{
	*record = (struct mapping_record){.file.pid = take_u32(fields)};
	struct file_identity *file = &record->file;
	record->tid = take_u32(fields);
	file->start = take_u64(fields);
	file->end = file->start + take_u64(fields);
	record->offset = take_u64(fields);
	if (header.type == RECORD_MMAP2) {
		take_identity(fields, header.misc, file);
		take_u32(fields);
		record->flags = take_u32(fields);
	}
	file->path = take_string(fields);
	return !fields->overrun && !(header.misc & MISC_MMAP_DATA);
}

static void apply_mapping(struct machine *machine, struct record_header header,
			  struct fields *fields, uint64_t time)
{
	struct mapping_record record;
	if (!take_mapping(header, fields, &record))
		return;
	record.file.time = time;
	if ((header.misc & MISC_MODE) == MISC_KERNEL)
		machine_map_kernel(machine, &record.file, record.offset);
	else if ((header.misc & MISC_MODE) == MISC_USER)
		machine_map_user(machine, record.tid, &record.file, record.offset, record.flags);
}

bool machine_parse_binary_mapping(struct text bytes, struct mapping_record *record)
{
	struct record_header header = record_header_of(bytes);
	struct fields fields = record_fields(bytes);
	return header.type == RECORD_MMAP2 && take_mapping(header, &fields, record) &&
	       kind_of(text_of(record->file.path), record->flags) == MODULE_BINARY;
}

void machine_open_early(struct machine *machine, struct text bytes)
{
	struct mapping_record record;
	if (machine_parse_binary_mapping(bytes, &record))
		module_set_add(&machine->modules, MODULE_BINARY, &record.file);
}

/* The old mappings stay through an exec, since the kernel's samples of it still return to them. */
static void apply_name(struct machine *machine, struct fields *fields)
{
	uint32_t pid = take_u32(fields);
	uint32_t tid = take_u32(fields);
	const char *name = take_string(fields);
	if (!fields->overrun)
		threads_rename(&machine->threads, pid, tid, name);
}

static void apply_fork_or_exit(struct machine *machine, struct record_header header,
			       struct fields *fields)
{
	/* perf sets this bit in the forks that it makes up for processes that were running. */
	struct fork fork = {.copies_mappings = !(header.misc & MISC_FORK_EXEC)};
	fork.pid = take_u32(fields);
	fork.parent_pid = take_u32(fields);
	fork.tid = take_u32(fields);
	fork.parent_tid = take_u32(fields);
	uint64_t time = take_u64(fields);
	if (fields->overrun)
		return;
	if (header.type == RECORD_FORK)
		threads_fork(&machine->threads, &fork);
	else
		threads_exit(&machine->threads, fork.tid, time);
}

void machine_name_generated(struct machine *machine, uint64_t start, uint64_t size,
			    const char *name)
{
	struct module *module = name ? module_set_add(&machine->modules, MODULE_KERNEL_GENERATED,
						      &(struct file_identity){name})
				     : machine->kernel_module;
	mappings_add(&machine->kernel, (struct mapping){start, start + size, 0, module});
}

static void apply_kernel_symbol(struct machine *machine, struct fields *fields)
{
	uint64_t start = take_u64(fields);
	uint32_t size = take_u32(fields);
	take_u16(fields);
	unsigned flags = take_u16(fields);
	const char *name = take_string(fields);
	if (!fields->overrun)
		machine_name_generated(machine, start, size,
				       flags & KSYMBOL_UNREGISTER ? NULL : name);
}

bool machine_apply(struct machine *machine, struct text record, uint64_t time)
{
	struct record_header header = record_header_of(record);
	struct fields fields = record_fields(record);
	if (header.type == RECORD_MMAP || header.type == RECORD_MMAP2)
		apply_mapping(machine, header, &fields, time);
	else if (header.type == RECORD_COMM)
		apply_name(machine, &fields);
	else if (header.type == RECORD_FORK || header.type == RECORD_EXIT)
		apply_fork_or_exit(machine, header, &fields);
	else if (header.type == RECORD_KSYMBOL)
		apply_kernel_symbol(machine, &fields);
	return !fields.overrun;
}
