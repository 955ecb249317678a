#include "unit/sample_table.h"
#include "unit/support.h"

TEST(too_many_metrics_are_refused)
{
	struct buffer events = {0};
	struct buffer maps = {0};
	for (int i = 0; i < 65; i++) {
		buffer_printf(&events, "a 1 1.0: e%d: \n\n", i);
		buffer_printf(&maps, "@m%d[a]: 1\n", i);
	}
	assert_refused("", buffer_text(&events), "limit of 64 different events");
	assert_refused("", buffer_text(&maps), ":65: more than the limit of 64 different maps");
	buffer_free(&events);
	buffer_free(&maps);
}

TEST(bpftrace_puts_the_name_first_and_the_kernel_last)
{
	const char *expected = "sh;main;read;entry_SYSCALL_64;vfs_read 3\n";
	assert_converts("",
			TEXT("Attaching 1 probe...\n^C\n\n@[\n    vfs_read+1\n    "
			     "entry_SYSCALL_64+2\n, \n    read+3\n    main+4\n, sh]: 3\n"),
			expected);
	assert_converts("",
			TEXT("@[sh, \n    read+3\n    main+4\n,\n    vfs_read+1\n    "
			     "entry_SYSCALL_64+2\n]: 3\n"),
			expected);
	assert_converts("", TEXT("@[\n\t7f00 read+3 (/lib/libc.so)\n\t0x4005\n]: 1\n@[]: 2\n"),
			"0x4005;read 1\n[no stack] 2\n");
	assert_converts("--metric=b", seed_of("bpftrace"), "x 4\n");
	assert_folds_to("", "@[a]: 1\n@[\n    cut+1\n",
			"a 1\nwarning:3: the input ends inside an entry; line skipped\n");
}

TEST(dtrace_joins_its_stacks_under_the_name)
{
	assert_converts("", seed_of("dtrace"), "sh;b`c;unix`a 12\n");
	assert_converts(
		"", TEXT("\n              0x401136\n              0x401200\n               7\n"),
		"0x401200;0x401136 7\n");
	assert_converts(
		"", TEXT("\n              libc`f+0x1\n              a`main+0x2\n  bash      7\n"),
		"bash;a`main;libc`f 7\n");
}

TEST(emacs_backtraces_are_turned_around)
{
	assert_converts("", seed_of("emacs"), "c;a b 4\nd 5\n");
	assert_refused("", text_before(seed_of("emacs"), 62), "truncated");
	struct player player;
	player_start_on(&player, "",
			"[profiler-profile \"28.1\" memory #s(hash-table data ([a] 2048))]", NULL);
	assert_shows(&player, "2 KiB");
	player_stop(&player);
}

TEST(bpftrace_keeps_files_and_lines_out_of_names)
{
	assert_samples("@[srv, 7,\n    [inlined] rol@/s/h.c:2\n    mix+22@/s/h@1.c:8\n    "
		       "memcpy@plt+4\n]: 5\n",
		       "key1=srv key2=7 srv: 7;memcpy@plt;mix@/s/h@1.c:8;rol@/s/h.c:2_[i]\n");
	assert_folds_to("", "@[\n    mix+10@h.c:7\n]: 30\n@[\n    mix+14@h.c:9\n]: 30\n",
			"mix 60\n");
}

TEST(bpftrace_opens_on_the_map_that_has_stacks)
{
	assert_default_metric("@start[4242]: 918273645500\n\n@usecs[\n    schedule+39\n]: 700\n",
			      "usecs samples 700");
}

#define PRINT(a, b) "@[\n    a+1\n]: " #a "\n@[\n    b+1\n]: " #b "\n"
#define LAST_PRINT(times)                                                                          \
	"warning: a map is printed " #times                                                        \
	" times, and each print holds the one before, so only "                                    \
	"the last counts\n"

TEST(a_map_that_is_printed_again_counts_once)
{
	assert_folds_to("", PRINT(3, 5) "\n" PRINT(7, 11) "\n" PRINT(7, 11),
			"a 7\nb 11\n" LAST_PRINT(3));
	assert_folds_to("", PRINT(1, 5) PRINT(2, 9), "a 2\nb 9\n" LAST_PRINT(2));
	assert_folds_to("", PRINT(1, 5) "@n[x]: 1\n" PRINT(6, 9), "a 6\nb 9\n" LAST_PRINT(2));
	assert_folds_to("",
			"\n              m`a+0x1\n                2\n\n              m`b+0x1\n     "
			"           5\n"
			"\n              m`a+0x1\n                4\n\n              m`b+0x1\n     "
			"           6\n",
			"m`a 4\nm`b 6\n" LAST_PRINT(2));
	assert_folds_to("", PRINT(3, 5) "\n@[\n    a+1\n]: 4\n@[\n",
			"a 3\nb 5\nwarning:11: the input ends inside an entry; line skipped\n");
}

TEST(a_map_that_is_cleared_between_prints_adds_up)
{
	assert_folds_to("", PRINT(3, 5) "\n" PRINT(4, 6) "\n" PRINT(2, 7) "\n" PRINT(8, 9),
			"a 17\nb 27\n");
	assert_folds_to("", PRINT(3, 5) "\n@[\n    b+1\n]: 9\n", "a 3\nb 14\n");
}

TEST(a_print_may_lack_entries_although_its_map_was_not_cleared)
{
	assert_folds_to("", PRINT(3, 5) "\n@[\n    c+1\n]: 6\n@[\n    b+1\n]: 9\n",
			"a 3\nb 9\nc 6\n" LAST_PRINT(2));
	assert_folds_to("",
			PRINT(3, 5) "\n" PRINT(4, 9) "\n@[\n    0x1\n]: 5\n@[\n    0x2\n]: 10\n",
			"a 4\nb 9\nwarning: a map's prints each hold the one before, but the last "
			"lacks some stacks, so only print 2 counts\n");
	assert_folds_to("", PRINT(3, 5) "\n" PRINT(4, 9) "\n@[\n    a+1\n]: 5\n\n" PRINT(1, 2),
			"a 13\nb 16\n");
	assert_folds_to("", PRINT(1, 2) "\n" PRINT(2, 3) "\n" PRINT(3, 4) "\n" PRINT(1, 2),
			"a 7\nb 11\nwarning: a map's prints are added up, since print 4 does not "
			"hold the one before\n");
}

TEST(bpftrace_knows_a_kernel_stack_without_its_entry)
{
	const char *expected = "main;write;ksys_write<[kernel]>_[k]\n";
	assert_samples("@[\n    write+20\n    main+9\n, \n    ksys_write+99\n]: 7\n", expected);
	assert_samples("@[\n    ksys_write+99\n, \n    write+20\n    main+9\n]: 7\n", expected);
}

TEST(dtrace_tells_a_pid_from_a_count)
{
	const char *input = "\n     4242\n              app`parse+0x10\n              "
			    "app`main+0x20\n               10\n"
			    "  sh     4243\n              app`main+0x30\n               30\n";
	assert_default_metric(input, "samples samples 40");
	assert_samples(
		input,
		"key1=4242 app`main<app>;app`parse<app>\nkey1=sh key2=4243 sh: app`main<app>\n");
}

TEST(bcc_profile_gives_samples_by_process)
{
	assert_default_metric(seed_of("bcc").at, "samples samples 10");
	assert_samples(seed_of("bcc").at,
		       "pid=311 thread=io 1 io 1: "
		       "main;read;do_syscall_64<[kernel]>_[k];vfs_read<[kernel]>_[k]\n"
		       "pid=0 thread=idle idle: \n");
}

TEST(bcc_offcputime_gives_microseconds_by_thread)
{
	const char *input = "Tracing off-CPU time (us) of all threads by user + kernel stack.\n\n"
			    "    ffffffff81000001 schedule\n    b'nanosleep'\n"
			    "    #2  0x0000000000401000 main+0x9 (/a+0x1000)\n"
			    "    -                b'db' (12)\n        900\n\n    cut\n";
	assert_default_metric(input, "off-cpu microseconds 900");
	assert_samples(input, "thread=db tid=12 db: main</a>;nanosleep;schedule\n"
			      "warning:9: a stack ends without its count; line skipped\n");
}

TEST(a_tracer_that_ends_inside_a_count_is_doubted)
{
	static const char *const inputs[] = {
		"@[\n    a`f+1\n]: 12",
		"              a`f+0x1\n               12",
		"    f\n    -                a (1)\n        12",
	};
	for (size_t i = 0; i < COUNT_OF(inputs); i++) {
		char *actual = fold("", text_of(inputs[i]));
		assert_contains(actual, "f 12\nwarning: the last line has no newline");
		free(actual);
	}
}

TEST(emacs_functions_without_names_are_lambdas)
{
	assert_folds_to(
		"",
		"[profiler-profile \"30.1\" cpu #s(hash-table data ([f #[0 \"]\" [x] 2] g] 3))]",
		"g;lambda;f 3\n");
}
