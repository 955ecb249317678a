#include "symbols/eh_frame.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include "base/id_map.h"

/* libdw leaves the addresses of an entry encoded. Compilers all write them as 32 bits, counted from
 * the place where they stand, and put the byte that says so last among a common entry's data. */
static bool has_usual_encoding(const Dwarf_CIE *common)
{
	return strchr(common->augmentation, 'R') && common->augmentation_data_size > 0 &&
	       common->augmentation_data[common->augmentation_data_size - 1] ==
		       (DW_EH_PE_pcrel | DW_EH_PE_sdata4);
}

address_ranges eh_frame_functions(const struct elf_file *file)
{
	address_ranges functions = {0};
	GElf_Shdr header;
	Elf_Data *data = elf_getdata(elf_file_section(file, ".eh_frame", &header), NULL);
	const unsigned char *identity = (const unsigned char *)elf_getident(file->elf, NULL);
	struct id_map usual = {0}; /* holds the offsets of such common entries */
	Dwarf_CFI_Entry entry;
	for (Dwarf_Off at = 0, next = 0;
	     data && dwarf_next_cfi(identity, data, true, at, &next, &entry) == 0; at = next) {
		int32_t fields[2]; /* its start, and its length */
		if (dwarf_cfi_cie_p(&entry)) {
			if (has_usual_encoding(&entry.cie))
				id_map_intern(&usual, at, 1);
		} else if (id_map_find(&usual, entry.fde.CIE_pointer) &&
			   entry.fde.end - entry.fde.start >= (ptrdiff_t)sizeof fields) {
			memcpy(fields, entry.fde.start, sizeof fields);
			uint64_t start = header.sh_addr +
					 (uint64_t)(entry.fde.start - (const uint8_t *)data->d_buf +
						    fields[0]);
			ranges_add(&functions, start, start + (uint32_t)fields[1], 0);
		}
	}
	id_map_free(&usual);
	ranges_sort(&functions);
	ranges_link(&functions);
	return functions;
}
