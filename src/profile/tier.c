#include "profile/tier.h"

#include "profile/names.h"

/* A name in parts, without what tells its tier. */
struct untiered {
	struct text prefix, rest;
};

struct text tier_v8_prefix(struct text name)
{
	static const char *const prefixes[] = {
		"JS:", "LazyCompile:", "Function:", "InterpretedFunction:"};
	for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
		/* Every name comes this way, and its first letter nearly always tells. */
		if (name.length == 0 || name.at[0] != prefixes[i][0] ||
		    !text_starts(name, prefixes[i]))
			continue;
		size_t length = strlen(prefixes[i]);
		while (length < name.length && name.at[length] != '\0' &&
		       strchr("~^+*'", name.at[length]))
			length++;
		/* `Function::Call` is C++. */
		return text_before(name, text_starts(text_from(name, length), ":") ? 0 : length);
	}
	return text_before(name, 0);
}

static struct untiered untier(struct text name)
{
	if (!text_ends(name, "_[k]") && !text_ends(name, "_[w]"))
		name = names_without_suffix(name);
	size_t prefix = tier_v8_prefix(name).length;
	return (struct untiered){prefix > 0 ? TEXT("JS:") : TEXT(""), text_from(name, prefix)};
}

void tier_function(struct text name, struct buffer *out)
{
	struct untiered parts = untier(name);
	buffer_add(out, parts.prefix);
	buffer_add(out, parts.rest);
}

bool tier_same_function(struct text a, struct text b)
{
	struct untiered left = untier(a);
	struct untiered right = untier(b);
	return text_equal(left.prefix, right.prefix) && text_equal(left.rest, right.rest);
}

bool tier_belongs_to(struct text name, struct text function)
{
	struct untiered parts = untier(name);
	return function.length == parts.prefix.length + parts.rest.length &&
	       tier_same_function(name, function);
}

bool tier_is_named(struct text name)
{
	return untier(name).rest.length < name.length;
}
