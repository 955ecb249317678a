#include "symbols/architecture.h"

#include <elf.h>
#include <string.h>

#include "base/array.h"

static const struct architecture architectures[] = {
	{
		.name = "x86_64",
		.elf_machine = EM_X86_64,
		.pc = 16,
		.sp = 7,
		.fp = 6,
		.link = 16,
		.address_mask = UINT64_MAX,
		.plt_header = 16,
		.plt_entry = 16,
		/* ax bx cx dx si di bp sp ip, then flags and segments, left out, then r8 to r15 */
		.sampled_registers = 0xff01ff,
		.dwarf_number = {0, 3, 2, 1, 4, 5, 6, 7, 16, [16] = 8, 9, 10, 11, 12, 13, 14, 15},
		.objdump_name = "i386:x86-64",
		.jumps = "\\bj[a-z]+ ",
		.calls = "\\bcallq? ",
		.endings = "\\b(?:jmpq?|retq?|ud2|hlt|int3)\\b",
	},
	{
		.name = "aarch64",
		.elf_machine = EM_AARCH64,
		.pc = 32,
		.sp = 31,
		.fp = 29,
		.link = 30,
		.address_mask = (UINT64_C(1) << 48) - 1,
		.plt_header = 32,
		.plt_entry = 16,
		/* x0 to x30, sp, pc */
		.sampled_registers = 0x1ffffffff,
		.dwarf_number = {0,  1,	 2,  3,	 4,  5,	 6,  7,	 8,  9,	 10, 11, 12, 13, 14, 15, 16,
				 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32},
		.objdump_name = "aarch64",
		.jumps = "^(?:b|b\\.[a-z]+|[ct]bn?z) ",
		.calls = "^bl ",
		.endings = "^(?:b |br|ret|udf)",
	},
};

const struct architecture *architecture_named(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(architectures); i++)
		if (strcmp(architectures[i].name, name) == 0)
			return &architectures[i];
	return NULL;
}

const struct architecture *architecture_of_elf(unsigned machine)
{
	for (size_t i = 0; i < COUNT_OF(architectures); i++)
		if (architectures[i].elf_machine == machine)
			return &architectures[i];
	return NULL;
}
