#include "symbols/go_table.h"

/* The offsets in the header count from its start. */
struct header {
	uint32_t magic;
	uint8_t zeros[2], quantum, pointer_size;
	uint64_t function_count, file_count, code;
	uint64_t names, units, files, programs, functions;
};

/* The functions' part starts with an index in order of address, and one more entry ends that. */
struct entry {
	uint32_t start, description;
};

/* Each number but the first is an offset in another part. */
struct description {
	uint32_t start, name, unused[2], frame_sizes;
};

static const uint32_t magic_of_1_18 = 0xfffffff0, magic_of_1_20 = 0xfffffff1;

static bool copy_from(struct text part, uint64_t offset, void *out, size_t size)
{
	if (offset > part.length || size > part.length - offset)
		return false;
	memcpy(out, part.at + offset, size);
	return true;
}

struct go_table go_table_parse(struct text bytes, uint64_t code)
{
	struct header header;
	if (!copy_from(bytes, 0, &header, sizeof header) ||
	    (header.magic != magic_of_1_18 && header.magic != magic_of_1_20) ||
	    header.zeros[0] + header.zeros[1] != 0 || header.pointer_size != sizeof(uint64_t) ||
	    header.names < sizeof header || header.units < header.names ||
	    header.units > bytes.length || header.programs > bytes.length ||
	    header.functions > bytes.length ||
	    header.function_count >= (bytes.length - header.functions) / sizeof(struct entry))
		return (struct go_table){0};
	/* The last name must be terminated, and then every one is. */
	struct text names = text_from(text_before(bytes, header.units), header.names);
	if (names.length == 0 || names.at[names.length - 1] != '\0')
		return (struct go_table){0};
	return (struct go_table){names,
				 text_from(bytes, header.programs),
				 text_from(bytes, header.functions),
				 header.function_count,
				 header.quantum,
				 code};
}

static struct entry entry_at(const struct go_table *table, size_t index)
{
	struct entry entry = {0};
	copy_from(table->functions, index * sizeof entry, &entry, sizeof entry);
	return entry;
}

/* The index and the description both give the start, which shows up a damaged one. */
static bool describe(const struct go_table *table, size_t index, struct description *description)
{
	struct entry entry = entry_at(table, index);
	return copy_from(table->functions, entry.description, description, sizeof *description) &&
	       description->start == entry.start && entry.start < entry_at(table, index + 1).start;
}

void go_table_add_symbols(const struct go_table *table, struct symbol_table *symbols)
{
	struct description description;
	for (size_t i = 0; i < table->count; i++)
		if (describe(table, i, &description) && description.name < table->names.length &&
		    table->names.at[description.name] != '\0')
			symbol_table_add(symbols, table->code + description.start,
					 table->code + entry_at(table, i + 1).start,
					 (struct symbol){table->names.at + description.name, NULL,
							 BINDING_GLOBAL, true});
}

/* Takes a number of 7 bits to the byte, lowest first. It is 0 at the end of the text. */
static uint32_t take_number(struct text *rest)
{
	uint32_t number = 0;
	for (unsigned shift = 0; shift < 32 && rest->length > 0; shift += 7) {
		unsigned char byte = (unsigned char)rest->at[0];
		*rest = text_from(*rest, 1);
		number |= (uint32_t)(byte & 0x7f) << shift;
		if (byte < 0x80)
			break;
	}
	return number;
}

/* A program is pairs of numbers: a change of the value, with its sign in the lowest bit, and the
 * length of the code for which the value then holds. The value starts at -1. */
static bool run_program(struct text program, unsigned quantum, uint64_t offset, uint32_t *value)
{
	*value = UINT32_MAX;
	for (uint64_t reached = 0; reached <= offset;) {
		uint32_t change = take_number(&program);
		uint64_t length = (uint64_t)take_number(&program) * quantum;
		if (change == 0 || length == 0)
			return false;
		*value += change & 1 ? ~(change >> 1) : change >> 1;
		reached += length;
	}
	return *value <= INT32_MAX;
}

bool go_table_frame_size(const struct go_table *table, uint64_t address, uint32_t *size)
{
	uint64_t offset = address - table->code;
	size_t index = 0;
	find_first(index, 0, table->count, entry_at(table, index + 1).start > offset);
	struct description description;
	return index < table->count && describe(table, index, &description) &&
	       description.start <= offset && description.frame_sizes != 0 &&
	       description.frame_sizes < table->programs.length &&
	       run_program(text_from(table->programs, description.frame_sizes), table->quantum,
			   offset - description.start, size);
}

/* In a program that may be loaded anywhere, a linker may leave a pointer to its relocation. */
static uint64_t pointer_at(const struct elf_file *file, struct elf_section section, size_t offset)
{
	uint64_t pointer = 0;
	copy_from(section.bytes, offset, &pointer, sizeof pointer);
	GElf_Shdr header;
	Elf_Data *data = elf_getdata(elf_file_section(file, ".rela.dyn", &header), NULL);
	GElf_Rela relocation;
	for (int i = 0; pointer == 0 && gelf_getrela(data, i, &relocation); i++)
		if (relocation.r_offset == section.address + offset)
			pointer = (uint64_t)relocation.r_addend;
	return pointer;
}

/* C code may come before Go's. Go says where its own starts in the table's header, and from 1.26 on
 * in the description of the module. */
static uint64_t start_of_code(const struct elf_file *file, struct elf_section table)
{
	enum { PLACE_IN_MODULE = 22 * sizeof(uint64_t) };
	struct elf_section module = elf_file_contents(file, ".go.module");
	return module.bytes.length > 0 ? pointer_at(file, module, PLACE_IN_MODULE)
				       : pointer_at(file, table, offsetof(struct header, code));
}

/* An external linker merges the table of such a program into a section of other data. */
struct go_table go_table_of(const struct elf_file *file)
{
	static const char *const homes[] = {".gopclntab", ".data.rel.ro.gopclntab", ".data.rel.ro"};
	bool is_go = elf_file_contents(file, ".go.buildinfo").bytes.length > 0;
	for (size_t i = 0; is_go && i < COUNT_OF(homes); i++) {
		struct elf_section home = elf_file_contents(file, homes[i]);
		for (size_t at = 0; at < home.bytes.length; at += sizeof(uint64_t)) {
			struct elf_section rest = {text_from(home.bytes, at), home.address + at};
			struct go_table table = go_table_parse(rest.bytes, 0);
			if (table.count > 0 && (table.code = start_of_code(file, rest)) != 0)
				return table;
		}
	}
	return (struct go_table){0};
}
