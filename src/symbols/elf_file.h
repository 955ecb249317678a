/* An ELF file mapped into memory. It takes no descriptor, and outlives its name on the disk. */
#ifndef SERAC_SYMBOLS_ELF_FILE_H
#define SERAC_SYMBOLS_ELF_FILE_H

#include <gelf.h>
#include <stdint.h>
#include <sys/stat.h>

#include "symbols/architecture.h"
#include "symbols/build_id.h"

struct elf_file {
	Elf *elf;
	struct build_id build_id;
	char *path;	 /* NULL for an image in memory */
	char *real_path; /* without links, as it was when the file was opened; or NULL */
	struct stat status;
	/* This tells files apart that had one inode in turn. It is 0 if it is not known. */
	uint32_t generation;
	char *image;
};

/* Opens a file for reading only if it is a regular one: a recording may name a device or a pipe,
 * and to open those has effects. Returns -1 otherwise. */
int regular_file_open(const char *path, struct stat *status);

/* Both return NULL unless it is ELF. The second takes over the image, which came from malloc(). */
struct elf_file *elf_file_open(const char *path);
struct elf_file *elf_file_from_image(char *image, size_t size);

/* All of these accept NULL. */
void elf_file_close(struct elf_file *file);

/* Whether the file was overwritten in place since it was opened. Its mapping then holds another
 * program's bytes, or none, and must not be read. */
bool elf_file_overwritten(const struct elf_file *file);

/* The section of that name, if the file holds its contents. */
Elf_Scn *elf_file_section(const struct elf_file *file, const char *name, GElf_Shdr *header);

struct elf_section {
	struct text bytes;
	uint64_t address;
};

/* The contents of such a section, which last as long as the file. They are empty if it has none. */
struct elf_section elf_file_contents(const struct elf_file *file, const char *name);

bool elf_file_has_dwarf(const struct elf_file *file);

/* Whether the file has all of its symbols, and not only those that it exports. */
bool elf_file_has_symbols(const struct elf_file *file);

/* Whether the file was made from a binary to hold its symbols and DWARF, and lacks the code. */
bool elf_file_is_debug_only(const struct elf_file *file);

/* Returns a hash of the code, which stripping does not change; or 0 if the file has none. */
uint64_t elf_file_checksum(const struct elf_file *file);

/* NULL for one that is not known. */
const struct architecture *elf_file_architecture(const struct elf_file *file);

/* dwz moves the DWARF that several files share into a supplement, to which each has a link. */
struct supplement_link {
	const char *path; /* absolute, or from the file's folder; NULL if there is no link */
	struct build_id id;
};

struct supplement_link elf_file_supplement_link(const struct elf_file *file);

#endif
