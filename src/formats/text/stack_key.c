#include "formats/text/stack_key.h"

#include "formats/text/perf_line.h"

enum { METRIC_LIMIT = 64 };

static bool has_room(const struct stack_key *key, struct reader *reader)
{
	return reader_allows_depth(reader, key->values.count + key->frames.count + 1);
}

static name_id name_if_known(struct builder *builder, struct text text)
{
	return text.length > 0 ? builder_name(builder, text) : NAME_ROOT;
}

void stack_key_add_value(struct stack_key *key, struct reader *reader, struct text value,
			 bool shown)
{
	value = text_trim(value);
	if (value.length > 0 && has_room(key, reader))
		array_push(&key->values,
			   (struct key_value){builder_name(reader->builder, value), shown});
}

void stack_key_add_frame(struct stack_key *key, struct reader *reader,
			 const struct key_frame *frame)
{
	struct builder *builder = reader->builder;
	struct text symbol = perf_without_offset(text_trim(frame->symbol));
	if (symbol.length == 0 || !has_room(key, reader))
		return;
	struct site site = {.function = builder_name(builder, symbol), .line = frame->line};
	site.module = name_if_known(builder, frame->module);
	site.file = name_if_known(builder, frame->file);
	site.kind = frame->kind;
	array_push(&key->frames, site);
}

void stack_key_end_stack(struct stack_key *key)
{
	if (key->second_stack == 0)
		key->second_stack = key->frames.count;
}

/* A tracer does not say which stack is the kernel's, so well-known names decide it. A pattern that
 * ends in `*` is a prefix. */
static const char *const kernel_entries[] = {
	"entry_SYSCALL*",
	"entry_SYSENTER*",
	"asm_*",
	"ret_from_fork*",
	"secondary_startup*",
	"common_startup*",
	"el0*",
	"unix`*",
	"genunix`*",
	"kernel`*",
	"mach_kernel`*",
	"vmlinux`*",
	"0xffff*",
	NULL,
};
static const char *const kernel_functions[] = {
	"do_syscall_*", "__x64_sys_*",	"__arm64_sys_*",
	"__do_sys_*",	"__sys_*",	"ksys_*",
	"vfs_*",	"__schedule",	"finish_task_switch*",
	"do_nanosleep", "do_futex",	"handle_mm_fault",
	"_raw_spin_*",	"__kmalloc*",	"kmem_cache_*",
	"tcp_sendmsg*", "tcp_recvmsg*", "submit_bio*",
	"ext4_*",	"xfs_*",	"unix`*",
	"genunix`*",	"kernel`*",	NULL,
};
static const char *const user_functions[] = {
	"main",	  "_start",	 "__libc_*", "__GI_*",	  "start_thread",
	"clone",  "clone3",	 "__clone*", "runtime.*", "std::*",
	"libc.*", "libsystem_*", "0x5*",     "0x7*",	  NULL,
};

static bool is_one_of(struct text name, const char *const *patterns)
{
	for (; *patterns; patterns++) {
		struct text pattern = text_of(*patterns);
		bool prefix = text_ends(pattern, "*");
		pattern.length -= prefix;
		if (text_equal(pattern,
			       prefix ? text_before(name, MIN_OF(name.length, pattern.length))
				      : name))
			return true;
	}
	return false;
}

/* Some of a key's frames, innermost first. */
struct part {
	const struct site *frames;
	size_t count;
};

static bool has_one_of(const struct builder *builder, struct part part, const char *const *patterns)
{
	for (size_t i = 0; i < part.count; i++)
		if (is_one_of(builder_text(builder, part.frames[i].function), patterns))
			return true;
	return false;
}

static bool enters_kernel(const struct builder *builder, const struct site *frame)
{
	return is_one_of(builder_text(builder, frame->function), kernel_entries);
}

/* What a stack's names suggest, in rising order of likeness to the kernel. */
enum origin { SEEMS_USER, ORIGIN_UNKNOWN, SEEMS_KERNEL, IS_KERNEL };

static enum origin origin_of(const struct builder *builder, struct part part)
{
	if (part.count > 0 && enters_kernel(builder, &part.frames[part.count - 1]))
		return IS_KERNEL;
	if (has_one_of(builder, part, user_functions))
		return SEEMS_USER;
	return has_one_of(builder, part, kernel_functions) ? SEEMS_KERNEL : ORIGIN_UNKNOWN;
}

static stack_id push_part(struct builder *builder, stack_id stack, struct part part, bool kernel)
{
	while (part.count > 0) {
		struct site site = part.frames[--part.count];
		if (kernel && site.kind != KIND_INLINED)
			site.kind = KIND_KERNEL;
		if (kernel && site.module == NAME_ROOT)
			site.module = builder_name(builder, TEXT("[kernel]"));
		stack = builder_push(builder, stack, builder_site(builder, &site));
	}
	return stack;
}

static stack_id push_stacks(const struct stack_key *key, struct builder *builder, stack_id stack)
{
	if (key->frames.count == 0)
		return stack;
	struct part parts[] = {
		{key->frames.at, key->second_stack},
		{key->frames.at + key->second_stack, key->frames.count - key->second_stack},
	};
	enum origin origins[] = {origin_of(builder, parts[0]), origin_of(builder, parts[1])};
	size_t inner = origins[1] > origins[0];
	stack = push_part(builder, stack, parts[!inner], origins[!inner] == IS_KERNEL);
	return push_part(builder, stack, parts[inner], origins[inner] >= SEEMS_KERNEL);
}

static context_id context_of(const struct stack_key *key, struct builder *builder, name_id root)
{
	static const char *const keys[] = {"key1", "key2", "key3", "key4"};
	struct tag tags[COUNT_OF(keys)];
	size_t count = MIN_OF(key->values.count, COUNT_OF(keys));
	for (size_t i = 0; i < count; i++)
		tags[i] = (struct tag){builder_name(builder, text_of(keys[i])),
				       key->values.at[i].name};
	return builder_context(builder, tags, count, root);
}

void stack_key_check_line(struct reader *reader, struct text line)
{
	if (reader->in->lacks_newline && is_digit(line.at[line.length - 1]))
		reader_warn(reader, "the last line has no newline, so its number may be cut short");
}

void stack_key_record(struct stack_key *key, struct reader *reader, struct text map, double weight)
{
	struct builder *builder = reader->builder;
	bool has_stack = key->frames.count > 0;
	/* Above a stack, the first value is usually a process's name, and so is no function. */
	name_id root = NAME_ROOT;
	stack_id stack = STACK_EMPTY;
	for (size_t i = 0; i < key->values.count; i++) {
		const struct key_value *value = &key->values.at[i];
		if (value->shown && root == NAME_ROOT && has_stack)
			root = value->name;
		else if (value->shown)
			stack = builder_push(builder, stack, value->name);
	}
	/* Maps without stacks, such as a script's start times, are often left over when it ends. */
	unsigned flags = METRIC_UNIT_ASSUMED | (has_stack ? METRIC_PREFERRED | METRIC_EVENT : 0);
	int metric = builder_metric(builder, map, TEXT("samples"), flags);
	if (builder_metric_count(builder) > METRIC_LIMIT)
		reader_fail(reader, "more than the limit of 64 different maps");
	builder_set_unordered(builder);
	struct map_entry entry = {push_stacks(key, builder, stack)};
	entry.context = context_of(key, builder, root);
	map_prints_add(&key->prints, builder, metric, entry, weight);
	stack_key_clear(key);
}

stack_id stack_key_take_stack(struct stack_key *key, struct builder *builder)
{
	stack_id stack = STACK_EMPTY;
	bool kernel = false;
	for (size_t i = key->frames.count; i-- > 0;) {
		const struct site *frame = &key->frames.at[i];
		kernel = kernel || i < key->second_stack || enters_kernel(builder, frame);
		stack = push_part(builder, stack, (struct part){frame, 1}, kernel);
	}
	stack_key_clear(key);
	return stack;
}

void stack_key_clear(struct stack_key *key)
{
	key->values.count = key->frames.count = key->second_stack = 0;
}

void stack_key_free(struct stack_key *key)
{
	array_free(&key->values);
	array_free(&key->frames);
}
