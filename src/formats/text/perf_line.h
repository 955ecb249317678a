/* The frames that `perf script` prints, taken apart. All parts point into the line. */
#ifndef SERAC_FORMATS_TEXT_PERF_LINE_H
#define SERAC_FORMATS_TEXT_PERF_LINE_H

#include "base/text.h"
#include "profile/names.h"

/* perf right-aligns an address in 16 columns, after a blank or a tab. */
enum { PERF_ADDRESS_WIDTH = 17 };

/* ADDRESS [SYMBOL[+OFFSET]] [(MODULE[+OFFSET])] */
struct perf_frame {
	uint64_t address;
	struct text symbol; /* empty when unknown */
	struct text module; /* empty when not printed */
};

/* Returns false unless the line starts with an address. */
bool perf_parse_frame(struct text line, struct perf_frame *frame);

enum kind perf_frame_kind(const struct perf_frame *frame);

/* Returns a symbol without its `+0x1f` or `+31`. */
struct text perf_without_offset(struct text symbol);

/* Removes the fields that perf prints after a sample's frames: registers, branches, the
 * instruction, the physical address, page sizes and IPC. */
struct text perf_without_trailer(struct text text);

/* A wide field is a number that is right-aligned like an address: `addr`, `data_src`, `weight` and,
 * last, `ip`. These return the text from its first such field on, or from its last. Where there is
 * none, the result is empty and lies at the text's end. */
struct text perf_from_wide_field(struct text text);
struct text perf_aligned_frame(struct text text);

/* Whether the line belongs to the instructions that `-F +brstackinsn` lists. */
bool perf_is_listing(struct text line);

/* Whether a symbol is `A::f->B::g`, by which a Java agent says that g is inlined into f. */
bool perf_is_inline_chain(struct text symbol);

/* Removes the outermost method from such a symbol, and returns it. */
struct text perf_take_method(struct text *chain);

#endif
