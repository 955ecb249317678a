#include "symbols/elf_symbols.h"

#include "base/id_map.h"
#include "symbols/demangle.h"

/* A section of symbols, with their names. */
struct symbol_section {
	Elf *elf;
	Elf_Data *data;
	size_t strings;
};

static struct symbol_section symbol_section(const struct elf_file *file, const char *name)
{
	GElf_Shdr header;
	Elf_Scn *section = elf_file_section(file, name, &header);
	if (!section)
		return (struct symbol_section){0};
	return (struct symbol_section){file->elf, elf_getdata(section, NULL), header.sh_link};
}

/* Hand-written assembly has labels without a type. Those that start with `$` mark code and data
 * for a disassembler. */
static bool names_code(const GElf_Sym *symbol, const char *name)
{
	int type = GELF_ST_TYPE(symbol->st_info);
	int visibility = GELF_ST_VISIBILITY(symbol->st_other);
	if (type == STT_NOTYPE)
		return name[0] != '$' && visibility != STV_HIDDEN && visibility != STV_INTERNAL;
	return type == STT_FUNC || type == STT_GNU_IFUNC || type == STT_OBJECT;
}

static enum symbol_binding binding_of(const GElf_Sym *symbol)
{
	int binding = GELF_ST_BIND(symbol->st_info);
	return binding == STB_GLOBAL ? BINDING_GLOBAL
	       : binding == STB_WEAK ? BINDING_WEAK
				     : BINDING_LOCAL;
}

static void add_symbols(struct symbol_table *table, struct symbol_section from)
{
	GElf_Sym symbol;
	GElf_Shdr home;
	for (int i = 0; gelf_getsym(from.data, i, &symbol); i++) {
		const char *name = elf_strptr(from.elf, from.strings, symbol.st_name);
		if (!name || !name[0] || !names_code(&symbol, name) ||
		    !gelf_getshdr(elf_getscn(from.elf, symbol.st_shndx), &home) ||
		    !(home.sh_flags & SHF_EXECINSTR))
			continue;
		bool sized = symbol.st_size > 0;
		symbol_table_add(table, symbol.st_value,
				 sized ? symbol.st_value + symbol.st_size
				       : home.sh_addr + home.sh_size,
				 (struct symbol){name, NULL, binding_of(&symbol), sized});
	}
}

/* For free(). A relocation without a symbol leads to a function that picks an implementation. */
static char *stub_name(struct symbol_table *table, struct symbol_section dynamic,
		       const GElf_Rela *relocation)
{
	GElf_Sym symbol;
	const char *target = NULL;
	if (GELF_R_SYM(relocation->r_info) == STN_UNDEF)
		target = symbol_table_find(table, (uint64_t)relocation->r_addend);
	else if (gelf_getsym(dynamic.data, (int)GELF_R_SYM(relocation->r_info), &symbol))
		target = elf_strptr(dynamic.elf, dynamic.strings, symbol.st_name);
	char *plain = demangle(target ? target : "");
	char *name = string_printf("%s@plt", plain);
	free(plain);
	return name;
}

static int by_offset(const void *a, const void *b)
{
	return COMPARE(((const GElf_Rela *)a)->r_offset, ((const GElf_Rela *)b)->r_offset);
}

/* The stubs lie in the order of the slots that their relocations fill. With protected branches
 * they have a section of their own, which has no header. */
static void add_stubs(struct symbol_table *table, const struct elf_file *code)
{
	enum { MOLD_HEADER = 32 };
	GElf_Shdr header;
	Elf_Data *data = elf_getdata(elf_file_section(code, ".rela.plt", &header), NULL);
	const struct architecture *architecture = elf_file_architecture(code);
	bool apart = elf_file_section(code, ".plt.sec", &header);
	if (!data || !architecture || (!apart && !elf_file_section(code, ".plt", &header)))
		return;
	ARRAY(GElf_Rela) relocations = {0};
	GElf_Rela relocation;
	for (int i = 0; gelf_getrela(data, i, &relocation); i++)
		array_push(&relocations, relocation);
	array_sort(&relocations, by_offset);
	uint64_t size = architecture->plt_entry;
	uint64_t first = header.sh_size - relocations.count * size;
	/* Any other size means a layout that is not known here. */
	bool known = apart ? first == 0 : first == architecture->plt_header || first == MOLD_HEADER;
	size_t count = known ? relocations.count : 0;
	struct symbol_section dynamic = symbol_section(code, ".dynsym");
	string_list names = {0};
	for (size_t i = 0; i < count; i++)
		array_push(&names, stub_name(table, dynamic, &relocations.at[i]));
	for (size_t i = 0; i < count; i++) {
		uint64_t start = header.sh_addr + first + i * size;
		const char *name = symbol_table_own(table, names.at[i]);
		symbol_table_add(table, start, start + size,
				 (struct symbol){name, name, BINDING_GLOBAL, true});
	}
	array_free(&names);
	array_free(&relocations);
}

/* Returns the slot that an x86-64 stub jumps through, or 0. */
static uint64_t slot_of(struct elf_section stub)
{
	int32_t distance = 0;
	size_t operand = text_find(stub.bytes, "\xff\x25") + 2;
	if (operand + sizeof distance > stub.bytes.length)
		return 0;
	memcpy(&distance, stub.bytes.at + operand, sizeof distance);
	return stub.address + operand + sizeof distance + (uint64_t)distance;
}

/* A function whose address is also taken has its stub in another section, in no order. */
static void add_direct_stubs(struct symbol_table *table, const struct elf_file *code)
{
	GElf_Shdr header;
	Elf_Data *data = elf_getdata(elf_file_section(code, ".rela.dyn", &header), NULL);
	struct elf_section stubs = elf_file_contents(code, ".plt.got");
	size_t size = elf_file_section(code, ".plt.got", &header) ? header.sh_entsize : 0;
	struct id_map slots = {0}; /* to the number of the stub, from 1 */
	for (uint32_t i = 0; size > 0 && i < stubs.bytes.length / size; i++)
		id_map_intern(&slots,
			      slot_of((struct elf_section){{stubs.bytes.at + i * size, size},
							   stubs.address + i * size}),
			      i + 1);
	struct symbol_section dynamic = symbol_section(code, ".dynsym");
	GElf_Rela relocation;
	for (int i = 0; slots.count > 0 && gelf_getrela(data, i, &relocation); i++) {
		uint32_t number = id_map_find(&slots, relocation.r_offset);
		if (number == 0 || GELF_R_SYM(relocation.r_info) == STN_UNDEF)
			continue;
		const char *name = symbol_table_own(table, stub_name(table, dynamic, &relocation));
		symbol_table_add(table, stubs.address + (number - 1) * size,
				 stubs.address + number * size,
				 (struct symbol){name, name, BINDING_GLOBAL, true});
	}
	id_map_free(&slots);
}

void elf_symbols_read(struct symbol_table *table, const struct elf_file *code,
		      const struct elf_file *full)
{
	add_symbols(table, symbol_section(full, ".symtab"));
	add_symbols(table, symbol_section(code, ".dynsym"));
	symbol_table_index(table);
	add_stubs(table, code);
	add_direct_stubs(table, code);
	symbol_table_index(table);
}

bool elf_symbols_exported(const struct elf_file *file, const char *name, GElf_Sym *symbol)
{
	struct symbol_section dynamic = symbol_section(file, ".dynsym");
	for (int i = 0; gelf_getsym(dynamic.data, i, symbol); i++) {
		const char *own = elf_strptr(dynamic.elf, dynamic.strings, symbol->st_name);
		if (symbol->st_shndx != SHN_UNDEF && own && strcmp(own, name) == 0)
			return true;
	}
	return false;
}

bool elf_symbols_is_stub(const struct elf_file *code, uint64_t address)
{
	static const char *const sections[] = {".plt", ".plt.sec", ".plt.got", ".iplt"};
	GElf_Shdr header;
	for (size_t i = 0; i < COUNT_OF(sections); i++)
		if (elf_file_section(code, sections[i], &header) &&
		    address - header.sh_addr < header.sh_size)
			return true;
	return false;
}
