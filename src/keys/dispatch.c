#include "keys/dispatch.h"

#include "keys/action_export.h"
#include "keys/action_lanes.h"
#include "keys/action_menu.h"
#include "keys/action_move.h"
#include "keys/action_search.h"
#include "keys/actions.h"
#include "state/navigate.h"

enum { WHEEL_ROWS = 3 };

static void dismiss_message(struct view *view)
{
	buffer_truncate(&view->messages.current, 0);
	view->export.failure = (struct error){0};
	view->search.match_rank = 0;
}

static void answer(struct view *view, const char *key, struct text typed)
{
	const struct action *chosen = NULL;
	if (view->search.prompting)
		action_prompt_key(view, key, typed);
	else if (view->export.question != QUESTION_NONE)
		action_export_key(view, key, typed);
	else
		chosen = action_menu_key(view, key, typed);
	if (chosen) {
		view_prepare(view, view->columns, view->rows);
		action_run(view, chosen);
	}
}

void dispatch_key(struct view *view, const char *key, struct text typed)
{
	const struct action *action = keymap_action(view->options->keymap, key);
	dismiss_message(view);
	view->timeline.pressed = false;
	if (view_is_prompting(view) && strcmp(key, "C-z") != 0 && strcmp(key, "C-l") != 0) {
		answer(view, key, typed);
	} else if (action) {
		action_run(view, action);
	} else {
		view_say(view, "%s does nothing; %s lists the keys", key,
			 view_key_for(view, "help").text);
	}
}

bool dispatch_knows_key(const struct view *view, const char *key)
{
	return view_is_prompting(view) ? line_edit_knows_key(key)
				       : keymap_action(view->options->keymap, key) != NULL;
}

void dispatch_paste(struct view *view, struct text text)
{
	if (view_is_prompting(view))
		answer(view, "", text);
	else
		view_say(view, "pasted text goes in the search: press %s first",
			 view_key_for(view, "search").text);
}

static void scroll(struct view *view, struct target target, int rows)
{
	bool over_pane = target.kind == TARGET_FRAME || target.kind == TARGET_BREADCRUMB;
	if (view->page.kind != PAGE_NONE)
		page_scroll(&view->page, rows);
	else if (target.kind == TARGET_TIME && view->timeline.open)
		action_lanes_move(view, rows < 0 ? MOTION_UP : MOTION_DOWN);
	else if (view_mode(view)->scroll)
		view_mode(view)->scroll(view, rows);
	else
		pane_scroll(over_pane ? &view->scene->panes[target.pane] : view_pane(view), rows);
}

static void click_frame(struct view *view, struct target target)
{
	struct pane *pane = &view->scene->panes[target.pane];
	node_id node = (node_id)target.value;
	bool again = view->scene->active == target.pane && pane->cursor == node;
	if (target.kind == TARGET_BREADCRUMB) {
		view_remember(view);
		pane_zoom(pane, node);
	}
	view->scene->active = pane->rootless && node == NODE_ROOT ? PANE_MAIN : target.pane;
	pane_select(pane, node);
	/* Scrolling now would move the frame from under a second click. */
	pane->follow = target.kind == TARGET_BREADCRUMB;
	if (again)
		action_enter(view, 0);
}

static void click_function(struct view *view, name_id function)
{
	view->page.kind = PAGE_NONE;
	view->scene->active = PANE_MAIN;
	node_id node = graph_widest(view_pane(view)->graph, NODE_ROOT, function);
	if (node != NODE_NONE)
		navigate_select(view, node);
}

static void click(struct view *view, struct target target)
{
	switch (target.kind) {
	case TARGET_FRAME:
	case TARGET_BREADCRUMB:
		click_frame(view, target);
		break;
	case TARGET_ROW:
		view_mode(view)->click_row(view, target.value);
		break;
	case TARGET_LINE:
		view->page.selected = target.value;
		action_enter(view, 0);
		break;
	case TARGET_MODE:
		action_run(view, &actions[target.value]);
		break;
	case TARGET_FUNCTION:
		click_function(view, (name_id)target.value);
		break;
	case TARGET_TIME:
		action_lanes_press(view, target.pane, target.column);
		break;
	case TARGET_NONE:
		break;
	}
}

void dispatch_mouse(struct view *view, enum button button, struct target target)
{
	if (view->timeline.pressed && button == BUTTON_DRAG && target.kind == TARGET_TIME)
		action_lanes_drag(view, target.column);
	else if (view->timeline.pressed && button == BUTTON_RELEASE)
		action_lanes_release(view);
	if (view_is_prompting(view) || button == BUTTON_DRAG || button == BUTTON_RELEASE)
		return;
	dismiss_message(view);
	if (button == BUTTON_LEFT)
		click(view, target);
	else if (button != BUTTON_RIGHT)
		scroll(view, target, button == BUTTON_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS);
	else if (view->page.kind != PAGE_NONE)
		view->page.kind = PAGE_NONE;
	else
		action_zoom_out(view, 0);
}
