#include <unistd.h>

#include "base/pipe.h"
#include "load/load_thread.h"
#include "unit/sample_table.h"
#include "unit/support.h"

static const char plain[] = "m;a 2\nm;b 3\n";

TEST(files_as_people_save_them_read_like_clean_ones)
{
	const struct text variants[] = {
		TEXT("m;b 1\nm;a 2\nm;b 2\n"),
		TEXT("m;a 2\r\nm;b 3\r\n"),
		TEXT("m;a 2\rm;b 3\r"),
		TEXT("\xef\xbb\xbfm;a 2\n\xef\xbb\xbfm;b 3\n"),
		TEXT("\xff\xfem\0;\0a\0 \0002\0\r\0\n\0m\0;\0b\0 \0003\0"),
		TEXT("\xfe\xff\0m\0;\0a\0 \0002\0\n\0m\0;\0b\0 \0003"),
		TEXT("\n  m ;a\t2 \n \t\nm; b  3"),
		TEXT("# period: 250\n#\nm;a 2\nm;b 3\n# elapsed 1 2\n"),
		TEXT("m;;a 2.\n;m;b; 30e-1\nm;c 0\n"),
	};
	for (size_t i = 0; i < COUNT_OF(variants); i++) {
		char *actual = fold("", variants[i]);
		assert_string_equal(actual, plain);
		free(actual);
	}
}

TEST(names_are_bytes)
{
	assert_folds_to("", "job 1;worker 7 4\nall;\xff 6\n", "all;\xff 6\njob 1;worker 7 4\n");
	assert_folds_to("", " 2\n#main 1\n;# x 1\n", "#main 1\n;# x 1\n[no stack] 2\n");
	assert_folds_to("", "{main};[unknown] 1\n<module> 2\n", "<module> 2\n{main};[unknown] 1\n");
}

TEST(an_export_does_not_start_like_a_wrapper)
{
	assert_converts("", TEXT(";\xff\xfem 1\n"), ";\xff\xfem 1\n");
	assert_converts("", TEXT(";\x1f\x8bm 1\n"), ";\x1f\x8bm 1\n");
}

TEST(folded_stacks_are_not_taken_for_another_format)
{
	assert_folds_to("", "a_long_function_name                    12\n",
			"a_long_function_name 12\n");
	assert_folds_to("", "step 1.5: 12\nwalk 1\n", "step 1.5: 12\nwalk 1\n");
	assert_folds_to("", "    unix`f 3\n\t0x10 4\n@a[0] 5\n", "0x10 4\n@a[0] 5\nunix`f 3\n");
	assert_folds_to("", "main;f 3 \nmain;g 4 \n", "main;f 3\nmain;g 4\n");
}

TEST(a_semicolon_and_blank_in_brackets_is_part_of_the_name)
{
	assert_folds_to("--reverse", "m;f<[[u8; 2]; 4]>; g 1\n", "g;f<[[u8; 2]; 4]>;m 1\n");
	/* The second line shares its first bytes with one that parsed differently. */
	assert_folds_to("--reverse", "[a;b] 1\n[a; b] 2\n[a;b] 4\n", "[a; b] 2\nb];[a 5\n");
}

TEST(counts_keep_their_precision)
{
	assert_folds_to("", "a 9007199254740000\na 1\nb 0.25\nb 2.5e-3\n",
			"a 9007199254740001\nb 0.2525\n");
}

TEST(many_fractions_add_up_without_drift)
{
	struct buffer input = {0};
	for (int i = 0; i < 2385; i++)
		buffer_add(&input, TEXT("a 0.005\n"));
	assert_folds_to("", buffer_string(&input), "a 11.925\n");
	buffer_free(&input);
}

TEST(skipped_lines_are_named_and_counted)
{
	assert_folds_to("", "m;a 1\nb\nc -3\nd 1,5\ne nan\nf 1e999\ng 0x10\n",
			"m;a 1\n"
			"warning:2: no count at the end; line skipped\n"
			"warning:3: the count is negative; line skipped\n"
			"warning:4: the count has a comma; write 1500 or 1.5; line skipped\n"
			"warning:5: no count at the end; line skipped\n"
			"warning:6: the count is outside 1e-30 to 1e30; line skipped\n"
			"warning: 6 of 7 lines skipped\n");
}

TEST(input_without_samples_says_what_it_is)
{
	assert_refused("", TEXT(""), "empty");
	assert_refused("", TEXT("a 0\n"), "every count is zero");
	assert_refused("", TEXT("# x\nDear reader\n"), ":2: no count at the end");
	assert_refused("", TEXT("<!DOCTYPE html>\nx 1\n"), "HTML");
	assert_refused("", TEXT("{\n \"a\": 1\n}\n"), "JSON");
	assert_refused("", TEXT("m\0;\0a\0 \0002\0"), "no byte-order mark");
	assert_refused("", TEXT("\xff\xfem\0 \0002\0\n"), "truncated");
	assert_refused("",
		       TEXT("\xff\xfe\0\xdc"
			    "2\0"),
		       "invalid");
}

TEST(two_columns_are_decided_once)
{
	assert_folds_to("", "title\nb 0 2\na 4 0\n",
			"a 4 0\nb 0 2\nwarning:1: no count at the end; line skipped\n");
	assert_folds_to("--reverse", "m;a 4 1\nm;b 2\n", "a 4;m 1\nb;m 2\n");
	assert_folds_to("--reverse --columns=1", "m;a 4 1\n", "a 4;m 1\n");
	assert_refused("", TEXT("a 0 1\n"), "--columns=1");

	struct buffer lines = {0};
	for (int i = 0; i < 1000; i++)
		buffer_add(&lines, TEXT("a 1 2\n"));
	buffer_add(&lines, TEXT("b 3\n"));
	assert_folds_to("", buffer_string(&lines),
			"a 1000 2000\nwarning:1001: one count, in a file of two; line skipped\n");
	buffer_free(&lines);
}

/* Checks what 30 copies of a line, and then another, fold to. */
static void assert_ending(const char *repeated, const char *last, const char *expected)
{
	struct buffer input = {0};
	for (int i = 0; i < 30; i++)
		buffer_add(&input, text_of(repeated));
	buffer_add(&input, text_of(last));
	assert_folds_to("", buffer_string(&input), expected);
	buffer_free(&input);
}

TEST(a_last_line_that_is_cut_short_is_said_to_be)
{
	assert_ending("a 2500\n", "b 5000", "a 75000\nb 5000\n");
	assert_ending("a 2500\n", "b 50",
		      "a 75000\nb 50\nwarning: the last line seems to be cut inside its count\n");
	assert_ending("a 1\n", "b;c", "a 30\nwarning:31: no count at the end; line skipped\n");
	assert_ending("a 1 2\n", "b 3",
		      "a 30 60\nwarning:31: one count, in a file of two; line skipped\n");
}

TEST(austin_gives_its_unit_and_its_threads)
{
	const char *wall =
		"# austin: 3.6.0\n# mode: wall\n\nP7;T0:9;a.py:f:3 161\nP8;T7f3a;a.py:f:4 158\n";
	assert_default_metric(wall, "time microseconds 319");
	assert_samples(wall, "pid=7 tid=9 P7;T0:9;a.py:f:3\npid=8 tid=7f3a P8;T7f3a;a.py:f:4\n");
	assert_default_metric("# austin: 3.6.0\n# mode: memory\nP7;T0:9;f 64\n", "memory bytes 64");
	assert_default_metric("# mode: wall\nP7;T0:9;f 64\n", "samples samples 64");
	assert_refused("", TEXT("# austin: 3.6.0\n# mode: full\nP7;T0:9;f 100,0,64\n"), "--full");
}

static int by_bytes(const void *a, const void *b)
{
	return text_compare(*(const struct text *)a, *(const struct text *)b);
}

/* The oracle is the plainest merge there is: sum equal stacks, then sort the lines. */
static char *merged_by_sorting(const char *input)
{
	struct names *stacks = names_new();
	ARRAY(long) sums = {0};
	for (struct text rest = text_of(input); rest.length > 0;) {
		struct text line = text_take_until(&rest, '\n');
		long count = strtol(text_take_last_word(&line).at, NULL, 10);
		name_id stack = names_intern(stacks, line);
		array_extend(&sums, (size_t)stack + 1);
		sums.at[stack] += count;
	}
	ARRAY(struct text) lines = {0};
	for (name_id id = 1; id < sums.count; id++)
		array_push(&lines,
			   text_of(string_printf("%.*s%ld\n", (int)names_text(stacks, id).length,
						 names_text(stacks, id).at, sums.at[id])));
	array_sort(&lines, by_bytes);
	struct buffer out = {0};
	for (size_t i = 0; i < lines.count; i++) {
		buffer_add(&out, lines.at[i]);
		free((char *)lines.at[i].at);
	}
	array_free(&lines);
	array_free(&sums);
	names_release(stacks);
	return buffer_release(&out);
}

TEST(an_export_is_the_input_merged_and_reads_back_the_same)
{
	for (uint64_t seed = 0; seed < (uint64_t)4 * SEEDS; seed++) {
		char *input = random_profile(seed);
		char *expected = merged_by_sorting(input);
		assert_folds_to("", input, expected);
		assert_folds_to("", expected, expected);
		assert_folds_to("in-order", input, input);
		free(expected);
		free(input);
	}
}

TEST(a_nul_in_a_name_makes_one_metric)
{
	struct builder *builder = builder_new();
	for (int i = 0; i < 2; i++)
		assert_int_equal(builder_metric(builder, TEXT("cyc\0les"), TEXT("u"), 0), 0);
	builder_free(builder);
}

TEST(a_file_that_shrinks_is_an_error)
{
	struct memory_file file = memory_file_new(text_of(plain));
	struct error error = {0};
	struct stream *in = file_open(file.path, NULL, &error);
	assert_int_equal(ftruncate(file.fd, 8), 0);
	struct text line;
	assert_true(stream_line(in, &line));
	assert_false(stream_line(in, &line));
	assert_contains(error.text, "shrank");
	stream_close(in);
	close(file.fd);
}

TEST(a_loader_on_a_silent_pipe_can_be_stopped)
{
	int ends[2];
	pipe_open(ends, 0);
	char *path = string_printf("/proc/self/fd/%d", ends[0]);
	struct load_plan plan = {(struct input[]){input_of_path(path)}, 1};
	struct load_thread *loader = load_thread_start(&plan, true);
	assert_false(load_thread_status(loader).begun);
	struct load load;
	load_thread_finish(loader, &load);
	assert_null(load.samples);
	assert_int_equal(load.error.status, STATUS_OK);
	close(ends[0]);
	close(ends[1]);
	free(path);
}
