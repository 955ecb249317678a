#include "formats/text/perf_line.h"

#include "base/number.h"

static struct text without_final_blanks(struct text text)
{
	while (text.length > 0 && is_blank(text.at[text.length - 1]))
		text.length--;
	return text;
}

/* Removes a final ` (MODULE)`, which may itself hold blanks and parentheses. */
static struct text take_module(struct text *rest)
{
	size_t open = 0;
	for (size_t i = text_ends(*rest, ")") ? rest->length : 0; i-- > 0;) {
		open += rest->at[i] == ')';
		if (rest->at[i] != '(' || --open > 0)
			continue;
		if (i == 0 || rest->at[i - 1] != ' ')
			break;
		struct text module = {rest->at + i + 1, rest->length - i - 2};
		rest->length = i;
		return module;
	}
	return text_before(*rest, 0);
}

struct text perf_without_offset(struct text symbol)
{
	size_t start = symbol.length;
	while (start > 0 && is_hex_digit(symbol.at[start - 1]))
		start--;
	struct text before = text_before(symbol, start);
	if (start > 3 && text_ends(before, "+0x"))
		return text_before(symbol, start - 3);
	bool decimal =
		start > 1 && text_ends(before, "+") && text_all(text_from(symbol, start), is_digit);
	return decimal ? text_before(symbol, start - 1) : symbol;
}

/* perf's offsets are hexadecimal. A decimal one is part of a JIT's name for the code. */
static struct text without_hex_offset(struct text text)
{
	struct text bare = perf_without_offset(text);
	return text_starts(text_from(text, bare.length), "+0x") ? bare : text;
}

bool perf_parse_frame(struct text line, struct perf_frame *frame)
{
	if (!number_parse_hex(text_take_word(&line), &frame->address))
		return false;
	line = without_final_blanks(line);
	frame->module = without_hex_offset(take_module(&line));
	frame->symbol = without_hex_offset(text_trim(line));
	if (text_is(frame->symbol, "[unknown]"))
		frame->symbol.length = 0;
	return true;
}

enum kind perf_frame_kind(const struct perf_frame *frame)
{
	struct text module = frame->module;
	if (text_is(module, "inlined"))
		return KIND_INLINED;
	if (frame->address >> 48 == 0xffff || text_starts(module, "[kernel") ||
	    text_ends(module, "vmlinux") || text_ends(module, ".ko") ||
	    text_contains(text_basename(module), ".ko."))
		return KIND_KERNEL;
	bool jit = text_ends(module, ".map") ||
		   (text_ends(module, ".so") && text_starts(text_basename(module), "jitted-"));
	return jit ? KIND_JIT : KIND_PLAIN;
}

/* A branch is `FROM/TO/P/-/-/CYCLES`, where the first flag says whether it was predicted. */
static bool is_branch(struct text word)
{
	return text_contains(word, "/-/-/") || text_contains(word, "/X/-/") ||
	       text_contains(word, "/X/A/") || text_contains(word, "/-/A/");
}

static bool opens_trailer(struct text word)
{
	if (text_starts(word, "ABI:"))
		return text_all(text_from(word, 4), is_digit);
	return text_is(word, "ilen:") || text_is(word, "insn:") || text_is(word, "IPC:") ||
	       is_branch(word);
}

static bool is_page_size(struct text word)
{
	return text_is(word, "N/A") ||
	       ((text_ends(word, "K") || text_ends(word, "M") || text_ends(word, "G")) &&
		text_all(text_before(word, word.length - 1), is_digit));
}

struct text perf_without_trailer(struct text text)
{
	for (struct text rest = text; rest.length > 0;) {
		size_t at = text.length - rest.length;
		if (opens_trailer(text_take_word(&rest)))
			return text_before(text, at);
	}
	struct text rest = text;
	struct text word;
	do {
		text = without_final_blanks(rest);
		word = text_take_last_word(&rest);
		rest = text_before(text, text.length - word.length); /* with its indentation */
	} while (is_page_size(word));
	/* perf prints no blank before a physical address, so its field is narrower than a
	 * frame's. */
	rest = without_final_blanks(rest);
	bool physical =
		text_all(word, is_hex_digit) && text.length - rest.length == PERF_ADDRESS_WIDTH - 1;
	return physical ? rest : text;
}

struct text perf_from_wide_field(struct text text)
{
	for (struct text rest = text; rest.length > 0; text = rest) {
		struct text word = text_take_word(&rest);
		if (text.length - rest.length >= PERF_ADDRESS_WIDTH && text_all(word, is_hex_digit))
			break;
	}
	return text;
}

struct text perf_aligned_frame(struct text text)
{
	struct text frame = text_from(text, text.length);
	while ((text = perf_from_wide_field(text)).length > 0) {
		frame = text;
		text_take_word(&text);
	}
	return frame;
}

bool perf_is_listing(struct text line)
{
	if (!text_starts(line, "\t"))
		return false;
	line = text_from(line, 1);
	struct text first = text_trim(text_take_until(&line, '\t'));
	bool instruction = first.length == PERF_ADDRESS_WIDTH - 1 && line.length > 0 &&
			   text_all(first, is_hex_digit);
	return instruction || (text_ends(first, ":") && !text_contains(first, " "));
}

struct text perf_take_method(struct text *chain)
{
	struct text method = text_before(*chain, text_find(*chain, "->"));
	*chain = text_from(*chain, MIN_OF(method.length + 2, chain->length));
	return method;
}

/* C++ has `operator->`, and the arrows in its expressions and in Rust's types come with blanks. */
bool perf_is_inline_chain(struct text symbol)
{
	if (!text_contains(symbol, "->") || text_contains(symbol, " "))
		return false;
	while (symbol.length > 0) {
		struct text method = perf_take_method(&symbol);
		if (!text_contains(method, "::") || text_ends(method, "operator"))
			return false;
	}
	return true;
}
