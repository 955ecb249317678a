/* What the unit tests share. */
#ifndef SERAC_TESTS_UNIT_SUPPORT_H
#define SERAC_TESTS_UNIT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "tools/player.h"

typedef ARRAY(struct CMUnitTest) test_list;

/* Each file adds its tests to the list. */
#define ADD_TEST(list, function) array_push(list, (struct CMUnitTest)cmocka_unit_test(function))
#define TEST(function) static void function(void **state __attribute__((unused)))

void add_base_tests(test_list *tests);
void add_tree_tests(test_list *tests);
void add_folded_tests(test_list *tests);
void add_format_tests(test_list *tests);
void add_analyze_tests(test_list *tests);
void add_change_tests(test_list *tests);
void add_picture_tests(test_list *tests);
void add_view_tests(test_list *tests);
void add_key_tests(test_list *tests);
void add_fuzz_tests(test_list *tests);

/* The seeds that every property is tried with. */
enum { SEEDS = 25 };

/* A number below `limit`; the same sequence for the same starting state. */
uint32_t random_below(uint64_t *state, uint32_t limit);

/* Folded lines with repeats, recursion, long runs and weights of very different sizes. For free().
 */
char *random_profile(uint64_t seed);

/* The output of --folded with some options, or `error: ` and the message. For free(). */
char *fold(const char *options, struct text input);
void assert_folds_to(const char *options, const char *input, const char *expected);

/* Checks that the input is refused with a message that holds `words`. */
void assert_refused(const char *options, struct text input, const char *words);

void assert_close(double actual, double expected);
void assert_contains(const char *text, const char *part);

/* Draws, and checks for text anywhere on the screen. */
bool screen_shows(struct player *player, const char *text);
void assert_shows(struct player *player, const char *text);
void assert_selected(struct player *player, const char *name);

#endif
