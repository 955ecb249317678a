/* Compiled against the headers of one CPython, this prints each entry of serac's table that differs
 * from them. Without the headers, as when it is only linted, it is empty. */
#if __has_include(<Python.h>)
#define Py_BUILD_CORE 1
#include <Python.h>

#include <internal/pycore_frame.h>
#include <internal/pycore_interp.h>
#include <internal/pycore_runtime.h>
#if PY_MINOR_VERSION >= 14
#include <internal/pycore_interpframe.h>
#endif

#include "interpreters/cpython/python_layout.h"

#define CHECK(ours, theirs) check(#ours, ours, theirs)

static int faults;

static void check(const char *name, size_t ours, size_t theirs)
{
	if (ours != theirs)
		faults += printf("%s is %zu, and should be %zu\n", name, ours, theirs) > 0;
}

static void check_frames(const struct python_layout *layout)
{
#if PY_MINOR_VERSION >= 13
	CHECK(layout->thread_frame, offsetof(PyThreadState, current_frame));
	CHECK(layout->frame_code, offsetof(_PyInterpreterFrame, f_executable));
	CHECK(PYTHON_FRAME_INSTRUCTION, offsetof(_PyInterpreterFrame, instr_ptr));
#else
	CHECK(layout->thread_frame, 0);
	CHECK(layout->thread_call, offsetof(PyThreadState, cframe));
	CHECK(layout->call_frame, offsetof(_PyCFrame, current_frame));
	CHECK(layout->call_previous, offsetof(_PyCFrame, previous));
	CHECK(layout->frame_code, offsetof(_PyInterpreterFrame, f_code));
	CHECK(PYTHON_FRAME_INSTRUCTION, offsetof(_PyInterpreterFrame, prev_instr));
#endif
#if PY_MINOR_VERSION == 11
	CHECK(layout->frame_is_entry, offsetof(_PyInterpreterFrame, is_entry));
	CHECK(layout->code_version, 0);
#else
	CHECK(layout->frame_is_entry, 0);
	CHECK(layout->code_version, offsetof(PyCodeObject, co_version));
	CHECK(PYTHON_OWNED_BY_LOOP, FRAME_OWNED_BY_FRAME_OBJECT + 1);
#endif
	CHECK(PYTHON_OWNED_BY_GENERATOR, FRAME_OWNED_BY_GENERATOR);
	CHECK(layout->frame_previous, offsetof(_PyInterpreterFrame, previous));
	CHECK(layout->frame_owner, offsetof(_PyInterpreterFrame, owner));
}

static void check_objects(const struct python_layout *layout)
{
	CHECK(PYTHON_OBJECT_TYPE, offsetof(PyObject, ob_type));
	CHECK(PYTHON_OBJECT_SIZE, offsetof(PyVarObject, ob_size));
	CHECK(PYTHON_OBJECT_SIZE, offsetof(PyASCIIObject, length));
	CHECK(PYTHON_TYPE_NAME, offsetof(PyTypeObject, tp_name));
	CHECK(PYTHON_CODE_FILE, offsetof(PyCodeObject, co_filename));
	CHECK(PYTHON_CODE_NAME, offsetof(PyCodeObject, co_qualname));
	CHECK(PYTHON_CODE_LINES, offsetof(PyCodeObject, co_linetable));
	CHECK(layout->code_first_line, offsetof(PyCodeObject, co_firstlineno));
	CHECK(layout->code_first_traceable, offsetof(PyCodeObject, _co_firsttraceable));
	CHECK(layout->code_instructions, offsetof(PyCodeObject, co_code_adaptive));
	CHECK(PYTHON_BYTES_START, offsetof(PyBytesObject, ob_sval));
	CHECK(PYTHON_STRING_STATE, offsetof(PyASCIIObject, state));
	CHECK(layout->ascii_start, sizeof(PyASCIIObject));
	CHECK(layout->string_start, sizeof(PyCompactUnicodeObject));
}

int main(void)
{
	const struct python_layout *layout = python_layout_of(PY_MINOR_VERSION);
	CHECK(layout->runtime_interpreters, offsetof(_PyRuntimeState, interpreters.head));
	CHECK(layout->interpreter_next, offsetof(PyInterpreterState, next));
	CHECK(layout->interpreter_threads, offsetof(PyInterpreterState, threads.head));
	CHECK(PYTHON_THREAD_NEXT, offsetof(PyThreadState, next));
	CHECK(layout->thread_id, offsetof(PyThreadState, native_thread_id));
	check_frames(layout);
	check_objects(layout);
	return faults > 0;
}
#endif
