/* Actions that change the settings. */
#ifndef SERAC_KEYS_ACTION_SETTINGS_H
#define SERAC_KEYS_ACTION_SETTINGS_H

#include "state/view.h"

enum setting {
	SETTING_REVERSE,
	SETTING_SORT,
	SETTING_ELIDE,
	SETTING_FLAME,
	SETTING_CALLS,
	SETTING_COLORS,
	SETTING_METRIC,
	SETTING_WAITING,
	SETTING_FRAMES,
	/* Only in a comparison, from here on. */
	SETTING_WIDTHS,
	SETTING_NORMALIZE,
	SETTING_NOISE,
	SETTING_SWAP,
};

/* Moves a setting on to its next value, and says what that is. */
void action_change_setting(struct view *view, int setting);

/* Adds a focus, ignore or hide filter for the selected function. */
void action_filter(struct view *view, int filter_kind);

/* Adds or removes a filter that has no pattern. */
void action_toggle_filter(struct view *view, int filter_kind);

/* Adds a filter, which the view takes, and says so. */
void action_add_filter(struct view *view, struct filter *filter);

/* Shows only the user's code, or all again. If that cannot be told, it only says so. */
void action_toggle_own(struct view *view, int unused);

/* Removes the latest filter, or a range of real time if that was chosen after it. */
void action_undo(struct view *view, int unused);

#endif
