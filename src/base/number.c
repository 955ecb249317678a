#include "base/number.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/error.h"

enum { SIGNIFICANT_DIGITS = 15 };

struct scale {
	const char *symbol;
	double size;
};

static const struct scale durations[] = {
	{"ns", 1e-9}, {"µs", 1e-6}, {"ms", 1e-3}, {"s", 1}, {"min", 60}, {"h", 3600}, {NULL, 0},
};
static const struct scale sizes[] = {
	{"B", 1}, {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {"TiB", 0x1p40}, {NULL, 0},
};
static const struct scale magnitudes[] = {
	{"M", 1e6}, {"G", 1e9}, {"T", 1e12}, {"P", 1e15}, {"E", 1e18}, {NULL, 0},
};

static const struct unit {
	const char *name, *short_name;
	const struct scale *scales;
	double size;
} units[] = {
	{"nanoseconds", "ns", durations, 1e-9},
	{"10ns", "10ns", durations, 1e-8}, /* Xdebug's unit */
	{"microseconds", "us", durations, 1e-6},
	{"milliseconds", "ms", durations, 1e-3},
	{"seconds", "s", durations, 1},
	{"bytes", "B", sizes, 1},
};

bool number_is_weight(double value)
{
	return value == 0 || (value >= 1e-30 && value <= 1e30);
}

/* strtod alone would also take hexadecimal, `inf` and `nan`. */
static bool is_decimal_byte(char c)
{
	return is_digit(c) || c == '.' || c == 'e' || c == 'E' || c == '+' || c == '-';
}

const char *number_parse_weight(struct text word, double *weight)
{
	long whole = 0;
	if (number_parse_whole(word, 999999999, &whole)) {
		*weight = (double)whole;
		return NULL;
	}
	struct numeral copy = {{0}};
	if (word.length >= sizeof copy.text || !text_all(word, is_decimal_byte)) {
		bool comma = word.length > 0 && is_digit(word.at[0]) && text_contains(word, ",");
		return comma ? "the count has a comma; write 1500 or 1.5" : "no count at the end";
	}
	char *end = NULL;
	errno = 0;
	*weight = strtod(memcpy(copy.text, word.at, word.length), &end);
	if (*end != '\0')
		return "no count at the end";
	if (*weight < 0)
		return "the count is negative";
	*weight = fabs(*weight); /* -0 becomes 0 */
	return errno == 0 && number_is_weight(*weight) ? NULL
						       : "the count is outside 1e-30 to 1e30";
}

bool number_parse_whole(struct text word, long highest, long *value)
{
	*value = 0;
	for (size_t i = 0; i < word.length; i++) {
		int digit = word.at[i] - '0';
		if (!is_digit(word.at[i]) || digit > highest || *value > (highest - digit) / 10)
			return false;
		*value = *value * 10 + digit;
	}
	return word.length > 0;
}

bool number_parse_hex(struct text word, uint64_t *value)
{
	char digits[2 * sizeof *value + 1] = {0};
	if (word.length >= sizeof digits || !text_all(word, is_hex_digit))
		return false;
	*value = strtoull(memcpy(digits, word.at, word.length), NULL, 16);
	return true;
}

PRINTF_LIKE(1, 2) static struct numeral numeral(const char *format, ...)
{
	struct numeral result;
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(result.text, sizeof result.text, format, arguments);
	va_end(arguments);
	return result;
}

static struct numeral with_digits(double value, int digits)
{
	if (value == floor(value))
		return numeral("%.0f", value);
	int decimals = digits - 1 - (int)floor(log10(fabs(value)));
	struct numeral result = numeral("%.*f", MAX_OF(decimals, 0), value);
	if (decimals > 0) {
		char *last = result.text + strlen(result.text) - 1;
		while (*last == '0')
			*last-- = '\0';
		if (*last == '.')
			*last = '\0';
	}
	return result;
}

struct numeral number_plain(double value)
{
	return with_digits(value, SIGNIFICANT_DIGITS);
}

static struct numeral scaled(double value, const struct scale *scale)
{
	while (scale[1].symbol && fabs(value) >= scale[1].size * 0.9995)
		scale++;
	return numeral("%s %s", with_digits(value / scale->size, 3).text, scale->symbol);
}

struct numeral number_readable(double value)
{
	if (fabs(value) >= 1e7)
		return scaled(value, magnitudes);
	if (fabs(value) < 999.5)
		return with_digits(value, 4);
	long whole = lround(fabs(value));
	const char *sign = value < 0 ? "-" : "";
	if (whole < 1000000)
		return numeral("%s%ld,%03ld", sign, whole / 1000, whole % 1000);
	return numeral("%s%ld,%03ld,%03ld", sign, whole / 1000000, whole / 1000 % 1000,
		       whole % 1000);
}

static const struct unit *find_unit(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(units); i++)
		if (strcmp(name, units[i].name) == 0 || strcmp(name, units[i].short_name) == 0)
			return &units[i];
	return NULL;
}

struct numeral number_quantity(double value, const char *unit)
{
	const struct unit *known = find_unit(unit);
	return known && value != 0 ? scaled(value * known->size, known->scales)
				   : number_readable(value);
}

bool number_spells_unit(const char *unit)
{
	return find_unit(unit) != NULL;
}

double number_unit_seconds(const char *unit)
{
	const struct unit *known = find_unit(unit);
	return known && known->scales == durations ? known->size : 0;
}

struct numeral number_percent(double part, double whole, int decimals)
{
	if (part <= 0 || whole <= 0)
		return numeral("0%%");
	double percent = 100 * part / whole;
	double step = pow(10, -decimals);
	if (fabs(percent - 100) < 1e-9)
		return numeral("100%%");
	if (percent < step / 2)
		return numeral("<%.*f%%", decimals, step);
	return numeral("%.*f%%", decimals, percent < 100 ? fmin(percent, 100 - step) : percent);
}

struct numeral number_change(double before, double after)
{
	double percent = 100 * (after - before) / before;
	if (percent >= 999.5)
		return numeral("×%s", number_readable(round(after / before)).text);
	if (fabs(percent) < 0.05)
		return numeral("±0%%");
	if (after > 0 && percent < -99)
		return numeral("-99%%");
	return numeral("%+.*f%%", fabs(percent) < 0.95 ? 1 : 0, percent);
}

double number_round_step(double least)
{
	double power = pow(10, floor(log10(least)));
	return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

double number_common_divisor(double a, double b)
{
	while (b > 0) {
		double remainder = fmod(a, b);
		a = b;
		b = remainder;
	}
	return a;
}
