#include <unistd.h>

#include "base/pipe.h"
#include "unit/support.h"

static const char app[] = "main;parse;lex 300\nmain;parse 100\nmain;render;paint "
			  "500\nmain;render;paint;needle 0.1\nmain;render;lex 99.9\n";

/* Pairs of keys and the frame that they lead to, one after another. */
static void assert_route(const char *options, const char *input, const char *const *steps)
{
	struct player player;
	player_start_on(&player, options, input, NULL);
	for (; *steps; steps += 2) {
		player_keys(&player, steps[0]);
		assert_selected(&player, steps[1]);
	}
	player_stop(&player);
}

#define ROUTE(options, input, ...)                                                                 \
	assert_route(options, input, (const char *const[]){__VA_ARGS__, NULL})

TEST(the_cursor_walks_the_tree)
{
	ROUTE("", app, "j j", "render", "l", "parse", "l", "parse", "j", "lex", "h h", "paint",
	      "l k k j j", "lex", "g", "all", "G", "needle");
	ROUTE("", app, "H", "main", "H", "render", "H", "paint", "PageUp", "all", "PageDown",
	      "needle");
	ROUTE("--flame", app, "k k", "render", "j", "main", "g", "needle", "G", "all");
	ROUTE("--sort=name", app, "j j h", "parse", "s h", "render");
}

TEST(moving_off_the_zoomed_frame_moves_the_zoom)
{
	struct player player;
	player_start_on(&player, "", app, NULL);
	player_keys(&player, "j j Enter l");
	assert_shows(&player, "zoom: parse");
	player_keys(&player, "k");
	assert_shows(&player, "zoom: main");
	player_stop(&player);
}

TEST(history_goes_through_zooms_and_views)
{
	struct player player;
	player_start_on(&player, "", app, NULL);
	player_keys(&player, "j j l Enter t 4 [ [");
	assert_shows(&player, "zoom: parse");
	player_keys(&player, "] ]");
	assert_shows(&player, "1 caller:  main 100%");
	player_keys(&player, "]");
	assert_shows(&player, "nowhere to go forward to");
	player_stop(&player);
}

TEST(search_steps_from_the_heaviest_and_prefers_the_zoom)
{
	ROUTE("", app, "/ 'le Enter n n", "needle", "n k", "parse", "j N", "needle");
	ROUTE("", app, "j j Enter / 'lex Enter k", "render", "/ 'parse Enter", "parse");
}

TEST(a_search_that_leaves_the_zoom_can_be_taken_back)
{
	struct player player;
	player_start_on(&player, "--zoom=parse", app, NULL);
	player_keys(&player, "/ 'paint Enter [");
	assert_shows(&player, "zoom: parse");
	player_stop(&player);
}

TEST(the_table_of_a_reversed_zoom_has_its_self_time)
{
	ROUTE("", app, "i j Enter j Enter 3 g", "paint");
}

TEST(a_short_header_keeps_filters_and_zoom_before_names)
{
	struct player player;
	player_start_on(&player, "--ignore=needle --zoom=render", app, app);
	player.command.view.title = "a title far too long for what else the header has to say";
	assert_shows(&player,
		     " 1,000 → 1,000 samples · absolute · without needle: 99% left · zoom: render");
	player_stop(&player);
}

TEST(search_gives_its_share_of_the_zoom_and_of_all)
{
	struct player player;
	player_start_on(&player, "--zoom=render", app, NULL);
	player_keys(&player, "/ 'paint|needle|parse Enter");
	assert_shows(&player, "3 matches · 83.3% of zoom · 90.0% of all");
	player_keys(&player, "n");
	assert_shows(&player, "2 of 2 matches");
	player_stop(&player);
}

TEST(the_prompt_is_a_line_editor)
{
	struct player player;
	player_start_on(&player, "", app, NULL);
	player_keys(&player, "/ 'lex Enter / 'pé|junk C-w Backspace Left 'x C-a Delete 'Q C-e 'z");
	assert_shows(&player, "/Qxéz");
	assert_true(dispatch_knows_key(player.view, "M-f"));
	assert_false(dispatch_knows_key(player.view, "M-x"));
	player_keys(&player, "Up");
	assert_shows(&player, "/lex");
	player_keys(&player, "Down Left C-u C-Right");
	dispatch_paste(player.view, TEXT("(q"));
	assert_shows(&player, "/z(q");
	assert_shows(&player, "missing closing parenthesis");
	player_keys(&player, "Enter");
	assert_true(player.view->search.prompting);
	player_keys(&player, "Escape");
	assert_shows(&player, " lex  2 matches");
	player_stop(&player);
}

TEST(escape_closes_then_clears_then_resets)
{
	struct player player;
	player_start_on(&player, "--zoom=parse --search=lex", app, NULL);
	player_keys(&player, "?");
	assert_shows(&player, "What you see");
	player_keys(&player, "Escape");
	assert_shows(&player, "2 matches");
	player_keys(&player, "Escape");
	assert_false(screen_shows(&player, "matches"));
	assert_shows(&player, "zoom: parse");
	player_keys(&player, "Escape");
	assert_false(screen_shows(&player, "zoom: "));
	player_stop(&player);
}

TEST(changing_view_keeps_the_function)
{
	ROUTE("", app, "j j l j", "lex", "2", "lex", "3", "lex", "4", "lex", "1 i", "lex",
	      "Tab Tab Tab Tab S-Tab", "lex");
	/* And the very frame, when nothing was moved meanwhile. */
	ROUTE("", app, "j j j l i 4 1 i k", "render");
	ROUTE("", app, "j j j l x U k", "render");
}

TEST(the_table_follows_zoom_search_and_sort)
{
	ROUTE("", app, "3", "paint", "j", "lex", "s", "main", "s", "lex", "G", "render",
	      "/ 'par Enter Enter k", "main");
	ROUTE("--zoom=parse", app, "3 g", "lex", "G", "parse", "t g", "paint");
}

TEST(the_callers_view_crosses_the_middle_and_recentres)
{
	ROUTE("", app, "/ 'lex Enter 4 k", "parse", "l", "render", "j", "lex", "k", "render",
	      "Enter j", "paint", "k k", "main");
	ROUTE("", app, "4", "paint", "/ 'main Enter", "main", "[ x 4", "paint");
}

TEST(filters_stack_and_undo_one_by_one)
{
	struct player player;
	player_start_on(&player, "", app, NULL);
	player_keys(&player, "j j & j x");
	assert_shows(&player, "without paint, only render: 10% left");
	player_keys(&player, "g j x");
	assert_shows(&player, "the filters leave no samples");
	player_keys(&player, "U");
	assert_shows(&player, "only render: 60% left");
	player_keys(&player, "U U");
	assert_shows(&player, "no filter to undo");
	player_stop(&player);
}

TEST(a_span_of_the_chart_becomes_the_graph)
{
	struct player player;
	player_start_on(&player, "--flamechart", "m;a 40\nm;b 10\nm;c 10\nm;a 20\nm;d 80\n", NULL);
	player_keys(&player, "+ < 3");
	assert_shows(&player, "80 samples · from 20 to 100: 50% left");
	assert_shows(&player, "40  50.0%");
	player_keys(&player, "2 > > > 1");
	assert_shows(&player, "from 80 to 160");
	player_keys(&player, "t");
	assert_shows(&player, "160 samples");
	player_stop(&player);
}

TEST(a_merged_input_says_it_has_no_time_order)
{
	struct player player;
	player_start_on(&player, "--flamechart", "m 1\nm;a 1\nm;b 1\n", NULL);
	assert_shows(&player, "already merged");
	player_keys(&player, "j !");
	assert_shows(&player, "already merged");
	player_stop(&player);
	player_start_on(&player, "--flamechart", "m;b 1\nm;a 1\n", NULL);
	assert_false(screen_shows(&player, "already merged"));
	player_stop(&player);
}

TEST(a_straight_run_folds_and_opens_when_entered)
{
	struct player player;
	player_start_on(&player, "", "a;b;c;d;e;f;g;h;i;j;k;leaf 5\n", NULL);
	assert_false(screen_shows(&player, "frames"));
	player.height = 12;
	assert_shows(&player, "⋯ 10 frames");
	player_keys(&player, "z");
	assert_shows(&player, "▾ more");
	player_keys(&player, "z j j");
	assert_selected(&player, "b");
	assert_false(screen_shows(&player, "⋯"));
	player_stop(&player);
}

TEST(the_mouse_selects_zooms_and_scrolls)
{
	struct player player;
	player_start_on(&player, "", app, NULL);
	player_keys(&player, "@70,3");
	assert_selected(&player, "parse");
	player_keys(&player, "@70,3");
	assert_shows(&player, "zoom: parse");
	player_mouse(&player, BUTTON_RIGHT, 0, 0);
	assert_shows(&player, "zoom: main");
	player_keys(&player, "@5,1 @52,0 @50,3");
	assert_ptr_equal(view_mode(player.view), &mode_functions);
	assert_selected(&player, "lex");
	player_keys(&player, "1 g");
	player.height = 5;
	player_mouse(&player, BUTTON_WHEEL_DOWN, 1, 1);
	assert_shows(&player, "paint");
	assert_selected(&player, "all");
	player_stop(&player);
}

TEST(a_click_on_a_band_selects_a_frame_in_that_column)
{
	struct buffer input = {0};
	for (int i = 0; i < 800; i++)
		buffer_printf(&input, "f%03d 1\n", i);
	struct player player;
	player_start_on(&player, "", buffer_string(&input), NULL);
	for (int x = 0; x < player.width; x++) {
		player_mouse(&player, BUTTON_LEFT, x, 2);
		assert_in_range(view_pane(player.view)->cursor - 1, 10 * x, 10 * x + 9);
	}
	player_stop(&player);
	buffer_free(&input);
}

TEST(details_show_source_with_its_costs_and_link_onwards)
{
	char path[] = "/tmp/serac-source-XXXXXX";
	int fd = mkstemp(path);
	assert_true(write_all(fd, TEXT("def f():\r\n\tcheap()\r\n\tdear\033[5n()\r\n")));
	close(fd);
	const char *moved = path + strlen("/tmp/");
	char *input = string_printf("m;f (/old/%s:2) 10\nm;f (/old/%s:3);g (/dev/zero:1) 90\n",
				    moved, moved);
	struct player player;
	player_start_on(&player, "--nametype=Method: --source-dir=/tmp", input, NULL);
	player.height = 50;
	player_keys(&player, "j j d f");
	assert_shows(&player, "Method: f (/old");
	assert_shows(&player, "90 samples · 90.0% of parent");
	assert_shows(&player, "10.0%        10     2      cheap()");
	assert_shows(&player, "90.0%        90     3      dear\\x1b[5n()");
	unlink(path);
	assert_int_equal(player.view->request, REQUEST_EDIT);
	assert_int_equal(player.view->request_line, 3);
	assert_contains(buffer_string(&player.view->request_text), path);
	player_keys(&player, "j j Enter");
	assert_selected(&player, "g (/dev/zero:1)");
	assert_shows(&player, "cannot find /dev/zero");
	player_stop(&player);
	free(input);
}

TEST(a_readers_source_lines_are_costed_and_the_costliest_is_opened)
{
	char path[] = "/tmp/serac-source-XXXXXX";
	int fd = mkstemp(path);
	assert_true(write_all(fd, TEXT("one\ntwo\nthree\n")));
	close(fd);
	char *input = string_printf("t 1 1.0: 1 cycles: \n\t1 f (/a)\n  %s:1\n\nt 1 1.0: 9 cycles: "
				    "\n\t2 f (/a)\n  %s:3\n",
				    path, path);
	struct player player;
	player_start_on(&player, "", input, NULL);
	player_keys(&player, "G d f");
	assert_shows(&player, "10.0%         1     1  one");
	assert_shows(&player, "90.0%         9     3  three");
	assert_int_equal(player.view->request_line, 3);
	unlink(path);
	player_stop(&player);
	free(input);
}

TEST(m_cycles_through_the_metrics)
{
	struct player player;
	player_start_on(
		&player, "",
		"t 1 1.0: 2000000 cpu-clock: \n\t1 f (/a)\n\nt 1 1.0: 7 faults: \n\t1 g (/a)\n",
		NULL);
	assert_shows(&player, "2 ms cpu-clock");
	player_keys(&player, "m");
	assert_shows(&player, "test · 7 faults");
	player_keys(&player, "m");
	assert_shows(&player, "test · 2 samples");
	player_stop(&player);
}

TEST(links_and_changes_can_be_clicked)
{
	struct player player;
	player_start_on(&player, "", "m;a 10\nm;b 10\n", "m;a 10\nm;b 90\n");
	player_keys(&player, "@14,20");
	assert_selected(&player, "b");
	player_keys(&player, "d @25,13");
	assert_selected(&player, "m");
	player_mouse(&player, BUTTON_RIGHT, 0, 0);
	assert_int_equal(player.view->page.kind, PAGE_NONE);
	player_stop(&player);
}

TEST(the_chart_pans_to_follow_the_cursor)
{
	struct player player;
	player_start_on(&player, "--flamechart", "m;b 50\nm;a 10\nm;c 10\nm;d 10\nm;b 20\n", NULL);
	player_keys(&player, "j + + + j l");
	assert_selected(&player, "a");
	assert_shows(&player, "from 43.75 to 56.25");
	player_keys(&player, "l l l");
	assert_shows(&player, "from 83.75 to 96.25");
	player_keys(&player, "_");
	assert_shows(&player, "from 75 to 100");
	player_keys(&player, "u");
	assert_false(screen_shows(&player, "from"));
	player_stop(&player);
}

TEST(notes_on_names_show_in_details)
{
	struct memory_file file =
		memory_file_new(TEXT("\xef\xbb\xbfmain\ttitle=a=b\tclass=x\thref=http://h/\r\n\n"));
	struct nameattr *nameattr = nameattr_read(file.path, &(struct error){0});
	struct player player;
	player_start_on(&player, "", app, NULL);
	player.command.view.nameattr = nameattr;
	player_keys(&player, "j d");
	assert_shows(&player, "note   a=b\n   link   http://h/\n");
	player_stop(&player);
	nameattr_free(nameattr);
	close(file.fd);
}

TEST(copies_are_escaped_and_run_from_the_root)
{
	struct player player;
	player_start_on(&player, "", "m;a\033b 1\n", NULL);
	player_keys(&player, "G y");
	assert_int_equal(player.view->request, REQUEST_COPY);
	assert_string_equal(buffer_string(&player.view->request_text), "a\\x1bb");
	player_keys(&player, "i G Y");
	assert_string_equal(buffer_string(&player.view->request_text), "m;a\\x1bb");
	player_stop(&player);
}

TEST(a_new_profile_keeps_cursor_zoom_and_search)
{
	struct player player;
	struct player other;
	player_start_on(&player, "--search=lex", app, NULL);
	player_start_on(&other, "", "main;first 900\nmain;parse;more 50\nmain;parse;lex 1\n", NULL);
	player_keys(&player, "j j l Enter j");
	assert_true(view_set_samples(player.view, other.load.samples, &(struct error){0}));
	assert_selected(&player, "lex");
	assert_shows(&player, "951 samples · zoom: parse");
	assert_shows(&player, "1 match");
	player_stop(&other);
	player_stop(&player);
}

TEST(live_input_gets_a_late_zoom_and_keeps_the_scroll)
{
	struct player player;
	struct player later;
	player_start_on(&player, "--zoom=late", "a;b;c;d;e;f 5\n", NULL);
	player_start_on(&later, "", "a;b;c;d;e;f 5\na;late;x 9\n", NULL);
	player.height = 6;
	player_keys(&player, "z");
	player_mouse(&player, BUTTON_WHEEL_DOWN, 1, 1);
	assert_shows(&player, " e 100%");
	assert_true(view_set_samples(player.view, player.load.samples, &(struct error){0}));
	assert_shows(&player, " e 100%");
	assert_true(view_set_samples(player.view, later.load.samples, &(struct error){0}));
	assert_shows(&player, "zoom: late");
	player_stop(&later);
	player_stop(&player);
}

static bool cancel(void *context, double fraction)
{
	(void)context;
	return fraction < 0;
}

TEST(a_cancelled_change_leaves_the_view_as_it_was)
{
	struct buffer input = {0};
	for (int i = 0; i < 3 * PROGRESS_STRIDE; i++)
		buffer_printf(&input, "m;f%d 1\n", i);
	struct player player;
	player_start_on(&player, "", buffer_string(&input), NULL);
	player.view->progress = &(struct progress){.report = cancel};
	player_keys(&player, "j");
	const struct scene *scene = player.view->scene;
	for (const char *key = "i\0002\0004\0-\0R\0"; *key; key += 2) {
		player_keys(&player, key);
		assert_ptr_equal(player.view->scene, scene);
		assert_shows(&player, "cancelled");
		assert_selected(&player, "m");
		assert_int_equal(player.view->history.back.count, 0);
	}
	player_stop(&player);
	buffer_free(&input);
}

TEST(a_long_alert_keeps_its_advice)
{
	struct player player;
	player_start_on(&player, "", "main;work 1\n", NULL);
	player.width = 80;
	player.height = 24;
	view_alert(player.view, "the cause is %0100d long; do this about it", 7);
	assert_shows(&player, "the cause is");
	assert_shows(&player, "do this about it");
	view_alert(player.view, "the cause is %01000d long; do this about it", 7);
	assert_shows(&player, "the cause is");
	assert_shows(&player, "do this about it");
	assert_shows(&player, "work");
	player_stop(&player);
}
