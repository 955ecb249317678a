#include "profile/stand_in.h"

#include <inttypes.h>

/* Some modules have brackets already, such as `[vdso]`. */
static struct text short_name(struct text path)
{
	if (text_starts(path, "[") && text_ends(path, "]"))
		return (struct text){path.at + 1, path.length - 2};
	return path.length > 0 ? text_basename(path) : TEXT("unknown");
}

char *stand_in_for_module(struct text path)
{
	if (text_starts(path, "["))
		return text_copy(path);
	struct text name = short_name(path);
	return string_printf("[%.*s]", (int)name.length, name.at);
}

char *stand_in_for_function(struct text path, uint64_t start)
{
	struct text name = short_name(path);
	return string_printf("[%.*s+0x%" PRIx64 "]", (int)name.length, name.at, start);
}

struct text stand_in_module(struct text name)
{
	if (!text_starts(name, "[") || !text_ends(name, "]"))
		return TEXT("");
	struct text inside = short_name(name);
	size_t plus = text_find_last(inside, '+');
	struct text offset = text_from(inside, plus);
	bool is_address = text_starts(offset, "+0x") &&
			  text_all(text_from(offset, strlen("+0x")), is_hex_digit);
	return text_before(inside, is_address ? plus : 0);
}

struct text stand_in_named_module(struct text name)
{
	static const char *const words[] = {"unknown", "waiting", "runnable", "truncated", "anon"};
	struct text module = stand_in_module(name);
	if (module.length > 0 || !text_starts(name, "[") || !text_ends(name, "]") ||
	    text_contains(name, " "))
		return module;
	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (text_is(short_name(name), words[i]))
			return module;
	return short_name(name);
}

bool stand_in_widen(struct text name, struct buffer *out)
{
	struct text module = stand_in_module(name);
	if (module.length > 0)
		buffer_printf(out, "[%.*s]", (int)module.length, module.at);
	return module.length > 0;
}
