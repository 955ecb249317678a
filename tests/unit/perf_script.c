#include "unit/sample_table.h"
#include "unit/support.h"

TEST(perf_headers_are_read_with_any_fields)
{
	static const char *const cases[][2] = {
		{"a 7 1.5: 3 cycles: ", "a;f 3\n"},
		{"io worker 1 10908   680.113205:    1001001 cpu-clock: ",
		 "io worker 1;f 1001001\n"},
		{"io worker 1   680.113205:          5 cycles:u: ", "io worker 1;f 5\n"},
		{"[a] b    12/13    [003] 441995.133575: cycles: ", "[a] b;f 1\n"},
		{":12    12 [000]     1.000000: sched:sched_switch: prev_comm=a ==> next=b",
		 ":12;f 1\n"},
		{"app  4242          7 cycles: ", "app;f 7\n"},
		{"app  4242 ", "app;f 1\n"},
		{"#1 pool 24712  6181.287257:          2 cycles: ", "#1 pool;f 2\n"},
		{"GC 1.5: z 24716  6181.433258:          2 cycles: ", "GC 1.5: z;f 2\n"},
		{"w 24705 [000] U      6181.083954:          2 cycles: ", "w;f 2\n"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		char *input = string_printf("# header\n%s\n\t            4f1c f+0x1c (/bin/app)\n",
					    cases[i][0]);
		assert_converts("", text_of(input), cases[i][1]);
		free(input);
	}
}

TEST(perf_symbols_stay_whole)
{
	assert_converts("",
			TEXT("a 7 1.5: 1 cycles: \r\n"
			     "\t1 (anonymous namespace)::B<void (int)>::operator()+0x1 (/opt/my "
			     "app (deleted))\r\n"
			     "\t2 Lx/Y;.run (/tmp/perf-7.map)\r\n\t3 [unknown] "
			     "(/lib/libc.so.6)\r\n\t0 [unknown] ([unknown])\r\n"),
			"a;[unknown];[libc.so.6];Lx/Y:.run;(anonymous namespace)::B<void "
			"(int)>::operator() 1\n");
}

TEST(perf_needs_no_call_graph)
{
	assert_converts("",
			TEXT("            shop 10912   681.311293:         2 cycles:      "
			     "55e345a560d7 f+0x27 (/a)\n"
			     "  a long thread1 10912   681.311294:         3 cycles:  "
			     "ffffffff8179816c g+0x2 ([kernel.kallsyms])\n"),
			"a long thread1;g 3\nshop;f 2\n");
	assert_converts("",
			TEXT("               w 24719      5577348041bc add (/w)\n           x y 1  "
			     "    5577348041bc sub\n"),
			"w;add 1\nx y 1;sub 1\n");
	assert_converts(
		"",
		TEXT("  w 7 1.000000: 1 cycles:      5577348041bc add+0x13 (/w) insn: 48 01 c2\n"),
		"w;add 1\n");
}

TEST(perf_inlining_is_not_recursion)
{
	static const char *const cases[][2] = {
		{"\t1 f (/a)\n\t1 in (inlined)\n\t1 f (/a)\n\t2 main (/a)\n", "t;main;f;in 1\n"},
		{"\t1 N::f (/a)\n\t1 in (inlined)\n\t1 f (inlined)\n\t2 main (/a)\n",
		 "t;main;N::f;in 1\n"},
		{"\t1 f (inlined)\n\t1 f (inlined)\n\t2 main (/a)\n", "t;main;f 1\n"},
		{"\t1 f (/a)\n\t1 f (/a)\n\t2 start (inlined)\n", "t;start;f 1\n"},
		{"\t1 in (inlined)\n\t1 f (/a)\n\t1 in (inlined)\n\t1 f (/a)\n", "t;f;in;f;in 1\n"},
		{"\t1 f (/a)\n\t1 f (/a)\n\t1 f (/a)\n", "t;f;f;f 1\n"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		char *input = string_printf("t 7 1.5: cycles: \n%s", cases[i][0]);
		assert_converts("", text_of(input), cases[i][1]);
		free(input);
	}
}

TEST(perf_has_a_metric_for_each_event)
{
	const struct text input =
		TEXT("a 1 1.0: 900 faults: \n\t1 f (/a)\n\na 1 1.1: 5 cycles:u: \n\t1 g (/a)\n\n"
		     "a 1 1.2: PERF_RECORD_EXIT(1:1):(1:1)\na 1 1.3: 6 cycles:u: \n\t1 g (/a)\n");
	assert_converts("", input, "a;g 11\n");
	assert_converts("--metric=cycles", input, "a;g 11\n");
	assert_converts("--metric=faults", input, "a;f 900\n");
	assert_converts("--metric=samples", input, "a;f 1\na;g 2\n");
	assert_refused("--metric=nope", input, "it has: samples, faults, cycles:u");
}

TEST(perf_reports_lines_it_cannot_use)
{
	assert_folds_to("", "Warning:\na 1 1.0: cycles: \n\t1 f (/a)\n\tlost\n",
			"a;f 1\nwarning:1: not part of a perf script sample; line skipped\n"
			"warning:4: not a frame of perf script; line skipped\nwarning: 2 of 4 "
			"lines skipped\n");
}

TEST(perf_frames_have_kinds_without_suffixes)
{
	struct player player;
	player_start_on(&player, "",
			"a 1 1.0: cycles: \n\tffffffff81000000 k ([kernel.kallsyms])\n\t1 j "
			"(/tmp/perf-1.map)\n\t2 i (inlined)\n\t2 u (/a)\n",
			NULL);
	const struct names *names = player.load.samples->names;
	assert_int_equal(names_kind(names, names_find(names, TEXT("k"))), KIND_KERNEL);
	assert_int_equal(names_kind(names, names_find(names, TEXT("j"))), KIND_JIT);
	assert_int_equal(names_kind(names, names_find(names, TEXT("i"))), KIND_INLINED);
	assert_int_equal(names_kind(names, names_find(names, TEXT("u"))), KIND_PLAIN);
	player_stop(&player);
}

TEST(perf_gives_times_tags_modules_and_lines)
{
	assert_samples("app     7/7     [001]     5.000001:          1 cycles: \n"
		       "\tffffffff81000000 schedule+0x1 ([kernel.kallsyms])\n"
		       "\t            1200 main+0x20 (/srv/app)\n\n"
		       "io 1     7/9     [000]     5.250001999:          1 cycles: \n"
		       "\t            1300 mix+0x2\n  hash.c:14 (inlined)\n"
		       "\t            1300 run+0x2 (/srv/app)\n  hash.c:40\n"
		       "\t            1400 start (/lib/c.so)\n  c.so[1400]\n\n",
		       "0 pid=7 thread=app tid=7 cpu=1 process=app app: "
		       "main</srv/app>;schedule<[kernel.kallsyms]>_[k]\n"
		       "250000999 pid=7 thread=io 1 tid=9 cpu=0 process=app io 1: "
		       "start</lib/c.so>;run</srv/app>@hash.c:40;mix</srv/app>@hash.c:14_[i]\n");
}

TEST(perf_tells_a_name_from_the_fields_after_it)
{
	static const char *const cases[][2] = {
		{"worker 1 20601 [000] 2026-12-25 17:02:52.105083   418.999214:    5025125 "
		 "cpu-clock: ",
		 "0 thread=worker 1 tid=20601 cpu=0 worker 1: "},
		{"worker 1 86400.000000:    5025125 cpu-clock: ", "0 thread=worker 1 worker 1: "},
		{"worker     1 86400.000000:    5025125 cpu-clock: ",
		 "0 thread=worker tid=1 worker: "},
		{"pool U 20601 K       418.999214: cpu-clock: ",
		 "0 thread=pool U tid=20601 pool U: "},
		{"GC 1.5: z 20601 [002]    5025125 cpu-clock: ",
		 "thread=GC 1.5: z tid=20601 cpu=2 GC 1.5: z: "},
		{"VM: 3376 VCPU:000 cc1   812 [003]     2.000000: cycles: ",
		 "0 thread=cc1 tid=812 cpu=3 cc1: "},
		{":-1    -1 [001]     2.000000: cycles: ", "0 thread=:-1 cpu=1 :-1: "},
		{"    2.000000: ", "0 "},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		char *input = string_printf("%s\n\t            11ea add\n\n", cases[i][0]);
		char *expected = string_printf("%sadd\n", cases[i][1]);
		assert_samples(input, expected);
		free(expected);
		free(input);
	}
}

TEST(perf_passes_over_the_fields_that_follow_the_frames)
{
	static const char *const trailers[] = {
		" ABI:2    AX:0x131da4    SP:0x7fb3fba43ec8 ",
		" ilen: 3",
		"               0",
		" N/A 4K",
		" 0x11ea/0x11d2/P/-/-/0 ",
		" \t IPC: 0.50 (1/2) ",
	};
	for (size_t i = 0; i < COUNT_OF(trailers); i++) {
		char *flat = string_printf("               w 20852     561022b3b1e2 add%s\n",
					   trailers[i]);
		char *deep = string_printf("w 20852 \n\t            11ea add\n%s\n", trailers[i]);
		assert_folds_to("", flat, "w;add 1\n");
		assert_folds_to("", deep, "w;add 1\n");
		free(flat);
		free(deep);
	}
}

TEST(perf_frames_are_read_in_every_layout)
{
	assert_folds_to(
		"",
		"               w 20852          3             4096     561022b3b1e2 add (/w)\n",
		"w;add 3\n");
	assert_samples(
		"a 1 1.0: cycles: \n\t1 [unknown] (/lib/z.so+0x1300)\n\t2 main+0x2 (/a+0x12)\n\n",
		"0 thread=a tid=1 a: main</a>;[z.so]</lib/z.so>\n");
	assert_folds_to("",
			"a 4242 cpu-clock: \n            401000 spin (/a)\n            401100 main "
			"(/a)\n\n",
			"a;main;spin 1\n");
	assert_folds_to("",
			"\n\t            11ea add\n\t           891f5 start\n\n\n\t            "
			"11d2 add\n\n",
			"add 1\nstart;add 1\n");
	assert_folds_to("",
			"a 1 1.0: cycles: \n\t1 f (/a)\n\n|14           x = y;\n"
			"a 1 1.1: PERF_RECORD_NAMESPACES 1/1\n\t\t[0/net: "
			"4/0xf0]\nPERF_RECORD_FINISHED_ROUND\n",
			"a;f 1\n");
}

TEST(perf_adds_up_the_kinds_of_core)
{
	const char *input = "a 1 1.0: 30 cpu_core/cycles/P: \n\t1 f (/a)\n\n"
			    "a 1 1.1: 20 cpu_atom/cycles/P: \n\t1 g (/a)\n\n";
	assert_default_metric(input, "cycles:P cycles 50");
	assert_folds_to("--metric=cycles", input, "a;f 30\na;g 20\n");
	assert_folds_to("--metric=cpu_atom/cycles/P", input, "a;g 20\n");
}

TEST(perf_events_keep_their_unit_under_settings)
{
	assert_default_metric("a 1 1.0: 9 cpu-clock/period=9/: \n\t1 f (/a)\n\n",
			      "cpu-clock/period=9/ nanoseconds 9");
	assert_default_metric("a 1 1.0: 9 task-clock:u: \n\t1 f (/a)\n\n",
			      "task-clock:u nanoseconds 9");
	assert_default_metric("a 1 1.0: 2 sched:sched_switch: \n\t1 f (/a)\n\n",
			      "sched:sched_switch events 2");
	assert_default_metric("a 1 1.0: cpu-clock: \n\t1 f (/a)\n\n", "cpu-clock samples 1");
}

TEST(perf_splits_the_inlined_methods_of_java)
{
	assert_samples("1.0: \n\t1 LA;::f->LB;::g->LC;::h+0x1f\n\n",
		       "0 LA;::f;LB;::g_[i];LC;::h_[i]\n");
	assert_folds_to("",
			"1.0: \n\t1 P::operator->\n\t2 P::operator->*\n\t3 list->vector\n\t4 "
			"a::f<fn() -> b::T>\n\n",
			"a::f<fn() -> b::T>;list->vector;P::operator->*;P::operator-> 1\n");
}

TEST(perf_finds_the_files_in_the_names_of_jit_functions)
{
	assert_samples("1.0: \n\t1 JS:*hot file:///a%20b/m.mjs:1:13+0x9 (p.map)\n\n"
		       "1.0: \n\t1 JS:~get x /a b/m.js:7:2 (p.map)\n\n"
		       "1.0: \n\t1 py::C.f:/a/m.py+0x6 (p.map)\n\n"
		       "1.0: \n\t1 Builtin:Add (p.map)\n\n",
		       "0 JS:*hot file:///a%20b/m.mjs:1:13<p.map>@/a b/m.mjs\n"
		       "0 JS:~get x /a b/m.js:7:2<p.map>@/a b/m.js\n"
		       "0 py::C.f:/a/m.py<p.map>@/a/m.py\n"
		       "0 Builtin:Add<p.map>\n");
}

TEST(perf_says_when_its_last_sample_is_cut_short)
{
	static const char *const cases[][2] = {
		{"\t1 f (/a)\n\t2 main (/a)", "a;main;f 2\n"},
		{"\t1 f (/a)\n\t2 ma",
		 "a;main;f 1\nwarning: the last sample is cut short, and was left out\n"},
		{"\t1 f (/a)\n",
		 "a;f 1\na;main;f 1\nwarning: the last sample's stack seems to be cut short\n"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		char *input = string_printf(
			"a 1 1.0: cycles: \n\t1 f (/a)\n\t2 main (/a)\n\na 1 1.1: cycles: \n%s",
			cases[i][0]);
		assert_folds_to("", input, cases[i][1]);
		free(input);
	}
}

TEST(perf_takes_absurd_times)
{
	assert_samples("9.0: \n\t1 f\n\n1.0: \n\t1 g\n\n", "8000000000 f\n0 g\n");
	assert_folds_to("", "0.0: \n\t1 f\n\n99999999999999999999999.0: \n\t1 f\n\n", "f 2\n");
}

TEST(perf_latency_format_has_a_bare_processor)
{
	assert_samples("     awk  9445   1   787.564317:   10 cpu-clock: \n\t1 f (/a)\n\n",
		       "0 thread=awk tid=9445 cpu=1 awk: f</a>\n");
	assert_samples("worker 1   451/9451   12   787.564317:   10 cpu-clock: \n\t1 f (/a)\n\n",
		       "0 pid=451 thread=worker 1 tid=9451 cpu=12 worker 1: f</a>\n");
}

TEST(perf_frames_may_have_lost_their_indentation)
{
	assert_folds_to("",
			"app 1 1.000000: 3 cycles:\n4005 py::f: x+0x1 (/a)\nffffffff81000000 "
			"g\nadded a line\n"
			"40 main (/a)\n\n",
			"app;main;g;py::f: x 3\nwarning:4: not part of a perf script sample; line "
			"skipped\n");
}
