/* The parts of src/symbols that need no binary, and the list of mappings. */
#include "unit/support.h"

#ifdef HAVE_ELFUTILS
#include <unistd.h>

#include "base/pipe.h"
#include "perf/machine.h"
#include "symbols/demangle.h"
#include "symbols/go_table.h"
#include "symbols/jit_map.h"
#include "symbols/kallsyms.h"

static void assert_name(struct symbol_table *table, uint64_t address, const char *expected)
{
	const char *name = symbol_table_find(table, address);
	assert_string_equal(name ? name : "none", expected);
}

TEST(symbols_are_demangled_as_in_perf)
{
	static const char *const pairs[][2] = {
		{"_ZN4shop6LedgerIlLi3EE3addEl", "shop::Ledger<long, 3>::add"},
		{"_ZN4shop3add17h0123456789abcdefE", "shop::add"},
		{"_RNvCs1234_4shop3add", "shop::add"},
		{"camlShop__add_12", "Shop.add_12"},
		{"_Znot_mangled", "_Znot_mangled"},
		{"Ljava/lang/String;hashCode()I", "java.lang.String.hashCode()"},
		{"La/B$C;<init>([[BLa/D;J)V", "a.B$C.<init>(byte[][], a.D, long)"},
		{"La/B;cut([La/D", "La/B;cut([La/D"},
		{"LazyCompile:f (a;b.js)", "LazyCompile:f (a;b.js)"},
		{"LoadIC; f(x)", "LoadIC; f(x)"},
	};
	for (size_t i = 0; i < COUNT_OF(pairs); i++) {
		char *name = demangle(pairs[i][0]);
		assert_string_equal(name, pairs[i][1]);
		free(name);
	}
}

static long frame_size_at(const struct go_table *table, uint64_t address)
{
	uint32_t size = 0;
	return go_table_frame_size(table, address, &size) ? (long)size : -1;
}

TEST(gos_table_gives_names_and_the_sizes_of_frames)
{
	struct go_table go = go_table_parse(seed_of("go-table"), 1000);
	struct symbol_table table = {0};
	go_table_add_symbols(&go, &table);
	symbol_table_index(&table);
	assert_name(&table, 999, "none");
	assert_name(&table, 1031, "main.first");
	assert_name(&table, 1032, "main.second");
	assert_name(&table, 1064, "none");
	symbol_table_free(&table);
	static const long sizes[][2] = {{999, -1},  {1003, 0}, {1004, 24},
					{1023, 24}, {1024, 0}, {1032, -1}};
	for (size_t i = 0; i < COUNT_OF(sizes); i++)
		assert_int_equal(frame_size_at(&go, (uint64_t)sizes[i][0]), sizes[i][1]);
	assert_int_equal(go_table_parse(text_before(seed_of("go-table"), 120), 1000).count, 0);
}

TEST(symbols_nest_and_have_aliases)
{
	struct symbol_table table = {0};
	symbol_table_add(&table, 300, 999, (struct symbol){"label", NULL, BINDING_LOCAL, false});
	symbol_table_add(&table, 100, 200, (struct symbol){"weak", NULL, BINDING_WEAK, true});
	symbol_table_add(&table, 100, 200, (struct symbol){"read", NULL, BINDING_GLOBAL, true});
	symbol_table_add(&table, 100, 200, (struct symbol){"__read", NULL, BINDING_GLOBAL, true});
	symbol_table_add(&table, 120, 130, (struct symbol){"within", NULL, BINDING_LOCAL, true});
	symbol_table_add(&table, 400, 410, (struct symbol){"last", NULL, BINDING_LOCAL, true});
	symbol_table_index(&table);
	assert_name(&table, 99, "none");
	assert_name(&table, 120, "within");
	assert_name(&table, 130, "read");
	assert_name(&table, 200, "none");
	assert_name(&table, 399, "label");
	assert_name(&table, 410, "none");
	symbol_table_free(&table);
}

TEST(symbols_of_the_kernel_follow_it_to_where_it_was)
{
	struct memory_file file =
		memory_file_new(TEXT("1000 T _text\n1100 t first\n1180 d data\n1200 T second\n9000 "
				     "t in_module\t[driver]\n"));
	const struct file_search search = {.kallsyms = file.path, .other_kernel = true};
	struct kallsyms list = {0};
	assert_true(kallsyms_read(&list, &search,
				  &(struct kernel_identity){.landmark = "_text", 0x5000}, false));
	struct symbol_table table = {0};
	kallsyms_fill(&list, "", &table);
	assert_name(&table, 0x1100, "none");
	assert_name(&table, 0x51ff, "first");
	assert_name(&table, 0x5200, "second");
	assert_name(&table, 0xd000, "none");
	symbol_table_free(&table);
	kallsyms_free(&list);
	close(file.fd);
}

TEST(symbols_of_the_kernel_are_refused_when_their_addresses_are_hidden)
{
	struct memory_file file = memory_file_new(TEXT("0000 T _stext\n0000 t first\n"));
	const struct file_search search = {.kallsyms = file.path, .other_kernel = true};
	struct kallsyms list = {0};
	assert_false(kallsyms_read(&list, &search, &(struct kernel_identity){0}, false));
	close(file.fd);
}

TEST(symbols_of_a_jit_follow_its_map_as_it_grows_or_is_rewritten)
{
	struct memory_file file = memory_file_new(TEXT(""));
	struct jit_map map = {.open = true, .fd = file.fd};
	const struct file_search search = {0};
	struct symbol_table table = {0};
	write_all(file.fd, TEXT("100 10 old one\n0x200 0x10 unfin"));
	assert_true(jit_map_read(&map, &search, &table));
	assert_name(&table, 0x10f, "old one");
	assert_name(&table, 0x200, "none");
	assert_false(jit_map_read(&map, &search, &table));
	write_all(file.fd, TEXT("ished\n100 10 new one\n"));
	assert_true(jit_map_read(&map, &search, &table));
	assert_name(&table, 0x100, "new one");
	assert_name(&table, 0x200, "unfinished");
	lseek(file.fd, 0, SEEK_SET);
	write_all(file.fd,
		  TEXT("300 10 first of a map that has been written afresh, and is longer\n"));
	assert_true(jit_map_read(&map, &search, &table));
	assert_contains(symbol_table_find(&table, 0x300), "afresh");
	jit_map_close(&map);
	symbol_table_free(&table);
}

TEST(symbols_of_a_jit_are_the_last_that_were_put_at_each_address)
{
	enum { ADDRESSES = 64 };
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		uint64_t random = seed;
		char expected[ADDRESSES][2] = {{0}};
		struct buffer text = {0};
		for (int name = 'a'; name <= 'z'; name++) {
			uint32_t start = random_below(&random, ADDRESSES);
			uint32_t size = random_below(&random, MIN_OF(ADDRESSES - start, 20));
			buffer_printf(&text, "%x %x %c\n", start, size, name);
			for (uint32_t address = start; address < start + size; address++)
				expected[address][0] = (char)name;
		}
		struct jit_map map = {.open = true, .fd = memory_file_new(buffer_text(&text)).fd};
		struct symbol_table table = {0};
		jit_map_read(&map, &(struct file_search){0}, &table);
		for (uint64_t address = 0; address < ADDRESSES; address++)
			assert_name(&table, address,
				    expected[address][0] ? expected[address] : "none");
		jit_map_close(&map);
		symbol_table_free(&table);
		buffer_free(&text);
	}
}

TEST(a_module_of_the_kernel_ends_where_the_next_begins)
{
	static const struct file_identity modules[] = {{"[a]", .start = 0x1000, .end = 0x9000},
						       {"[b]", .start = 0x3000, .end = 0x4000}};
	for (size_t first = 0; first < 2; first++) {
		struct machine machine;
		machine_init(&machine, &(struct file_search){0});
		machine_map_kernel(&machine, &modules[first], 0);
		machine_map_kernel(&machine, &modules[1 - first], 0);
		const char *const expected[] = {KERNEL_PATH, "[a]", "[a]", "[b]", KERNEL_PATH};
		for (size_t page = 0; page < COUNT_OF(expected); page++)
			assert_string_equal(mappings_find(&machine.kernel, page * 0x1000)
						    ->module->identity.path,
					    expected[page]);
		machine_free(&machine);
	}
}

TEST(mappings_agree_with_a_table_of_every_address)
{
	enum { ADDRESSES = 64 };
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		uint64_t random = seed;
		uint64_t expected[ADDRESSES] = {0};
		struct mappings mappings = {0};
		for (uint64_t number = 1; number <= 20; number++) {
			uint32_t start = random_below(&random, ADDRESSES);
			uint32_t end = start + random_below(&random, MIN_OF(ADDRESSES - start, 20));
			mappings_add(&mappings, (struct mapping){start, end, number, NULL});
			for (uint32_t address = start; address < end; address++)
				expected[address] = number;
		}
		for (uint64_t address = 0; address < ADDRESSES; address++) {
			const struct mapping *found = mappings_find(&mappings, address);
			assert_int_equal(found ? found->shift : 0, expected[address]);
		}
		mappings_free(&mappings);
	}
}
#endif
