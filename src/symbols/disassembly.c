#include "symbols/disassembly.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/job.h"
#include "base/number.h"
#include "base/regex.h"
#include "symbols/architecture.h"

/* objdump reads the largest function in about a third of that time. */
enum { LARGEST_FUNCTION = 2 << 20, PATIENCE_IN_SECONDS = 10 };

enum { MNEMONIC_WIDTH = 7 };

static bool await(struct job *job, struct progress *progress, struct error *error)
{
	static const double seconds_between_looks = 0.02;
	double began = clock_now();
	while (!job_await(job, seconds_between_looks)) {
		double waited = clock_now() - began;
		progress_spend(progress, PROGRESS_STRIDE);
		if (!progress_continues(progress, (size_t)waited, PATIENCE_IN_SECONDS))
			return error_set(error, "objdump was cancelled");
		if (waited > PATIENCE_IN_SECONDS)
			return error_set(error, "objdump gave no answer in %d s",
					 PATIENCE_IN_SECONDS);
	}
	return true;
}

static enum disassembly_result run_objdump(struct text code, struct code_bounds bounds,
					   struct progress *progress, struct buffer *output,
					   struct error *error)
{
	char *machine = string_printf("--architecture=%s", bounds.architecture->objdump_name);
	char *start = string_printf("--adjust-vma=0x%" PRIx64, bounds.start);
	char *command[] = {"objdump",
			   "--disassemble-all",
			   "--disassemble-zeroes",
			   "--no-show-raw-insn",
			   "--target=binary",
			   machine,
			   start,
			   "/dev/stdin",
			   NULL};
	struct job job;
	enum disassembly_result result = DISASSEMBLY_NO_OBJDUMP;
	if (job_start(&job, command, code, error) && await(&job, progress, error))
		result = job_result(&job, output, error) ? DISASSEMBLY_DONE : DISASSEMBLY_NO_CODE;
	job_end(&job);
	free(machine);
	free(start);
	return result;
}

static struct text keep(struct disassembly *disassembly, struct text text)
{
	return names_text(disassembly->texts, names_intern(disassembly->texts, text));
}

/* objdump lines the words up with blanks for one processor, and with tabs for another. */
static void add_words(struct text rest, struct buffer *out)
{
	rest = text_trim(text_before(rest, text_find(rest, "//")));
	while (rest.length > 0) {
		struct text word = text_take_word(&rest);
		if (out->bytes.count > 0)
			buffer_printf(out, "%*s", MAX_OF(MNEMONIC_WIDTH - (int)out->bytes.count, 1),
				      "");
		buffer_add(out, word);
	}
}

/* An instruction's line is its address, a colon and its text. */
static void parse_lines(struct disassembly *disassembly, struct text rest,
			struct code_bounds bounds)
{
	struct buffer words = {0};
	for (uint64_t least = bounds.start; rest.length > 0;) {
		struct text line = text_take_until(&rest, '\n');
		struct instruction instruction = {.target = SIZE_MAX};
		if (!number_parse_hex(text_trim(text_take_until(&line, ':')),
				      &instruction.address) ||
		    instruction.address < least || instruction.address >= bounds.end)
			continue;
		buffer_truncate(&words, 0);
		add_words(line, &words);
		instruction.text = keep(disassembly, buffer_text(&words));
		array_push(&disassembly->instructions, instruction);
		least = instruction.address + 1;
	}
	buffer_free(&words);
}

struct describer {
	struct disassembly *disassembly;
	struct debug_info *binary;
	struct code_bounds bounds;
	struct regex *jumps, *calls, *endings;
	struct instruction *at;
};

/* A target within the function is written as in the column of addresses, and any other by name. */
static void name_target(const struct describer *describer)
{
	struct instruction *at = describer->at;
	struct text rest = at->text;
	struct text operand = text_take_last_word(&rest);
	uint64_t address = 0;
	if (!text_starts(operand, "0x") || !number_parse_hex(text_from(operand, 2), &address))
		return;
	bool jumps = regex_match(describer->jumps, at->text).matched;
	if (!jumps && !regex_match(describer->calls, at->text).matched)
		return;
	bool is_inside =
		jumps && address >= describer->bounds.start && address < describer->bounds.end;
	const char *name = is_inside ? NULL : describer->binary->name(describer->binary, address);
	if (is_inside)
		at->target = disassembly_find(describer->disassembly, address);
	struct buffer text = {0};
	buffer_add(&text, text_before(at->text, (size_t)(operand.at - at->text.at)));
	buffer_add(&text, name ? text_of(name) : text_from(operand, is_inside ? 2 : 0));
	at->text = keep(describer->disassembly, buffer_text(&text));
	buffer_free(&text);
}

static void note_origin(void *context, const struct debug_line *line)
{
	const struct describer *describer = context;
	if (line->file.length > 0 && line->line > 0)
		describer->at->origin =
			(struct debug_line){keep(describer->disassembly, line->function),
					    keep(describer->disassembly, line->file), line->line};
}

static void describe_all(struct disassembly *disassembly, struct debug_info *binary,
			 struct code_bounds bounds)
{
	const struct architecture *architecture = bounds.architecture;
	struct describer describer = {disassembly,
				      binary,
				      bounds,
				      regex_of(architecture->jumps),
				      regex_of(architecture->calls),
				      regex_of(architecture->endings)};
	for (size_t i = 0; i < disassembly->instructions.count; i++) {
		describer.at = &disassembly->instructions.at[i];
		describer.at->ends = regex_match(describer.endings, describer.at->text).matched;
		name_target(&describer);
		binary->locate(binary, describer.at->address, note_origin, &describer);
	}
	regex_free(describer.jumps);
	regex_free(describer.calls);
	regex_free(describer.endings);
}

static bool read_code(struct debug_info *binary, struct code_bounds bounds, struct buffer *code,
		      struct error *error)
{
	if (!bounds.architecture)
		return error_set(error, "instructions are read only for x86-64 and arm64");
	if (bounds.end - bounds.start > LARGEST_FUNCTION)
		return error_set(error, "the function has more than the limit of 2 MiB of code");
	return binary->read(binary, bounds, code) ||
	       error_set(error, "the binary itself is missing or has changed");
}

enum disassembly_result disassembly_make(struct disassembly *disassembly, struct debug_info *binary,
					 struct code_bounds bounds, struct progress *progress,
					 struct error *error)
{
	struct buffer code = {0};
	struct buffer output = {0};
	enum disassembly_result result = DISASSEMBLY_NO_CODE;
	if (read_code(binary, bounds, &code, error))
		result = run_objdump(buffer_text(&code), bounds, progress, &output, error);
	disassembly->texts = names_new();
	parse_lines(disassembly, buffer_text(&output), bounds);
	if (disassembly->instructions.count > 0) {
		describe_all(disassembly, binary, bounds);
	} else if (result == DISASSEMBLY_DONE) {
		error_set(error, "objdump printed no instructions");
		result = DISASSEMBLY_NO_CODE;
	}
	buffer_free(&code);
	buffer_free(&output);
	return result;
}

void disassembly_free(struct disassembly *disassembly)
{
	array_free(&disassembly->instructions);
	names_release(disassembly->texts);
}

size_t disassembly_find(const struct disassembly *disassembly, uint64_t address)
{
	size_t after = 0;
	find_first(after, 1, disassembly->instructions.count,
		   disassembly->instructions.at[after].address > address);
	return after - 1;
}
