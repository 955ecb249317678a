/* The viewer with no terminal: keys and clicks in, a canvas out. */
#ifndef SERAC_TESTS_TOOLS_PLAYER_H
#define SERAC_TESTS_TOOLS_PLAYER_H

#include "cli/command.h"
#include "keys/dispatch.h"
#include "screen/screen.h"

/* A path that reads as the given bytes. It is a regular file, and vanishes when closed. */
struct memory_file {
	int fd;
	char path[32];
};

struct memory_file memory_file_new(struct text contents);

struct player {
	string_list argv;
	struct command command;
	struct load load;
	struct view *view; /* NULL if it could not start; see load.error */
	struct canvas canvas;
	int width, height;
};

/* Starts as serac would with these blank-separated arguments, at 80x24 with 256 colours. */
void player_start(struct player *player, const char *arguments);

/* The same, with the arguments followed by files that hold the texts. `after` may be NULL. */
void player_start_on(struct player *player, const char *options, const char *text,
		     const char *after);
void player_stop(struct player *player);

/* Blank-separated key names. `'abc` types three letters, and `@3,5` clicks on column 3 of row 5. */
void player_keys(struct player *player, const char *keys);
void player_mouse(struct player *player, enum button button, int x, int y);

const struct grid *player_draw(struct player *player);

/* Appends a row's characters, without its trailing blanks. */
void player_row(const struct grid *grid, int y, struct buffer *out);

#endif
