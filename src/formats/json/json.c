#include "formats/json/json.h"

#include "base/memory.h"
#include "formats/head.h"
#include "formats/json/json_mend.h"

enum {
	TOKEN_LIMIT = 64 * MIB,
	NESTING_LIMIT = 2 * STACK_LIMIT + 8, /* a tree takes an object and an array for a frame */
	UNUSED_LIMIT = 120 * 1000 * 1000,
	SIZE_LIMIT_GIB = 8,
};

/* Arrays grow by doubling, and the profile is built beside them, so a reader may hold a quarter of
 * the memory. Below 4 GiB, every count fits in 32 bits. */
static size_t most_held(void)
{
	return MIN_OF(memory_limit() / 4, (size_t)UINT32_MAX);
}

void json_open(struct json *json, struct reader *reader)
{
	*json = (struct json){reader, .strings = names_new(), .memory_limit = most_held()};
	reader->in = json_mend(reader->in);
	json_lexer_open(&json->lexer);
	json->next = json->end = json->lexer.tokens.at;
}

void json_close(struct json *json)
{
	json_lexer_close(&json->lexer);
	free(json->fault);
	names_release(json->strings);
	names_release(json->frame_keys);
	array_free(&json->frames);
}

struct json_position json_position(struct json *json)
{
	bool taken = json->next > json->lexer.tokens.at;
	return json_lexer_position(&json->lexer, taken ? json->next[-1].end : 0);
}

PRINTF_LIKE(3, 0)
static bool fail(struct json *json, struct json_position position, const char *format,
		 va_list arguments)
{
	if (json->fault || !reader_ok(json->reader))
		return false;
	struct buffer text = {0};
	buffer_printf(&text, "at byte %zu, ", position.byte);
	buffer_vprintf(&text, format, arguments);
	json->reader->line = position.line;
	reader_fail(json->reader, buffer_string(&text));
	buffer_free(&text);
	json->end = json->next;
	return false;
}

bool json_fail(struct json *json, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	fail(json, json_position(json), format, arguments);
	va_end(arguments);
	return false;
}

bool json_fail_at(struct json *json, struct json_position position, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	fail(json, position, format, arguments);
	va_end(arguments);
	return false;
}

bool json_require_whole(struct json *json)
{
	char *fault = json->fault;
	json->fault = NULL;
	if (fault)
		json_fail(json, "%s; export it again", fault);
	free(fault);
	return reader_ok(json->reader);
}

void json_hold(struct json *json, size_t bytes)
{
	json->unused_tokens = 0;
	json->held += bytes;
	if (json->held > json->memory_limit)
		json_fail(json,
			  "the profile passes the limit of %zu MiB for what is kept of JSON (a "
			  "quarter of the memory, up to 4 GiB); record for less time",
			  json->memory_limit / MIB);
}

static bool is_within_limits(struct json *json)
{
	const struct json_lexer *lexer = &json->lexer;
	if (lexer->depth > NESTING_LIMIT)
		return json_fail(json, "the JSON nests deeper than the limit of 1,000,000 frames");
	if (lexer->pending > TOKEN_LIMIT)
		return json_fail(json, "a JSON value is longer than the limit of %d MiB",
				 TOKEN_LIMIT / MIB);
	if (json->unused_tokens > UNUSED_LIMIT)
		return json_fail(json, "the JSON passes the limit of 120,000,000 values in a row "
				       "that are no part of a profile");
	if ((uint64_t)lexer->before >> 30 >= SIZE_LIMIT_GIB)
		return json_fail(json, "the JSON is larger than the limit of %d GiB",
				 SIZE_LIMIT_GIB);
	return true;
}

static bool only_space_remains(struct stream *in)
{
	while (head_skip_space(stream_peek(in)).length == 0 && stream_peek(in).length < MIB)
		if (!stream_fill(in))
			return true;
	return false;
}

static void note_damage(struct json *json)
{
	char *cause = json_lexer_describe_damage(&json->lexer);
	json->fault = string_printf("the JSON is damaged (%s)", cause);
	json->unclosed = json->lexer.depth == 1 && text_ends(json->lexer.slice, "]") &&
			 only_space_remains(json->reader->in);
	free(cause);
}

/* Returns false once there can be no more tokens. */
static bool advance(struct json *json)
{
	struct json_lexer *lexer = &json->lexer;
	json_lexer_position(lexer, lexer->slice.length);
	if (json->fault || !reader_ok(json->reader) || !is_within_limits(json))
		return false;
	if (lexer->damaged) {
		note_damage(json);
		return false;
	}
	if (json_lexer_advance(lexer, json->reader->in))
		return true;
	if (lexer->depth > 0) {
		json->fault = xstrdup("the JSON is truncated");
		json->unclosed = lexer->depth == 1;
	}
	return false;
}

enum json_type json_refill(struct json *json)
{
	struct json_lexer *lexer = &json->lexer;
	lexer->tokens.count = 0;
	json->next = json->end = lexer->tokens.at;
	while (lexer->tokens.count == 0 && advance(json))
		continue;
	json->unused_tokens += lexer->tokens.count;
	json->next = lexer->tokens.at;
	json->end = json->next + lexer->tokens.count;
	return lexer->tokens.count > 0 ? json->next->type : JSON_NONE;
}
