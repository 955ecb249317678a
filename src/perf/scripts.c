#include "perf/scripts.h"

void scripts_note(struct scripts *scripts, struct text record)
{
	struct buffer *slot = &scripts->awaiting[scripts->next++ % SCRIPTS_AWAITING];
	buffer_truncate(slot, 0);
	buffer_add(slot, record);
}

struct text scripts_record_for(const struct scripts *scripts, uint32_t tid, uint64_t time)
{
	for (size_t i = 0; i < MIN_OF(scripts->next, SCRIPTS_AWAITING); i++) {
		struct text record = buffer_text(&scripts->awaiting[i]);
		if (script_record_of(record).time == time && script_record_of(record).tid == tid)
			return record;
	}
	return TEXT("");
}

void scripts_free(struct scripts *scripts)
{
	for (size_t i = 0; i < SCRIPTS_AWAITING; i++)
		buffer_free(&scripts->awaiting[i]);
	id_map_free(&scripts->frames);
}

struct loom {
	const struct weave *weave;
	struct script_record script;
	struct text frames;
	size_t count;
	const struct interpreter_kind *kind;
	const struct module *interpreter;
	frame_numbers *out;
};

static struct script_frame script_at(const struct loom *loom, size_t index)
{
	struct script_frame frame;
	memcpy(&frame, loom->frames.at + index * sizeof frame, sizeof frame);
	return frame;
}

static struct text path_of(const struct native_frame *frame)
{
	return text_of(frame->mapping->module->identity.path);
}

static bool is_loop(const struct loom *loom, const struct native_frame *frame)
{
	return frame->pc >= loom->script.loop_start && frame->pc < loom->script.loop_end;
}

/* Under `python -X perf`, each call of the loop is made from a stub in compiled code. */
static bool is_interpreters(const struct loom *loom, size_t index)
{
	const struct native_frame *frame = &loom->weave->native->at[index];
	struct module *module = frame->mapping->module;
	if (module->kind != MODULE_JIT)
		return module == loom->interpreter;
	module_load(loom->weave->resolver->modules, module);
	const char *name = module_symbol(module, frame->pc - frame->returns);
	return (index > 0 && is_loop(loom, frame - 1)) ||
	       (name && text_starts(text_of(name), "py::"));
}

/* Returns the index of the first native frame from one on that reaches beyond an anchor. */
static size_t holder_of(const struct loom *loom, size_t index, uint64_t anchor)
{
	const native_stack *native = loom->weave->native;
	while (index < native->count && native->at[index].caller_sp <= anchor)
		index++;
	return index;
}

/* Each call of the loop must have its frames, and each frame its call. The innermost call may have
 * none yet, or none any more. Where the native stack is cut short, the rest cannot be checked. */
static bool agrees(const struct loom *loom)
{
	const native_stack *native = loom->weave->native;
	size_t next = 0;
	size_t loops = 0;
	for (size_t i = 0; i < native->count; i++) {
		const struct native_frame *frame = &native->at[i];
		size_t first = next;
		for (; next < loom->count && script_at(loom, next).anchor < frame->caller_sp;
		     next++)
			if (script_at(loom, next).anchor < frame->sp ||
			    frame->mapping->module != loom->interpreter)
				return false;
		if (next == loom->count && loom->kind->swaps_stacks(path_of(frame)))
			return true;
		loops += is_loop(loom, frame) || next > first;
		if (is_loop(loom, frame) && next == first && loops > 1 && frame->caller_sp != 0)
			return false;
	}
	return next == loom->count || !loom->weave->is_whole;
}

static void add_script_frame(const struct loom *loom, struct script_frame frame)
{
	struct scripts *scripts = loom->weave->scripts;
	uint64_t key = (uint64_t)frame.function << 32 | frame.line;
	uint32_t known = id_map_find(&scripts->frames, key);
	if (known == 0) {
		struct script_function function =
			script_functions_at(scripts->functions, frame.function);
		struct decoded_frame decoded = {function.name, function.file, function.file,
						frame.line, KIND_PLAIN};
		known = id_map_intern(&scripts->frames, key,
				      resolver_add(loom->weave->resolver, decoded) + 1);
	}
	array_push(loom->out, known - 1);
}

/* What the innermost script calls has all but the interpreter's own frames. Further out, its
 * built-in modules are left out too. */
static void add_native_frames(const struct loom *loom, size_t first, size_t end)
{
	const struct weave *weave = loom->weave;
	for (size_t i = first; i < end; i++) {
		const struct native_frame *frame = &weave->native->at[i];
		if (!is_interpreters(loom, i) &&
		    !(first > 0 && loom->kind->is_built_in(path_of(frame))))
			resolver_expand(weave->resolver, frame->mapping, frame->pc, frame->returns,
					loom->out);
	}
}

/* Whether a program of its own has started the interpreter, and not just the C library. */
static bool has_host(const struct loom *loom, size_t first)
{
	const native_stack *native = loom->weave->native;
	for (size_t i = first; i < native->count; i++) {
		struct text path = path_of(&native->at[i]);
		struct text name = text_basename(path);
		if (loom->kind->swaps_stacks(path))
			return false;
		if (!is_interpreters(loom, i) && !loom->kind->is_built_in(path) &&
		    !text_starts(name, "libc.") && !text_starts(name, "libc-") &&
		    !text_starts(name, "libpthread") && !text_starts(name, "ld-"))
			return true;
	}
	return false;
}

static void add_unknown(const struct loom *loom)
{
	uint32_t unknown = resolver_unknown(loom->weave->resolver);
	array_push(loom->out, unknown);
}

static void weave_all(const struct loom *loom)
{
	const native_stack *native = loom->weave->native;
	size_t next = 0;
	for (size_t i = 0; i < loom->count; i++) {
		struct script_frame frame = script_at(loom, i);
		size_t holder = holder_of(loom, next, frame.anchor);
		if (i == 0 || frame.anchor != script_at(loom, i - 1).anchor) {
			add_native_frames(loom, next, holder);
			next = MIN_OF(holder + 1, native->count);
		}
		/* Frames are missing between a native stack that broke off and the script. */
		if (i == 0 && holder == native->count && holder > 0 &&
		    !is_interpreters(loom, holder - 1))
			add_unknown(loom);
		add_script_frame(loom, frame);
	}
	if (!has_host(loom, next))
		return;
	add_native_frames(loom, next, native->count);
	if (!loom->weave->is_whole)
		add_unknown(loom);
}

static bool has_loop(const struct loom *loom)
{
	for (size_t i = 0; i < loom->weave->native->count; i++)
		if (is_loop(loom, &loom->weave->native->at[i]))
			return true;
	return false;
}

bool scripts_weave(const struct weave *weave, struct text record, frame_numbers *frames)
{
	struct loom loom = {weave, script_record_of(record), text_from(record, sizeof loom.script),
			    .out = frames};
	const struct mapping *loop = mappings_find(weave->mappings, loom.script.loop_start);
	loom.count = loom.frames.length / sizeof(struct script_frame);
	loom.kind = interpreter_kinds[loom.script.kind];
	loom.interpreter = loop ? loop->module : NULL;
	if (loom.count == 0 || !loop || !agrees(&loom)) {
		weave->scripts->failed += has_loop(&loom);
		return false;
	}
	weave_all(&loom);
	weave->scripts->woven++;
	return true;
}
