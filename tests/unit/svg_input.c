#include "formats/format.h"
#include "unit/support.h"

TEST(svg_is_known_by_its_first_element)
{
	assert_true(format_svg.probe(seed_of("svg")));
	assert_true(format_svg.probe(TEXT("\n<!-- a > b -->\n<svg\nwidth")));
	assert_false(format_svg.probe(TEXT("<!DOCTYPE html><html><svg>")));
	assert_false(format_svg.probe(TEXT("<!-- <svg>")));
	assert_false(format_svg.probe(TEXT("<svg_writer>;draw 1\n")));
}

#ifndef HAVE_EXPAT
TEST(svg_is_refused_without_its_library)
{
	assert_refused("", seed_of("svg"), "expat");
}
#else
#define BOX(title, x, y, width)                                                                    \
	"<g><title>" title "</title><rect x='" #x "' y='" #y "' width='" #width "'/></g>\n"
#define ROOT BOX("all (100 samples, 100%)", 0, 0, 100)

TEST(svg_finds_callers_by_position)
{
	assert_converts("", seed_of("svg"),
			"idle 1000\nmain 1000\nmain;f (2 x, 1%) 500\nmain;get<int> 1500\n");
}

TEST(svg_prefers_exact_positions)
{
	assert_folds_to(
		"",
		"\n<?xml version='1.0'?><svg>"
		"<g><title>all (9 us (wall), 100%)</title><rect y='0' fg:x='0' fg:w='9'/></g>"
		"<g><title>a (8 us (wall), 88.89%)</title><rect y='1' fg:x='0' fg:w='8'/></g>"
		"<g><title>b (1 us (wall), 11.11%)</title><rect y='1' fg:x='8' fg:w='1'/></g>"
		"<g><title>c (1 us (wall), 11.11%)</title>"
		"<rect y='2' x='0%' width='0%' fg:x='8' fg:w='1'/></g></svg>",
		"a 8\nb;c 1\n");
}

TEST(svg_reads_pictures_from_before_titles)
{
	assert_folds_to(
		"",
		"<svg><rect x='0' y='9' width='8' onmouseover=\"s('all samples (4 ms, 100%)')\"/>"
		"<rect x='0' y='1' width='8' onmouseover=\"s('f (4 ms, 100.00%)')\"/></svg>",
		"f 4\n");
}

#define HOVER(title) "onmouseover=\"s('" title "')\""
#define OLD_BOX(title, x, y, width)                                                                \
	"<rect x='" #x "' y='" #y "' width='" #width "' " HOVER(title) "/><text " HOVER(title) "/" \
											       ">"

TEST(svg_takes_no_title_from_an_old_label)
{
	assert_folds_to("",
			"<svg>" OLD_BOX("all samples (4 ms, 100%)", 0, 9, 8)
				OLD_BOX("f (1 ms, 25.00%)", 0, 1, 2)
					OLD_BOX("g (3 ms, 75.00%)", 2, 1, 6) "</svg>",
			"f 1\ng 3\n");
}

TEST(svg_takes_a_no_break_space_for_a_blank)
{
	assert_folds_to("",
			"<svg>" BOX("all&#160;(4&#160;samples,&#160;100%)", 0, 0, 4) BOX(
				"f&#160;g&#160;(4&#160;samples,&#160;100.00%)", 0, 1, 4) "</svg>",
			"f\u00a0g 4\n");
	assert_folds_to("",
			"<svg data-serac='1'><g><title>f&#160;(4)</title>"
			"<rect y='0' fg:x='0' fg:w='4'/></g></svg>",
			"f 4\n");
}

TEST(svg_gives_back_both_sides_and_turns_reversed_stacks_round)
{
	char *folded = fold("", test_file("fuzz/seeds/svg/comparison"));
	assert_string_equal(folded, "a;f (a.c:1) 0.2 0.1\nb;f (a.c:1) 0.1 0.2\n");
	free(folded);
}

TEST(svg_does_not_guess_a_caller)
{
	assert_folds_to("",
			"<svg>" ROOT BOX("a (50 samples, 50.00%)", 0, 1,
					 50) BOX("b (50 samples, 50.00%)", 50, 1, 50)
				BOX("inside (1 samples, 1.00%)", 70, 2, 0)
					BOX("between (1 samples, 1.00%)", 50, 2, 0)
						BOX("above (1 samples, 1.00%)", 50, 3, 0) "</svg>",
			"a 50\nb 49\nb;inside 1\n"
			"warning: 2 of 6 frames are too thin or too far astray to tell who called "
			"them, and count as their callers' own weight\n");
}

static void assert_warns(const char *picture, const char *stacks, const char *warning)
{
	char *result = fold("", text_of(picture));
	assert_contains(result, stacks);
	assert_contains(result, warning);
	free(result);
}

TEST(svg_says_what_a_picture_cannot_give)
{
	assert_warns("<svg>" ROOT BOX("f (100 samples, 100.00%; +3.00%)", 0, 1, 100) "</svg>",
		     "f 100\n", "only the widths of this differential graph");
	assert_warns("<svg>" ROOT BOX("See the wiki", 0, 1, 25) "</svg>", "See the wiki 25\n",
		     "1 of 2 frames have custom titles");
	assert_warns("<svg>" ROOT BOX("f (120 samples, 100.00%)", 0, 1, 100) "</svg>", "f 120\n",
		     "come to 120, but the picture's total is 100");
	assert_warns("<svg>" BOX("all (90,001 samples, 100%)", 0, 0, 1180)
			     BOX("f (8 samples, 0.01%)", 0, 1, 0.1) "</svg>",
		     "f 8\n", "too thin or too deep to draw");
	assert_warns("<svg>" ROOT BOX("f (100 samples, 100.00%)", 0, 1, 100) "</svg><svg>",
		     "f 100\n", "what follows the picture is left out");
}

TEST(svg_prefers_widths_to_rounded_titles)
{
	assert_warns("<svg>" BOX("all (2 s, 100%)", 10, 0, 1000)
			     BOX("a (2 s, 100.00%)", 10, 1, 1000)
				     BOX("b (2 s, 100.00%)", 10, 2, 800.1)
					     BOX("c (0 s, 0.00%)", 810.1, 2, 199.9) "</svg>",
		     "a;b 1.6002\na;c 0.3998\nwarning", "titles are rounded");
	assert_folds_to("",
			"<svg>" BOX("all (3 s, 100%)", 0, 0, 1000)
				BOX("a (1 s, 33.33%)", 0, 1, 333.3)
					BOX("b (2 s, 66.67%)", 333.3, 1, 666.7) "</svg>",
			"a 1\nb 2\n");
}

TEST(svg_refuses_what_is_no_whole_flame_graph)
{
	assert_refused("", TEXT("<svg><circle r='1'/></svg>"), "not a flame graph");
	assert_refused("", TEXT("<svg>" ROOT ROOT "</svg>"), "more than one flame graph");
	assert_refused("", TEXT("\n<svg>\n" ROOT "<g>"), ":4: the picture is cut off");
	assert_refused("", TEXT("<svg>\n</g>"), ":2: the picture is not sound XML: mismatched tag");
	assert_refused("", TEXT("<svg>" BOX("f (1 samples, 1.00%)", 0, up, 1) "</svg>"),
		       "no position");
	assert_refused("", TEXT("<svg data-serac='2'/>"), "a later serac");
	assert_refused("", TEXT("<svg data-serac='1' data-chart='time'/>"), "a chart of time");
}

TEST(svg_reads_no_file_that_an_entity_names)
{
	char *picture =
		string_printf("<!DOCTYPE svg [<!ENTITY e SYSTEM '%s/README.md'>]><svg>%s</svg>",
			      getenv("TOP"), ROOT BOX("f&e; (100 samples, 100.00%)", 0, 1, 100));
	assert_folds_to("--format=svg", picture, "f 100\n");
	free(picture);
}
#endif
