#include "unit/support.h"

/* Returns the verdict on the function `f`, which goes from `a` to `b` beside ten others. Those have
 * 1,000 samples each before, and `drift` times as many after. */
static const char *verdict(const char *options, double a, double b, double drift)
{
	struct buffer sides[SIDES] = {0};
	for (int side = BEFORE; side < SIDES; side++) {
		for (int i = 0; i < 10; i++)
			buffer_printf(&sides[side], "m;g%d %.0f\n", i,
				      side == AFTER ? 1000 * drift : 1000);
		buffer_printf(&sides[side], "m;f %.0f\n", side == AFTER ? b : a);
	}
	struct player player;
	player_start_on(&player, options, buffer_string(&sides[BEFORE]),
			buffer_string(&sides[AFTER]));
	const struct scene *scene = player.view->scene;
	struct weight self = functions_weigh(scene->panes[PANE_MAIN].graph,
					     names_find(scene->samples->names, TEXT("f")), NULL)
				     .self;
	struct change change = change_judge(&scene->weighting, self, self);
	player_stop(&player);
	buffer_free(&sides[BEFORE]);
	buffer_free(&sides[AFTER]);
	static struct numeral words;
	words = change_verdict_words(&change);
	return words.text;
}

/* As one of eleven tests, a score must reach 2.838. From 100, 147 scores 2.78 and 149 2.88. */
TEST(one_pair_allows_for_sampling_and_for_a_spread_of_five_percent)
{
	assert_string_equal(verdict("", 100, 147, 1), "noise");
	assert_string_equal(verdict("", 100, 149, 1), "up");
	assert_string_equal(verdict("", 1e5, 114000, 1), "noise");
	assert_string_equal(verdict("", 1e5, 8e4, 1), "down");
	assert_string_equal(verdict("", 0, 9, 1), "too few samples");
	assert_string_equal(verdict("", 0, 10, 1), "new");
	assert_string_equal(verdict("", 10, 0, 1), "gone");
	assert_string_equal(verdict("", 5, 5, 1), "noise");
}

TEST(one_pair_allows_for_a_drift_of_up_to_a_half)
{
	assert_string_equal(verdict("", 1000, 1400, 1.4), "noise");
	assert_string_equal(verdict("", 1000, 1000, 1.4), "noise");
	assert_string_equal(verdict("", 1000, 1800, 1.4), "up");
	assert_string_equal(verdict("", 1000, 2000, 2), "up");
	assert_string_equal(verdict("-n", 1000, 2000, 2), "noise");
	assert_string_equal(verdict("-n", 1000, 1000, 2), "down");
}

TEST(a_filter_does_not_hide_the_drift_that_the_rest_shows)
{
	assert_string_equal(verdict("--focus=^(f|g0)$", 1000, 1400, 1.4), "noise");
	assert_string_equal(verdict("--focus=^(f|g0)$", 1000, 1400, 1), "up");
}

/* Some steady stacks, and one of `hot` samples. */
static char *with_period(int stacks, double hot, double period)
{
	struct buffer out = {0};
	for (int i = 0; i < stacks; i++)
		buffer_printf(&out, "m;f%d %.1f\n", i, (20 + i) * period);
	buffer_printf(&out, "m;hot %.1f\n", hot * period);
	return buffer_release(&out);
}

static size_t changes_found(const char *options, int stacks, double period)
{
	char *before = with_period(stacks, 10, period);
	char *after = with_period(stacks, 20, period);
	struct player player;
	player_start_on(&player, options, before, after);
	size_t count = player.view->scene->causes.count;
	player_stop(&player);
	free(before);
	free(after);
	return count;
}

TEST(weights_are_turned_into_samples_first)
{
	assert_int_equal(changes_found("", 19, 1), 0);
	assert_int_equal(changes_found("", 19, 1001), 0);
	assert_int_equal(changes_found("", 18, 1001), 1);
	assert_int_equal(changes_found("", 19, 999), 1);
	assert_int_equal(changes_found("", 19, 1.5), 1);
	assert_int_equal(changes_found("--countname=bytes", 19, 4096), 1);
}

TEST(a_readers_sample_counts_decide_noise)
{
	struct buffer sides[SIDES] = {0};
	for (int side = BEFORE; side < SIDES; side++) {
		for (int i = 0; i < 300; i++)
			buffer_printf(&sides[side], "t 1 1.0: 10 cycles: \n\t1 steady (/a)\n\n");
		buffer_printf(&sides[side], "t 1 1.0: %d cycles: \n\t2 rare (/a)\n\n",
			      side == BEFORE ? 10 : 900);
	}
	struct player player;
	player_start_on(&player, "", buffer_string(&sides[BEFORE]), buffer_string(&sides[AFTER]));
	const cause_list *causes = &player.view->scene->causes;
	for (size_t i = 0; i < causes->count; i++)
		assert_false(text_is(causes->at[i].text, "rare"));
	assert_shows(&player, "rare");
	player_stop(&player);
	buffer_free(&sides[BEFORE]);
	buffer_free(&sides[AFTER]);
}

TEST(a_function_that_only_gains_self_time_is_not_new)
{
	struct player player;
	player_start_on(&player, "", "f;g 5\n", "f;g 5\nf 5\n");
	const struct scene *scene = player.view->scene;
	assert_int_equal(scene->causes.count, 1);
	assert_int_equal(cause_change(&scene->causes.at[0], &scene->weighting).verdict, VERDICT_UP);
	player_stop(&player);
}

TEST(widths_follow_the_chosen_side)
{
	static const struct {
		const char *option;
		double width;
	} cases[] = {{"--widths=both", 4 + 6 + 2},
		     {"--widths=after", 8},
		     {"--widths=before", 7},
		     {"-n", 32.0 / 7 + 6 + 2}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct player player;
		player_start_on(&player, cases[i].option, "m;gone 4\nm;keep 3\n",
				"m;keep 6\nm;new 2\n");
		assert_close(graph_width(view_pane(player.view)->graph, NODE_ROOT), cases[i].width);
		player_stop(&player);
	}
}

TEST(comparison_keys_keep_the_cursor_and_the_zoom)
{
	struct player player;
	player_start_on(&player, "", "m;old;x 90\nm;work 100\n", "m;work 300\n");
	player_keys(&player, "j j l Enter j w w w % ~ c X");
	assert_selected(&player, "x");
	assert_shows(&player, "zoom: old");
	assert_shows(&player, "x new");
	assert_shows(&player, "normalised");
	player_stop(&player);
}

TEST(a_side_with_no_width_at_all_can_be_drawn)
{
	struct player player;
	player_start_on(&player, "--widths=after --focus=old", "m;old 90\nm;work 100\n",
			"m;work 300\n");
	player_keys(&player, "j j l");
	assert_shows(&player, "90 → 0  -90 (gone)");
	player_stop(&player);
}

TEST(n_steps_through_the_changes_by_size)
{
	struct player player;
	player_start_on(&player, "", "m;a 10\nm;b 10\nm;c 50\nm;same 9\n",
			"m;a 15\nm;b 90\nm;c 20\nm;same 9\n");
	static const char *const steps[][2] = {
		{"n", "b"}, {"n", "c"}, {"n", "a"}, {"n", "b"}, {"N", "a"}};
	for (size_t i = 0; i < COUNT_OF(steps); i++) {
		player_keys(&player, steps[i][0]);
		assert_selected(&player, steps[i][1]);
	}
	player_stop(&player);
}

TEST(a_comparison_says_when_it_will_mislead)
{
	struct player player;
	player_start_on(&player, "", "f (a.py:1) 10\n", "f (a.py:2) 10\n");
	assert_shows(&player, "without line numbers: press L");
	player_keys(&player, "j L");
	assert_selected(&player, "f (a.py)");
	assert_shows(&player, "no function changed");
	player_stop(&player);
	player_start_on(&player, "", "0x1 10\n", "0x2 10\n");
	assert_shows(&player, "without addresses: press S");
	player_stop(&player);
	player_start_on(&player, "", "f 1000\n", "f 2000\n");
	assert_shows(&player, "% compares shares");
	player_keys(&player, "2");
	assert_shows(&player, "no common time axis");
	player_stop(&player);
}
