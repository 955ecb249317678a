#include "base/number.h"
#include "formats/format.h"
#include "unit/support.h"

TEST(callgrind_follows_ids_positions_and_recursion)
{
	assert_converts("", seed_of("callgrind"),
			"main 5\nmain;free 2\nmain;quick 40\nmain;quick;quick 30\n");
	assert_converts("--metric=Dr", seed_of("callgrind"), "main 1\nmain;quick 6\n");
}

TEST(callgrind_is_known_without_its_first_line)
{
	assert_true(format_callgrind.probe(TEXT("version: 1\r\n\r\nevents: Ir\r\nfl=a.c\r\n")));
	assert_false(format_callgrind.probe(TEXT("version: 1\nevents: Ir\n")));
	assert_false(format_callgrind.probe(TEXT("events: 12\nmain;f 1\n")));
	assert_false(format_callgrind.probe(TEXT("fn=main 3\n")));
}

TEST(a_shared_callee_is_divided_in_proportion)
{
	assert_folds_to("",
			"events: Ir\n"
			"fn=a\ncfn=f\ncalls=1 1\n1 60\n"
			"fn=b\ncfn=f\ncalls=1 1\n1 20\n"
			"fn=f\n1 40\ncfn=g\ncalls=2 1\n1 40\n"
			"fn=g\n1 40\n",
			"a;f 30\na;f;g 30\nb;f 10\nb;f;g 10\n");
}

TEST(a_cycle_is_cut)
{
	assert_folds_to("",
			"events: Ir\n"
			"fn=main\ncfn=even\ncalls=1 1\n1 30\n"
			"fn=even\n1 20\ncfn=odd\ncalls=5 1\n1 90\n"
			"fn=odd\n1 10\ncfn=even\ncalls=5 1\n1 80\n",
			"main;even 20\nmain;even;odd 10\n");
}

TEST(callgrind_keeps_namesakes_in_other_files_apart)
{
	assert_folds_to("",
			"events: Ir\n"
			"fl=a.c\nfn=a\ncfn=init\ncalls=1 1\n1 5\nfn=init\n1 5\n"
			"fl=b.c\nfn=b\ncfn=init\ncalls=1 1\n1 7\nfn=init\ncfn=x\ncalls=1 1\n1 7\n"
			"fn=x\n1 7\n",
			"a;init 5\nb;init;x 7\n");
}

TEST(callgrind_leaves_a_lifetime_in_a_name)
{
	assert_folds_to(
		"", "creator: callgrind-3\nevents: Ir\nfn=Iter<'a>::next'2'main\n1 4\ntotals: 4\n",
		"Iter<'a>::next 4\n");
}

TEST(callgrind_says_what_is_missing)
{
	assert_folds_to(
		"", "creator: callgrind-3\nevents: Ir\nfn=f\n1 4\n",
		"f 4\nwarning: the file is cut off before its totals, so some functions and "
		"callers are missing\n");
	assert_folds_to(
		"", "creator: callgrind-3\nevents: Ir\nfn=f\n1 4\ntotals: 9\n",
		"f 4\nwarning: line 5: the costs come to 4 of a total of 9; some are missing\n");
	assert_folds_to("", "events: Ir Dr\nfn=f\n1 4 7\ntotals: 4 5\n",
			"f 4\nwarning: line 4: the costs come to 7 of a total of 5; some are "
			"repeated or wrong\n");
	assert_folds_to("", "creator: xdebug 3\nevents: Time\nfn=f\n1 4\nsummary: 9\n", "f 4\n");
	assert_folds_to("", "events: Ir\nfn=f\n1 4\n2 x\n",
			"f 4\nwarning:4: a cost is not a whole number; line skipped\n");
	assert_refused("", TEXT("events: Ir\nfn=(3)\n1 4\n"), ":2: no name has this id");
	assert_refused("", TEXT("events: Ir\nfn=f\n1 4\nevents: Dr\n"),
		       ":4: this part counts other");
	assert_refused("", TEXT("version: 2\nevents: Ir\nfn=f\n"), ":1: only version 1");
}

enum { FUNCTIONS = 26 };

/* Writes any calls at all among the functions `a` to `z`, and adds up their self weights. */
static void write_random_graph(struct buffer *out, uint64_t seed, double selves[FUNCTIONS])
{
	buffer_printf(out, "events: Ir\n");
	for (uint32_t entries = 1 + random_below(&seed, 60); entries > 0; entries--) {
		uint32_t function = random_below(&seed, FUNCTIONS);
		uint32_t self = 1 + random_below(&seed, 1U << random_below(&seed, 7));
		selves[function] += self;
		buffer_printf(out, "fn=%c\n%u %u\n", 'a' + function, entries, self);
		for (uint32_t calls = random_below(&seed, 4); calls > 0; calls--) {
			buffer_printf(out, "cfn=%c\ncalls=1 1\n",
				      'a' + random_below(&seed, FUNCTIONS));
			buffer_printf(out, "1 %u\n", random_below(&seed, 200));
		}
	}
}

TEST(any_call_graph_keeps_its_self_weights_and_repeats_no_function)
{
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		struct buffer input = {0};
		double selves[FUNCTIONS] = {0};
		write_random_graph(&input, seed, selves);
		char *folded = fold("", buffer_text(&input));
		for (struct text rest = text_of(folded); rest.length > 0;) {
			struct text line = text_take_until(&rest, '\n');
			struct text stack = text_take_word(&line);
			double weight = 0;
			assert_null(number_parse_weight(text_trim(line), &weight));
			selves[stack.at[stack.length - 1] - 'a'] -= weight;
			for (size_t i = 2; i < stack.length; i += 2)
				assert_null(memchr(stack.at, stack.at[i], i));
		}
		for (size_t i = 0; i < FUNCTIONS; i++)
			assert_true(selves[i] == 0);
		free(folded);
		buffer_free(&input);
	}
}

static const char python_stacks[] = "main (main.py:1) 1\n"
				    "main (main.py:1);a (a/__init__.py:2) 2\n"
				    "main (main.py:1);a (a/__init__.py:2);<len> 3\n"
				    "main (main.py:1);b (b.py:3) 3\n"
				    "main (main.py:1);b (b.py:3);<len> 1\n";

TEST(pstats_reads_each_version_of_marshal)
{
	assert_converts("", seed_of("pstats"), python_stacks);
	assert_converts("", test_file("fuzz/seeds/pstats/python2"), python_stacks);
}

TEST(pstats_divides_by_counts_where_calls_have_no_times)
{
	assert_converts("", test_file("fuzz/seeds/pstats/sampled"),
			"main (m.py:1);a (m.py:2) 1\n"
			"main (m.py:1);a (m.py:2);f (m.py:3) 3\n"
			"main (m.py:1);f (m.py:3) 1\n");
}

TEST(pstats_never_takes_a_cut_file_for_a_whole_one)
{
	struct text whole = seed_of("pstats");
	for (size_t length = 3; length < whole.length; length++) {
		char *result = fold("", text_before(whole, length));
		assert_contains(result, "it is cut off");
		free(result);
	}
}

TEST(pstats_refuses_other_marshalled_values)
{
	assert_refused("", TEXT("{)\3NNNN0"), "entry 1 is not a function");
	assert_refused("", TEXT("{)\3r\7\0\0\0"),
		       "byte 3: not a sound Python profile: a reference");
	assert_refused("", TEXT("{)\3NNc"), "use `-m cProfile`");
	assert_refused("--format=pstats", TEXT("i\1\0\0\0"), "it is not a dict");
}
