#include "formats/format.h"
#include "unit/support.h"

TEST(the_reports_of_other_profilers_are_refused_with_a_next_step)
{
	static const char *const cases[][2] = {
		{"Analysis of sampling tool (pid 9) every 1 millisecond\nVersion:  0\n",
		 "stackcollapse-sample"},
		{"\tFri Dec  5 12:00 2025 Time and Allocation Profiling Report  (Final)\nMAIN 1\n",
		 "GHC"},
		{"heap_v2/524288\n  t*: 1: 64 [0: 0]\n", "jeprof"},
		{"goroutine profile: total 4\n", "?debug="},
		{"--- mutex:\ncycles/second=1\n", "?debug="},
		{"heap profile: 1: 64 [1: 64] @ heap/1048576\n# Alloc = 1\n", "pprof -proto"},
		{"#\n# Total Lost Samples: 0\n#\n  50.00%  a  [.] f\n", "perf script"},
		{"v 10400 3\nX ./mem\nt 1 0\nt 2 1\n+ 1\n+ 1\n", "heaptrack_print -F"},
		{"name\tcalls\ttime\nf\t12\t300\ng\t1\t20\n", "(CSV)"},
		{"day;who;sum\nMonday;Ann;EUR 12\nFriday;Bo;EUR 15\n", "(CSV)"},
		{"File: app\nTime: Dec 30, 2026 at 7:20am (UTC)\nShowing nodes accounting for 3s, "
		 "100% of 3s total\nf 1\ng 2\n",
		 "pprof"},
		{"version: 1\npid: 41\npart: 2\n\nevents: Ir\nsummary: 0\n\ntotals: 0\n",
		 "Callgrind's"},
		{"name, calls\nparse, 12\n\"a, b\", 3\n", "(CSV)"},
		{"name,calls\nparse,12\n", "(CSV)"},
		{"f\tx\t1\ng\ty\t2\nh\tz\tnone\n", "(CSV)"},
		{"BZh51AY&SY 1\n", "bzip2 -dc"},
		{"MOJ\3\1austin 1\n", "mojo2austin"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_refused("", text_of(cases[i][0]), cases[i][1]);
	assert_refused("", TEXT("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0"), "legacy");
}

TEST(text_is_not_a_profile_because_some_lines_end_in_numbers)
{
	static const char *const texts[] = {
		"Release notes\nFixed in version 2\nThanks to all\nSee the manual\n",
		"2025-12-05 12:00:00 served 200\n2025-12-05 12:00:01 served 404\n",
		"workers: 4\nport: 8080\n",
		"vm.swappiness = 60\nvm.dirty_ratio = 20\n",
		"cpu 10 20 30 40\ncpu0 1 2 3 4\nctxt 99\n",
		"# TYPE hits counter\nhits{code=\"200\"} 1027\nhits{code=\"404\"} 3\n",
		"  PID NAME    THREADS\n   12 nginx         4\n  345 sshd          1\n",
		"1\n2\n3\n",
		"MemTotal:       24681188 kB\nBuffers:           19472 kB\nPages:  0\n",
		"Filesystem  1K-blocks Use%\ntmpfs                24681188 0%\nfree 1\n",
		"::1 - - [25/Dec/2026:19:00:00 +0000] \"GET /\" \"Lynx (X11;Linux)\" 200\n",
		"It was late; he counted 3\nand then he went home.\nSo did we all.\n",
	};
	for (size_t i = 0; i < COUNT_OF(texts); i++)
		assert_refused("", text_of(texts[i]), "--format=folded");
	assert_folds_to("--format=folded", "goroutine profile: total 4\n",
			"goroutine profile: total 4\n");
}

TEST(one_line_like_a_stack_does_not_make_code_a_profile)
{
	static const char *const lines[] = {"a=1;b=2\n", "echo the step is done\n"};
	for (size_t i = 0; i < COUNT_OF(lines); i++) {
		struct buffer script = {0};
		for (int line = 0; line < 40; line++)
			buffer_add(&script, text_of(line == 3 ? "cleanup;exit 1\n" : lines[i]));
		assert_refused("", buffer_text(&script), "--format=folded");
		buffer_free(&script);
	}
}

TEST(stacks_of_one_frame_open)
{
	static const char *const inputs[] = {
		"main 3",
		"operator new 3\n",
		"std::map<int, long>::at(int const&, int) 3\nwalk (a.py:3) 4\n",
		"block in run - a.rb:3 4\n",
		"0x4005 3\n",
		"7za 3\n",
		"worker 7 3\nx 1\n",
	};
	for (size_t i = 0; i < COUNT_OF(inputs); i++) {
		char *expected = fold("--format=folded", text_of(inputs[i]));
		assert_folds_to("", inputs[i], expected);
		free(expected);
	}
	assert_folds_to("", "Profile of the build\nmain 3\n",
			"main 3\nwarning:1: no count at the end; line skipped\n");
}

TEST(a_pipe_that_starts_with_a_sentence_is_not_yet_stacks)
{
	assert_false(format_folded.probe(TEXT("Listening on port 80\n")));
	assert_true(format_folded.probe(TEXT("main 80\n")));
}

TEST(stacks_open_after_a_title_or_a_log)
{
	static const char *const preambles[] = {
		"Profile of the nightly build\n",
		"Started [cpu] profiling\nINFO the server is listening\nWARN it is slow today\n",
		"{\"level\": \"info\"}\n",
		"Sampling process 9 now\n",
	};
	for (size_t i = 0; i < COUNT_OF(preambles); i++) {
		char *input = string_printf("%sm;a 2\n", preambles[i]);
		char *actual = fold("", text_of(input));
		assert_contains(actual, "m;a 2\nwarning:1: no count at the end");
		free(actual);
		free(input);
	}
}

TEST(a_message_that_ends_in_a_number_is_not_a_stack)
{
	assert_folds_to("", "Profiling pid 31337\nm;a 2\nVM Thread 3\nTotal samples: 5\n",
			"VM Thread 3\nm;a 2\nwarning:1: a message, and not a stack; line skipped\n"
			"warning:4: a message, and not a stack; line skipped\nwarning: 2 of 4 "
			"lines skipped\n");
	assert_folds_to("", "Listening on port 80\nm;a 2 3\n",
			"m;a 2 3\nwarning:1: one count, in a file of two; line skipped\n");
	assert_folds_to("--format=folded", "init: 5\n", ";init: 5\n");
	assert_folds_to("", ";init: 5\nm;a 2\n", ";init: 5\nm;a 2\n");
}

TEST(a_function_may_be_named_like_another_format)
{
	static const char *const inputs[] = {
		"heap_v2/alloc;f 1\n",
		"Flat profile:;f 1\n",
		"<html>;f 1\n",
		"@m[a]: b;f 1\n",
		"[profiler-profile;f 1\n",
		"a 1 1.000000: cycles: b;f 1\n",
		"CPU ID FUNCTION:NAME;f 1\n",
	};
	for (size_t i = 0; i < COUNT_OF(inputs); i++)
		assert_folds_to("", inputs[i], inputs[i]);
}

static void assert_line_end_is_read(const char *format, const char *line_end)
{
	struct buffer input = {0};
	for (struct text rest = seed_of(format); rest.length > 0;) {
		buffer_add(&input, text_take_until(&rest, '\n'));
		buffer_add(&input, text_of(line_end));
	}
	char *expected = fold("", seed_of(format));
	assert_folds_to("", buffer_string(&input), expected);
	free(expected);
	buffer_free(&input);
}

TEST(every_text_format_takes_every_line_end)
{
	static const char *const formats[] = {"folded", "perf",	 "bpftrace",   "dtrace",
					      "bcc",	"emacs", "goroutines", "jstack"};
	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		assert_line_end_is_read(formats[i], "\r\n");
		assert_line_end_is_read(formats[i], "\r");
	}
	assert_folds_to("--format=folded", "m;a 2\rm;b 3\r", "m;a 2\nm;b 3\n");
}
