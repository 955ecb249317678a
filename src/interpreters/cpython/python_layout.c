#include "interpreters/cpython/python_layout.h"

#include "base/array.h"

static const struct python_layout layouts[] = {
	{
		.minor = 11,
		.runtime_interpreters = 40,
		.interpreter_next = 0,
		.interpreter_threads = 16,
		.thread_id = 160,
		.thread_call = 56,
		.call_frame = 8,
		.call_previous = 16,
		.frame_code = 32,
		.frame_previous = 48,
		.frame_owner = 69,
		.frame_is_entry = 68,
		.code_first_line = 72,
		.code_first_traceable = 168,
		.code_instructions = 184,
		.ascii_start = 48,
		.string_start = 72,
	},
	{
		.minor = 12,
		.runtime_interpreters = 40,
		.interpreter_next = 0,
		.interpreter_threads = 72,
		.thread_id = 144,
		.thread_call = 56,
		.call_frame = 0,
		.call_previous = 8,
		.frame_code = 0,
		.frame_previous = 8,
		.frame_owner = 70,
		.code_first_line = 68,
		.code_first_traceable = 176,
		.code_instructions = 192,
		.code_version = 92,
		.ascii_start = 40,
		.string_start = 56,
	},
	{
		.minor = 13,
		.runtime_interpreters = 632,
		.interpreter_next = 7264,
		.interpreter_threads = 7344,
		.thread_id = 160,
		.thread_frame = 72,
		.frame_code = 0,
		.frame_previous = 8,
		.frame_owner = 70,
		.code_first_line = 68,
		.code_first_traceable = 184,
		.code_instructions = 200,
		.code_version = 92,
		.ascii_start = 40,
		.string_start = 56,
	},
	{
		.minor = 14,
		.runtime_interpreters = 808,
		.interpreter_next = 7272,
		.interpreter_threads = 7344,
		.thread_id = 160,
		.thread_frame = 72,
		.frame_code = 0,
		.frame_previous = 8,
		.frame_owner = 74,
		.code_first_line = 68,
		.code_first_traceable = 192,
		.code_instructions = 208,
		.code_version = 92,
		.ascii_start = 40,
		.string_start = 56,
	},
};

const struct python_layout *python_layout_of(unsigned minor)
{
	for (size_t i = 0; i < COUNT_OF(layouts); i++)
		if (layouts[i].minor == minor)
			return &layouts[i];
	return NULL;
}
