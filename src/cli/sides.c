#include "cli/sides.h"

void sides_add(struct sides *sides, enum side side, const char *path)
{
	size_t at = side == BEFORE ? sides->before_count++ : sides->paths.count;
	array_push(&sides->paths, path);
	for (size_t i = sides->paths.count - 1; i > at; i--)
		sides->paths.at[i] = sides->paths.at[i - 1];
	sides->paths.at[at] = path;
}

/* Returns, for free(), what the names begin and end with, and a star for the rest. */
static char *name_of(const struct input *inputs, size_t count)
{
	struct text head = text_of(inputs[0].name);
	if (count == 1)
		return text_copy(head);
	for (size_t i = 1; i < count; i++)
		head.length = text_common_prefix(head, text_of(inputs[i].name));
	/* The star stands for whole numbers and whole characters. */
	while (head.length > 0 &&
	       (is_digit(head.at[head.length - 1]) || (head.at[head.length - 1] & 0x80)))
		head.length--;
	const char *tail = inputs[0].name + head.length;
	for (size_t i = 1; i < count; i++)
		while (*tail && !(strchr("./", *tail) && text_ends(text_of(inputs[i].name), tail)))
			tail++;
	return string_printf("%.*s*%s", (int)head.length, head.at, tail);
}

bool sides_apply(struct sides *sides, struct load_plan *plan, const char *names[SIDES],
		 struct error *error)
{
	size_t before = sides->before_count;
	size_t after = sides->paths.count - before;
	if (before == 0 || after == 0)
		return error_usage(error, "--before and --after go together, each with its files");
	if (plan->count > sides->paths.count)
		return error_usage(error, "%s: put each file straight after --before or --after",
				   plan->inputs[sides->paths.count].name);
	if (plan->merge)
		return error_usage(error, "--merge cannot go with --before and --after, which "
					  "take the mean of each side");
	plan->before_count = before;
	names[BEFORE] = sides->names[BEFORE] = name_of(plan->inputs, before);
	names[AFTER] = sides->names[AFTER] = name_of(plan->inputs + before, after);
	return true;
}

void sides_free(struct sides *sides)
{
	array_free(&sides->paths);
	free(sides->names[BEFORE]);
	free(sides->names[AFTER]);
}
