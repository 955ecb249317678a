/* Reading CPython's memory, as it is when sound and when caught in the middle of a change. */
#include "unit/support.h"

#ifdef HAVE_ELFUTILS
#include "fuzz/fake_python.h"
#include "interpreters/cpython/python_objects.h"

/* Offsets in the fake memory. The interpreter's own fields are far apart, and others lie between.
 */
enum {
	INTERPRETER = 16,
	THREAD = 1024,
	TYPE = 1280,
	CODES = 1536,
	CODE_SIZE = 768,
	NAME = 256,
	FILE_NAME = 384,
	LINES = 512, /* within a code's room */
	INNER = 4096,
	OUTER = 4224,
	ENTRY = 4352,
	CALL = 4480,
	FIRST_CALL = 4512,
	SIZE = 7400,
	FIRST_MINOR = 11,
	LAST_MINOR = 14,
};

struct process {
	const struct python_layout *layout;
	char bytes[SIZE];
};

static void put(struct process *process, size_t at, uint64_t value, size_t size)
{
	memcpy(process->bytes + at, &value, size);
}

static void point(struct process *process, size_t at, size_t to)
{
	put(process, at, FAKE_PYTHON_START + to, sizeof(uint64_t));
}

static void put_text(struct process *process, size_t object, size_t start, const char *text)
{
	enum { COMPACT_ASCII = 0x64 };
	put(process, object + PYTHON_OBJECT_SIZE, strlen(text), sizeof(uint64_t));
	put(process, object + PYTHON_STRING_STATE, COMPACT_ASCII, 1);
	memcpy(process->bytes + object + start, text, strlen(text) + 1);
}

/* Its first two instructions are on its first line, and the next two on the line after. */
static void put_code(struct process *process, size_t index, const char *name, uint32_t version)
{
	const struct python_layout *layout = process->layout;
	size_t code = CODES + index * CODE_SIZE;
	point(process, code + PYTHON_OBJECT_TYPE, TYPE);
	put(process, code + PYTHON_OBJECT_SIZE, 4, sizeof(uint64_t));
	point(process, code + PYTHON_CODE_NAME, code + NAME);
	point(process, code + PYTHON_CODE_FILE, code + FILE_NAME);
	point(process, code + PYTHON_CODE_LINES, code + LINES);
	put(process, code + layout->code_first_line, 10 * (index + 1), sizeof(int32_t));
	put(process, code + layout->code_first_traceable, 1, sizeof(int32_t));
	if (layout->code_version != 0)
		put(process, code + layout->code_version, version, sizeof version);
	put_text(process, code + NAME, layout->ascii_start, name);
	put_text(process, code + FILE_NAME, layout->ascii_start, "/app/a.py");
	put_text(process, code + LINES, PYTHON_BYTES_START, "\xd1\x01\x02\xd9\x01\x02");
}

static void put_frame(struct process *process, size_t frame, size_t index, size_t instruction)
{
	size_t code = CODES + index * CODE_SIZE;
	point(process, frame + process->layout->frame_code, code);
	point(process, frame + PYTHON_FRAME_INSTRUCTION,
	      code + process->layout->code_instructions + 2 * instruction);
}

static void put_calls(struct process *process)
{
	const struct python_layout *layout = process->layout;
	point(process, INNER + layout->frame_previous, OUTER);
	if (layout->frame_is_entry != 0) {
		put(process, OUTER + layout->frame_is_entry, true, 1);
	} else {
		point(process, OUTER + layout->frame_previous, ENTRY);
		put(process, ENTRY + layout->frame_owner, PYTHON_OWNED_BY_LOOP, 1);
	}
	if (layout->thread_frame != 0) {
		point(process, THREAD + layout->thread_frame, INNER);
	} else {
		point(process, THREAD + layout->thread_call, CALL);
		point(process, CALL + layout->call_frame, INNER);
		point(process, CALL + layout->call_previous, FIRST_CALL);
	}
}

static struct process process_of(unsigned minor)
{
	struct process process = {python_layout_of(minor), {(char)minor}};
	point(&process, process.layout->runtime_interpreters, INTERPRETER + (minor < 13 ? 64 : 0));
	point(&process, INTERPRETER + (minor < 13 ? 64U : 0) + process.layout->interpreter_threads,
	      THREAD);
	put(&process, THREAD + process.layout->thread_id, FAKE_PYTHON_THREAD, sizeof(uint64_t));
	point(&process, TYPE + PYTHON_TYPE_NAME, TYPE);
	memcpy(process.bytes + TYPE, "code", sizeof "code");
	put_code(&process, 0, "inner", 1);
	put_code(&process, 1, "outer", 2);
	put_frame(&process, INNER, 0, 3);
	put_frame(&process, OUTER, 1, 1);
	put_calls(&process);
	return process;
}

static void assert_reads(struct fake_python *python, const struct process *process,
			 const char *expected)
{
	static double now;
	assert_string_equal(fake_python_read(python, (struct text){process->bytes, SIZE}, now += 1),
			    expected);
}

TEST(python_frames_have_their_names_and_lines)
{
	for (unsigned minor = FIRST_MINOR; minor <= LAST_MINOR; minor++) {
		struct fake_python *python = fake_python_new();
		struct process process = process_of(minor);
		assert_reads(python, &process, "inner (a.py):11;outer (a.py):20");
		put_frame(&process, INNER, 0, 0);
		assert_reads(python, &process, "outer (a.py):20");
		fake_python_free(python);
	}
}

TEST(code_at_an_address_that_is_used_again_has_its_own_name)
{
	for (unsigned minor = FIRST_MINOR; minor <= LAST_MINOR; minor++) {
		struct fake_python *python = fake_python_new();
		struct process process = process_of(minor);
		assert_reads(python, &process, "inner (a.py):11;outer (a.py):20");
		put_code(&process, 0, "other", 3);
		assert_reads(python, &process, "other (a.py):11;outer (a.py):20");
		fake_python_free(python);
	}
}

static void damage(struct process *process, int way)
{
	const struct python_layout *layout = process->layout;
	if (way == 0)
		put(process, INNER + layout->frame_previous, 0, sizeof(uint64_t));
	else if (way == 1)
		point(process, INNER + layout->frame_previous, INNER);
	else if (way == 2)
		put_frame(process, INNER, 0, 5);
	else if (way == 3)
		process->bytes[TYPE] = 'n';
	else if (way == 4)
		put(process, CODES + NAME + PYTHON_OBJECT_SIZE, UINT64_MAX / 2, sizeof(uint64_t));
	else
		put(process, THREAD + layout->thread_id, 1, 1);
	point(process, THREAD + PYTHON_THREAD_NEXT, THREAD);
}

TEST(a_python_stack_that_is_torn_or_goes_round_is_refused)
{
	for (unsigned minor = FIRST_MINOR; minor <= LAST_MINOR; minor++) {
		for (int way = 0; way < 6; way++) {
			struct fake_python *python = fake_python_new();
			struct process process = process_of(minor);
			damage(&process, way);
			assert_reads(python, &process, "failed");
			fake_python_free(python);
		}
	}
}

TEST(pythons_table_of_lines_has_several_forms)
{
	/* The same line; 70 lines on, without columns; no line; and 3 lines back, in the long form.
	 */
	struct text table = TEXT("\x81\x12"
				 "\xe8\x4c\x02"
				 "\xf8"
				 "\xf0\x07\x00\x01\x02");
	static const uint32_t lines[] = {5, 5, 75, 75, 72, 0};
	for (size_t i = 0; i < COUNT_OF(lines); i++)
		assert_int_equal(python_line_at(table, 5, i), lines[i]);
}
#endif
