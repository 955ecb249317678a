#include "interpreters/cpython/python_code.h"

#include <math.h>

#include "base/id_map.h"
#include "interpreters/cpython/python_objects.h"

/* In bytes. All is forgotten once the codes take more than the first. */
enum { MOST_REMEMBERED = 8 << 20, INSTRUCTION = 2 };

/* Code is checked by its header. Where that has no version, its successor may have the same one,
 * down to the addresses of its name and lines, and their contents are compared too.
 *
 * A check is dear, so all but the innermost frames have one only after a share of the time for
 * which their code has stayed the same, or after so many seconds. The share is far smaller once any
 * code has been seen replaced. */
static const double usual_share = 0.1, wary_share = 0.005, longest_unchecked = 0.025;
enum { ALWAYS_CHECKED = 4 };

enum part { PART_NAME, PART_FILE, PART_LINES, PARTS };

/* The fields that stay the same while a code object lives. It has no padding. */
struct code_header {
	uint64_t type, length; /* in instructions */
	uint64_t parts[PARTS];
	int32_t first_line, first_traceable;
	uint64_t version;
};

struct code {
	uint64_t address;
	uint32_t process;
	uint32_t function; /* 0 until it has been read */
	struct code_header header;
	struct buffer parts[PARTS]; /* as python_objects.h copies them */
	double read_at, checked_at;

	uint64_t met_in;  /* the number of the last stack that had it */
	bool is_compared; /* its parts are, in that stack */
	int64_t last_index;
	uint32_t last_line;
};

struct python_codes {
	struct script_functions *functions;
	ARRAY(struct code) list;
	struct id_map by_address; /* to the index, plus 1 */
	size_t bytes;
	uint64_t stacks;
	bool has_seen_reuse;

	/* Of the stack at hand. */
	ARRAY(uint32_t) by_frame, to_check;
	ARRAY(struct remote_piece) pieces;
	ARRAY(char) copies;
};

struct python_codes *python_codes_new(struct script_functions *functions)
{
	return xmemdup(&(struct python_codes){functions}, 1, sizeof(struct python_codes));
}

static void forget_all(struct python_codes *codes)
{
	for (size_t i = 0; i < codes->list.count; i++)
		for (enum part part = 0; part < PARTS; part++)
			buffer_free(&codes->list.at[i].parts[part]);
	array_free(&codes->list);
	id_map_free(&codes->by_address);
	codes->bytes = 0;
}

void python_codes_free(struct python_codes *codes)
{
	forget_all(codes);
	array_free(&codes->by_frame);
	array_free(&codes->to_check);
	array_free(&codes->pieces);
	array_free(&codes->copies);
	free(codes);
}

/* Code whose key is taken goes under the next. */
static uint32_t index_of(struct python_codes *codes, uint32_t process, uint64_t address)
{
	uint32_t fresh = (uint32_t)codes->list.count + 1;
	for (uint64_t key = address ^ (uint64_t)process << 48;; key++) {
		uint32_t number = id_map_intern(&codes->by_address, key, fresh);
		if (number == fresh) {
			array_push(&codes->list, (struct code){address, process});
			codes->bytes += sizeof(struct code);
		}
		const struct code *code = &codes->list.at[number - 1];
		if (code->address == address && code->process == process)
			return number - 1;
	}
}

static bool is_trusted(const struct python_codes *codes, const struct code *code, double now)
{
	double share = codes->has_seen_reuse ? wary_share : usual_share;
	return code->function != 0 &&
	       now < code->checked_at +
			       fmin(share * (code->checked_at - code->read_at), longest_unchecked);
}

static void list_codes(struct python_codes *codes, const struct script_thread *thread,
		       const python_frames *frames)
{
	codes->stacks++;
	codes->by_frame.count = codes->to_check.count = 0;
	for (size_t i = 0; i < frames->count; i++) {
		uint32_t index = index_of(codes, thread->process, frames->at[i].code);
		struct code *code = &codes->list.at[index];
		array_push(&codes->by_frame, index);
		if (code->met_in == codes->stacks)
			continue;
		code->met_in = codes->stacks;
		if (i >= ALWAYS_CHECKED && is_trusted(codes, code, thread->now))
			continue;
		code->is_compared = code->function != 0 && code->header.version == 0;
		array_push(&codes->to_check, index);
	}
}

static void ask_for(struct python_codes *codes, uint64_t address, size_t size)
{
	array_push(&codes->pieces, (struct remote_piece){address, NULL, size});
	codes->copies.count += size;
}

/* Reads the header of each code to check into `copies`, and after it any parts to be compared. */
static bool copy_codes(struct python_codes *codes, const struct script_thread *thread)
{
	const struct python_layout *layout = thread->interpreter->version;
	codes->pieces.count = codes->copies.count = 0;
	for (size_t i = 0; i < codes->to_check.count; i++) {
		const struct code *code = &codes->list.at[codes->to_check.at[i]];
		ask_for(codes, code->address, layout->code_instructions);
		for (enum part part = 0; code->is_compared && part < PARTS; part++)
			ask_for(codes, code->header.parts[part] + PYTHON_OBJECT_SIZE,
				code->parts[part].bytes.count);
	}
	char *to = array_reserve(&codes->copies, codes->copies.count);
	for (size_t i = 0; i < codes->pieces.count; to += codes->pieces.at[i++].size)
		codes->pieces.at[i].to = to;
	if (thread->memory->read(thread->memory, codes->pieces.at, codes->pieces.count))
		return true;
	/* The parts of a code that has gone may lie in memory that has gone too. */
	for (size_t i = 0; i < codes->to_check.count; i++)
		if (codes->list.at[codes->to_check.at[i]].is_compared)
			codes->list.at[codes->to_check.at[i]].function = 0;
	return false;
}

static struct code_header header_in(const struct python_layout *layout, const char *copy)
{
	static const size_t places[PARTS] = {PYTHON_CODE_NAME, PYTHON_CODE_FILE, PYTHON_CODE_LINES};
	struct code_header header = {0};
	memcpy(&header.type, copy + PYTHON_OBJECT_TYPE, sizeof header.type);
	memcpy(&header.length, copy + PYTHON_OBJECT_SIZE, sizeof header.length);
	for (enum part part = 0; part < PARTS; part++)
		memcpy(&header.parts[part], copy + places[part], sizeof header.parts[part]);
	memcpy(&header.first_line, copy + layout->code_first_line, sizeof header.first_line);
	memcpy(&header.first_traceable, copy + layout->code_first_traceable,
	       sizeof header.first_traceable);
	uint32_t version = 0;
	if (layout->code_version != 0)
		memcpy(&version, copy + layout->code_version, sizeof version);
	header.version = version;
	return header;
}

static uint32_t intern_function(struct python_codes *codes, const struct python_layout *layout,
				const struct code *code)
{
	struct buffer name = {0};
	struct buffer file = {0};
	python_string_decode(layout, buffer_text(&code->parts[PART_NAME]), &name);
	python_string_decode(layout, buffer_text(&code->parts[PART_FILE]), &file);
	uint32_t function =
		script_functions_intern(codes->functions, buffer_text(&name), buffer_text(&file));
	buffer_free(&name);
	buffer_free(&file);
	return function;
}

static void read_code(struct python_codes *codes, const struct script_thread *thread,
		      struct code *code)
{
	const struct python_layout *layout = thread->interpreter->version;
	const uint64_t *at = code->header.parts;
	struct remote_memory *memory = thread->memory;
	bool sound = python_type_is(memory, code->header.type, "code") &&
		     python_string_copy(layout, memory, at[PART_NAME], &code->parts[PART_NAME]) &&
		     python_string_copy(layout, memory, at[PART_FILE], &code->parts[PART_FILE]) &&
		     python_bytes_copy(memory, at[PART_LINES], &code->parts[PART_LINES]);
	code->function = sound ? intern_function(codes, layout, code) : 0;
	code->read_at = thread->now;
	code->last_index = -1;
	for (enum part part = 0; part < PARTS; part++)
		codes->bytes += code->parts[part].bytes.capacity;
}

static bool refresh_codes(struct python_codes *codes, const struct script_thread *thread)
{
	const struct python_layout *layout = thread->interpreter->version;
	const struct remote_piece *piece = codes->pieces.at;
	for (size_t i = 0; i < codes->to_check.count; i++) {
		struct code *code = &codes->list.at[codes->to_check.at[i]];
		struct code_header header = header_in(layout, piece++->to);
		bool is_same =
			code->function != 0 && memcmp(&header, &code->header, sizeof header) == 0;
		for (enum part part = 0; code->is_compared && part < PARTS; part++, piece++)
			is_same = is_same &&
				  memcmp(piece->to, code->parts[part].bytes.at, piece->size) == 0;
		code->checked_at = thread->now;
		code->header = header;
		codes->has_seen_reuse = codes->has_seen_reuse || (!is_same && code->function != 0);
		if (!is_same)
			read_code(codes, thread, code);
		if (code->function == 0 || codes->bytes > 2 * (size_t)MOST_REMEMBERED)
			return false;
	}
	return true;
}

static uint32_t line_at(struct code *code, int64_t index)
{
	if (index != code->last_index)
		code->last_line =
			python_line_at(python_bytes_contents(buffer_text(&code->parts[PART_LINES])),
				       code->header.first_line, (uint64_t)index);
	code->last_index = index;
	return code->last_line;
}

bool python_codes_name(struct python_codes *codes, const struct script_thread *thread,
		       const python_frames *frames, script_stack *stack)
{
	const struct python_layout *layout = thread->interpreter->version;
	if (codes->bytes > MOST_REMEMBERED)
		forget_all(codes);
	list_codes(codes, thread, frames);
	if (!copy_codes(codes, thread) || !refresh_codes(codes, thread))
		return false;
	stack->count = 0;
	for (size_t i = 0; i < frames->count; i++) {
		const struct python_frame *frame = &frames->at[i];
		struct code *code = &codes->list.at[codes->by_frame.at[i]];
		/* Up to 3.12, a frame starts just before its first instruction. */
		int64_t index =
			(int64_t)(frame->instruction - code->address - layout->code_instructions) /
			INSTRUCTION;
		if (index < -1 || (index >= 0 && (uint64_t)index > code->header.length))
			return false;
		if (frame->is_generator || index >= code->header.first_traceable)
			array_push(stack, (struct script_frame){code->function,
								line_at(code, MAX_OF(index, 0)),
								frame->anchor});
	}
	return true;
}
