/* Prints the screen after some keys: its text, then a letter for each cell's fill, then what the
 * letters mean. usage: replay COLUMNS ROWS COLOURS 'ARGUMENTS' 'KEYS' */
#include <stdio.h>

#include "base/unicode.h"
#include "tools/player.h"

typedef ARRAY(paint) paint_list;

static char letter_for(paint_list *fills, struct style style)
{
	static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ?";
	if (style.attributes & REVERSE)
		return '#';
	if (style.bg == PAINT_DEFAULT)
		return '.';
	size_t index = 0;
	while (index < fills->count && fills->at[index] != style.bg)
		index++;
	if (index == fills->count)
		array_push(fills, style.bg);
	return letters[MIN_OF(index, sizeof letters - 2)];
}

static void print_screen(const struct grid *grid)
{
	for (int y = 0; y < grid->height; y++) {
		struct buffer row = {0};
		player_row(grid, y, &row);
		puts(buffer_string(&row));
		buffer_free(&row);
	}
	paint_list fills = {0};
	for (int y = 0; y < grid->height; y++) {
		putchar('\n');
		for (int x = 0; x < grid->width; x++)
			putchar(letter_for(&fills, grid_cell(grid, x, y)->style));
	}
	printf("\n\n#=reverse");
	for (size_t i = 0; i < fills.count; i++)
		printf(" %c=%06x", letter_for(&fills, (struct style){.bg = fills.at[i]}),
		       paint_to_rgb(fills.at[i]));
	putchar('\n');
	array_free(&fills);
}

int main(int argc, char **argv)
{
	if (argc != 6)
		return STATUS_USAGE;
	unicode_use_locale();
	struct player player;
	player_start(&player, argv[4]);
	if (!player.view)
		fatal(player.load.error.text);
	player.width = (int)strtol(argv[1], NULL, 10);
	player.height = (int)strtol(argv[2], NULL, 10);
	long colors = strtol(argv[3], NULL, 10);
	player.canvas.grid.medium.gamut =
		(enum gamut)((colors >= 8) + (colors >= 256) + (colors > 256));
	player_keys(&player, argv[5]);
	print_screen(player_draw(&player));
	player_stop(&player);
	return STATUS_OK;
}
