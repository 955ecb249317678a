#include "symbols/dwarf_data.h"

#include <unistd.h>

/* Split units keep their addresses in this section. So do clang's others. */
static bool may_be_split(const struct elf_file *file)
{
	GElf_Shdr header;
	return elf_file_section(file, ".debug_addr", &header);
}

/* libdw looks for a .dwo beside the file only if it was given a descriptor. Returns NULL if the
 * file is no longer where it was. */
static Dwarf *open_by_path(const struct elf_file *file)
{
	struct stat status;
	int fd = file->real_path ? regular_file_open(file->real_path, &status) : -1;
	if (fd < 0)
		return NULL;
	bool same = status.st_dev == file->status.st_dev && status.st_ino == file->status.st_ino;
	Dwarf *dwarf = same ? dwarf_begin(fd, DWARF_C_READ) : NULL;
	elf_cntl(dwarf_getelf(dwarf), ELF_C_FDDONE);
	close(fd);
	return dwarf;
}

static Dwarf *dwarf_of(struct dwarf_data *data)
{
	if (data->opened)
		return data->dwarf;
	data->opened = true;
	if (may_be_split(data->holder))
		data->dwarf = open_by_path(data->holder);
	if (!data->dwarf)
		data->dwarf = dwarf_begin_elf(data->holder->elf, DWARF_C_READ, NULL);
	if (data->dwarf && data->supplement) {
		data->shared = dwarf_begin_elf(data->supplement->elf, DWARF_C_READ, NULL);
		dwarf_setalt(data->dwarf, data->shared);
	}
	return data->dwarf;
}

/* libdw would look for the supplement itself, and take names from a file of any build. Stripping
 * leaves the link in place. */
static bool lacks_supplement(const struct dwarf_data *data)
{
	return elf_file_has_dwarf(data->holder) && elf_file_supplement_link(data->holder).path &&
	       (!data->supplement || (data->dwarf && !data->shared));
}

struct scopes *dwarf_data_scopes(struct dwarf_data *data)
{
	if (!data->scopes && dwarf_of(data) && !lacks_supplement(data))
		data->scopes = scopes_new(data->dwarf);
	return data->scopes;
}

Dwarf_CFI *dwarf_data_unwind_table(struct dwarf_data *data)
{
	return dwarf_getcfi(dwarf_of(data));
}

/* Every elfutils knows zlib. For another method it is tried on the smallest section that has it. */
static bool cannot_unpack(const struct elf_file *file)
{
	static const char *const names[] = {".debug_abbrev", ".debug_line", ".debug_info"};
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		GElf_Shdr header;
		GElf_Chdr packing;
		Elf_Scn *section = elf_file_section(file, names[i], &header);
		if (gelf_getchdr(section, &packing) && packing.ch_type != ELFCOMPRESS_ZLIB)
			return elf_compress(section, 0, 0) < 0;
	}
	return false;
}

enum dwarf_fault dwarf_data_fault(struct dwarf_data *data)
{
	if (!data->tried_unpacking)
		data->stays_packed = cannot_unpack(data->holder);
	data->tried_unpacking = true;
	if (data->stays_packed)
		return DWARF_COMPRESSED;
	if (lacks_supplement(data))
		return DWARF_NO_SUPPLEMENT;
	if (may_be_split(data->holder) && dwarf_data_scopes(data) &&
	    scopes_lack_split_unit(data->scopes))
		return DWARF_NO_SPLIT_UNIT;
	return DWARF_SOUND;
}

void dwarf_data_free(struct dwarf_data *data)
{
	scopes_free(data->scopes);
	dwarf_end(data->dwarf);
	dwarf_end(data->shared);
	elf_file_close(data->supplement);
}
