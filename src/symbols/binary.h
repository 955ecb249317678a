/* A program or library, with its debug file: what lies at each address, and how to unwind from it.
 * Any thread may ask. Each part is read when it is first needed. */
#ifndef SERAC_SYMBOLS_BINARY_H
#define SERAC_SYMBOLS_BINARY_H

#include "base/buffer.h"
#include "profile/sites.h"
#include "symbols/dwarf_data.h"
#include "symbols/unwind.h"

struct binary;

/* Takes over the files. Any but `code` may be NULL, and that may be a debug file if there is no
 * other. The path is the one that the recording knows the binary by. */
struct binary *binary_new(const char *path, struct elf_file *code, struct elf_file *debug,
			  struct elf_file *supplement);
void binary_release(struct binary *binary);

/* Which of its parts a binary's files hold. */
struct binary_contents {
	bool code, symbols, lines;
	struct build_id missing_supplement; /* unknown unless its DWARF lacks one */
};

/* `binary` may be NULL, and then has none. */
struct binary_contents binary_contents(const struct binary *binary);

/* Returns a new image, which keeps the binary open. */
struct image *binary_image(struct binary *binary);

/* The binary as a profile's source of lines, or NULL if it has none. A reference to this keeps
 * the binary open. */
struct debug_info *binary_debug_info(struct binary *binary);

/* Turns an offset in the file into the address that symbols and DWARF know it by. */
bool binary_address(const struct binary *binary, uint64_t offset, uint64_t *address);

/* Does the same for an address in an image of this build. It stays as it is on failure. */
bool binary_address_in(const struct binary *binary, const struct image *image, uint64_t *address);

/* Whether all of the file between two offsets is code. */
bool binary_has_code(const struct binary *binary, uint64_t from, uint64_t to);

/* Fills the chain with the frames of an address: first the function there, whose name is NULL if
 * not even its bounds are known. SITE_UNWOUND in `flags` adds the calls that are inlined into it,
 * and all then have DWARF's lines and names, by which a clone such as `f.part.0` is `f`. Returns
 * the flags for the first frame's site. The strings last as long as the binary. */
unsigned binary_frames(struct binary *binary, uint64_t address, unsigned flags,
		       source_chain *chain);

/* Copies some bytes of the code or data at an address. Returns false if the file lacks any. */
bool binary_read(struct binary *binary, uint64_t address, void *out, size_t size);

/* Appends the code of the function that holds an address, and returns the address at which that
 * starts; or 0 if no table gives its bounds. */
uint64_t binary_read_function(struct binary *binary, uint64_t address, struct buffer *code);

/* Whether the address lies in a stub through which a library is called. */
bool binary_has_stub_at(struct binary *binary, uint64_t address);

/* For unwind_rule_free(). NULL if no unwind table covers the address. */
struct unwind_rule *binary_unwind_rule(struct binary *binary, uint64_t address);

enum dwarf_fault binary_dwarf_fault(struct binary *binary);

#endif
