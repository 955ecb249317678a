#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "keys/action_export.h"
#include "report/export.h"
#include "report/report.h"
#include "stream/output_file.h"
#include "unit/support.h"

/* Ends a child in the middle of replacing a file, and checks what is left. */
static void assert_leaves_only_the_old_file(void (*end)(void))
{
	char folder[] = "/tmp/serac-test-XXXXXX";
	assert_non_null(mkdtemp(folder));
	char *path = string_printf("%s/kept", folder);
	FILE *old = fopen(path, "w+");
	assert_true(old && fputs("old", old) >= 0 && fclose(old) == 0);
	pid_t child = fork();
	if (child == 0) {
		struct output_file file;
		signal(SIGTERM, SIG_DFL);
		close(STDERR_FILENO);
		if (output_file_open(&file, path, &(struct error){0}) &&
		    fputs("new", file.out) >= 0 && fflush(file.out) == 0)
			end();
		_exit(0);
	}
	int status = 0;
	assert_int_equal(waitpid(child, &status, 0), child);
	assert_int_not_equal(status, 0);
	char contents[8] = "";
	old = fopen(path, "r");
	assert_true(old && fgets(contents, sizeof contents, old) && fclose(old) == 0);
	assert_string_equal(contents, "old");
	assert_int_equal(unlink(path), 0);
	assert_int_equal(rmdir(folder), 0);
	free(path);
}

static void terminate(void)
{
	raise(SIGTERM);
}

static void run_out_of_memory(void)
{
	fatal("out of memory");
}

TEST(saving_that_is_cut_off_leaves_only_the_old_file)
{
	assert_leaves_only_the_old_file(terminate);
	assert_leaves_only_the_old_file(run_out_of_memory);
}

static const struct error full = {
	STATUS_FAILED, "cannot write /a/long/path/to/a/file.pb.gz: disk full", "disk full"};

TEST(saving_on_quitting_can_be_declined_or_put_off)
{
	struct player player;
	player_start_on(&player, "", "main;work 1\n", NULL);
	action_export_before_quitting(player.view, &full);
	assert_shows(&player, "Save the recording before quitting? y/n  not kept: disk full");
	player_keys(&player, "j q C-c q");
	assert_shows(&player, "Save the recording");
	assert_int_equal(player.view->request, REQUEST_NONE);
	player_keys(&player, "Escape");
	assert_false(screen_shows(&player, "Save the recording"));
	action_export_before_quitting(player.view, &full);
	player_keys(&player, "y");
	assert_shows(&player, "save as:");
	player_keys(&player, "q Escape");
	assert_int_equal(player.view->request, REQUEST_NONE);
	action_export_before_quitting(player.view, &full);
	player_keys(&player, "n");
	assert_int_equal(player.view->request, REQUEST_QUIT_UNSAVED);
	player_stop(&player);
}

#if defined HAVE_EXPAT || (defined HAVE_PROTOBUF_C && defined HAVE_ZLIB)
/* Checks that a report, made with some options, folds as its input does with them. */
static void assert_reads_back(const char *options, const char *input, bool as_svg)
{
	struct player player;
	player_start_on(&player, options, input, NULL);
	if (player.view) {
		char *bytes = NULL;
		size_t length = 0;
		FILE *out = open_memstream(&bytes, &length);
		if (as_svg)
			report_svg(out, player.view, 0, 0);
		else
			assert_true(report_pprof(out, player.view, &(struct error){0}));
		fclose(out);
		char *expected = fold(options, text_of(input));
		char *actual = fold("", (struct text){bytes, length});
		assert_string_equal(actual, expected);
		free(actual);
		free(expected);
		free(bytes);
	}
	player_stop(&player);
}

static void assert_all_read_back(bool as_svg)
{
	static const char *const options[] = {"", "--collapse-recursion", "--hide=1", "--focus=2",
					      "--rename=[12]=x --hide=3"};
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		char *input = random_profile(seed);
		assert_reads_back(options[seed % COUNT_OF(options)], input, as_svg);
		free(input);
	}
}
#endif

#if defined HAVE_PROTOBUF_C && defined HAVE_ZLIB
TEST(saving_on_quitting_leaves_nothing_out)
{
	char folder[] = "/tmp/serac-test-XXXXXX";
	assert_non_null(mkdtemp(folder));
	char *path = string_printf("%s/all.pb.gz", folder);
	char *keys = string_printf("y '%s Enter", path);
	struct player player;
	player_start_on(&player, "--focus=b", "main;b 1\nmain;c 2\n", NULL);
	player.command.view.export = export_view;
	assert_true(export_view(player.view, path, &(struct error){0}));
	assert_false(player.view->export.saved);
	action_export_before_quitting(player.view, &full);
	player_keys(&player, keys);
	player_keys(&player, "y");
	assert_true(player.view->export.saved && player.view->request == REQUEST_QUIT_SAVED);
	player_stop(&player);
	player_start(&player, path);
	assert_close(player.view->scene->weighting.side[AFTER].total, 3);
	player_stop(&player);
	assert_true(unlink(path) == 0 && rmdir(folder) == 0);
	free(keys);
	free(path);
}

TEST(saving_as_pprof_keeps_every_stack)
{
	assert_all_read_back(false);
	assert_reads_back("", "all;\x01\xff;caf\xc3\xa9_[k] 0.25\n 3\nall 1e-9\n", false);
}
#endif

#ifdef HAVE_EXPAT
TEST(saving_as_svg_keeps_every_stack)
{
	assert_all_read_back(true);
	assert_reads_back("", "m;f (a.py:3);g (1 samples, 2%);<&\"]]> 1000000\nm;thin 1\n", true);
}
#endif

TEST(the_prompt_says_what_each_kind_of_file_is_for)
{
	static const char *const steps[][2] = {
		{"e 'a.svg", "a picture for a browser"}, {"C-u 'a.pb.gz", "to open later"},
		{"C-u 'a.folded", "folded stacks"},	 {"C-u 'a.txt", "this view as text"},
		{"C-u 'a.md", "a table for a ticket"},	 {"C-u 'a", ".txt .md"},
	};
	struct player player;
	player_start_on(&player, "", "main;work 1\n", NULL);
	for (size_t i = 0; i < COUNT_OF(steps); i++) {
		player_keys(&player, steps[i][0]);
		assert_shows(&player, steps[i][1]);
	}
	player_stop(&player);
}
