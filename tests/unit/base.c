#include "base/unicode.h"
#include "base/warning.h"
#include "profile/location.h"
#include "unit/support.h"
#include "widgets/contrast.h"
#include "widgets/label.h"

TEST(plain_numbers_have_no_exponent)
{
	assert_string_equal(number_plain(9007199254740991).text, "9007199254740991");
	assert_string_equal(number_plain(0.1 + 0.2).text, "0.3");
	assert_string_equal(number_plain(2.5e-12).text, "0.0000000000025");
	assert_string_equal(number_plain(1e21).text, "1000000000000000000000");
}

TEST(quantities_read_as_people_say_them)
{
	assert_string_equal(number_quantity(1289289288, "nanoseconds").text, "1.29 s");
	assert_string_equal(number_quantity(999999, "ns").text, "1 ms");
	assert_string_equal(number_quantity(16397480, "bytes").text, "15.6 MiB");
	assert_string_equal(number_quantity(6283, "samples").text, "6,283");
	assert_string_equal(number_quantity(1234567, "samples").text, "1,234,567");
	assert_string_equal(number_quantity(6289289283, "cycles").text, "6.29 G");
}

TEST(percentages_keep_none_and_all_exact)
{
	assert_string_equal(number_percent(1, 1e6, 1).text, "<0.1%");
	assert_string_equal(number_percent(999999, 1e6, 0).text, "99%");
	assert_string_equal(number_percent(3, 3, 1).text, "100%");
	assert_string_equal(number_percent(0, 0, 1).text, "0%");
	assert_string_equal(number_change(100, 299).text, "+199%");
	assert_string_equal(number_change(1000, 1).text, "-99%");
	assert_string_equal(number_change(2, 50).text, "×25");
}

TEST(whatever_a_terminal_would_obey_is_escaped)
{
	struct buffer out = {0};
	/* Escape, delete, the C1 control CSI, an overlong slash, a surrogate and a bidi override.
	 */
	unicode_escape(&out, TEXT("é\033\x7f\xc2\x9b\xc0\xaf\xed\xa0\x80\xe2\x80\xae"));
	assert_string_equal(buffer_string(&out),
			    "é\\x1b\\x7f\\xc2\\x9b\\xc0\\xaf\\xed\\xa0\\x80\\xe2\\x80\\xae");
	buffer_free(&out);
}

TEST(wide_characters_take_two_cells)
{
	assert_int_equal(unicode_width(TEXT("a漢e\xcc\x81\t")), 1 + 2 + 1 + 4);
	assert_int_equal(unicode_prefix(TEXT("a漢b"), 2).length, 1);
	struct grid grid = {.medium.unicode = true};
	grid_reset(&grid, 6, 1);
	pen_write(&(struct pen){&grid, 0, 0, 6}, (struct style){0}, TEXT("漢字漢字"));
	grid_fill(&grid, 0, 1, 2, 'x', (struct style){0});
	struct buffer row = {0};
	player_row(&grid, 0, &row);
	assert_string_equal(buffer_string(&row), " x字…");
	buffer_free(&row);
	grid_free(&grid);
}

static void assert_drawn(bool unicode, const char *text, const char *expected, int width)
{
	struct grid grid = {.medium.unicode = unicode};
	grid_reset(&grid, width, 1);
	struct pen pen = pen_on(&grid, 0);
	pen_write(&pen, (struct style){0}, text_of(text));
	struct buffer row = {0};
	player_row(&grid, 0, &row);
	assert_string_equal(buffer_string(&row), expected);
	assert_int_equal(pen.x, width);
	assert_int_equal(unicode_width(text_of(text)), width);
	buffer_free(&row);
	grid_free(&grid);
}

TEST(emoji_are_drawn_in_forms_whose_width_terminals_agree_on)
{
	assert_drawn(true, "👨\u200d👩\u200d👧", "👨👩👧", 6);
	assert_drawn(true, "❤\ufe0f|", "❤|", 2);
	assert_drawn(true, "👍\U0001f3fd|", "👍|", 3);
	assert_drawn(true, "\U0001f1e9\U0001f1ea", "DE", 2);
	assert_drawn(true, "🏴\U000e0067\U000e007f", "🏴", 2);
	assert_drawn(true, "\U0005abcd", "\ufffd", 1);
	assert_drawn(true, "e\u0301\u200dx", "e\u0301x", 2);
}

TEST(bars_keep_their_heights_apart_in_ascii)
{
	assert_drawn(false, "▁▂▃▄▅▆▇█", "_.:+oO8#", 8);
}

TEST(finding_many_bytes_agrees_with_a_plain_scan)
{
	for (uint64_t seed = 0; seed < 300; seed++) {
		uint64_t random = seed;
		char bytes[300];
		for (size_t i = 0; i < seed; i++)
			bytes[i] = random_below(&random, 1 + seed % 9) == 0 ? ';' : 'x';
		size_t offsets[TEXT_FIND_ROOM];
		size_t count = text_find_many((struct text){bytes, seed}, ';', offsets);
		size_t expected = 0;
		for (size_t i = 0; i < seed; i++)
			if (bytes[i] == ';' && expected++ < count)
				assert_int_equal(offsets[expected - 1], i);
		assert_true(count == expected || (count >= TEXT_FIND_BATCH && count < expected));
	}
}

TEST(locations_are_found_in_names)
{
	static const char *const cases[][2] = {
		{"f (a.py:3)", "f|a.py|3"},
		{"<module> (<frozen os>:12)", "<module>|<frozen os>|12"},
		{"f (a.py)", "f|a.py|0"},
		{"block in f - lib/a.rb:3", "block in f|lib/a.rb|3"},
		{"ns::f:a.c:3_[k]", "ns::f|a.c|3"},
		{"/x/a.py:Foo.bar:3", "Foo.bar|/x/a.py|3"},
		{"f (a.js:3:14)", "f|a.js|3"},
		{"kworker/0:1", "kworker/0:1||0"},
		{"10.0.0.1:80", "10.0.0.1:80||0"},
		{"void (int)", "void (int)||0"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct location at = location_parse(text_of(cases[i][0]));
		char *actual =
			string_printf("%.*s|%.*s|%u", (int)at.function.length, at.function.at,
				      (int)at.file.length, at.file.at, at.line);
		assert_string_equal(actual, cases[i][1]);
		free(actual);
	}
}

struct label_case {
	const char *name;
	int width;
	const char *label;
};

static void assert_labels(const struct label_case *cases, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		struct buffer label = {0};
		label_fit(&label, text_of(cases[i].name), cases[i].width, " 5%");
		assert_string_equal(buffer_string(&label), cases[i].label);
		buffer_free(&label);
	}
}

TEST(labels_lose_the_function_last)
{
	static const struct label_case cases[] = {
		{"geo::Matrix<float, 4>::mul(int) const", 40,
		 "geo::Matrix<float, 4>::mul(int) const 5%"},
		{"geo::Matrix<float, 4>::mul(int) const", 30, "geo::Matrix<float, 4>::mul 5%"},
		{"geo::Matrix<float, 4>::mul(int) const", 20, "geo::Matrix::mul 5%"},
		{"geo::Matrix<float, 4>::mul(int) const", 15, "Matrix::mul 5%"},
		{"geo::Matrix<float, 4>::mul(int) const", 6, "mul 5%"},
		{"geo::Matrix<float, 4>::mul(int) const", 4, "mul"},
		{"io/netty/Channel:.read", 17, "Channel:.read 5%"},
		{"github.com/a/b.(*T).Run.func1", 14, "Run.func1 5%"},
		{"(anonymous namespace)::Box::operator()(int)", 14, "operator() 5%"},
		{"<a::B as c::D>::go::h0123456789abcdef", 6, "go 5%"},
		{"score (/srv/app/app.py:22)", 21, "score (app.py:22) 5%"},
		{"score (/srv/app/app.py:22)", 9, "score 5%"},
		{"memcpy.part.0", 5, "memcpy.part.0"},
		{"[libc.so.6]", 5, "[libc.so.6]"},
		{"void ns::f<int>(int)", 5, "f 5%"},
		{"java.lang.String a.b.C.m(int)", 5, "m 5%"},
		{"block (2 levels) in Shop::Cart#sum", 6, "sum 5%"},
		{"ns::operator\"\" _km(long double)", 17, "operator\"\" _km 5%"},
		{"a.b.C.run [inlined]", 16, "run [inlined] 5%"},
		{"JS:*checksum /srv/shop/app.js:8:18", 12, "checksum 5%"},
		{"JS:*checksum /srv/shop/app.js:8:18", 26, "checksum (app.js:8:18) 5%"},
		{"LazyCompile:~checksum", 12, "checksum 5%"},
		{"JS:~ /srv/shop/app.js:8:18", 15, "app.js:8:18 5%"},
		{"(anonymous) (app.js:4)", 12, "app.js:4 5%"},
		{"py::price:/srv/shop/app.py", 9, "price 5%"},
		{"Cart.sum.<locals>.<genexpr> (cart.py:3)", 17, "sum.<genexpr> 5%"},
		{"crypto/sha256.block.abi0", 10, "block.abi0"},
		{"slices.SortFunc[go.shape.[]int]", 12, "SortFunc 5%"},
		{"main.serve.gowrap1", 14, "serve.gowrap1"},
		{"main.serve.func1.2", 14, "serve.func1.2"},
		{"core::slice::sort::<shop::Item>", 8, "sort 5%"},
		{"shop::rank::{{closure}}::{{closure}}", 9, "rank::{{closure}}::{{closure}}"},
		{"db::rank()::{lambda(int)#1}::operator()(int) const", 9, "rank::{lambda#1}"},
		{"<core::slice::Iter<T> as core::iter::Iterator>::next", 20, "Iter::next 5%"},
		{"<str as shop::Score>::score", 20, "Score::score 5%"},
		{"JS:*", 20, "(anonymous) 5%"},
		{"<std::thread::Thread>::new", 15, "Thread::new 5%"},
		{"java.util.Branch.<init>", 9, "Branch.<init>"},
	};
	assert_labels(cases, COUNT_OF(cases));
}

TEST(labels_of_processes_and_threads_lose_only_folders)
{
	static const struct label_case cases[] = {
		{"/usr/bin/make", 7, "make 5%"},
		{"process 1:\"python3 multi.py\"", 9, "process 1:\"python3 multi.py\""},
		{"process 1:\"/usr/bin/python3 ./srv/a.py f(x)\"", 35,
		 "process 1:\"python3 a.py f(x)\" 5%"},
		{"process 1:\"perl -MA::B\"", 9, "process 1:\"perl -MA::B\""},
		{"thread (0x7F3A): pool.worker", 9, "thread (0x7F3A): pool.worker"},
		{"node /srv/app/server.mjs", 18, "node server.mjs 5%"},
		{"GC Thread#0", 5, "GC Thread#0"},
		{"Worker#12", 5, "Worker#12"},
		{"kworker/u8:2", 7, "kworker/u8:2"},
		{"RMI TCP Connection(2)-10.0.0.1", 9, "RMI TCP Connection(2)-10.0.0.1"},
	};
	assert_labels(cases, COUNT_OF(cases));
}

TEST(labels_show_what_tells_neighbours_apart)
{
	static const struct {
		const char *name, *neighbour;
		int width;
		const char *label;
	} cases[] = {
		{"handle_login", "handle_logout", 7, "…login"},
		{"onMouseDown", "x::onMouseUp", 7, "…Down"},
		{"handle_login", "handle_login", 7, "handle_login"},
		{"handle_login", "have_it", 7, "handle_login"},
		{"(anonymous namespace)::churn<double>", "(anonymous namespace)::churn<long>", 20,
		 "churn<double> 5%"},
		{"ns::churn_table<double>", "ns::churn_table<long>", 15, "churn_…<double>"},
		{"shop::Basket::run", "shop::Order::run", 10, "Basket…run"},
		{"shop::Basket::run", "shop::Order::run", 7, "Bas…run"},
		{"shop::Basket::run", "shop::Order::run", 14, "Basket::run 5%"},
		{"score (app.py:16)", "score (app.py:17)", 12, "score:16 5%"},
		{"score (app.py:16)", "score (app.py:17)", 6, "score"},
		{"put(std::string const&)", "put(int)", 12, "put(std) 5%"},
		{"Task<main::{lambda()#1}>::run", "Task<main::{lambda()#2}>::run", 14, "run#1 5%"},
		{"JS: /srv/app.js:41:9", "JS: /srv/app.js:52:1", 7, "…41:9"},
		{"JS:~run /a.js:1:2", "JS:*run /a.js:1:2", 8, "run 5%"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct buffer label = {0};
		struct text name = text_of(cases[i].name);
		label_fit(&label, name, cases[i].width, " 5%");
		contrast_label(&label, name, text_of(cases[i].neighbour), cases[i].width, " 5%");
		assert_string_equal(buffer_string(&label), cases[i].label);
		buffer_free(&label);
	}
}

TEST(a_warning_knows_its_advice_whatever_its_words_hold)
{
	warning_list warnings = {0};
	warning_list_printf(&warnings, "%s is cut", "a;b");
	assert_int_equal(warning_advice(warnings.at).length, 0);
	warning_add_advice(warnings.at, "copy it; or not");
	warning_list_add(&warnings, warnings.at[0]);
	assert_string_equal(warnings.at[1].text, "a;b is cut; copy it; or not");
	assert_true(text_is(warning_cause(&warnings.at[1]), "a;b is cut"));
	assert_true(text_is(warning_advice(&warnings.at[1]), "; copy it; or not"));
	warning_list_free(&warnings);
}
