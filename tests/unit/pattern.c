#include "base/pattern.h"
#include "unit/support.h"

static bool matches_once(struct pattern *pattern, const char *text)
{
	bool result = pattern_matches(pattern, text_of(text));
	pattern_free(pattern);
	return result;
}

static bool matches(const char *typed, const char *text)
{
	return matches_once(pattern_compile(typed), text);
}

static void assert_renames(const char *typed, const char *replacement, const char *text,
			   const char *expected)
{
	struct pattern *pattern = pattern_compile(typed);
	struct buffer out = {0};
	pattern_replace(pattern, text_of(text), replacement, &out);
	assert_true(pattern_check(pattern, &(struct error){0}));
	assert_string_equal(buffer_string(&out), expected);
	buffer_free(&out);
	pattern_free(pattern);
}

static char *repeated(const char *before, const char *piece, size_t count, const char *after)
{
	struct buffer text = {0};
	buffer_add(&text, text_of(before));
	while (count-- > 0)
		buffer_add(&text, text_of(piece));
	buffer_add(&text, text_of(after));
	return buffer_release(&text);
}

TEST(a_name_in_brackets_is_no_class)
{
	static const char *const names[] = {"[unknown]", "[app+0x1f]", "[no stack]", "[vdso]"};
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		assert_true(matches(names[i], names[i]));
		assert_false(matches(names[i], "main_loop"));
	}
	assert_true(matches("[aeiou]", "main"));
	assert_true(matches("[x-za-c]", "main"));
	assert_true(matches("[nm]", "main"));
}

TEST(patterns_ignore_case_without_a_capital)
{
	assert_true(matches("alloc", "myAlloc"));
	assert_true(matches("\\Slloc", "ALLOC"));
	assert_false(matches("Alloc", "alloc"));
	assert_true(matches("end$", "bad\xff end"));
	assert_true(matches("read(byte[])", "Parser.Read(byte[])"));
	assert_false(matches("Read(byte[])", "read(byte[])"));
}

TEST(a_pattern_finds_the_name_that_it_spells)
{
	static const char *const names[] = {
		"operator[]", "(*Server).Serve", "load (app.py:3)", "$$Lambda$4",
		"operator++", "App\\Http\\run",	 "caf\xe9",	    "a\\x41",
	};
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		assert_true(matches(names[i], names[i]));
		assert_true(matches_once(pattern_compile_whole(names[i]), names[i]));
		assert_false(matches(names[i], "main"));
		assert_renames(names[i], "x", names[i], "x");
	}
	assert_true(matches("caf\\xe9(int)", "caf\xe9(int)"));
	char *huge = repeated("", "f(a,", 20000, "");
	assert_true(matches(huge, huge));
	free(huge);
}

TEST(a_whole_pattern_matches_no_part)
{
	assert_true(matches_once(pattern_compile_whole("a|ab"), "AB"));
	assert_false(matches_once(pattern_compile_whole("12"), "123"));
	assert_false(matches_once(pattern_compile_whole("1|23"), "123"));
	assert_false(matches_once(pattern_compile_whole("12"), "12\n"));
	assert_false(matches_once(pattern_compile_whole("12"), "12\xff"));
	assert_false(matches_once(pattern_compile_whole("c++"), "c++ pool"));
}

TEST(a_malformed_pattern_is_an_error_until_it_matches)
{
	struct error error = {0};
	struct pattern *pattern = pattern_compile("f(");
	assert_string_equal(pattern_fault(pattern), "missing closing parenthesis");
	assert_false(pattern_is_exact(pattern));
	assert_false(pattern_matches(pattern, TEXT("f")));
	assert_false(pattern_check(pattern, &error));
	assert_int_equal(error.status, STATUS_USAGE);
	assert_string_equal(error.text, "missing closing parenthesis, in the pattern 'f('");
	assert_true(pattern_matches(pattern, TEXT("f(int)")));
	pattern_begin(pattern);
	assert_true(pattern_check(pattern, &error));
	pattern_free(pattern);
}

TEST(a_pattern_renames_as_a_regular_expression_first)
{
	assert_renames("$", "!", "a$b", "a$b!");
	assert_renames("(a)b", "$1$1", "cab", "caa");
	assert_renames("[]", "<$0$$>", "A[]b[]", "A<[]$>b<[]$>");
	assert_renames("f(int)", "g", "x::F(int) const", "x::g const");
}

TEST(a_pattern_renames_a_very_long_name)
{
	char *name = repeated("Vec<", "pair<a, b>, ", 4000, ">::push");
	assert_renames("<(?:[^<>]|(?R))*>", "", name, "Vec::push");
	free(name);
}

static void assert_gives_up(const char *typed, char *text)
{
	struct error error = {0};
	struct pattern *pattern = pattern_compile(typed);
	assert_false(pattern_matches(pattern, text_of(text)));
	assert_false(pattern_continues(pattern, NULL, 0, 1));
	assert_false(pattern_check(pattern, &error));
	assert_contains(error.text, "limit");
	pattern_free(pattern);
	free(text);
}

TEST(a_pathological_pattern_hits_the_limit)
{
	assert_gives_up("^(a|aa)+$", repeated("", "a", 60, "!"));
	/* This match never backtracks, but scans the rest of the text from each position. */
	assert_gives_up("(?=a*+!)\\w\\d", repeated("", "a", 1000000, "!"));
}

static bool cancel(void *context, double fraction)
{
	(void)context;
	(void)fraction;
	return false;
}

TEST(a_costly_pattern_lets_progress_be_reported_at_once)
{
	struct progress progress = {.report = cancel};
	struct pattern *pattern = pattern_compile("^(a|aa)+$");
	assert_false(pattern_matches(pattern, TEXT("b")));
	assert_true(pattern_continues(pattern, &progress, 1, 3));
	assert_false(pattern_matches(pattern, TEXT("aaaaaaaaaaaaaaaaaa!")));
	assert_false(pattern_continues(pattern, &progress, 2, 3));
	assert_true(pattern_check(pattern, &(struct error){0}));
	pattern_free(pattern);
}
