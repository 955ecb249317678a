/* A program or library, with its debug file: what lies at each address, and how to unwind from it.
 * Any thread may ask. Each part is read when it is first needed. */
#ifndef SERAC_SYMBOLS_BINARY_H
#define SERAC_SYMBOLS_BINARY_H

#include "base/buffer.h"
#include "profile/sites.h"
#include "symbols/dwarf_data.h"
#include "symbols/unwind.h"

struct binary;

/* Takes over the files. Any but `code` may be NULL. */
struct binary *binary_new(struct elf_file *code, struct elf_file *debug,
			  struct elf_file *supplement);
void binary_release(struct binary *binary);

/* The binary as a profile's source of lines, or NULL if it has none. A reference to this keeps
 * the binary open. */
struct debug_info *binary_debug_info(struct binary *binary);

/* Turns an offset in the file into the address that symbols and DWARF know it by. */
bool binary_address(const struct binary *binary, uint64_t offset, uint64_t *address);

/* Whether all of the file between two offsets is code. */
bool binary_has_code(const struct binary *binary, uint64_t from, uint64_t to);

/* The symbol at an address, or NULL. Like the strings below, it lasts as long as the binary. With
 * `in_call` the address is the last byte of a call, or what stands for one. */
const char *binary_symbol(struct binary *binary, uint64_t address, bool in_call);

/* Appends the function at an address and then each call inlined there: at least one frame. The
 * names are DWARF's where it has them, so a clone such as `f.part.0` is `f`. */
void binary_expand(struct binary *binary, uint64_t address, source_chain *chain);

/* Copies some bytes of the code or data at an address. Returns false if the file lacks any. */
bool binary_read(struct binary *binary, uint64_t address, void *out, size_t size);

/* Appends the code of the function that holds an address, and returns the address at which that
 * starts; or 0 if no unwind table gives its bounds. */
uint64_t binary_read_function(struct binary *binary, uint64_t address, struct buffer *code);

/* Whether the address lies in a stub through which a library is called. */
bool binary_has_stub_at(struct binary *binary, uint64_t address);

/* For unwind_rule_free(). NULL if no unwind table covers the address. */
struct unwind_rule *binary_unwind_rule(struct binary *binary, uint64_t address);

enum dwarf_fault binary_dwarf_fault(struct binary *binary);

#endif
