/* Functions as the JSON formats describe them, and the frames that they become. */
#ifndef SERAC_FORMATS_JSON_JSON_FUNCTION_H
#define SERAC_FORMATS_JSON_JSON_FUNCTION_H

#include "formats/json/json.h"

/* Whatever is unknown is 0. */
struct json_function {
	string_id name;
	string_id file;	       /* a path or a URL */
	uint32_t line, column; /* both count from 1 */
};

/* Takes a line or a column, which the format counts from `first`, and counts it from 1. It may be
 * in quotes. */
uint32_t json_ordinal(struct json *json, uint32_t first);

/* Returns the frame for a function that is running a line, or its own line if that is 0. The
 * function is named `name (file:line)`, with the file's base name. */
frame_id json_function_frame(struct json *json, const struct json_function *function,
			     uint32_t running);

/* Returns the tag with that key and value. */
struct tag json_tag(struct json *json, const char *key, struct text value);

#endif
