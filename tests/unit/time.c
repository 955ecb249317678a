/* Ranges, tags, lanes and the chart on the clock. */
#include <math.h>

#include "modes/chart/time_chart.h"
#include "profile/builder.h"
#include "unit/support.h"

static void add_sample(struct buffer *out, uint32_t thread, double seconds, const char *leaf)
{
	buffer_printf(out, "t%u 1/%u [000] %.6f: 1 cycles:\n\t1 %s (/a)\n\t1 main (/a)\n\n",
		      thread % 3, thread, seconds, leaf);
}

/* Some of its times are equal, out of order or far from the rest. For free(). */
static char *random_recording(uint64_t seed)
{
	static const char *const leaves[] = {"f", "g", "h", "i"};
	struct buffer text = {0};
	uint32_t threads = 1 + random_below(&seed, 40);
	for (uint32_t i = 0; i < 300; i++) {
		double time = random_below(&seed, 4) == 0 ? random_below(&seed, 300) : i;
		add_sample(&text, 1 + random_below(&seed, threads),
			   10 + time / 1000 + (i == 7 ? 3 : 0), leaves[random_below(&seed, 4)]);
	}
	return buffer_release(&text);
}

/* Thread 1 runs `load` for the first second, and `save` for the fourth. Thread 2 runs `work` from
 * 2 s to 3.5 s, but for one `rare` sample at 3 s. For free(). */
static char *two_threads(void)
{
	struct buffer text = {0};
	for (int tick = 0; tick < 400; tick++) {
		if (tick < 100 || tick >= 300)
			add_sample(&text, 1, 10 + tick / 100.0, tick < 100 ? "load" : "save");
		if (tick >= 200 && tick < 350)
			add_sample(&text, 2, 10 + tick / 100.0, tick == 300 ? "rare" : "work");
	}
	return buffer_release(&text);
}

static void start(struct player *player, const char *options, char *recording)
{
	player_start_on(player, options, recording, NULL);
	assert_non_null(player->view);
	free(recording);
}

/* Adds a part's self weights to those of the parts before it. */
static void add_part(double *sums, struct profile *part)
{
	for (size_t s = 0; s < part->tree->segments.count; s++)
		sums[s] += profile_selves(part, 0)[s];
	profile_release(part);
}

static void assert_makes_whole(double *sums, const struct profile *whole)
{
	for (size_t s = 0; s < whole->tree->segments.count; s++)
		assert_close(sums[s], profile_selves(whole, 0)[s]);
	free(sums);
}

static void assert_ranges_add_up(const struct profile *whole, uint64_t seed)
{
	double *sums = xcalloc(whole->tree->segments.count, sizeof *sums);
	double end = (double)whole->samples->last;
	for (struct range range = {0}; range.to <= end;) {
		range = (struct range){range.to, range.to + 1e6 * (1 + random_below(&seed, 200))};
		add_part(sums, profile_select(whole, &(struct selection){range}));
	}
	assert_makes_whole(sums, whole);
}

TEST(ranges_that_partition_a_profile_add_up_to_it)
{
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		struct player player;
		start(&player, "", random_recording(seed));
		assert_ranges_add_up(player.view->scene->uncut, seed);
		player_stop(&player);
	}
}

TEST(ranges_clip_traced_calls_and_still_add_up)
{
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		uint64_t random = seed;
		struct builder *builder = builder_new();
		int metric = builder_metric(builder, TEXT("time"), TEXT("ns"), 0);
		for (int64_t i = 0, time = 0; i < 50; i++) {
			int64_t duration = 1 + random_below(&random, 90000000);
			builder_add(
				builder,
				builder_push(builder, STACK_EMPTY,
					     builder_name(builder, i % 3 ? TEXT("f") : TEXT("g"))),
				&(struct sample){
					.timed = true, .time = time, .duration = duration});
			builder_weigh(builder, metric, (double)duration);
			time += duration;
		}
		struct samples *samples = builder_finish(builder);
		samples_seal(samples);
		struct profile *whole = frames_apply(samples, &(struct frames_choice){0},
						     &(uint64_t){0}, NULL, &(struct error){0});
		assert_ranges_add_up(whole, seed);
		struct profile *second = profile_select(whole, &(struct selection){{1e8, 1.1e9}});
		assert_close(second->sums[metric].total, 1e9);
		profile_release(second);
		profile_release(whole);
		samples_release(samples);
	}
}

TEST(the_values_of_a_tag_add_up_to_the_profile)
{
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		struct player player;
		start(&player, "", random_recording(seed));
		struct scene *scene = player.view->scene;
		const char *key = seed % 2 ? "tid" : "thread";
		struct lanes lanes = lanes_split(scene->uncut, &scene->weighting,
						 tags_find_key(scene->samples, text_of(key)));
		double *sums = xcalloc(scene->uncut->tree->segments.count, sizeof *sums);
		for (size_t i = 0; i < lanes.list.count; i++) {
			struct filter *filter = filter_new(
				FILTER_KEEP_TAG, pattern_exact(lanes.list.at[i].text), key);
			struct profile *part =
				filter_apply(scene->uncut, filter, NULL, &(struct error){0});
			assert_close(part->sums[0].total, lanes.list.at[i].weight.of[AFTER]);
			add_part(sums, part);
			filter_free(filter);
		}
		assert_makes_whole(sums, scene->uncut);
		lanes_free(&lanes);
		player_stop(&player);
	}
}

TEST(each_lanes_bars_add_up_to_its_weight)
{
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		struct player player;
		start(&player, "--search=^f$", random_recording(seed));
		player_keys(&player, "T");
		player_draw(&player);
		const struct timeline *timeline = &player.view->timeline;
		double lit = 0;
		for (size_t lane = 0; lane < timeline->lanes.list.count; lane++) {
			double weight = 0;
			for (int x = 0; x < timeline->bars.columns; x++) {
				weight += activity_bar(&timeline->bars, lane, x).weight;
				lit += activity_bar(&timeline->bars, lane, x).lit;
			}
			assert_close(weight, timeline->lanes.list.at[lane].weight.of[AFTER]);
		}
		assert_close(lit, view_pane(player.view)->search->covered.of[AFTER]);
		player_stop(&player);
	}
}

TEST(a_schedule_holds_each_sample_once_and_none_overlap)
{
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		struct player player;
		start(&player, "--flamechart", random_recording(seed));
		const struct schedule *schedule = time_chart_of(player.view->scene)->schedule;
		bool seen[300] = {false};
		for (size_t l = 0; l < schedule->lanes.count; l++) {
			const struct lane_stints *lane = &schedule->lanes.at[l];
			for (size_t i = lane->first; i < lane->end; i++) {
				assert_false(seen[schedule->stints.at[i].sample]);
				seen[schedule->stints.at[i].sample] = true;
				assert_true(schedule_end_of(schedule, i) >
					    schedule->stints.at[i].start);
				assert_true(i + 1 == lane->end ||
					    schedule_end_of(schedule, i) <
						    schedule->stints.at[i + 1].start + 1);
			}
		}
		assert_null(memchr(seen, false, sizeof seen));
		player_stop(&player);
	}
}

/* Pairs of keys and what the screen shows after them, one after another. */
static void assert_story(char *recording, const char *const *steps)
{
	struct player player;
	start(&player, "", recording);
	for (; *steps; steps += 2) {
		player_keys(&player, steps[0]);
		assert_shows(&player, steps[1]);
	}
	player_stop(&player);
}

#define STORY(recording, ...) assert_story(recording, (const char *const[]){__VA_ARGS__, NULL})

TEST(the_view_follows_a_range_as_it_is_chosen)
{
	STORY(two_threads(), "T j", "t2 2 · 2 s to 2.1 s · 10 cycles, 100% in work", "v l l l l",
	      "50 cycles · 2 s to 2.5 s", "v l l", "50 cycles · 2 s to 2.5 s", ">", "2.5 s to 3 s",
	      "> Escape", "save 50%", "3", "100 cycles · 3 s to 3.5 s", "< < < <",
	      "There are no samples from 1 s to 1.5 s", "U", "350 cycles");
}

TEST(a_range_outlasts_zooms_and_is_undone_in_its_turn)
{
	STORY(two_threads(), "T j & v l l v Escape j j j Enter", "2 s to 2.3 s · only tid=2",
	      "u t Escape", "2 s to 2.3 s", "m", "2 s to 2.3 s", "U", "undone: 2 s to 2.3 s", "U",
	      "undone: only tid=2");
}

TEST(lanes_are_kept_dropped_and_grouped)
{
	STORY(two_threads(), "T x", "150 cycles · without tid=1", "x", "this is the only lane",
	      "U b", "tid=2 43%", "b", "main 100%", "#", "a lane for each cpu", "# # # # j Enter",
	      "only tid=2");
	STORY(xstrdup("a;b 1\n"), "T", "neither the times nor the threads", "v",
	      "does not tell the time");
}

TEST(a_drag_chooses_a_range_wherever_the_pointer_strays)
{
	struct player player;
	start(&player, "", two_threads());
	player_mouse(&player, BUTTON_LEFT, 30, 1);
	player_mouse(&player, BUTTON_DRAG, 44, 9);
	player_mouse(&player, BUTTON_RELEASE, 44, 9);
	assert_shows(&player, "100 cycles · 2 s to 3 s");
	assert_false(player.view->timeline.open);
	player_keys(&player, "@5,1 @3,3");
	assert_shows(&player, "▸t2 2");
	player_stop(&player);
}

static double lit_weight(struct player *player)
{
	player_draw(player);
	double lit = 0;
	for (int x = 0; x < player->view->timeline.overview.columns; x++)
		lit += activity_bar(&player->view->timeline.overview, 0, x).lit;
	return lit;
}

TEST(the_bars_are_lit_under_the_zoom_in_every_orientation)
{
	struct player player;
	start(&player, "", two_threads());
	assert_true(lit_weight(&player) == 0);
	player_keys(&player, "j Enter");
	assert_close(lit_weight(&player), 200);
	player_keys(&player, "t g i j Enter");
	assert_close(lit_weight(&player), 149);
	player_keys(&player, "t l 4");
	assert_close(lit_weight(&player), 100);
	player_stop(&player);
}

TEST(the_charts_cursor_tells_the_true_extent_of_a_box)
{
	STORY(two_threads(), "2 j", "load                           0 to 1 s · total 100", "l",
	      "3 s to 4 s · total 100", "j", "2 s to 3.5 s · total 150", "Enter",
	      "200 cycles · 2 s to 3.5 s", "1", "2 s to 3.5 s", "2 t", "350 cycles");
}

TEST(a_search_in_the_chart_zooms_to_a_match_too_thin_to_see)
{
	STORY(two_threads(), "2 / 'rare Enter", "▸rare", "", "3 s to 3.01 s · total 1 ", "[",
	      "350 cycles");
}

TEST(thousands_of_children_share_a_few_lanes)
{
	struct buffer text = {0};
	for (uint32_t child = 0; child < 3000; child++)
		for (uint32_t tick = 0; tick < 4; tick++)
			add_sample(&text, 2 + child, 1 + (2 * child + tick) / 1000.0, "compile");
	STORY(buffer_release(&text), "2", "1,500 threads, one after another", "T G",
	      "3000 of 3,000");
}

TEST(a_lanes_height_follows_its_share)
{
	struct buffer text = {0};
	for (int tick = 0; tick < 400; tick++) {
		for (int thread = 1; thread <= (tick < 100 ? 2 : 1); thread++) {
			buffer_printf(&text, "t %d %.2f: 1 cycles:\n", thread, 1 + tick / 100.0);
			for (int depth = 0; depth < 40; depth++)
				buffer_printf(&text, "\t1 f%d (/a)\n", depth);
			buffer_add_byte(&text, '\n');
		}
	}
	struct player player;
	start(&player, "--flamechart", buffer_release(&text));
	player.height = 40;
	player_draw(&player);
	const struct time_chart *chart = player.view->scene->state;
	const struct lane_layout *lanes = chart->layout.lanes.at;
	assert_in_range(lanes[0].rows, 3 * lanes[1].rows, 5 * lanes[1].rows);
	player_stop(&player);
}

TEST(thousands_of_threads_scroll)
{
	struct buffer text = {0};
	for (uint32_t tick = 0; tick < 3; tick++)
		for (uint32_t thread = 1; thread <= 2000; thread++)
			add_sample(&text, thread, 1 + tick / 1000.0, "serve");
	STORY(buffer_release(&text), "2", "▾ 1,996 more",
	      "PageDown PageDown PageDown PageDown PageDown", "▴ 2 more");
}

TEST(times_are_shown_with_the_digits_that_matter)
{
	assert_string_equal(timing_describe((struct range){9e8, 1.2e9}).text, "0.9 s to 1.2 s");
	assert_string_equal(timing_describe((struct range){0, 2.5e6}).text, "0 to 2.5 ms");
	assert_string_equal(timing_describe((struct range){100e9, 100.00025e9}).text,
			    "100 s to 100.00025 s");
	assert_string_equal(timing_describe((struct range){1e9, INFINITY}).text, "1 s to the end");
}

TEST(a_frequent_event_does_not_shorten_the_samples_of_another)
{
	struct buffer text = {0};
	for (int tick = 0; tick < 1000; tick++)
		buffer_printf(&text, "t 1/1 [000] 1.%03d000: 1 %s:\n\t1 f (/a)\n\n", tick,
			      tick % 10 == 0 ? "cycles" : "faults");
	struct player player;
	start(&player, "--flamechart --metric=cycles", buffer_release(&text));
	player_draw(&player);
	assert_close(time_chart_of(player.view->scene)->schedule->timing.interval, 1e7);
	player_stop(&player);
}

TEST(a_filter_outlasts_a_change_of_frames)
{
	STORY(two_threads(), "/ 'work Enter Escape x M", "201 cycles · modules · without work",
	      "U j j & M M", "350 cycles · only a");
}

TEST(undoing_keeps_its_order_when_a_filter_is_toggled_off)
{
	STORY(two_threads(), "R T v l v Escape R S U", "undone: no addresses", "U",
	      "undone: 0 to 200 ms");
}

TEST(a_pair_has_a_clock_only_if_both_sides_do)
{
	char *timed = two_threads();
	struct player player;
	player_start_on(&player, "-n", timed, "t1;main;load 9\n");
	player_keys(&player, "v");
	assert_shows(&player, "does not tell the time");
	player_stop(&player);
	player_start_on(&player, "", timed, timed);
	player_keys(&player, "T");
	assert_shows(&player, "0 to 100 ms · 10 → 10 cycles");
	player_stop(&player);
	free(timed);
}

TEST(a_range_is_compared_with_the_rest_in_every_view)
{
	struct player player;
	start(&player, "--time=3,4", two_threads());
	assert_shows(&player, "D compare with the rest");
	player_keys(&player, "D");
	assert_shows(&player, "save new");
	static const char *const views[] = {"2", "3", "4", "1", "i", "T"};
	for (size_t i = 0; i < COUNT_OF(views); i++) {
		player_keys(&player, views[i]);
		assert_shows(&player, "the rest → 3 s to 4 s");
		assert_shows(&player, "scaled to equal time");
	}
	player_keys(&player, "m");
	assert_shows(&player, "metric: samples");
	player_keys(&player, "Escape i < X");
	assert_shows(&player, "2 s to 3 s → the rest");
	player_keys(&player, "D");
	assert_false(player.view->scene->weighting.comparing);
	assert_shows(&player, "2 s to 3 s");
	player_keys(&player, "D U");
	assert_int_equal(player.view->scene->settings.against.kind, AGAINST_NOTHING);
	player_keys(&player, "D");
	assert_shows(&player, "choose a part to compare");
	player_stop(&player);
}

TEST(a_lane_is_compared_with_the_rest_or_with_a_pinned_one)
{
	struct player player;
	start(&player, "", two_threads());
	player_keys(&player, "T D");
	assert_shows(&player, "the rest → t1 1");
	assert_shows(&player, "scaled to equal totals");
	player_keys(&player, "T j Enter");
	assert_shows(&player, "the rest → t2 2");
	player_keys(&player, "D");
	assert_int_equal(player.view->scene->settings.filter_count, 0);
	player_keys(&player, "T B");
	assert_shows(&player, "pinned: t2 2");
	player_keys(&player, "D");
	assert_shows(&player, "they overlap");
	player_keys(&player, "k D");
	assert_shows(&player, "t2 2 → t1 1");
	player_stop(&player);
}

TEST(a_pinned_range_waits_for_the_next)
{
	struct player player;
	start(&player, "--time=0,1", two_threads());
	player_keys(&player, "B");
	assert_shows(&player, "pinned: 0 to 1 s");
	assert_false(view_set_range(player.view, (struct range){0.5e9, 2e9}));
	assert_true(view_set_range(player.view, (struct range){3e9, 4e9}));
	assert_shows(&player, "0 to 1 s → 3 s to 4 s");
	player_keys(&player, "U");
	assert_shows(&player, "pinned: 0 to 1 s");
	player_keys(&player, "B");
	assert_false(screen_shows(&player, "pinned:"));
	player_stop(&player);
}
