#include "fuzz/binaries.h"

#ifdef HAVE_ELFUTILS
#include "symbols/binary.h"
#include "symbols/elf_symbols.h"
#include "symbols/go_table.h"
#include "symbols/mini_debug.h"

/* The seeds have their code among these addresses. */
enum { FIRST = 0x400000, END = 0x400200, STEP = 7 };

static void look_up(struct symbol_table *symbols)
{
	for (uint64_t address = FIRST; address < END; address += STEP)
		symbol_table_find(symbols, address);
	for (size_t i = 0; i < symbols->ranges.count; i++)
		symbol_table_find(symbols, symbols->ranges.at[i].start);
	symbol_table_free(symbols);
}

/* The copy has no room to spare, so that a sanitizer sees any read past its end. */
void fuzz_go_table(struct text input)
{
	char *bytes = xmemdup(input.at, input.length, 1);
	struct go_table table = go_table_parse((struct text){bytes, input.length}, FIRST);
	struct symbol_table symbols = {0};
	go_table_add_symbols(&table, &symbols);
	symbol_table_index(&symbols);
	look_up(&symbols);
	for (uint64_t address = FIRST; address < END; address += STEP)
		go_table_frame_size(&table, address, &(uint32_t){0});
	free(bytes);
}

void fuzz_mini_debug(struct text input)
{
	struct elf_file *file = mini_debug_unpack(input);
	struct symbol_table symbols = {0};
	if (file)
		elf_symbols_read(&symbols, file, file);
	look_up(&symbols);
	elf_file_close(file);
}

void fuzz_elf(struct text input)
{
	struct elf_file *file =
		elf_file_from_image(xmemdup(input.at, input.length, 1), input.length);
	if (!file)
		return;
	struct binary *binary = binary_new("/fuzzed", file, NULL, NULL);
	image_release(binary_image(binary));
	source_chain chain = {0};
	struct buffer code = {0};
	for (uint64_t address = FIRST; address < END; address += STEP) {
		binary_frames(binary, address, address % 2 ? SITE_IN_CALL : 0, &chain);
		binary_read_function(binary, address, &code);
	}
	buffer_free(&code);
	array_free(&chain);
	binary_release(binary);
}
#else
void fuzz_go_table(struct text input)
{
	(void)input;
}

void fuzz_mini_debug(struct text input)
{
	(void)input;
}

void fuzz_elf(struct text input)
{
	(void)input;
}
#endif
