#include "base/buffer.h"
#include "symbols/demangle.h"

/* Takes `java/lang/String;`. */
static bool take_class(struct text *rest, struct buffer *out)
{
	if (!text_contains(*rest, ";"))
		return false;
	struct text name = text_take_until(rest, ';');
	for (size_t i = 0; i < name.length; i++)
		buffer_add_byte(out, (char)(name.at[i] == '/' ? '.' : name.at[i]));
	return name.length > 0;
}

static bool take_type(struct text *rest, struct buffer *out)
{
	static const char letters[] = "BCDFIJSZ";
	static const char *const primitives[] = {"byte", "char", "double", "float",
						 "int",	 "long", "short",  "boolean"};
	size_t dimensions = 0;
	for (; text_starts(*rest, "["); dimensions++)
		*rest = text_from(*rest, 1);
	if (rest->length == 0)
		return false;
	char letter = rest->at[0];
	*rest = text_from(*rest, 1);
	const char *primitive = memchr(letters, letter, COUNT_OF(primitives));
	if (primitive)
		buffer_add(out, text_of(primitives[primitive - letters]));
	else if (letter != 'L' || !take_class(rest, out))
		return false;
	while (dimensions-- > 0)
		buffer_add(out, TEXT("[]"));
	return true;
}

static bool take_method(struct text rest, struct buffer *out)
{
	if (!take_type(&rest, out) || !text_contains(rest, "(") || text_starts(rest, ":"))
		return false;
	buffer_add_byte(out, '.');
	buffer_add(out, text_take_until(&rest, '('));
	buffer_add_byte(out, '(');
	while (!text_starts(rest, ")")) {
		if (!take_type(&rest, out))
			return false;
		if (!text_starts(rest, ")"))
			buffer_add(out, TEXT(", "));
	}
	buffer_add_byte(out, ')');
	return true;
}

char *demangle_java(struct text name)
{
	struct buffer plain = {0};
	if (text_starts(name, "L") && take_method(name, &plain))
		return buffer_release(&plain);
	buffer_free(&plain);
	return text_copy(name);
}
