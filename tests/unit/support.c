#include "unit/support.h"

#include <math.h>
#include <unistd.h>

#include "base/unicode.h"
#include "report/report.h"

static ARRAY(struct CMUnitTest) tests;
static string_list files_read;

/* The file that names the test under way, or NULL outside `make check`. */
static char *running;

/* The note reaches the disk before the test starts, so that it outlasts a crash of the machine. */
static int note_start(void **name)
{
	FILE *note = running ? fopen(running, "we") : NULL;
	if (!note)
		return 0;
	fprintf(note, "%s\n", (const char *)*name);
	fflush(note);
	fsync(fileno(note));
	return fclose(note);
}

void test_register(struct CMUnitTest test)
{
	test.setup_func = note_start;
	test.initial_state = (void *)test.name;
	array_push(&tests, test);
}

struct text test_file(const char *path)
{
	char *whole = string_printf("%s/tests/%s", getenv("TOP"), path);
	struct error error = {0};
	struct stream *in = file_open(whole, NULL, &error);
	struct text contents = TEXT("");
	if (!in || !stream_whole(in, MIB, &contents))
		fail_msg("%s: %s", whole, error.text);
	array_push(&files_read, text_copy(contents));
	stream_close(in);
	free(whole);
	return (struct text){array_last(&files_read), contents.length};
}

struct text seed_of(const char *target)
{
	char *path = string_printf("fuzz/seeds/%s/basic", target);
	struct text seed = test_file(path);
	free(path);
	return seed;
}

uint32_t random_below(uint64_t *state, uint32_t limit)
{
	*state = *state * 6364136223846793005U + 1442695040888963407U;
	return (uint32_t)((*state >> 32) * limit >> 32);
}

char *random_profile(uint64_t seed)
{
	static const char *const names[] = {"a",	  "b",	"c",	      "a b",	   "a.c",
					    "f<[u8; 4]>", "漢", "g (x.py:1)", "g (x.py:2)"};
	struct buffer out = {0};
	for (uint32_t lines = 1 + random_below(&seed, 60); lines > 0; lines--) {
		uint32_t straight = random_below(&seed, 4) == 0 ? 9 : 0;
		for (uint32_t depth = 1 + straight + random_below(&seed, 5); depth > 0; depth--) {
			uint32_t choices = 1 + random_below(&seed, depth > 5 ? 1 : COUNT_OF(names));
			buffer_printf(&out, "%s%c", names[random_below(&seed, choices)],
				      depth > 1 ? ';' : ' ');
		}
		buffer_printf(&out, "%u\n", 1 + random_below(&seed, 1U << random_below(&seed, 11)));
	}
	return buffer_release(&out);
}

char *fold(const char *options, struct text input)
{
	struct memory_file file = memory_file_new(input);
	bool in_order = text_starts(text_of(options), "in-order");
	char *arguments =
		string_printf("%s %s", options + (in_order ? strlen("in-order") : 0), file.path);
	struct player player;
	player_start(&player, arguments);
	char *result = NULL;
	size_t length = 0;
	FILE *out = open_memstream(&result, &length);
	if (player.view)
		report_folded(out, player.view, in_order, false);
	else
		fprintf(out, "error: %s", player.load.error.text);
	for (size_t i = 0; i < player.load.warnings.count; i++) {
		char *message = warning_describe(&player.load.warnings.at[i]);
		fprintf(out, "warning%s\n", message + strlen(file.path));
		free(message);
	}
	fclose(out);
	player_stop(&player);
	free(arguments);
	close(file.fd);
	return result;
}

void assert_folds_to(const char *options, const char *input, const char *expected)
{
	char *actual = fold(options, text_of(input));
	assert_string_equal(actual, expected);
	free(actual);
}

void assert_converts(const char *options, struct text input, const char *expected)
{
	char *actual = fold(options, input);
	assert_string_equal(actual, expected);
	assert_folds_to("--columns=1", actual, expected);
	free(actual);
}

void assert_refused(const char *options, struct text input, const char *words)
{
	char *actual = fold(options, input);
	assert_contains(actual, "error: ");
	assert_contains(actual, words);
	free(actual);
}

void assert_close(double actual, double expected)
{
	if (!(fabs(actual - expected) <= 1e-9 * fabs(expected)))
		fail_msg("%.17g is not %.17g", actual, expected);
}

void assert_contains(const char *text, const char *part)
{
	if (!strstr(text, part))
		fail_msg("'%s' is not in:\n%s", part, text);
}

static char *screen_text(struct player *player)
{
	const struct grid *grid = player_draw(player);
	struct buffer text = {0};
	for (int y = 0; y < grid->height; y++) {
		player_row(grid, y, &text);
		buffer_add_byte(&text, '\n');
	}
	return buffer_release(&text);
}

bool screen_shows(struct player *player, const char *text)
{
	char *screen = screen_text(player);
	bool found = strstr(screen, text) != NULL;
	free(screen);
	return found;
}

void assert_shows(struct player *player, const char *text)
{
	char *screen = screen_text(player);
	assert_contains(screen, text);
	free(screen);
}

void assert_selected(struct player *player, const char *name)
{
	player_draw(player);
	const struct pane *pane = view_pane(player->view);
	char *selected = text_copy(profile_name(pane->graph->profile, pane->cursor));
	assert_string_equal(selected, name);
	free(selected);
}

int main(int argc, char **argv)
{
	unicode_use_locale();
	if (getenv("BUILD"))
		running = string_printf("%s/tests/unit.running", getenv("BUILD"));
	if (argc > 1)
		cmocka_set_test_filter(argv[1]);
	cmocka_set_message_output(CM_OUTPUT_TAP);
	int failed = _cmocka_run_group_tests("serac", tests.at, tests.count, NULL, NULL);
	if (running)
		unlink(running);
	free(running);
	array_free(&tests);
	string_list_free(&files_read);
	return failed > 0;
}
