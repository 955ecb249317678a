/* Takes values from the tokens of JSON. */
#include <math.h>

#include "formats/json/json.h"

/* What a table of names spends on an entry, besides its text. */
enum { STRING_OVERHEAD = 80 };

void json_skip(struct json *json)
{
	size_t depth = 0;
	do {
		enum json_type type = json_peek(json);
		if (type == JSON_NONE)
			return;
		json->next++;
		depth += type == JSON_OBJECT || type == JSON_ARRAY;
		depth -= type == JSON_CLOSE;
	} while (depth > 0);
}

bool json_enter(struct json *json, enum json_type type)
{
	if (json_peek(json) != type) {
		json_skip(json);
		return false;
	}
	json->next++;
	return true;
}

bool json_enter_array_of(struct json *json, enum json_type type)
{
	if (!json_enter(json, JSON_ARRAY))
		return false;
	if (json_peek(json) == type || json_peek(json) == JSON_CLOSE)
		return true;
	while (json_more(json))
		json_skip(json);
	return false;
}

/* A number without an exponent, as `digits / scale`. */
struct decimal {
	int64_t digits, scale;
};

/* Nearly every number is short and plain, and strtod() would take longer than the rest of a
 * load. */
static inline bool parse_decimal(struct text text, struct decimal *decimal)
{
	enum { MOST_DIGITS = 18 };
	if (text.length > MOST_DIGITS)
		return false;
	bool negative = text.at[0] == '-';
	int64_t digits = 0;
	int64_t scale = 1;
	size_t i = negative;
	for (; i < text.length && is_digit(text.at[i]); i++)
		digits = digits * 10 + (text.at[i] - '0');
	if (i < text.length && text.at[i] == '.')
		for (i++; i < text.length && is_digit(text.at[i]); i++, scale *= 10)
			digits = digits * 10 + (text.at[i] - '0');
	*decimal = (struct decimal){negative ? -digits : digits, scale};
	return i == text.length;
}

double json_number(struct json *json)
{
	if (!json_enter(json, JSON_NUMBER))
		return NAN;
	struct decimal decimal;
	/* While both parts are exact as doubles, their quotient is correctly rounded. */
	if (parse_decimal(json->next[-1].text, &decimal) && llabs(decimal.digits) <= 1LL << 53)
		return (double)decimal.digits / (double)decimal.scale;
	char *copy = text_copy(json->next[-1].text);
	double number = strtod(copy, NULL);
	free(copy);
	return number;
}

long double json_long_number(struct json *json)
{
	struct text text = json_text(json);
	struct decimal decimal;
	if (text.length == 0)
		return NAN;
	if (parse_decimal(text, &decimal))
		return (long double)decimal.digits / (long double)decimal.scale;
	char *copy = text_copy(text);
	char *end = NULL;
	long double number = strtold(copy, &end);
	bool whole = end == copy + text.length;
	free(copy);
	return whole ? number : NAN;
}

uint32_t json_index(struct json *json)
{
	double number = json_number(json);
	bool fits = number >= 0 && number < JSON_NO_INDEX;
	return fits && number == (uint32_t)number ? (uint32_t)number : JSON_NO_INDEX;
}

struct text json_text(struct json *json)
{
	enum json_type type = json_peek(json);
	if (type == JSON_STRING || type == JSON_NUMBER)
		return json->next++->text;
	json_skip(json);
	return TEXT("");
}

char json_letter(struct json *json)
{
	struct text text = json_text(json);
	return (char)(text.length == 1 ? text.at[0] : '\0');
}

string_id json_string(struct json *json)
{
	return json_intern(json, json_text(json));
}

static name_id intern(struct json *json, struct names *table, struct text text)
{
	size_t known = table->entries.count;
	name_id id = names_intern(table, text);
	if (id == known)
		json_hold(json, STRING_OVERHEAD + text.length);
	return id;
}

string_id json_intern(struct json *json, struct text text)
{
	return text.length == 0 ? STRING_EMPTY : intern(json, json->strings, text);
}

uint32_t json_intern_struct(struct json *json, struct names **table, const void *item, size_t size)
{
	if (!*table)
		*table = names_new();
	return intern(json, *table, (struct text){item, size}) - 1;
}

struct text json_string_text(const struct json *json, string_id string)
{
	return string == STRING_EMPTY ? TEXT("") : names_text(json->strings, string);
}

bool json_string_is(const struct json *json, string_id string, const char *text)
{
	return text_is(json_string_text(json, string), text);
}
