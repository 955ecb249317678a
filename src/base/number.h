/* Weights as text: read from profiles, written for scripts and for people. */
#ifndef SERAC_BASE_NUMBER_H
#define SERAC_BASE_NUMBER_H

#include <stdbool.h>

#include <stdint.h>

#include "base/text.h"

/* A number as text. It is returned by value, so `number_plain(x).text` lasts only to the end of
 * the calling expression. */
struct numeral {
	char text[96];
};

/* A weight is zero, or from 1e-30 to 1e30. Sums and ratios of weights therefore stay finite, and
 * can be written without an exponent. */
bool number_is_weight(double value);

/* Reads `12`, `0.25`, `20.` or `2.5e-3`. Returns NULL, or why the word is not a weight. */
const char *number_parse_weight(struct text word, double *weight);

/* Reads a decimal integer from 0 to `highest`. */
bool number_parse_whole(struct text word, long highest, long *value);

/* Reads up to 16 hexadecimal digits, with no `0x`. */
bool number_parse_hex(struct text word, uint64_t *value);

/* Writes a number for scripts, with no exponent or grouping. A whole number is exact, and any other
 * has 15 significant digits. */
struct numeral number_plain(double value);

/* Writes a number for people: `1,288`, `0.25`, `6.29 G`. */
struct numeral number_readable(double value);

/* Writes a time or a size as `1.29 s` or `15.6 MiB`, and any other unit as number_readable(). */
struct numeral number_quantity(double value, const char *unit);

/* Whether number_quantity() writes this unit, so that the caller need not. */
bool number_spells_unit(const char *unit);

/* How long a unit of time is; 0 for any other unit. */
double number_unit_seconds(const char *unit);

/* Writes a share as `7.5%` or `20%`. Rounding never gives 0% for some, or 100% for less than
 * all. */
struct numeral number_percent(double part, double whole, int decimals);

/* Returns the smallest step of 1, 2 or 5 times a power of ten that is not below `least`. */
double number_round_step(double least);

/* Returns the greatest common divisor of two whole numbers. */
double number_common_divisor(double a, double b);

/* Writes a change as `+199%` or `-0.4%`, or if it is huge as `×25`. `before` must be above 0. */
struct numeral number_change(double before, double after);

#endif
