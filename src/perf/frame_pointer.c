#include "perf/frame_pointer.h"

#include <elf.h>

#include "perf/wire.h"

enum { ALIGNMENT = 16, LONGEST_CALL = 7, DIRECT_CALL = 5 };

/* An address of a process, as its binary knows it. */
struct code_address {
	struct binary *binary; /* NULL if it lies in none */
	uint64_t address;
};

static struct code_address locate(const struct lost_frame *frame, uint64_t address)
{
	const struct mapping *mapping = mappings_find(frame->mappings, address);
	struct code_address code = {0};
	if (!mapping)
		return code;
	module_load(frame->modules, mapping->module);
	struct binary *binary = mapping->module->binary;
	if (binary && binary_address(binary, address + mapping->shift, &code.address))
		code.binary = binary;
	return code;
}

static int64_t signed_at(const unsigned char *bytes, size_t size)
{
	int32_t wide = 0;
	memcpy(&wide, bytes, size);
	return size == 1 ? (int8_t)bytes[0] : wide;
}

/* How far a function's stack pointer lies below the registers that it has saved. */
struct room {
	uint64_t bytes;
	bool varies; /* `bytes` is then 0 */
};

/* The code is not decoded, but searched for the bytes of the few instructions that lower the stack
 * pointer. A false match only makes the room seem to vary. */
static struct room room_of(struct text function)
{
	enum { WIDE = 0x48, SHORT_FORM = 0x83, LONG_FORM = 0x81, SUBTRACT_REGISTER = 0x29 };
	enum { SUBTRACT = 0xec, ADD = 0xc4, AND = 0xe4, LONGEST = 7 };
	enum { PROBE = 4096 }; /* a large frame is made a page at a time, perhaps in a loop */
	const unsigned char *code = (const unsigned char *)function.at;
	struct room room = {0};
	for (size_t i = 0; i + LONGEST <= function.length; i++) {
		if ((code[i] & ~4) != WIDE)
			continue;
		unsigned form = code[i + 1];
		unsigned operation = code[i + 2];
		bool immediate = code[i] == WIDE && (form == SHORT_FORM || form == LONG_FORM);
		int64_t value = immediate ? signed_at(code + i + 3, form == SHORT_FORM ? 1 : 4) : 0;
		int64_t lowers = operation == SUBTRACT ? value : operation == ADD ? -value : 0;
		room.varies = room.varies || (lowers > 0 && room.bytes > 0) || lowers == PROBE ||
			      (immediate && operation == AND) ||
			      (form == SUBTRACT_REGISTER && (operation & 0xc7) == ADD);
		if (lowers > 0 && room.bytes == 0)
			room.bytes = (uint64_t)lowers;
	}
	return room.varies ? (struct room){.varies = true} : room;
}

/* Whether the bytes end in `call *OPERAND`, whose length follows from its second byte. */
static bool ends_in_indirect_call(const unsigned char code[LONGEST_CALL])
{
	for (size_t length = 2; length <= LONGEST_CALL; length++) {
		const unsigned char *call = code + LONGEST_CALL - length;
		unsigned mode = call[1] >> 6;
		bool indexed = mode != 3 && (call[1] & 7) == 4 && length > 2;
		bool absolute = mode == 0 && (call[indexed ? 2 : 1] & 7) == 5;
		size_t displacement = mode == 1 ? 1 : mode == 2 || absolute ? 4 : 0;
		if (call[0] == 0xff && (call[1] >> 3 & 7) == 2 &&
		    length == 2 + indexed + displacement)
			return true;
	}
	return false;
}

static bool jumps_to(struct code_address from, uint64_t target)
{
	enum { NEAR_JUMP = 0xe9, SHORT_JUMP = 0xeb };
	struct buffer function = {0};
	uint64_t start = binary_read_function(from.binary, from.address, &function);
	const unsigned char *code = (const unsigned char *)function.bytes.at;
	bool found = false;
	for (size_t i = 0; i < function.bytes.count && !found; i++) {
		size_t size = code[i] == NEAR_JUMP ? 4 : code[i] == SHORT_JUMP;
		found = size > 0 && i + size < function.bytes.count &&
			start + i + 1 + size + (uint64_t)signed_at(code + i + 1, size) == target;
	}
	buffer_free(&function);
	return found;
}

enum call_kind {
	CALL_OTHER,    /* there is none, or it leads elsewhere */
	CALL_POSSIBLE, /* through a pointer, a stub or a function that jumps on */
	CALL_CERTAIN,
};

/* Judges the call that a frame, if it were at `fp`, would return to. */
static enum call_kind call_at(const struct lost_frame *frame, uint64_t fp,
			      struct code_address function, enum call_kind wanted)
{
	uint64_t back = 0;
	if (!stack_copy_read(frame->stack, fp + WORD, &back))
		return CALL_OTHER;
	struct code_address caller = locate(frame, back - LONGEST_CALL);
	unsigned char code[LONGEST_CALL];
	if (!caller.binary || !binary_read(caller.binary, caller.address, code, sizeof code))
		return CALL_OTHER;
	const unsigned char *direct = code + LONGEST_CALL - DIRECT_CALL;
	struct code_address target = {caller.binary, caller.address + LONGEST_CALL +
							     (uint64_t)signed_at(direct + 1, 4)};
	bool is_direct = direct[0] == 0xe8;
	bool near = is_direct && target.binary == function.binary;
	if (near && target.address == function.address)
		return CALL_CERTAIN;
	bool possible = wanted == CALL_POSSIBLE &&
			(ends_in_indirect_call(code) ||
			 (is_direct && binary_has_stub_at(target.binary, target.address)) ||
			 (near && jumps_to(target, function.address)));
	return possible ? CALL_POSSIBLE : CALL_OTHER;
}

/* Returns the one place from `least` up that returns to a direct call of the function, or else 0.
 */
static uint64_t only_certain_frame(const struct lost_frame *frame, uint64_t least,
				   struct code_address function)
{
	uint64_t found = 0;
	for (uint64_t fp = least; fp < frame->stack->address + frame->stack->bytes.length;
	     fp += WORD) {
		if (call_at(frame, fp, function, CALL_CERTAIN) != CALL_CERTAIN)
			continue;
		if (found != 0)
			return 0;
		found = fp;
	}
	return found;
}

void frame_pointer_recover(const struct lost_frame *frame, struct registers *registers)
{
	const struct architecture *architecture = frame->architecture;
	size_t saved = 0;
	if (architecture->elf_machine != EM_X86_64 ||
	    !unwind_rule_needs_frame_pointer(frame->rule, architecture, &saved))
		return;
	struct code_address function =
		locate(frame, registers->value[architecture->pc] - frame->calls);
	if (!function.binary)
		return;
	struct buffer code = {0};
	function.address = binary_read_function(function.binary, function.address, &code);
	struct room room = room_of(buffer_text(&code));
	buffer_free(&code);
	uint64_t size = saved * WORD + room.bytes;
	/* A compiler may align the stack for a call by pushing any register. */
	uint64_t fp =
		registers->value[architecture->sp] + size + (frame->calls ? size % ALIGNMENT : 0);
	if (function.address == 0)
		return;
	if (room.varies || call_at(frame, fp, function, CALL_POSSIBLE) == CALL_OTHER)
		fp = only_certain_frame(frame, fp, function);
	if (fp != 0)
		registers_set(registers, architecture->fp, fp);
}
