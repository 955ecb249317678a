/* The source view: the costs of lines, the extent of a function, and the keys. */
#include <unistd.h>

#include "base/pipe.h"
#include "modes/source/extent.h"
#include "modes/source/source_view.h"
#include "unit/support.h"

struct code_file {
	char path[32];
};

static struct code_file code_file_new(struct text code)
{
	struct code_file file = {"/tmp/serac-source-XXXXXX.py"};
	int fd = mkstemps(file.path, strlen(".py"));
	assert_true(write_all(fd, code));
	close(fd);
	return file;
}

/* Returns folded stacks with the file's path in place of each `@`, for free(). */
static char *with_path(const char *stacks, const struct code_file *file)
{
	struct buffer out = {0};
	for (const char *at = stacks; *at; at++)
		buffer_add(&out, *at == '@' ? text_of(file->path) : (struct text){at, 1});
	return buffer_release(&out);
}

static void start(struct player *player, const char *stacks, const struct code_file *file)
{
	char *input = with_path(stacks, file);
	player_start_on(player, "", input, NULL);
	free(input);
}

static uint32_t cursor_line(struct player *player)
{
	player_draw(player);
	return source_view_row(source_view_of(player->view->scene))->line;
}

/* A function of 100 lines, of which each says `step_N`, and then another of two. */
static struct code_file long_function(void)
{
	struct buffer code = {0};
	buffer_add(&code, TEXT("def f():\n"));
	for (int line = 2; line <= 100; line++)
		buffer_printf(&code, "    step_%d()\n", line);
	buffer_add(&code, TEXT("def g():\n    pass\n"));
	struct code_file file = code_file_new(buffer_text(&code));
	buffer_free(&code);
	return file;
}

static const char long_stacks[] =
	"f (@:10) 300\nf (@:50) 500\nf (@:70) 1\nf (@:72) 2\nf (@:90);g (@:102) 197\n";

static void assert_extent(const char *name, const char *code, uint32_t sampled, uint32_t first,
			  uint32_t last)
{
	struct code_file file = code_file_new(text_of(code));
	struct source_code *read = source_code_read(text_of(file.path), NULL);
	unlink(file.path);
	struct extent extent =
		extent_of_function(read, text_of(name), 0, (struct extent){sampled, sampled});
	assert_int_equal(extent.first, first);
	assert_int_equal(extent.last, last);
	source_code_free(read);
}

TEST(a_function_is_found_around_its_sampled_lines)
{
	const char *c = "int a;\nstatic int\nf(int x,\n  int y)\n{\n\tif (f(1)) {\n\t\tf(2);\n\t}\n"
			"#if A\nout:\n\treturn 0;\n}\n\nint g(void) { return 1; }\nint b;\n";
	for (uint32_t line = 5; line <= 12; line++)
		assert_extent("f.part.0", c, line, 2, 12);
	assert_extent("g", c, 14, 14, 14);

	const char *python = "class A:\n  x = 1\n\n  @cached\n  def run(\n    self,\n  ):\n"
			     "    self.b.run()\n\n    return 1\n\n  # Next.\n  def stop(self):\n";
	assert_extent("A.run", python, 8, 4, 10);

	const char *cpp = "namespace n {\n  struct L {\n    void sort()\n    {\n      go();\n"
			  "    }\n    int size;\n  };\n}\n";
	assert_extent("n::L<std::pair<int, int> >::sort(bool)", cpp, 5, 3, 6);
	assert_extent("A#go", "class A\n  def go\n    work\n  end\nend\n", 3, 2, 4);
	assert_extent("main.main.func1",
		      "var a\n\nfunc main() {\n\tgo func() {\n\t\tx()\n\t}()\n}\n", 5, 3, 7);
}

TEST(tabs_keep_their_columns_after_wide_characters)
{
	struct code_file file = code_file_new(TEXT("\xef\xbb\xbf\t\t漢\tx\r\n\tb\r\n"));
	struct source_code *code = source_code_read(text_of(file.path), NULL);
	unlink(file.path);
	struct buffer line = {0};
	source_code_expand(code, 1, 4, &line);
	assert_string_equal(buffer_string(&line), "    漢  x");
	buffer_free(&line);
	source_code_free(code);
}

TEST(source_text_is_only_ever_shown)
{
	struct buffer code = {0};
	buffer_add(&code, TEXT("def f():\n  a\033[2J\0\xff\n  "));
	for (int i = 0; i < 100000; i++)
		buffer_add(&code, TEXT("long line "));
	struct code_file file = code_file_new(buffer_text(&code));
	struct player player;
	start(&player, "f (@:2) 1\nf (@:3) 1\n", &file);
	player_keys(&player, "5");
	assert_shows(&player, "a\\x1b[2J\\x00\\xff");
	assert_shows(&player, "3    long line long");
	player_keys(&player, "l");
	assert_shows(&player, "3  ine long");
	unlink(file.path);
	player_stop(&player);
	buffer_free(&code);
}

TEST(recursion_counts_a_sample_once_on_each_line)
{
	struct code_file file = long_function();
	struct player player;
	start(&player, "f (@:2);f (@:2);f (@:3) 60\nf (@:2) 10\nother 30\n", &file);
	player_keys(&player, "5");
	assert_shows(&player, "70.0%  70.0%             f");
	assert_shows(&player, "10.0%  70.0% █████    2");
	assert_shows(&player, "60.0%  60.0% ████▍    3");
	unlink(file.path);
	player_stop(&player);
}

TEST(n_goes_through_the_hot_lines_from_the_hottest)
{
	struct code_file file = long_function();
	struct player player;
	start(&player, long_stacks, &file);
	player_keys(&player, "5");
	assert_int_equal(cursor_line(&player), 50);
	const uint32_t order[] = {10, 90, 50};
	for (size_t i = 0; i < COUNT_OF(order); i++) {
		player_keys(&player, "n");
		assert_int_equal(cursor_line(&player), order[i]);
	}
	player_keys(&player, "N");
	assert_shows(&player, "hot line 3 of 3");
	player_keys(&player, "j f");
	assert_int_equal(player.view->request, REQUEST_EDIT);
	assert_int_equal(player.view->request_line, 91);
	unlink(file.path);
	player_stop(&player);
}

TEST(a_fold_has_the_weight_of_its_lines_and_opens)
{
	struct code_file file = long_function();
	struct player player;
	start(&player, long_stacks, &file);
	player_keys(&player, "5");
	assert_shows(&player, "0.3%   0.3%             ⋯ 35 lines");
	player_keys(&player, "j j j Enter");
	assert_shows(&player, "step_54()");
	player_keys(&player, "z z / 'step_30 Enter");
	assert_int_equal(cursor_line(&player), 30);
	assert_shows(&player, "1 match");
	assert_false(screen_shows(&player, "step_54()"));
	player_keys(&player, "z G");
	assert_int_equal(cursor_line(&player), 100);
	unlink(file.path);
	player_stop(&player);
}

TEST(enter_follows_a_call_and_back_returns_to_its_line)
{
	struct code_file file = long_function();
	struct player player;
	start(&player, long_stacks, &file);
	player_keys(&player, "5 N Enter");
	assert_int_equal(cursor_line(&player), 102);
	player_keys(&player, "[");
	assert_int_equal(cursor_line(&player), 90);
	unlink(file.path);
	player_stop(&player);
}

TEST(the_mouse_selects_scrolls_and_opens)
{
	struct code_file file = long_function();
	struct player player;
	start(&player, long_stacks, &file);
	player_keys(&player, "5 @30,3");
	assert_int_equal(cursor_line(&player), 1);
	assert_false(screen_shows(&player, "def f():"));
	player_keys(&player, "@30,3");
	assert_shows(&player, "def f():");
	player.height = 12;
	player_mouse(&player, BUTTON_WHEEL_DOWN, 30, 5);
	assert_int_equal(cursor_line(&player), 4);
	player_mouse(&player, BUTTON_WHEEL_DOWN, 30, 5);
	assert_false(screen_shows(&player, "def f():"));
	unlink(file.path);
	player_stop(&player);
}

TEST(the_graph_keeps_its_place_while_the_source_is_read)
{
	struct player player;
	player_start_on(&player, "", "m;a;f (a.py:2) 9\nm;b;f (a.py:2) 1\n", NULL);
	player_keys(&player, "j j l Enter j 5 j k 1");
	assert_shows(&player, "zoom: b");
	assert_selected(&player, "f (a.py:2)");
	player_stop(&player);
}

TEST(the_view_stays_on_a_function_that_loses_and_regains_its_lines)
{
	struct code_file file = long_function();
	struct player player;
	start(&player, long_stacks, &file);
	player_keys(&player, "5 L n L");
	assert_ptr_equal(view_mode(player.view), &mode_source);
	assert_int_equal(cursor_line(&player), 10);
	player_keys(&player, "L 4 5 L");
	assert_ptr_equal(view_mode(player.view), &mode_source);
	unlink(file.path);
	player_stop(&player);
}

TEST(only_a_profile_with_lines_opens_the_source)
{
	struct player player;
	player_start_on(&player, "", "a;b 1\n", NULL);
	player_keys(&player, "4 Tab");
	assert_ptr_equal(view_mode(player.view), &mode_graph);
	player_keys(&player, "5");
	assert_shows(&player, "this profile has no source lines");
	player_stop(&player);

	player_start_on(&player, "", "a;b (a.py:1) 1\na 5\n", NULL);
	assert_shows(&player, "5 source");
	player_keys(&player, "5");
	assert_shows(&player, "a.py:1");
	player_keys(&player, "1 g j 5");
	assert_shows(&player, "the profile has no lines for this code");
	player_stop(&player);
}

static void assert_rows_add_up(const struct annotation *annotation)
{
	double self = 0;
	for (size_t i = 0; i < annotation->rows.count; i++)
		if (annotation->rows.at[i].kind != ROW_HEADING)
			self += annotation->rows.at[i].self.of[AFTER];
	assert_close(self, annotation->costs.function->self.of[AFTER]);
}

/* Some of the lines lie beyond the end of the file. */
TEST(no_layout_loses_any_weight)
{
	static const char *const keys[] = {"j", "k", "z",      "Enter", "n",
					   "G", "l", "PageUp", "[",	"d"};
	struct code_file file = long_function();
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		uint64_t state = seed;
		struct buffer stacks = {0};
		double self = 0;
		for (int i = 0; i < 40; i++) {
			uint32_t weight = 1U << random_below(&state, 12);
			buffer_printf(&stacks, "f (@:%u) %u\n", 1 + random_below(&state, 110),
				      weight);
			self += weight;
		}
		struct player player;
		start(&player, buffer_string(&stacks), &file);
		for (int i = 0; i < 30; i++) {
			player_keys(&player, keys[random_below(&state, COUNT_OF(keys))]);
			player_keys(&player, "5");
			player.width = 1 + (int)random_below(&state, 140);
			player.height = 1 + (int)random_below(&state, 50);
			player_draw(&player);
			const struct annotation *shown =
				&source_view_of(player.view->scene)->annotation;
			assert_close(shown->costs.function->self.of[AFTER], self);
			assert_rows_add_up(shown);
		}
		player_stop(&player);
		buffer_free(&stacks);
	}
	unlink(file.path);
}
