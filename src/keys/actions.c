#include "keys/actions.h"

#include "keys/action_export.h"
#include "keys/action_frame.h"
#include "keys/action_lanes.h"
#include "keys/action_menu.h"
#include "keys/action_move.h"
#include "keys/action_parts.h"
#include "keys/action_search.h"
#include "keys/action_settings.h"
#include "keys/conditions.h"
#include "modes/modes.h"

static void request(struct view *view, int what)
{
	view->request = (enum request)what;
}

static void toggle_pause(struct view *view, int unused)
{
	(void)unused;
	if (view_is_live(view))
		view->input = view->input == INPUT_LIVE ? INPUT_PAUSED : INPUT_LIVE;
	else
		view_say(view, "no input is arriving");
}

/* Opens the next (1) or previous (-1) mode that can show the samples, going round at the ends. */
static void next_mode(struct view *view, int direction)
{
	int last = 0;
	int index = 0;
	for (int i = 0; actions[i].name; last = i++)
		if (actions[i].mode && view_is_in(view, actions[i].mode))
			index = i;
	do {
		index += direction;
		index = index < 0 ? last : index > last ? 0 : index;
	} while (!actions[index].mode || !view_can_run(view, &actions[index]));
	action_run(view, &actions[index]);
}

/* clang-format off */
const struct action actions[] = {
	{"down", "j Down", "to the heaviest callee, or the one last left", action_move, MOTION_DOWN, true, "Move", action_lanes_move},
	{"up", "k Up", "to the caller", action_move, MOTION_UP, true, NULL, action_lanes_move},
	{"left", "h Left", "to the neighbour on the left", action_move, MOTION_LEFT, true, NULL, action_lanes_move},
	{"right", "l Right", "to the neighbour on the right", action_move, MOTION_RIGHT, true, NULL, action_lanes_move},
	{"hot-path", "H", "down the hot path to its next fork", action_move, MOTION_HOT, false, NULL, action_lanes_move},
	{"top", "g Home", "to the top", action_move, MOTION_TOP, true, NULL, action_lanes_move},
	{"bottom", "G End", "to the bottom", action_move, MOTION_BOTTOM, true, NULL, action_lanes_move},
	{"page-up", "PageUp C-u", "a page up", action_move, MOTION_PAGE_UP, true, NULL, action_lanes_move},
	{"page-down", "PageDown C-d", "a page down", action_move, MOTION_PAGE_DOWN, true, NULL, action_lanes_move},

	{"zoom", "Enter", "zoom in; in a list or callers, go there", action_enter, 0, true, "Zoom and search", action_lanes_enter},
	{"zoom-out", "u Backspace", "zoom out one level", action_zoom_out, 0, false, NULL, .applies = when_zoomed},
	{"reset", "t", "zoom all the way out", action_reset, 0, false, NULL, action_lanes_reset, .applies = when_zoomed},
	{"back", "[", "back through zooms and views", view_step_history, -1, false, NULL},
	{"forward", "]", "forward again", view_step_history, 1, false, NULL},
	{"search", "/", "search as you type, by regular expression", action_open_prompt, 0, false, NULL},
	{"next", "n", "next match; else next change or hot line", action_next_match, 1, false, NULL, .applies = when_steppable},
	{"previous", "N", "previous match, change or hot line", action_next_match, -1, false, NULL, .applies = when_steppable},
	{"search-function", "*", "light every call of this function", action_search_function, 0, false, NULL, .applies = when_on_function},
	{"escape", "Escape", "close; else clear the search; else zoom out", action_escape, 0, true, NULL, action_toggle_lanes},

	{"graph", "1", "graph: all stacks merged", .heading = "Views", .mode = &mode_graph},
	{"chart", "2", "chart: stacks in time order", .mode = &mode_time_chart},
	{"functions", "3", "functions: a table of self and total", .mode = &mode_functions},
	{"callers", "4", "callers and callees of this function", .mode = &mode_callers},
	{"source", "5", "source of this function, with its costs", .mode = &mode_source},
	{"instructions", "a", "its instructions, or its source again", mode_source_toggle_instructions, 0, false, NULL, .applies = when_source_known},
	{"next-view", "Tab", "next view", next_mode, 1, false, NULL},
	{"previous-view", "S-Tab", "previous view", next_mode, -1, false, NULL},
	{"reverse", "i", "merge from the leaves", action_change_setting, SETTING_REVERSE, false, NULL},
	{"sort", "s", "change the sort order", action_change_setting, SETTING_SORT, false, NULL},
	{"fold", "z", "fold straight runs and cold lines, or not", action_change_setting, SETTING_ELIDE, false, NULL},
	{"flame", "F", "root at the bottom, or at the top", action_change_setting, SETTING_FLAME, false, NULL},
	{"colors", "c", "change what colour means", action_change_setting, SETTING_COLORS, false, NULL},
	{"metric", "m", "next metric or event", action_change_setting, SETTING_METRIC, true, NULL, .applies = when_other_metric},
	{"waiting", "W", "include the time spent waiting, or not", action_change_setting, SETTING_WAITING, true, NULL, .applies = when_waiting_known},
	{"frames", "M", "frames: functions, lines, files, modules, packages", action_change_setting, SETTING_FRAMES, false, NULL},

	{"lanes", "T", "lanes: when each thread ran", action_toggle_lanes, 0, false, "Time and threads", .applies = when_laned},
	{"range", "v", "start or end a range of time", action_mark_range, 0, false, NULL, .applies = when_timed},
	{"lane-key", "#", "lanes by the next tag", action_next_lane_key, 0, false, NULL, .applies = when_tagged},
	{"group", "b", "group the stacks by the lanes' tag", action_group_by_lane_key, 0, false, NULL, .applies = when_tagged},
	{"narrow", "+ =", "zoom in along time; elsewhere, to the frame", action_scale, 1, false, NULL, action_lanes_scale},
	{"widen", "_", "zoom out along time", action_scale, -1, false, NULL, action_lanes_scale},
	{"earlier", "<", "move the chart or the range earlier", action_pan, -1, false, NULL, action_slide_range, .applies = when_ordered},
	{"later", ">", "move it later", action_pan, 1, false, NULL, action_slide_range, .applies = when_ordered},
	{"calls", "C", "one box per call", action_change_setting, SETTING_CALLS, false, NULL, .applies = when_ordered},

	{"own", "o", "only my own code, or all again", action_toggle_own, 0, false, "Filter"},
	{"focus", "&", "keep only this function's stacks, or this lane", action_filter, FILTER_FOCUS, false, NULL, action_lanes_filter, .applies = when_on_function},
	{"ignore", "x", "drop this function's stacks, or this lane", action_filter, FILTER_IGNORE, false, NULL, action_lanes_filter, .applies = when_on_function},
	{"hide", "-", "hide this function, keeping its samples", action_filter, FILTER_HIDE, false, NULL, .applies = when_on_function},
	{"collapse-recursion", "R", "collapse recursion", action_toggle_filter, FILTER_COLLAPSE, false, NULL},
	{"strip-lines", "L", "strip line numbers", action_toggle_filter, FILTER_STRIP_LINES, false, NULL},
	{"strip-hex", "S", "strip addresses", action_toggle_filter, FILTER_STRIP_HEX, false, NULL},
	{"strip-ids", "I", "strip ids that differ between runs", action_toggle_filter, FILTER_STRIP_IDS, false, NULL},
	{"undo", "U", "undo the last filter or range", action_undo, 0, false, NULL, .applies = when_undoable},

	{"compare", "D", "compare the range or lane with the rest, or stop", action_compare, 0, false, "Compare", .applies = when_not_comparing},
	{"pin", "B", "pin the range or lane, or all so far, as before", action_pin, 0, false, NULL, .applies = when_not_comparing},
	{"widths", "w", "widths from both sides, after or before", action_change_setting, SETTING_WIDTHS, false, NULL, .applies = when_comparing},
	{"normalize", "%", "compare shares, or absolute weights", action_change_setting, SETTING_NORMALIZE, true, NULL, .applies = when_comparing},
	{"noise", "~", "dim noise, or colour it", action_change_setting, SETTING_NOISE, false, NULL, .applies = when_comparing},
	{"swap", "X", "swap before and after", action_change_setting, SETTING_SWAP, true, NULL, .applies = when_comparing},

	{"details", "d", "details, source, callers and callees", action_page, PAGE_DETAILS, true, "This frame"},
	{"edit", "f", "open its source in $VISUAL or $EDITOR", action_edit, 0, true, NULL, .applies = when_on_function},
	{"copy-name", "y", "copy its name", action_copy, false, true, NULL, .applies = when_on_function},
	{"copy-stack", "Y", "copy its stack", action_copy, true, true, NULL, .applies = when_on_function},

	{"reload", "r", "read the files again", request, REQUEST_RELOAD, true, "Program", .applies = when_reloadable},
	{"export", "e", "save: text or Markdown for a ticket, SVG, pprof", action_export, 0, false, NULL},
	{"pause", "p", "pause or resume live input", toggle_pause, 0, true, NULL, .applies = view_is_live},
	{"messages", "!", "show warnings, and a command's output", action_page, PAGE_MESSAGES, true, NULL},
	{"menu", ":", "find any action, and run it", action_open_menu, 0, false, NULL},
	{"help", "? F1", "explain the picture, and list the keys", action_page, PAGE_HELP, true, NULL},
	{"redraw", "C-l", "draw the screen again", request, REQUEST_REPAINT, true, NULL},
	{"suspend", "C-z", "suspend", request, REQUEST_SUSPEND, true, NULL},
	{"quit", "q C-c", "quit", request, REQUEST_QUIT, true, NULL},
	{0},
};
/* clang-format on */

void action_run(struct view *view, const struct action *action)
{
	if (!action->keeps_page)
		view->page.kind = PAGE_NONE;
	if (action->run_in_lanes && view_is_in_lanes(view))
		action->run_in_lanes(view, action->argument);
	else if (action->run)
		action->run(view, action->argument);
	else if (!view_is_in(view, action->mode))
		view_open_mode(view, action->mode);
}

const struct action *action_named(struct text name)
{
	for (const struct action *action = actions; action->name; action++)
		if (text_is(name, action->name))
			return action;
	return NULL;
}

struct keymap actions_default_keymap(void)
{
	struct keymap keymap = {.actions = actions};
	for (const struct action *action = actions; action->name; action++)
		for (struct text keys = text_of(action->keys); keys.length > 0;)
			keymap_bind(&keymap, text_take_word(&keys), action);
	return keymap;
}
