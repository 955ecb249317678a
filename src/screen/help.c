#include "screen/help.h"

#include "analyze/own_code.h"
#include "keys/actions.h"

enum { KEYS_WIDTH = 12, CHIEF_KEYS = 12 };

static void add_entry(struct page *page, const char *keys, const char *help)
{
	char *lead = string_printf("  %-*s ", KEYS_WIDTH, keys);
	page_add(page, LINE_PLAIN, lead, text_of(help));
	free(lead);
}

void help_add_action(struct page *page, const struct keymap *keymap, const struct action *action)
{
	struct buffer keys = {0};
	keymap_list(keymap, action, &keys);
	add_entry(page, buffer_string(&keys), action->help);
	buffer_free(&keys);
}

static bool is_bound(const struct keymap *keymap, const struct action *action)
{
	return keymap_label(keymap, action->name, &(struct key_label){""});
}

static const char *meaning_of_colors(enum colors colors)
{
	static const char *const meanings[COLORS_CYCLED] = {
		[COLORS_HOT] = ("Warm colours only tell names apart. Blue is the kernel, violet is "
				"waiting, aqua is inlined code and green is compiled at run time"),
		[COLORS_KIND] =
			"Colours: kernel orange, JIT green, inlined aqua, C++ yellow, others red",
		[COLORS_MODULE] = "Each module or package has its colour",
		[COLORS_SELF] = "The redder a frame is, the more work it does itself",
	};
	return colors < COLORS_CYCLED ? meanings[colors] : "Colours only tell names apart";
}

static void add_picture(struct page *page, const struct view *view)
{
	const struct settings *settings = &view->scene->settings;
	const struct mode *mode = view_mode(view);
	page_heading(page, "What you see");
	page_printf(page, "  ", "%s", mode->explanation);
	if (settings->reverse && !mode->is_table && !mode->has_own_tree)
		page_printf(page, "  ",
			    "It is reversed: functions start it, and their callers follow.");
	else if (settings->flame && !mode->is_table && !mode->has_own_tree)
		page_printf(page, "  ", "The root is at the bottom, so here callees are above.");
	if (settings_find_filter(settings, FILTER_OWN) < settings->filter_count &&
	    (mode->is_table || !mode->has_figures))
		page_printf(page, "  ", OWN_CODE_NOTE ".");
	if (view->scene->weighting.comparing)
		page_printf(page, "  ", "%s grew, %s shrank, and grey may be noise.",
			    settings->negate ? "Blue" : "Red", settings->negate ? "red" : "blue");
	else if (!mode->is_table && !mode->has_figures)
		page_printf(page, "  ", "%s.", meaning_of_colors(settings->colors));
}

static void add_chief(action_list *chiefs, const struct view *view, const char *name)
{
	const struct action *action = action_named(text_of(name));
	for (size_t i = 0; i < chiefs->count; i++)
		if (chiefs->at[i] == action)
			return;
	if (is_bound(view->options->keymap, action) && view_can_run(view, action) &&
	    !(action->mode && view_is_in(view, action->mode)))
		array_push(chiefs, action);
}

static void add_moves(struct page *page, const struct keymap *keymap)
{
	static const char *const moves[] = {"left", "down", "up", "right"};
	struct buffer keys = {0};
	struct key_label key;
	for (size_t i = 0; i < COUNT_OF(moves); i++)
		if (keymap_label(keymap, moves[i], &key))
			buffer_printf(&keys, "%s ", key.text);
	add_entry(page, buffer_string(&keys), "move; so do the arrows");
	buffer_free(&keys);
}

/* The mode's hints come first, as far as they leave room for what is needed everywhere. */
static void add_chief_keys(struct page *page, const struct view *view)
{
	static const char *const useful[] = {"zoom-out", "functions", "callers", "source",
					     "metric",	 "graph",     "details"};
	static const char *const needed[] = {"search", "own", "export", "menu", "quit"};
	const size_t room = CHIEF_KEYS - 1 - COUNT_OF(needed);
	action_list chiefs = {0};
	for (size_t i = 0; i < COUNT_OF(needed); i++)
		add_chief(&chiefs, view, needed[i]);
	size_t last = chiefs.count;
	struct hints hints = view_mode(view)->hints(view);
	for (size_t i = 0; i < COUNT_OF(hints.at) && chiefs.count < last + room / 2 + 1; i++)
		if (hints.at[i].meaning && !hints.at[i].actions[1])
			add_chief(&chiefs, view, hints.at[i].actions[0]);
	for (size_t i = 0; i < COUNT_OF(useful) && chiefs.count < last + room; i++)
		add_chief(&chiefs, view, useful[i]);
	page_heading(page, "Keys that matter here");
	add_moves(page, view->options->keymap);
	for (size_t i = 0; i < chiefs.count; i++)
		help_add_action(page, view->options->keymap, chiefs.at[(last + i) % chiefs.count]);
	array_free(&chiefs);
}

static void add_details_of_picture(struct page *page)
{
	page_heading(page, "More of the picture");
	add_entry(page, "grey band", "frames too thin to draw; keys reach them");
	add_entry(page, "N frames", "a folded run; moving into it opens it");
	add_entry(page, "lit bars", "when the search or the zoom runs");
	add_entry(page, "shaded box", "in the chart, the thread mostly waited");
	add_entry(page, "root below", "up and down keep to the screen, so they swap");
	page_heading(page, "Mouse");
	add_entry(page, "click", "select; click again to zoom in");
	add_entry(page, "right click", "zoom out");
	add_entry(page, "drag", "choose a range in the bars");
	add_entry(page, "wheel", "scroll");
}

void help_fill(struct page *page, const struct view *view)
{
	add_picture(page, view);
	add_chief_keys(page, view);
	add_details_of_picture(page);
	for (const struct action *action = actions; action->name; action++) {
		if (action->heading)
			page_heading(page, action->heading);
		if (is_bound(view->options->keymap, action))
			help_add_action(page, view->options->keymap, action);
	}
}
