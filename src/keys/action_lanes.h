/* What keys and the mouse do in the timeline. */
#ifndef SERAC_KEYS_ACTION_LANES_H
#define SERAC_KEYS_ACTION_LANES_H

#include "state/view.h"

/* These work whether or not the lanes are open. */
void action_toggle_lanes(struct view *view, int unused);
void action_mark_range(struct view *view, int unused);
void action_next_lane_key(struct view *view, int unused);
void action_group_by_lane_key(struct view *view, int unused);

/* Moves the range later (1) or earlier (-1) by its own length. */
void action_slide_range(struct view *view, int direction);

/* While the lanes are open, these take the place of the actions with the same keys. */
void action_lanes_move(struct view *view, int motion);
void action_lanes_enter(struct view *view, int unused);
void action_lanes_scale(struct view *view, int direction);
void action_lanes_reset(struct view *view, int unused);
void action_lanes_filter(struct view *view, int filter_kind);

/* A press on a column of bars, the drag that may follow it, and the release. The lane is
 * LANE_NONE on the ruler and on the row of activity, and the column is -1 on a label. */
void action_lanes_press(struct view *view, size_t lane, int column);
void action_lanes_drag(struct view *view, int column);
void action_lanes_release(struct view *view);

#endif
