/* JSON as a stream of values, which a reader takes in order, in constant memory:
 *
 *	struct text key;
 *	if (json_enter(json, JSON_OBJECT))
 *		while (json_key(json, &key))
 *			if (text_is(key, "id"))
 *				id = json_number(json);
 *			else
 *				json_skip(json);
 *
 * Once the input has ended or failed, every value is JSON_NONE, so such loops end by themselves.
 * Only for builds with yajl. */
#ifndef SERAC_FORMATS_JSON_JSON_H
#define SERAC_FORMATS_JSON_JSON_H

#include "formats/json/json_lexer.h"
#include "formats/reader.h"

/* A string that was kept. Equal strings have equal ids. */
typedef uint32_t string_id;
enum { STRING_EMPTY = 0 };

struct json {
	struct reader *reader;
	struct json_lexer lexer;
	const struct json_token *next, *end; /* parsed, and not yet taken */

	/* Set when the values run out early. It is for the reader to fail, or to go on. */
	char *fault;
	bool unclosed; /* the only fault is how the outermost array or object ends */

	struct names *strings;
	struct names *frame_keys; /* these two are json_function_frame()'s cache */
	ARRAY(frame_id) frames;
	size_t held, memory_limit; /* bytes */
	size_t unused_tokens;	   /* since the last json_hold() */
};

/* The struct must not move until it is closed. */
void json_open(struct json *json, struct reader *reader);
void json_close(struct json *json);

/* Parses more of the input, and returns the type of the next token. It is json_peek()'s helper. */
enum json_type json_refill(struct json *json);

/* Returns where the token that was last taken ends, or where the fault is. */
struct json_position json_position(struct json *json);

/* Both fail the reader and return false. After a fault they do nothing, since the fault is then
 * why a value is missing. */
bool json_fail(struct json *json, const char *format, ...) PRINTF_LIKE(2, 3);
bool json_fail_at(struct json *json, struct json_position position, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* Fails the reader with the fault, if there is one. Returns reader_ok(). */
bool json_require_whole(struct json *json);

/* Counts memory that the reader keeps, and fails it before endless input can exhaust that. */
void json_hold(struct json *json, size_t bytes);

/* Appends an item to an array, and counts its memory. */
#define json_keep(json, array, ...)                                                                \
	(json_hold(json, sizeof *(array)->at), array_push(array, __VA_ARGS__))

static inline enum json_type json_peek(struct json *json)
{
	return json->next < json->end ? json->next->type : json_refill(json);
}

/* Takes a whole value, whatever it holds. */
void json_skip(struct json *json);

/* Goes into an object or an array. A value of any other type is skipped, and gives false. */
bool json_enter(struct json *json, enum json_type type);

/* Goes into an array that is empty or starts with a value of that type, and skips anything else.
 * Formats share keys such as `samples`, and differ in what the array holds. */
bool json_enter_array_of(struct json *json, enum json_type type);

/* Takes an object's next key, which lasts until the value is looked at, or else leaves the
 * object. */
static inline bool json_key(struct json *json, struct text *key)
{
	enum json_type type = json_peek(json);
	if (type != JSON_NONE)
		*key = json->next++->text;
	return type == JSON_STRING;
}

/* Tells whether an array has another value, or else leaves the array. */
static inline bool json_more(struct json *json)
{
	enum json_type type = json_peek(json);
	if (type == JSON_CLOSE)
		json->next++;
	return type != JSON_CLOSE && type != JSON_NONE;
}

/* Each of the rest takes one value, of any type. */

/* Returns NAN for what is not a number. */
double json_number(struct json *json);

/* Like json_number(), but keeps the nanoseconds of a date. It takes a number in quotes too, which
 * is how some programs write those that are too long for a double. */
long double json_long_number(struct json *json);

/* Returns a whole number from 0 up, or JSON_NO_INDEX. */
#define JSON_NO_INDEX UINT32_MAX
uint32_t json_index(struct json *json);

/* Returns a string, or a number as it is written; else nothing. It lasts until the next value. */
struct text json_text(struct json *json);

/* Returns the character of a string that has only one; else 0. */
char json_letter(struct json *json);

/* Keeps what json_text() would return, for as long as `json` is open. */
string_id json_string(struct json *json);

string_id json_intern(struct json *json, struct text text);
struct text json_string_text(const struct json *json, string_id string);
bool json_string_is(const struct json *json, string_id string, const char *text);

/* Numbers distinct structs from 0, in a table that is made on first use. They must lack padding. */
uint32_t json_intern_struct(struct json *json, struct names **table, const void *item, size_t size);

#endif
