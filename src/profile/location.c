#include "profile/location.h"

#include "base/number.h"
#include "profile/tier.h"

bool location_take_number(struct text *text, uint32_t *number)
{
	size_t start = text->length;
	while (start > 0 && is_digit(text->at[start - 1]))
		start--;
	long value = 0;
	if (start < 2 || text->at[start - 1] != ':' ||
	    !number_parse_whole(text_from(*text, start), INT32_MAX, &value))
		return false;
	text->length = start - 1;
	*number = (uint32_t)value;
	return true;
}

/* Removes a final `:LINE` or `:LINE:COLUMN` from the text. */
static bool take_line(struct text *text, struct location *location)
{
	struct text whole = *text;
	if (!location_take_number(text, &location->line))
		return false;
	location_take_number(text, &location->line);
	location->line_text = text_from(whole, text->length);
	return true;
}

static bool is_lower_case(char c)
{
	return c >= 'a' && c <= 'z';
}

/* Tells `a.py` from a method `Foo.Bar`, an address `10.0.0.1` and a thread `kworker/0`. */
static bool has_extension(struct text path)
{
	size_t dot = text_find_last(path, '.');
	return dot < path.length && path.length - dot <= 6 &&
	       text_all(text_from(path, dot + 1), is_lower_case);
}

static bool parse_parenthesised(struct text name, struct location *location)
{
	size_t open = text_ends(name, ")") ? text_find(name, " (") : name.length;
	if (open == name.length)
		return false;
	location->function = text_before(name, open);
	location->file = text_from(text_before(name, name.length - 1), open + 2);
	return take_line(&location->file, location) || has_extension(location->file);
}

static bool parse_with_colons(struct text rest, struct location *location)
{
	size_t last = text_find_last(rest, ':');
	if (last == rest.length) {
		location->function = location->file = rest;
		return has_extension(rest);
	}
	location->function = text_before(rest, last);
	location->file = text_from(rest, last + 1);
	if (has_extension(location->file) && !has_extension(location->function))
		return true;
	location->file = text_take_until(&rest, ':');
	location->function = rest;
	return has_extension(location->file);
}

static bool parse_with_final_line(struct text name, struct location *location)
{
	if (!take_line(&name, location))
		return false;
	size_t dash = text_find(name, " - ");
	if (dash == name.length)
		return parse_with_colons(name, location);
	location->function = text_before(name, dash);
	location->file = text_from(name, dash + 3);
	return true;
}

/* Python's perf map has `py::f:FILE`. */
static bool parse_python(struct text name, struct location *location)
{
	if (!text_starts(name, "py::"))
		return false;
	struct text rest = text_from(name, strlen("py::"));
	struct text function = text_take_until(&rest, ':');
	/* `py::detail::cast` is C++. */
	if (rest.length == 0 || text_starts(rest, ":"))
		return false;
	location->function = function;
	location->file = rest;
	location->is_definition = true;
	return true;
}

/* V8's perf map has `JS:*f FILE:LINE:COLUMN`, with the place of the definition. Both a function and
 * a path may hold blanks, but only a path starts with a slash. */
static bool parse_v8(struct text name, struct location *location)
{
	struct text rest = text_from(name, tier_v8_prefix(name).length);
	if (rest.length == name.length || !text_contains(rest, " ") || !take_line(&rest, location))
		return false;
	size_t blank =
		text_contains(rest, " /") ? text_find(rest, " /") : text_find_last(rest, ' ');
	/* An anonymous function has only the prefix. */
	location->function = blank > 0 ? text_before(rest, blank) : tier_v8_prefix(name);
	location->file = text_from(rest, blank + 1);
	if (text_starts(location->file, "file://"))
		location->file = text_from(location->file, strlen("file://"));
	location->is_definition = true;
	return true;
}

struct location location_parse(struct text name)
{
	name = names_without_suffix(name);
	struct location none = {name, text_before(name, 0), 0, text_before(name, 0)};
	struct location location = none;
	if (parse_python(name, &location) || parse_v8(name, &location) ||
	    parse_parenthesised(name, &location) || parse_with_final_line(name, &location))
		return location;
	return none;
}

struct location location_of(const struct names *names, name_id name)
{
	const struct name *entry = &names->entries.at[name];
	struct location location = location_parse(entry->text);
	if (entry->file != NAME_ROOT) {
		location.file = names_text(names, entry->file);
		location.line = entry->line;
	}
	return location;
}

struct location location_of_site(const struct names *names, const struct site *site)
{
	struct location location = location_parse(names_text(names, site->function));
	if (site->file != NAME_ROOT) {
		location.file = names_text(names, site->file);
		if (site->line > 0 || !location.is_definition)
			location.line = site->line;
	} else if (location.line > 0) {
		/* The name may have only the end of the path. */
		location.file = location_of(names, site->function).file;
	}
	return location;
}
