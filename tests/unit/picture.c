#include <math.h>

#include "state/view.h"
#include "unit/support.h"
#include "widgets/raster.h"

/* What was drawn of one box, in eighths; `to` is 0 if nothing was. */
struct extent {
	int from, to;
};

static struct extent extent_of(const struct raster *raster, int box, const struct box *boxes)
{
	int eighths = raster->columns * EIGHTHS;
	int last = MIN_OF((int)(boxes[box].end * eighths) + EIGHTHS, eighths - 1);
	struct extent extent = {0};
	for (int x = MAX_OF((int)(boxes[box].start * eighths) - EIGHTHS, 0); x <= last; x++) {
		if (raster_owner(raster, x) != box)
			continue;
		assert_true(extent.to == 0 || extent.to == x || boxes[box].kind == BOX_BAND);
		extent = (struct extent){extent.to == 0 ? x : extent.from, x + 1};
	}
	return extent;
}

static bool meets_frame(const struct box *boxes, int count, int box, int direction)
{
	int other = box + direction;
	if (other < 0 || other >= count || boxes[other].kind != BOX_FRAME)
		return false;
	return fabs(direction > 0 ? boxes[other].start - boxes[box].end
				  : boxes[other].end - boxes[box].start) < 1e-12;
}

static void check_row(struct pane *pane, const struct raster *raster, const struct box *boxes,
		      int count, struct extent *drawn)
{
	struct graph *graph = pane->graph;
	double scale = raster->columns * EIGHTHS / graph_width(graph, NODE_ROOT);
	double close = raster->step == 1 ? 1 : 4.001;
	for (int i = 0; i < count; i++) {
		node_id node = boxes[i].node;
		assert_true(i == 0 || boxes[i].start >= boxes[i - 1].end - 1e-12);
		if (boxes[i].kind != BOX_FRAME)
			continue;
		struct extent extent = drawn[node] = extent_of(raster, i, boxes);
		struct extent parent = drawn[graph_parent(graph, node)];
		double start = graph_start(graph, node) * scale;
		assert_true(extent.from >= parent.from && extent.to <= parent.to);
		assert_true(fabs(extent.from - start) <=
			    (meets_frame(boxes, count, i, -1) ? close : 4.001));
		assert_true(fabs(extent.to - start - graph_width(graph, node) * scale) <=
			    (meets_frame(boxes, count, i, 1) ? close : 4.001));
	}
}

static void check_width(struct view *view, int columns, bool eighths)
{
	view_prepare(view, columns, 100);
	struct pane *pane = view_pane(view);
	const struct layout *layout = &pane->layout;
	size_t size = profile_size(pane->graph->profile);
	struct extent *drawn = xcalloc(size, sizeof *drawn);
	bool *lit = xcalloc(layout->boxes.count, sizeof *lit);
	struct raster raster;
	raster_init(&raster, columns, eighths);
	for (size_t first = 0, end = 0; first < layout->boxes.count; first = end) {
		while (end < layout->boxes.count &&
		       layout->boxes.at[end].row == layout->boxes.at[first].row)
			end++;
		raster_row(&raster, layout->boxes.at + first, lit, (int)(end - first));
		check_row(pane, &raster, layout->boxes.at + first, (int)(end - first), drawn);
	}
	for (node_id node = 0; node < size; node++)
		assert_true(drawn[node].to > 0 || graph_width(pane->graph, node) * columns <
							  graph_width(pane->graph, NODE_ROOT));
	raster_free(&raster);
	free(lit);
	free(drawn);
}

TEST(edges_are_true_at_every_width)
{
	static const char *const options[] = {"", "--sort=name", "--flamechart"};
	for (uint64_t seed = 0; seed < 9; seed++) {
		char *input = random_profile(seed);
		struct player player;
		player_start_on(&player, options[seed % COUNT_OF(options)], input, NULL);
		for (int columns = 1; columns <= 400; columns++)
			check_width(player.view, columns, seed < 6);
		player_stop(&player);
		free(input);
	}
}

/* The cursor is drawn where the layout says its frame is, whatever has folded above it. */
static void check_cursor_row(struct player *player)
{
	screen_prepare(player->view, player->width, player->height);
	const struct pane *pane = view_pane(player->view);
	assert_in_range(pane->cursor_row, pane->scroll, pane->scroll + pane->rows - 1);
	for (size_t i = 0; i < pane->layout.boxes.count; i++)
		if (pane->layout.boxes.at[i].node == pane->cursor &&
		    pane->layout.boxes.at[i].kind == BOX_FRAME)
			assert_int_equal(pane->layout.boxes.at[i].row, pane->cursor_row);
}

static void walk_to(struct player *player, node_id target)
{
	struct pane *pane = view_pane(player->view);
	node_list path = {0};
	tree_path(pane->graph->profile->tree, NODE_ROOT, target, &path);
	player_keys(player, "g");
	for (size_t depth = 0; depth < path.count; depth++) {
		player_keys(player, "j");
		for (int tries = 0; pane->cursor != path.at[depth]; tries++) {
			assert_true(tries < 100);
			player_keys(player, graph_slot_of(pane->graph, path.at[depth]) >
							    graph_slot_of(pane->graph, pane->cursor)
						    ? "l"
						    : "h");
		}
	}
	check_cursor_row(player);
	array_free(&path);
}

TEST(every_frame_can_be_reached_by_keys)
{
	for (uint64_t seed = 0; seed < 8; seed++) {
		char *input = random_profile(seed);
		struct player player;
		player_start_on(&player, seed % 2 ? "--flamechart" : "", input, NULL);
		player.width = 30;
		player.height = 10;
		struct pane *pane = view_pane(player.view);
		for (node_id node = 1; node < profile_size(pane->graph->profile); node++) {
			walk_to(&player, node);
			/* And by a jump, into folds that are still closed. */
			pane_close_chains(pane);
			pane_select(pane, node);
			check_cursor_row(&player);
		}
		player_stop(&player);
		free(input);
	}
}

static size_t cells_in(const struct grid *grid, int y, paint color)
{
	size_t count = 0;
	for (int x = 0; x < grid->width; x++)
		count += grid_cell(grid, x, y)->style.bg == color ||
			 (grid_cell(grid, x, y)->code > 0x2500 &&
			  grid_cell(grid, x, y)->style.fg == color);
	return count;
}

TEST(thin_frames_are_a_band_as_deep_as_their_stacks)
{
	struct buffer input = {0};
	for (int i = 0; i < 500; i++)
		buffer_printf(&input, "m;f%d;leaf 1\n", i);
	buffer_add(&input, TEXT("m 500\n"));
	struct player player;
	player_start_on(&player, "", buffer_string(&input), NULL);
	const struct grid *grid = player_draw(&player);
	paint band = palette_role(GAMUT_256, ROLE_BAND).bg;
	assert_int_equal(cells_in(grid, 3, band), 40);
	assert_int_equal(cells_in(grid, 4, band), 40);
	assert_int_equal(cells_in(grid, 5, band), 0);
	player_stop(&player);
	buffer_free(&input);
}

TEST(where_there_is_no_self_time_there_is_no_blank)
{
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		uint64_t random = seed;
		struct buffer input = {0};
		for (int line = 0; line < 300; line++)
			for (int depth = 0; depth < 8; depth++)
				buffer_printf(&input, "%u%s",
					      random_below(&random, 4) == 0
						      ? random_below(&random, 6)
						      : 0,
					      depth < 7 ? ";" : " 1\n");
		struct player player;
		player_start_on(&player, "", buffer_string(&input), NULL);
		const struct grid *grid = player_draw(&player);
		for (int i = 2 * grid->width; i < 10 * grid->width; i++)
			assert_true(grid->cells.at[i].style.bg != PAINT_DEFAULT ||
				    grid->cells.at[i].code == U'█');
		player_stop(&player);
		buffer_free(&input);
	}
}

TEST(a_match_shows_however_thin_it_is)
{
	struct player player;
	player_start_on(&player, "--search=needle",
			"m;big 1000000\nm;big;a;needle 1\nm;other 500000\n", NULL);
	assert_int_equal(cells_in(player_draw(&player), 5, palette_role(GAMUT_256, ROLE_MATCH).bg),
			 1);
	player_stop(&player);
}

TEST(a_change_shows_however_thin_it_is)
{
	struct player player;
	player_start_on(&player, "", "m;big 1000000\n", "m;big 1000000\nm;big;tiny 50\n");
	assert_int_equal(
		cells_in(player_draw(&player), 5, palette_shade(GAMUT_256, SHADE_NEW, false).bg),
		1);
	player_stop(&player);
}

static double luminance(paint color)
{
	static const double weights[] = {0.0722, 0.7152, 0.2126};
	double sum = 0;
	for (unsigned channel = 0; channel < 3; channel++)
		sum += weights[channel] *
		       pow(((paint_to_rgb(color) >> 8 * channel & 0xff) / 255.0 + 0.055) / 1.055,
			   2.4);
	return sum + 0.05;
}

static void assert_legible(struct style style)
{
	double ratio = luminance(style.fg) / luminance(style.bg);
	assert_true(fmax(ratio, 1 / ratio) >= 4.5);
}

TEST(text_is_legible_on_every_fill)
{
	struct buffer input = {0};
	for (int i = 1; i < 200; i++)
		buffer_printf(&input, "p%d::f%s %d\n", i,
			      (const char *[]){"", "_[k]", "_[j]", "_[i]", "_[w]"}[i % 5],
			      i * i * i);
	struct player player;
	player_start_on(&player, "", buffer_string(&input), NULL);
	const struct graph *graph = view_pane(player.view)->graph;
	for (enum gamut depth = GAMUT_256; depth <= GAMUT_DIRECT; depth++) {
		for (enum colors colors = COLORS_HOT; colors_names[colors]; colors++)
			for (node_id node = 0; node < profile_size(graph->profile); node++)
				assert_legible(palette_frame(depth, colors, graph, node, 0));
		for (int shade = SHADE_GONE; shade <= SHADE_NEW; shade++)
			assert_legible(palette_shade(depth, shade, false));
	}
	player_stop(&player);
	buffer_free(&input);
}

TEST(neighbours_never_share_a_fill)
{
	struct buffer input = {0};
	for (int i = 0; i < 80; i++)
		buffer_printf(&input, "f%d 1\n", i);
	struct player player;
	player_start_on(&player, "", buffer_string(&input), NULL);
	const struct grid *grid = player_draw(&player);
	for (int x = 1; x < 80; x++)
		assert_int_not_equal(grid_cell(grid, x, 2)->style.bg,
				     grid_cell(grid, x - 1, 2)->style.bg);
	player_stop(&player);
	buffer_free(&input);
}
