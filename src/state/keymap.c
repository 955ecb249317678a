#include "state/keymap.h"

#include <ctype.h>
#include <stdio.h>

void keymap_free(struct keymap *keymap)
{
	for (size_t i = 0; i < keymap->bindings.count; i++)
		free(keymap->bindings.at[i].key);
	array_free(&keymap->bindings);
}

void keymap_bind(struct keymap *keymap, struct text key, const struct action *action)
{
	for (size_t i = 0; i < keymap->bindings.count; i++) {
		if (text_is(key, keymap->bindings.at[i].key)) {
			keymap->bindings.at[i].action = action;
			return;
		}
	}
	array_push(&keymap->bindings, (struct binding){text_copy(key), action});
}

const struct action *keymap_action(const struct keymap *keymap, const char *key)
{
	for (size_t i = 0; i < keymap->bindings.count; i++)
		if (strcmp(keymap->bindings.at[i].key, key) == 0)
			return keymap->bindings.at[i].action;
	return NULL;
}

static struct key_label label_of(const char *key)
{
	static const char *const short_names[][2] = {
		{"Escape", "Esc"},
		{"PageUp", "PgUp"},
		{"PageDown", "PgDn"},
		{"Backspace", "Bksp"},
	};
	for (size_t i = 0; i < COUNT_OF(short_names); i++)
		if (strcmp(key, short_names[i][0]) == 0)
			key = short_names[i][1];
	struct key_label label;
	if (strlen(key) == 3 && text_starts(text_of(key), "C-"))
		snprintf(label.text, sizeof label.text, "^%c", toupper((unsigned char)key[2]));
	else
		snprintf(label.text, sizeof label.text, "%s", key);
	return label;
}

bool keymap_label(const struct keymap *keymap, const char *action, struct key_label *label)
{
	for (size_t i = 0; i < keymap->bindings.count; i++) {
		const struct binding *binding = &keymap->bindings.at[i];
		if (binding->action && strcmp(binding->action->name, action) == 0) {
			*label = label_of(binding->key);
			return true;
		}
	}
	return false;
}

void keymap_list(const struct keymap *keymap, const struct action *action, struct buffer *out)
{
	const char *separator = "";
	for (size_t i = 0; i < keymap->bindings.count; i++) {
		if (keymap->bindings.at[i].action == action) {
			buffer_printf(out, "%s%s", separator,
				      label_of(keymap->bindings.at[i].key).text);
			separator = " ";
		}
	}
}
