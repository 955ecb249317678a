#include "keys/action_menu.h"

/* The lower ranks are listed first. */
enum rank { RANK_NAMED, RANK_BEGUN, RANK_MENTIONED, RANK_UNMATCHED };

static enum rank rank_of(const struct action *action, struct text typed)
{
	struct text name = text_of(action->name);
	if (text_starts_in_any_case(name, typed))
		return name.length == typed.length ? RANK_NAMED : RANK_BEGUN;
	while (typed.length > 0) {
		struct text word = text_take_word(&typed);
		if (!text_contains_in_any_case(name, word) &&
		    !text_contains_in_any_case(text_of(action->help), word))
			return RANK_UNMATCHED;
	}
	return RANK_MENTIONED;
}

static void narrow(struct view *view)
{
	struct menu *menu = &view->menu;
	struct text typed = text_trim(buffer_text(&menu->typed.line));
	menu->listed.count = menu->chosen = 0;
	for (enum rank rank = 0; rank < RANK_UNMATCHED; rank++)
		for (size_t i = 0; i < menu->offered.count; i++)
			if (rank_of(menu->offered.at[i], typed) == rank)
				array_push(&menu->listed, menu->offered.at[i]);
	page_open(&view->page, PAGE_MENU);
}

/* The table starts with moves, which nobody looks for here, so they are offered last. */
void action_open_menu(struct view *view, int unused)
{
	(void)unused;
	struct menu *menu = &view->menu;
	const struct action *table = view->options->keymap->actions;
	const struct action *after_moves = table + 1;
	while (!after_moves->heading)
		after_moves++;
	menu->offered.count = 0;
	const struct action *action = after_moves;
	do {
		if (action->run != action_open_menu && view_can_run(view, action))
			array_push(&menu->offered, action);
		action = action[1].name ? action + 1 : table;
	} while (action != after_moves);
	line_edit_reset(&menu->typed);
	narrow(view);
}

static long step_of(const struct view *view, const char *key)
{
	static const char *const keys[][2] = {
		{"Up", "Down"}, {"C-p", "C-n"}, {"S-Tab", "Tab"}, {"PageUp", "PageDown"}};
	for (size_t i = 0; i < COUNT_OF(keys); i++) {
		long size = i + 1 < COUNT_OF(keys) ? 1 : MAX_OF(view->rows - 1, 1);
		if (strcmp(key, keys[i][0]) == 0 || strcmp(key, keys[i][1]) == 0)
			return strcmp(key, keys[i][0]) == 0 ? -size : size;
	}
	return 0;
}

const struct action *action_menu_key(struct view *view, const char *key, struct text typed)
{
	struct menu *menu = &view->menu;
	long step = step_of(view, key);
	if (strcmp(key, "Enter") == 0 && menu->listed.count > 0) {
		view->page.kind = PAGE_NONE;
		return menu->listed.at[menu->chosen];
	}
	if (line_edit_is_cancelled_by(&menu->typed, key)) {
		view->page.kind = PAGE_NONE;
	} else if (step != 0) {
		menu->chosen =
			(size_t)CLAMP((long)menu->chosen + step, 0, (long)menu->listed.count - 1);
		view->page.stale = true;
	} else if (line_edit_key(&menu->typed, key) || typed.length > 0) {
		line_edit_insert(&menu->typed, typed);
		narrow(view);
	}
	return NULL;
}
