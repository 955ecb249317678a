#include "tools/player.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/pipe.h"
#include "base/unicode.h"
#include "state/review.h"

struct memory_file memory_file_new(struct text contents)
{
	struct memory_file file = {.fd = memfd_create("input", MFD_CLOEXEC)};
	if (file.fd < 0 || !write_all(file.fd, contents))
		fatal("cannot make a file in memory");
	snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.fd);
	return file;
}

void player_start(struct player *player, const char *arguments)
{
	*player =
		(struct player){.width = 80, .height = 24, .canvas.grid.medium = {GAMUT_256, true}};
	array_push(&player->argv, xstrdup("serac"));
	array_push(&player->argv, xstrdup("--no-config"));
	for (struct text rest = text_trim(text_of(arguments)); rest.length > 0;)
		array_push(&player->argv, text_copy(text_take_word(&rest)));
	array_push(&player->argv, NULL);
	struct command *command = &player->command;
	struct load *load = &player->load;
	if (!command_parse(command, (int)player->argv.count - 1, player->argv.at, &load->error) ||
	    !load_run(&command->plan, NULL, load))
		return;
	if (command->ascii)
		player->canvas.grid.medium.unicode = false;
	player->view = view_new(load->samples, &command->view, NULL, &load->error);
	if (player->view)
		review_scene(player->view, true);
}

void player_start_on(struct player *player, const char *options, const char *text,
		     const char *after)
{
	struct memory_file first = memory_file_new(text_of(text));
	struct memory_file second = memory_file_new(text_of(after ? after : ""));
	char *arguments = string_printf("--title=test %s %s %s", options, first.path,
					after ? second.path : "");
	player_start(player, arguments);
	free(arguments);
	close(first.fd);
	close(second.fd);
}

void player_stop(struct player *player)
{
	view_free(player->view);
	load_free(&player->load);
	command_free(&player->command);
	canvas_free(&player->canvas);
	string_list_free(&player->argv);
}

static void press(struct player *player, struct text key)
{
	char *name = text_copy(key);
	bool types = unicode_first(key).length == key.length;
	screen_prepare(player->view, player->width, player->height);
	dispatch_key(player->view, name, types ? key : TEXT(""));
	free(name);
}

void player_mouse(struct player *player, enum button button, int x, int y)
{
	dispatch_mouse(player->view, button,
		       screen_target_at(&player->canvas, player->view, player->width,
					player->height, x, y));
}

void player_keys(struct player *player, const char *keys)
{
	for (struct text rest = text_trim(text_of(keys)); rest.length > 0;) {
		struct text word = text_take_word(&rest);
		if (word.length > 1 && word.at[0] == '@') {
			char *comma = NULL;
			int x = (int)strtol(word.at + 1, &comma, 10);
			int y = (int)strtol(comma + 1, NULL, 10);
			player_mouse(player, BUTTON_LEFT, x, y);
			player_mouse(player, BUTTON_RELEASE, x, y);
		} else if (word.length > 1 && word.at[0] == '\'') {
			for (word = text_from(word, 1); word.length > 0;
			     word = text_from(word, unicode_first(word).length))
				press(player, text_before(word, unicode_first(word).length));
		} else {
			press(player, word);
		}
	}
}

const struct grid *player_draw(struct player *player)
{
	screen_draw(&player->canvas, player->view, player->width, player->height);
	return &player->canvas.grid;
}

void player_row(const struct grid *grid, int y, struct buffer *out)
{
	int end = grid->width;
	while (end > 0 && grid_cell(grid, end - 1, y)->code == ' ')
		end--;
	for (int x = 0; x < end; x++) {
		if (grid_cell(grid, x, y)->code != 0)
			unicode_encode(out, grid_cell(grid, x, y)->code);
		if (grid_cell(grid, x, y)->mark != 0)
			unicode_encode(out, grid_cell(grid, x, y)->mark);
	}
}
