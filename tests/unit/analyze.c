#include "analyze/reverse.h"
#include "profile/location.h"
#include "unit/support.h"

static const char sample[] = "m;a;f;f;f;x 1\nm;b;x 2\nm;gc 4\n";

static void for_each_seed(void (*check)(struct player *player, const char *input))
{
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		char *input = random_profile(seed);
		struct player player;
		player_start_on(&player, "", input, NULL);
		check(&player, input);
		player_stop(&player);
		free(input);
	}
}

/* The total that is left after some options; 0 if nothing is. */
static double total_with(const char *options, const char *input)
{
	struct player player;
	player_start_on(&player, options, input, NULL);
	double total =
		player.view ? graph_total(view_pane(player.view)->graph, NODE_ROOT).of[AFTER] : 0;
	player_stop(&player);
	return total;
}

static void check_totals(struct player *player, const char *input)
{
	(void)input;
	struct graph *graph = view_pane(player->view)->graph;
	for (node_id node = 0; node < profile_size(graph->profile); node++)
		assert_close(graph_self(graph, node).of[AFTER] + graph_children(graph, node).width,
			     graph_total(graph, node).of[AFTER]);
}

TEST(a_total_is_self_plus_children)
{
	for_each_seed(check_totals);
}

TEST(a_crowd_of_siblings_is_in_order_of_weight_and_name)
{
	static const char *const weights[] = {"1", "2", "0.5", "1e9", "1.0000000001"};
	uint64_t seed = 1;
	struct buffer input = {0};
	for (int i = 0; i < 3000; i++) {
		buffer_add(&input, TEXT("0x"));
		for (uint32_t length = random_below(&seed, 12); length > 0; length--)
			buffer_add_byte(&input, "01\xe9"[random_below(&seed, 3)]);
		buffer_printf(&input, " %s\n", weights[random_below(&seed, COUNT_OF(weights))]);
	}
	for (int by_name = 0; by_name < 2; by_name++) {
		struct player player;
		player_start_on(&player, by_name ? "--sort=name" : "", buffer_string(&input), NULL);
		struct graph *graph = view_pane(player.view)->graph;
		struct children children = graph_children(graph, NODE_ROOT);
		assert_int_equal(children.end - children.first, profile_size(graph->profile) - 1);
		assert_true(children.end - children.first > 1000);
		for (size_t i = children.first + 1; i < children.end; i++) {
			struct slot left = graph->slots.at[i - 1];
			struct slot right = graph->slots.at[i];
			int order = text_compare(profile_name(graph->profile, left.node),
						 profile_name(graph->profile, right.node));
			assert_true(by_name || left.width == right.width
					    ? order < 0
					    : left.width > right.width);
		}
		player_stop(&player);
	}
	buffer_free(&input);
}

static void check_conservation(struct player *player, const char *input)
{
	static const char *const options[] = {
		"--reverse",	     "--hide=a",     "--hide=.",      "--collapse-recursion",
		"--rename=[ab]=c",   "--rename=.+=", "--strip-lines", "--flamechart",
		"--calls --reverse",
	};
	double total = player->view->scene->weighting.side[AFTER].total;
	for (size_t i = 0; i < COUNT_OF(options); i++)
		assert_close(total_with(options[i], input), total);
	assert_close(total_with("--focus=b", input) + total_with("--ignore=b", input), total);
}

TEST(reshaping_conserves_the_total_and_filters_split_it)
{
	for_each_seed(check_conservation);
}

static void check_chart(struct player *player, const char *input)
{
	(void)input;
	struct profile *source = player->view->scene->unfiltered;
	for (int by_calls = 0; by_calls < 2; by_calls++) {
		struct profile *chart = chart_build(source, 0, by_calls, NULL);
		size_t size = profile_size(source);
		node_id *merged = xcalloc(profile_size(chart), sizeof *merged);
		double *selves = xcalloc(source->tree->segments.count, sizeof *selves);
		for (node_id box = 1; box < profile_size(chart); box++) {
			merged[box] =
				tree_child(source->tree, merged[tree_parent(chart->tree, box)],
					   chart->tree->names.at[box]);
			assert_true(merged[box] < size);
		}
		for (size_t s = 0; s < chart->tree->segments.count; s++)
			selves[segment_of(&source->tree->segments,
					  merged[chart->tree->segments.at[s].last])] +=
				profile_selves(chart, 0)[s];
		assert_memory_equal(selves, profile_selves(source, 0),
				    source->tree->segments.count * sizeof *selves);
		free(selves);
		free(merged);
		profile_release(chart);
	}
}

TEST(the_chart_merged_is_the_graph)
{
	for_each_seed(check_chart);
}

TEST(a_long_chart_merges_each_run_of_like_records)
{
	struct buffer input = {0};
	for (int i = 0; i < 9000; i++)
		buffer_printf(&input, "m;%c 1\n", 'a' + i / 1000 % 2);
	struct player player;
	player_start_on(&player, "--flamechart", buffer_string(&input), NULL);
	assert_int_equal(profile_size(view_pane(player.view)->graph->profile), 1 + 1 + 9);
	player_stop(&player);
	buffer_free(&input);
}

static void check_functions(struct player *player, const char *input)
{
	function_list list = {0};
	struct graph *graph = view_pane(player->view)->graph;
	functions_collect(&list, graph, (struct function_scope){.top = NODE_ROOT});
	for (size_t i = 0; i < list.count; i++) {
		const struct function *function = &list.at[i];
		struct pattern *pattern = pattern_exact(function->text);
		struct search *search = search_new(graph, pattern, NULL, &(struct error){0});
		struct calls_around around = reverse_around(graph->profile, function->name, NULL);
		assert_close(search_covered(search, NODE_ROOT).of[AFTER],
			     function->total.of[AFTER]);
		assert_int_equal(search->count, function->frames);
		assert_close(around.callers->sums[0].total, function->total.of[AFTER]);
		assert_close(around.callees->sums[0].total, function->total.of[AFTER]);
		if (text_is(function->text, "a"))
			assert_close(total_with("--focus=^a$", input), function->total.of[AFTER]);
		profile_release(around.callers);
		profile_release(around.callees);
		search_free(search);
		pattern_free(pattern);
	}
	array_free(&list);
}

TEST(table_search_callers_and_focus_each_count_a_sample_once)
{
	for_each_seed(check_functions);
}

TEST(filters_do_what_they_say)
{
	assert_folds_to("--reverse", sample, "gc;m 4\nx;b;m 2\nx;f;f;f;a;m 1\n");
	assert_folds_to("--focus=^x$ --ignore=^b$", sample, "m;a;f;f;f;x 1\n");
	assert_folds_to("--hide=^[abf]$", sample, "m;gc 4\nm;x 3\n");
	assert_folds_to("--hide=m|gc", sample, "[no stack] 4\na;f;f;f;x 1\nb;x 2\n");
	assert_folds_to("--collapse-recursion --rename=^a$=f", sample,
			"m;b;x 2\nm;f;x 1\nm;gc 4\n");
	assert_folds_to("--zoom=^b", sample, "m;b;x 2\n");
	assert_refused("--focus=nothing", text_of(sample), "leave no samples");
}

TEST(renames_do_what_they_say)
{
	assert_folds_to("--rename=(?=g)g(c)=<$1$1$1$1>", "m;gc 4\n", "m;<cccc> 4\n");
	assert_folds_to("--rename=a=x;y", "a 1\n", "x:y 1\n");
	assert_refused("--rename=a=$2", TEXT("a 1\n"), "unknown substring");
	assert_folds_to("-s", "0xAb12;f+0x1-0x2;0x 1\n", "0x...;f+0x...-0x...;0x 1\n");
	assert_folds_to("--strip-lines", "f (a.py:3);a.c:3;g:a.c:9_[k];kworker/0:1 1\n",
			"f (a.py);a.c;g:a.c_[k];kworker/0:1 1\n");
}

static size_t boxes_in(const char *options, const char *input)
{
	struct player player;
	player_start_on(&player, options, input, NULL);
	size_t count = profile_size(view_pane(player.view)->graph->profile) - 1;
	player_stop(&player);
	return count;
}

TEST(a_chart_merges_neighbours_and_calls_do_not)
{
	const char *calls = "A 2\nA;B 2\nA;B 2\nA 3\nA;B 2\nA;B 2\n";
	assert_int_equal(boxes_in("", calls), 1 + 1);
	assert_int_equal(boxes_in("--flamechart", calls), 1 + 2);
	assert_int_equal(boxes_in("--calls", calls), 2 + 4);
	assert_int_equal(boxes_in("--calls --hide=B", calls), 2);
	assert_int_equal(boxes_in("--calls", "A 0\nA;B 1\nA 0\nA;B 1\n"), 2 + 2);
}

static void assert_located(const char *name, const char *function, const char *file, uint32_t line)
{
	struct location location = location_parse(text_of(name));
	assert_true(text_is(location.function, function));
	assert_true(text_is(location.file, file));
	assert_int_equal(location.line, line);
}

TEST(names_in_perf_maps_have_files)
{
	assert_located("JS:*checksum /srv/my shop/app.js:8:18", "checksum", "/srv/my shop/app.js",
		       8);
	assert_located("LazyCompile:~get size node:fs:7", "get size", "node:fs", 7);
	assert_located("JS:^ file:///srv/a.mjs:1:1", "JS:^", "/srv/a.mjs", 1);
	assert_located("py::Cart.price:/srv/app.py", "Cart.price", "/srv/app.py", 0);
	assert_located("py::detail::cast", "py::detail::cast", "", 0);
}

TEST(the_tiers_of_v8_are_one_box)
{
	struct player player;
	player_start_on(&player, "",
			"m;JS:~f /a.js:1:2 1\nm;JS:*f /a.js:1:2 3\nm;g_[j] 2\nm;g_[i] 2\n", NULL);
	assert_int_equal(profile_size(player.view->scene->selected), 5);
	assert_shows(&player, "f (/a.js:1:2) 50%");
	player_stop(&player);
}
