#include "fuzz/fake_python.h"

#ifdef HAVE_ELFUTILS
#include "interpreters/cpython/cpython.h"
#include "interpreters/cpython/python_layout.h"

struct fake_python {
	struct remote_memory memory;
	struct text bytes;
	struct script_functions *functions;
	void *reader;
	script_stack stack;
	struct buffer text;
};

/* As in a real process, the memory ends with a whole page. */
static bool read_fake(struct remote_memory *memory, const struct remote_piece *pieces, size_t count)
{
	struct text bytes = ((struct fake_python *)memory)->bytes;
	size_t size = (bytes.length + REMOTE_PAGE - 1) / REMOTE_PAGE * REMOTE_PAGE;
	for (size_t i = 0; i < count; i++) {
		uint64_t offset = pieces[i].address - FAKE_PYTHON_START;
		if (offset > size || pieces[i].size > size - offset)
			return false;
		memset(pieces[i].to, 0, pieces[i].size);
		if (offset < bytes.length)
			memcpy(pieces[i].to, bytes.at + offset,
			       MIN_OF(pieces[i].size, bytes.length - offset));
	}
	return true;
}

struct fake_python *fake_python_new(void)
{
	struct fake_python *python = xcalloc(1, sizeof *python);
	python->memory.read = read_fake;
	python->functions = script_functions_new();
	python->reader = interpreter_cpython.open_reader(python->functions);
	return python;
}

const char *fake_python_read(struct fake_python *python, struct text bytes, double now)
{
	const struct python_layout *layout =
		bytes.length > 0 ? python_layout_of((unsigned char)bytes.at[0]) : NULL;
	struct interpreter interpreter = {&interpreter_cpython, layout, FAKE_PYTHON_START};
	struct script_thread thread = {&interpreter, 1, FAKE_PYTHON_THREAD, &python->memory, now};
	python->bytes = bytes;
	if (!layout || !interpreter_cpython.read(python->reader, &thread, &python->stack))
		return "failed";
	buffer_truncate(&python->text, 0);
	for (size_t i = 0; i < python->stack.count; i++)
		buffer_printf(
			&python->text, "%s%s:%u", i > 0 ? ";" : "",
			script_functions_at(python->functions, python->stack.at[i].function).name,
			python->stack.at[i].line);
	return buffer_string(&python->text);
}

void fake_python_free(struct fake_python *python)
{
	interpreter_cpython.close_reader(python->reader);
	script_functions_free(python->functions);
	array_free(&python->stack);
	buffer_free(&python->text);
	free(python);
}

/* The later reads find what the first has remembered, and the last finds some of it changed. */
void fuzz_python(struct text input)
{
	struct fake_python *python = fake_python_new();
	fake_python_read(python, input, 0);
	fake_python_read(python, input, 1);
	fake_python_read(python, text_before(input, input.length - input.length / 4), 2);
	fake_python_free(python);
}
#else
void fuzz_python(struct text input)
{
	(void)input;
}
#endif
