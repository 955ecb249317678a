#include "formats/json/json_function.h"

#include "base/url.h"

uint32_t json_ordinal(struct json *json, uint32_t first)
{
	double given =
		json_peek(json) == JSON_STRING ? (double)json_long_number(json) : json_number(json);
	return given >= 0 && given < INT32_MAX ? (uint32_t)given + 1 - first : 0;
}

static name_id path_of(struct json *json, string_id url)
{
	struct buffer path = {0};
	url_add_path(&path, json_string_text(json, url));
	name_id name = path.bytes.count > 0
			       ? builder_name(json->reader->builder, buffer_text(&path))
			       : NAME_ROOT;
	buffer_free(&path);
	return name;
}

static frame_id new_frame(struct json *json, const struct json_function *function, uint32_t running)
{
	struct builder *builder = json->reader->builder;
	struct text name = text_trim(json_string_text(json, function->name));
	if (name.length == 0)
		name = TEXT("(anonymous)");
	name_id file = path_of(json, function->file);
	if (file == NAME_ROOT)
		return builder_name(builder, name);

	struct buffer text = {0};
	buffer_add(&text, name);
	buffer_add(&text, TEXT(" ("));
	buffer_add(&text, text_basename(builder_text(builder, file)));
	if (function->line > 0)
		buffer_printf(&text, ":%u", function->line);
	buffer_add_byte(&text, ')');
	struct site site = {
		.function = builder_name(builder, buffer_text(&text)),
		.file = file,
		.line = running > 0 ? running : function->line,
		.column = function->line > 0 ? function->column : 0,
	};
	buffer_free(&text);
	if (function->line > 0)
		builder_locate(builder, site.function, builder_text(builder, file), function->line);
	return builder_site(builder, &site);
}

frame_id json_function_frame(struct json *json, const struct json_function *function,
			     uint32_t running)
{
	const uint32_t key[] = {function->name, function->file, function->line, function->column,
				running};
	uint32_t index = json_intern_struct(json, &json->frame_keys, key, sizeof key);
	if (index == json->frames.count) {
		frame_id frame = new_frame(json, function, running);
		array_push(&json->frames, frame);
	}
	return json->frames.at[index];
}

struct tag json_tag(struct json *json, const char *key, struct text value)
{
	struct builder *builder = json->reader->builder;
	name_id key_name = builder_name(builder, text_of(key));
	return (struct tag){key_name, builder_name(builder, value)};
}
