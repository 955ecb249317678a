#include "fuzz/targets.h"

#include <math.h>
#include <unistd.h>

#include "base/unicode.h"
#include "cli/config.h"
#include "fuzz/binaries.h"
#include "fuzz/fake_python.h"
#include "fuzz/saving.h"
#include "keys/actions.h"
#include "load/formats.h"
#include "profile/location.h"
#include "report/report.h"
#include "term/keyboard.h"
#include "tools/player.h"
#include "widgets/label.h"

static void require(bool promise, const char *what)
{
	if (promise)
		return;
	fprintf(stderr, "broken promise: %s\n", what);
	abort();
}

static void check_screen(struct player *player)
{
	const struct grid *grid = player_draw(player);
	for (size_t i = 0; i < grid->cells.count; i++) {
		uint32_t code = grid->cells.at[i].code;
		require(code == 0 || (code >= ' ' && (code < 0x7f || code >= 0xa0)),
			"no control reaches the screen");
	}
	struct pane *pane = view_pane(player->view);

	require(tree_within(pane->graph->profile->tree, pane->cursor, pane->zoom),
		"the cursor is inside the zoom");
	require(graph_has(pane->graph, pane->cursor) ||
			(pane->cursor == NODE_ROOT &&
			 !range_is_whole(player->view->scene->settings.range)) ||
			scene_is_empty(player->view->scene),
		"the cursor is on a frame with weight");
}

/* What is exported reads back with the same weight. */
static void check_export(struct player *player)
{
	char *bytes = NULL;
	size_t length = 0;
	FILE *out = open_memstream(&bytes, &length);
	report_folded(out, player->view, false, false);
	fclose(out);
	struct memory_file file = memory_file_new((struct text){bytes, length});
	const struct weighting *weighting = &player->view->scene->weighting;
	struct load_plan plan = {(struct input[]){input_of_path(file.path)}, 1,
				 .format = &format_folded,
				 .options.counts = 1 + weighting->comparing};
	struct load load = {0};
	double total = weighting->side[AFTER].total;
	/* Beyond these bounds, a sum of weights may not be a count that folded stacks can have.
	 * Means of runs are written rounded. */
	if (total < 1e29 && total > 1e-20 && !weighting_has_runs(weighting)) {
		require(load_run(&plan, NULL, &load), "an export can be read back");
		const metric_list *metrics = &load.samples->metrics;
		require(fabs(metrics->at[metric_default(metrics, AFTER)].total - total) <=
				total * 1e-9,
			"an export keeps the total");
	}
	load_free(&load);
	close(file.fd);
	free(bytes);
}

static void run_reader(const char *format, struct text input)
{
	/* A perf.data that serac cannot decode must not start perf. */
	setenv("PATH", "/nonexistent", 1);
	struct memory_file file = memory_file_new(input);
	char *arguments = string_printf("%s%s %s", format ? "--format=" : "", format ? format : "",
					file.path);
	struct player player;
	player_start(&player, arguments);
	if (player.view) {
		check_export(&player);
		require(saving_keeps_total(player.view), "a saved profile opens as it was");
		require(saving_draws_svg(player.view), "a picture can be read back");
		player_keys(&player, "G");
		check_screen(&player);
		player_keys(&player, "T v l l 2 j Escape j l");
		check_screen(&player);
		player_keys(&player, "t C");
		check_screen(&player);
	} else {
		require(player.load.error.text[0] != '\0', "a failure has a message");
	}
	player_stop(&player);
	free(arguments);
	close(file.fd);
}

static void run_names(struct text input)
{
	struct buffer out = {0};
	for (int width = 0; width < 40; width += 13)
		label_fit(&out, input, width, " 5%");
	filter_strip_lines(NULL, input, &out);
	filter_strip_hex(NULL, input, &out);
	struct location location = location_parse(input);
	require(location.function.length <= input.length && location.file.length <= input.length,
		"a location lies in its name");
	buffer_free(&out);
}

static void run_config(struct text input)
{
	struct memory_file file = memory_file_new(input);
	struct command command = {.keymap = actions_default_keymap()};
	struct error error = {0};
	require(config_read_file(&command, file.path, &error) || error.text[0] != '\0',
		"a failure has a message");
	nameattr_free(nameattr_read(file.path, &error));
	command_free(&command);
	close(file.fd);
}

/* The first byte sets how the rest is split between reads, and whether they come slowly. */
static void run_sequences(struct text input)
{
	size_t first = input.length > 0 ? (unsigned char)input.at[0] : 0;
	struct keyboard *keys = keyboard_new(first & 64 ? "linux" : "xterm-256color");
	struct keyboard_event event;
	double now = 1;
	for (size_t at = 1; at < input.length; at += first % 32 + 1) {
		keyboard_push(keys, (struct text){input.at + at,
						  MIN_OF(first % 32 + 1, input.length - at)});
		for (int turn = 0; turn < 2; turn++, now += first & 128 ? 5 : 0)
			while (keyboard_next(keys, now, &event))
				require(!memchr(event.text.at ? event.text.at : "", '\033',
						event.text.length),
					"no escape is typed");
	}
	keyboard_take_interrupt(keys, true);
	keyboard_free(keys);
}

static void use_byte(struct player *player, size_t byte, size_t next)
{
	static const char *const extras[] = {"/ 'a Enter", "/ 'f|g", "/ '(", "Up",
					     "C-w",	   "j j",    "j l l"};
	size_t count = 0;
	while (actions[count].name)
		count++;
	byte %= count + COUNT_OF(extras) + BUTTON_RELEASE + 3;
	if (byte < count) {
		char *key = text_copy(text_take_word((struct text[]){text_of(actions[byte].keys)}));
		player_keys(player, key);
		free(key);
	} else if (byte - count < COUNT_OF(extras)) {
		player_keys(player, extras[byte - count]);
	} else if (byte - count - COUNT_OF(extras) <= BUTTON_RELEASE) {
		player_mouse(player, (enum button)(byte - count - COUNT_OF(extras)),
			     (int)(next * 7) % player->width, (int)next % player->height);
	} else {
		player->width = (int)(next * 13 % 120) + 1;
		player->height = (int)(next % 30) + 1;
		player->canvas.grid.medium = (struct medium){(enum gamut)(next % 4), next % 5 != 0};
	}
}

/* Takes a player that has been started. The first byte has had its use. */
static void play(struct player *player, struct text input)
{
	require(player->view, "the profile opens");
	for (size_t i = 1; i < input.length; i++) {
		use_byte(player, (unsigned char)input.at[i], (unsigned char)input.at[i - 1]);
		check_screen(player);
	}
	player_stop(player);
}

/* The first byte decides how many threads there are, how their times go wrong, and whether the
 * recording is compared with itself. */
static void run_timeline(struct text input)
{
	static const char *const faults[] = {"", "0.000001:", "9000000000.000000:", "5.000000:"};
	size_t first = input.length > 0 ? (unsigned char)input.at[0] : 0;
	struct buffer text = {0};
	for (size_t i = 0; i < 90; i++) {
		buffer_printf(&text, "t%zu 7/%zu [00%zu] ", i % 2, 7 + i / 3 % (first % 32 + 1),
			      i % 3);
		if (i % 20 == 9 && (first & 32))
			buffer_printf(&text, "%s", faults[i / 20 % COUNT_OF(faults)]);
		else
			buffer_printf(&text, "5.%06zu:", i * 1000 + i / 50 * 400000);
		buffer_printf(&text, " 1000 cycles:\n");
		for (size_t depth = i * 7 % 11; depth > 0; depth--)
			buffer_printf(&text, "\t%zx %c (/lib/m%zu)\n", depth,
				      "afgt"[depth * (i / 30 + 1) % 4], depth % 2);
		buffer_printf(&text, "\t1 m (/a)\n\n");
	}
	struct player player;
	player_start_on(&player, "", buffer_string(&text),
			first >= 192 ? buffer_string(&text) : NULL);
	buffer_free(&text);
	play(&player, input);
}

static void run_view(struct text input)
{
	static const char before[] =
		"m;a;b;c;d;e;f;f;f;g (x.py:1) 900\nm;a;b;c;d;e;thin 1\nm;a;b;side;deep;er "
		"2\nm;漢字\033[1m 300\n"
		"m;a 5\nm;0x1f;f 0\nm;a;b;c;d;e;f;f;f;g (x.py:2) 400\n 7\nm;gone;f 250\nm;a 0.5\n";
	static const char after[] =
		"m;a;b;c;d;e;f;f;g (x.py:1) 1900\nm;new;f 300\nm;0x2f;f 1\nm;a 5\n";
	struct player player;
	player_start_on(&player, "", before, input.length > 0 && input.at[0] & 1 ? after : NULL);
	play(&player, input);
}

static void run_detect(struct text input)
{
	run_reader(NULL, input);
}

static const struct {
	const char *name;
	void (*run)(struct text input);
} other_targets[] = {
	{"detect", run_detect},	     {"names", run_names},
	{"config", run_config},	     {"sequences", run_sequences},
	{"view", run_view},	     {"timeline", run_timeline},
	{"go-table", fuzz_go_table}, {"mini-debug", fuzz_mini_debug},
	{"elf", fuzz_elf},	     {"python", fuzz_python},
};

const char *fuzz_target(size_t index)
{
	if (index < COUNT_OF(other_targets))
		return other_targets[index].name;
	const struct format *format = formats[index - COUNT_OF(other_targets)];
	return format ? format->name : NULL;
}

void fuzz_run(const char *target, struct text input)
{
	for (size_t i = 0; i < COUNT_OF(other_targets); i++) {
		if (strcmp(target, other_targets[i].name) == 0) {
			other_targets[i].run(input);
			return;
		}
	}
	run_reader(target, input);
}
