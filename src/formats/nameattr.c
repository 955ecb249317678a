#include "formats/nameattr.h"

#include "stream/text_file.h"

struct nameattr {
	struct names *names;
	ARRAY(struct name_attributes) by_name;
};

static void replace(char **field, struct text value)
{
	free(*field);
	*field = text_copy(value);
}

static bool add_line(void *context, struct text line, size_t number, struct error *error)
{
	(void)number;
	struct nameattr *nameattr = context;
	if (text_trim(line).length == 0)
		return true;
	if (!text_contains(line, "\t"))
		return error_set(error, "expected a name, a tab, and title=TEXT or href=URL");
	name_id name = names_intern(nameattr->names, text_trim(text_take_until(&line, '\t')));
	array_extend(&nameattr->by_name, (size_t)name + 1);
	while (line.length > 0) {
		struct text value = text_take_until(&line, '\t');
		struct text key = text_trim(text_take_until(&value, '='));
		if (text_is(key, "title"))
			replace(&nameattr->by_name.at[name].title, value);
		else if (text_is(key, "href"))
			replace(&nameattr->by_name.at[name].href, value);
	}
	return true;
}

struct nameattr *nameattr_read(const char *path, struct error *error)
{
	struct nameattr *nameattr = xcalloc(1, sizeof *nameattr);
	nameattr->names = names_new();
	if (text_file_visit(path, add_line, nameattr, error))
		return nameattr;
	nameattr_free(nameattr);
	return NULL;
}

void nameattr_free(struct nameattr *nameattr)
{
	if (!nameattr)
		return;
	for (size_t i = 0; i < nameattr->by_name.count; i++) {
		free(nameattr->by_name.at[i].title);
		free(nameattr->by_name.at[i].href);
	}
	array_free(&nameattr->by_name);
	names_release(nameattr->names);
	free(nameattr);
}

struct name_attributes nameattr_find(const struct nameattr *nameattr, struct text name)
{
	name_id id = nameattr ? names_find(nameattr->names, name) : NAME_ROOT;
	return id != NAME_ROOT ? nameattr->by_name.at[id] : (struct name_attributes){0};
}
