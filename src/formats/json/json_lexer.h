/* Cuts a stream into JSON tokens, a slice at a time. This is the one file that speaks to yajl. */
#ifndef SERAC_FORMATS_JSON_JSON_LEXER_H
#define SERAC_FORMATS_JSON_JSON_LEXER_H

#include <stdint.h>

#include "stream/stream.h"

enum json_type {
	JSON_NONE,
	JSON_LITERAL, /* true, false or null */
	JSON_NUMBER,
	JSON_STRING,
	JSON_OBJECT,
	JSON_ARRAY,
	JSON_CLOSE, /* of an object or an array */
};

struct json_token {
	struct text text; /* of a number or a string */
	enum json_type type;
	uint32_t end; /* its offset in the slice */
};

/* The line counts from 1, and the byte from 0. Most JSON is one long line, so a line alone says
 * little. */
struct json_position {
	size_t line, byte;
};

struct json_lexer {
	ARRAY(struct json_token) tokens; /* those that end in the slice; a key is a string */
	struct text slice;
	size_t before;	/* how many bytes came before the slice */
	size_t pending; /* bytes since the end of the last token */
	size_t depth;
	bool damaged; /* the slice ends at a syntax error */

	struct yajl_handle_t *yajl;
	ARRAY(char) copies; /* of the tokens that had escapes, or began in an earlier slice */
	size_t counted;	    /* how much of the slice `newlines` includes */
	size_t newlines;
};

/* The struct must not move until it is closed. */
void json_lexer_open(struct json_lexer *lexer);
void json_lexer_close(struct json_lexer *lexer);

/* Replaces the tokens with those of the next slice, which may be none. False at the stream's end.
 * The lexer must not be damaged. */
bool json_lexer_advance(struct json_lexer *lexer, struct stream *in);

/* Returns the position of an offset in the slice. It never moves back: once it has been given a
 * larger offset, it returns the position of that. */
struct json_position json_lexer_position(struct json_lexer *lexer, size_t offset);

/* Says what a damaged lexer found. For free(). */
char *json_lexer_describe_damage(const struct json_lexer *lexer);

#endif
