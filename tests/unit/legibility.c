/* What a newcomer needs of the screen: the first one, help, the menu, and their own code. */
#include "base/unicode.h"
#include "base/url.h"
#include "modes/modes.h"
#include "unit/support.h"

static const char go[] = "runtime.main;main.serve;sync.Lock 6\nruntime.main;main.parse 3\n"
			 "runtime.gc 1\n";

/* Returns the style of the first cell of some ASCII text, which must be on the screen. */
static struct style style_of(struct player *player, const char *text)
{
	const struct grid *grid = player_draw(player);
	for (int y = 0; y < grid->height; y++) {
		struct buffer row = {0};
		player_row(grid, y, &row);
		size_t at = text_find(buffer_text(&row), text);
		bool found = at < row.bytes.count;
		int x = unicode_width(text_before(buffer_text(&row), at));
		buffer_free(&row);
		if (found)
			return grid_cell(grid, x, y)->style;
	}
	fail_msg("no '%s' on the screen", text);
	return (struct style){0};
}

TEST(the_first_screen_says_what_colours_mean)
{
	struct player player;
	player_start_on(&player, "", "main;read;vfs_read_[k] 1\n", NULL);
	assert_shows(&player, "kernel  other colours only tell names apart");
	assert_int_equal(style_of(&player, "kernel").bg, style_of(&player, "vfs_read").bg);
	assert_false(screen_shows(&player, "metrics") || screen_shows(&player, "tags"));
	player_keys(&player, "j");
	assert_false(screen_shows(&player, "colours"));
	player_stop(&player);
}

TEST(the_first_screen_tells_of_metrics_and_tags)
{
	struct player player;
	player_start_on(&player, "",
			"a 7 1.0: 1 cycles:\n\t1 f (/a)\n\nb 8 2.0: 1 faults:\n\t1 f (/a)\n\n",
			NULL);
	assert_shows(&player, "m metrics  T tags");
	player_stop(&player);
}

TEST(every_tab_has_its_name_at_80_columns)
{
	static const char *const options[] = {"", "--own",
					      "--title=a-title-that-is-rather-long-too"};
	for (size_t i = 0; i < COUNT_OF(options); i++) {
		struct player player;
		player_start_on(&player, options[i], go, i == 0 ? go : NULL);
		assert_shows(&player, "1 graph  2 chart  3 functions  4 callers  5 source");
		player_stop(&player);
	}
}

TEST(a_tab_that_does_not_apply_is_dimmed)
{
	struct player player;
	player_start_on(&player, "", go, NULL);
	assert_int_equal(style_of(&player, "5 source").fg,
			 palette_role(GAMUT_256, ROLE_BAR_DIMMED).fg);
	assert_int_not_equal(style_of(&player, "4 callers").fg, style_of(&player, "5 source").fg);
	player_stop(&player);
}

TEST(help_starts_with_one_screen_in_every_view)
{
	static const char *const views[] = {"1", "2", "3", "j 4", "5", "T", "o", "o 3"};
	for (size_t i = 0; i < 2 * COUNT_OF(views); i++) {
		const char *stacks = "a 7 1.0: 1 cycles:\n\t1 f (/a)\n  a.c:3\n\t1 _start (/a)\n\n";
		struct player player;
		player_start_on(&player, "", stacks, i % 2 ? stacks : NULL);
		player_keys(&player, views[i / 2]);
		player_keys(&player, "?");
		assert_shows(&player, "What you see");
		assert_shows(&player, "only my own code");
		assert_shows(&player, "q ^C");
		player_stop(&player);
	}
}

TEST(the_menu_narrows_and_runs)
{
	struct player player;
	player_start_on(&player, "", go, NULL);
	player_keys(&player, ": 'LEAVES");
	assert_shows(&player, "merge from the leaves");
	assert_false(screen_shows(&player, "sort order"));
	player_keys(&player, "Enter");
	assert_shows(&player, "reversed");
	player_keys(&player, ": 'merged Down Up Escape");
	assert_int_equal(player.view->page.kind, PAGE_NONE);
	player_keys(&player, ": 'func Enter");
	assert_ptr_equal(view_mode(player.view), &mode_functions);
	player_stop(&player);
}

TEST(the_menu_lists_only_what_applies)
{
	for (int comparing = 0; comparing < 2; comparing++) {
		struct player player;
		player_start_on(&player, "", go, comparing ? go : NULL);
		player_keys(&player, ": 'swap");
		assert_shows(&player,
			     comparing ? "swap before and after" : "no action that applies");
		player_keys(&player, "Enter");
		assert_int_equal(player.view->scene->weighting.swapped, comparing);
		player_stop(&player);
	}
}

TEST(o_shows_only_own_code_and_then_all_again)
{
	struct player player;
	player_start_on(&player, "", go, NULL);
	player_keys(&player, "o");
	assert_shows(&player, "taken for your code: main; o shows all again");
	assert_false(screen_shows(&player, "runtime"));
	player_keys(&player, "o");
	assert_shows(&player, "runtime.main");
	player_stop(&player);
}

TEST(o_adds_no_filter_when_it_cannot_tell)
{
	struct player player;
	player_start_on(&player, "", "a;b 1\n", NULL);
	player_keys(&player, "o");
	assert_shows(&player, "cannot tell your code from the rest");
	assert_int_equal(player.view->scene->settings.filter_count, 0);
	player_stop(&player);
}

TEST(the_table_is_offered_for_a_ticket)
{
	struct player player;
	player_start_on(&player, "", go, NULL);
	player_keys(&player, "o 3 e");
	assert_shows(&player, "a table for a ticket");
	player_stop(&player);
}

TEST(own_code_keeps_every_sample)
{
	for (uint64_t seed = 1; seed <= SEEDS; seed++) {
		char *input = random_profile(seed);
		struct player all;
		struct player own;
		player_start_on(&all, "", input, NULL);
		player_start_on(&own, "--own=[1b]", input, NULL);
		assert_true(scene_filter_acted(own.view->scene, 0));
		assert_close(view_pane(own.view)->all.of[AFTER],
			     view_pane(all.view)->all.of[AFTER]);
		assert_close(graph_self(view_pane(own.view)->graph, NODE_ROOT).of[AFTER], 0);
		player_stop(&own);
		player_stop(&all);
		free(input);
	}
}

TEST(a_folded_chain_spares_own_frames)
{
	struct buffer stack = {0};
	for (int depth = 0; depth < 40; depth++)
		buffer_printf(&stack, depth == 20 ? "shop::rank%d;" : "std::call%d;", depth);
	buffer_add(&stack, TEXT("core::leaf 1\n"));
	struct player player;
	player_start_on(&player, "", buffer_string(&stack), NULL);
	assert_shows(&player, " frames");
	assert_shows(&player, "shop::rank20");
	assert_shows(&player, "core::leaf");
	player_stop(&player);
	buffer_free(&stack);
}

TEST(a_url_loses_its_secrets)
{
	static const char *const cases[][2] = {
		{"http://h:6060/debug/pprof/profile?seconds=5", NULL},
		{"http://[::1]:80/a@b", NULL},
		{"http://h/user@example.com/a", NULL},
		{"https://ann:pw@h/a", "https://h/a"},
		{"https://token@h", "https://h"},
		{"http://ann:p/w@d?@h:1/a", "http://h:1/a"},
		{"http://h/a?API_KEY=1&n=2&X-Amz-Signature=3",
		 "http://h/a?API_KEY=*&n=2&X-Amz-Signature=*"},
	};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct buffer shown = {0};
		url_add_without_secrets(&shown, text_of(cases[i][0]));
		assert_string_equal(buffer_string(&shown), cases[i][cases[i][1] != NULL]);
		buffer_free(&shown);
	}
}
