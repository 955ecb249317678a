#include "interpreters/cpython/cpython.h"

#include "interpreters/cpython/python_code.h"
#include "interpreters/cpython/python_threads.h"
#include "symbols/elf_symbols.h"

/* Any program may have the interpreter linked in, but only one library does. */
static bool may_be_in(struct text name)
{
	return text_starts(name, "libpython") || !text_contains(name, ".so");
}

/* Returns what sets a build apart from the usual ones, or NULL. */
static const char *oddity_of(const struct elf_file *file, uint64_t version)
{
	enum { LEVEL_SHIFT = 4, RELEASE_CANDIDATE = 0xc };
	GElf_Sym symbol;
	if (gelf_getclass(file->elf) != ELFCLASS64)
		return "32-bit";
	if (elf_symbols_exported(file, "_Py_MergeZeroLocalRefcount", &symbol))
		return "free-threaded";
	if (elf_symbols_exported(file, "_Py_ForgetReference", &symbol) &&
	    elf_symbols_exported(file, "_Py_PrintReferences", &symbol))
		return "trace-refs";
	return (version >> LEVEL_SHIFT & 0xf) < RELEASE_CANDIDATE ? "pre-release" : NULL;
}

/* Returns 0 before 3.11, which does not say. */
static uint32_t version_of(const struct elf_file *file)
{
	GElf_Sym symbol;
	uint32_t version = 0;
	struct elf_section constants = elf_file_contents(file, ".rodata");
	if (elf_symbols_exported(file, "Py_Version", &symbol) &&
	    constants.bytes.length > sizeof version &&
	    symbol.st_value - constants.address <= constants.bytes.length - sizeof version)
		memcpy(&version, constants.bytes.at + (symbol.st_value - constants.address),
		       sizeof version);
	return version;
}

/* Only the file's name, such as `libpython3.9.so.1.0`, may tell the version. */
static void describe_older(struct text name, struct buffer *out)
{
	struct text version = text_before(name, text_find(name, ".so"));
	while (version.length > 0 && !is_digit(version.at[0]))
		version = text_from(version, 1);
	buffer_add(out, TEXT("Python "));
	buffer_add(out, version.length > 0 && text_contains(name, "python") ? version
									    : TEXT("before 3.11"));
}

static bool recognise(const struct elf_file *file, struct text name,
		      struct interpreter *interpreter, struct buffer *unknown)
{
	GElf_Sym loop;
	GElf_Sym runtime;
	if (!elf_symbols_exported(file, "PyEval_EvalCode", &loop))
		return false;
	uint32_t version = version_of(file);
	unsigned major = version >> 24;
	unsigned minor = version >> 16 & 0xff;
	const struct python_layout *layout = major == 3 ? python_layout_of(minor) : NULL;
	const char *oddity = oddity_of(file, version);
	if (layout && !oddity && elf_symbols_exported(file, "_PyEval_EvalFrameDefault", &loop) &&
	    elf_symbols_exported(file, "_PyRuntime", &runtime)) {
		*interpreter = (struct interpreter){&interpreter_cpython, layout, runtime.st_value,
						    loop.st_value, loop.st_value + loop.st_size};
		return true;
	}
	if (version == 0)
		describe_older(name, unknown);
	else
		buffer_printf(unknown, "%s%sPython %u.%u", oddity ? oddity : "", oddity ? " " : "",
			      major, minor);
	return false;
}

struct python_reader {
	struct python_threads threads;
	struct python_codes *codes;
	python_frames frames;
	struct remote_pages pages;
};

static void *open_reader(struct script_functions *functions)
{
	struct python_reader *reader = xcalloc(1, sizeof *reader);
	reader->codes = python_codes_new(functions);
	return reader;
}

static void close_reader(void *state)
{
	struct python_reader *reader = state;
	python_threads_free(&reader->threads);
	python_codes_free(reader->codes);
	array_free(&reader->frames);
	free(reader);
}

/* A thread that has been moved to another processor runs on while it is read. */
static bool is_still(const struct script_thread *thread, uint64_t state, struct python_top top,
		     uint64_t instruction)
{
	const struct python_layout *layout = thread->interpreter->version;
	struct python_top now = {0};
	uint64_t now_at = 0;
	const struct remote_piece pieces[] = {
		{top.frame + PYTHON_FRAME_INSTRUCTION, &now_at, sizeof now_at},
		{top.call != 0 ? top.call + layout->call_frame : state + layout->thread_frame,
		 &now.frame, sizeof now.frame},
		{state + layout->thread_call, &now.call, sizeof now.call}};
	return thread->memory->read(thread->memory, pieces, top.call != 0 ? 3 : 2) &&
	       now.call == top.call && now.frame == top.frame && now_at == instruction;
}

static bool read_thread(struct python_reader *reader, const struct script_thread *thread,
			uint64_t state, script_stack *stack)
{
	const struct python_layout *layout = thread->interpreter->version;
	struct remote_pages *pages = &reader->pages;
	struct python_top top = python_frames_top(layout, pages, state);
	if (top.frame == 0)
		return false;
	uint64_t instruction = remote_word(pages, top.frame + PYTHON_FRAME_INSTRUCTION);
	return python_frames_walk(layout, pages, top, &reader->frames) &&
	       python_codes_name(reader->codes, thread, &reader->frames, stack) &&
	       is_still(thread, state, top, instruction);
}

static bool read_stack(void *state, const struct script_thread *thread, script_stack *stack)
{
	struct python_reader *reader = state;
	remote_pages_reset(&reader->pages, thread->memory);
	uint64_t address = python_threads_find(&reader->threads, thread, &reader->pages);
	if (address != 0 && read_thread(reader, thread, address, stack))
		return stack->count > 0;
	python_threads_doubt(&reader->threads, thread);
	return false;
}

static bool is_built_in(struct text path)
{
	return text_contains(path, "/lib-dynload/") || text_starts(text_basename(path), "python");
}

static bool swaps_stacks(struct text path)
{
	return text_starts(text_basename(path), "_greenlet.");
}

const struct interpreter_kind interpreter_cpython = {
	.name = "Python",
	.may_be_in = may_be_in,
	.recognise = recognise,
	.known = "CPython 3.11 to 3.14",
	.open_reader = open_reader,
	.read = read_stack,
	.close_reader = close_reader,
	.is_built_in = is_built_in,
	.swaps_stacks = swaps_stacks,
};
