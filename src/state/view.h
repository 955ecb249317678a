/* The whole state of the viewer. It knows what is shown, but not how that is drawn. */
#ifndef SERAC_STATE_VIEW_H
#define SERAC_STATE_VIEW_H

#include "base/pattern.h"
#include "formats/nameattr.h"
#include "record/bulletin.h"
#include "state/export_state.h"
#include "state/history.h"
#include "state/keymap.h"
#include "state/line_edit.h"
#include "state/mode.h"
#include "state/page.h"
#include "state/timeline.h"

/* What the command line fixes. All of it must outlive the view. */
struct view_options {
	struct settings settings;
	const char *names[SIDES]; /* of the inputs; only AFTER unless two are compared */
	const char *title, *nametype, *source_dir; /* each may be NULL */
	const char *search, *zoom;		   /* patterns that compile, or NULL */
	const struct nameattr *nameattr;	   /* may be NULL */
	const struct keymap *keymap;
	string_list inputs; /* every file that is read, none of which may be written */
	bool recording;	    /* the samples are in no file until the user saves them */
	bool as_given;	    /* the settings overrule those that a comparison was saved with */
	/* Saves a view as the path's suffix says. It is NULL where no file may be written. */
	bool (*export)(struct view *view, const char *path, struct error *error);
};

/* What the view needs its owner to do, which then sets it back to REQUEST_NONE. */
enum request {
	REQUEST_NONE,
	REQUEST_QUIT,
	REQUEST_QUIT_SAVED,   /* a recording could not be kept, and the user has saved some file */
	REQUEST_QUIT_UNSAVED, /* or has given it up */
	REQUEST_SUSPEND,
	REQUEST_REPAINT,
	REQUEST_RELOAD,
	REQUEST_COPY, /* request_text */
	REQUEST_EDIT, /* the absolute path in request_text, at request_line */
};

enum input_state { INPUT_COMPLETE, INPUT_LIVE, INPUT_PAUSED, INPUT_ENDED };

/* The search, and the prompt at which it is typed. A zeroed one has neither. */
struct search_state {
	struct pattern *pattern; /* NULL when there is no search */

	/* Of the match just stepped to. The rank is 0 after any other key. */
	size_t match_rank, match_count;
	size_t cause; /* with no search, the index of the cause that was last stepped to */

	bool prompting;
	struct line_edit prompt;
	struct pattern *earlier; /* the search that cancelling the prompt brings back */
};

typedef ARRAY(const struct action *) action_list;

/* The menu of actions, which is a page with a prompt. */
struct menu {
	struct line_edit typed;
	action_list offered; /* those that applied when it was opened */
	action_list listed;  /* those of them that match what is typed */
	size_t chosen;	     /* among the listed */
};

/* What the viewer has to say to the user. */
struct messages {
	struct buffer current; /* shown on the last row until the next key */
	bool is_alert;
	string_list warnings; /* those kept for the messages page */
};

struct view {
	const struct view_options *options;
	struct progress *progress; /* may be NULL */
	struct scene *scene;
	int columns, rows; /* of the area that the mode or a page fills */

	struct page page;
	struct menu menu;
	struct search_state search;
	struct timeline timeline;
	struct export_state export;
	struct history history;
	struct messages messages;
	const struct bulletin *bulletin; /* a recording's latest, which the owner keeps; or NULL */
	bool zoom_pending;		 /* nothing has matched --zoom yet, though live input may */

	/* What settings and bookmarks point at. */
	struct names *words;
	ARRAY(struct filter *) filters;

	enum input_state input;
	enum request request;
	struct buffer request_text;
	uint32_t request_line;
};

/* Retains the samples. Returns NULL, with an error, if the options cannot be applied to them, or
 * with none if the user cancelled. */
struct view *view_new(struct samples *samples, const struct view_options *options,
		      struct progress *progress, struct error *error);
void view_free(struct view *view);

/* Shows other samples from the same position. On failure the old ones stay. */
bool view_set_samples(struct view *view, struct samples *samples, struct error *error);

/* Gives the mode a size and fits it to that. This must follow any change, before the view is drawn
 * or given a key. */
void view_prepare(struct view *view, int columns, int rows);

/* Returns a copy of the current settings, to change. */
struct settings view_settings(struct view *view);

/* Applies new settings from the same position. On failure the old ones stay, with a message. */
bool view_change(struct view *view, const struct settings *settings);

/* Calls view_change() with another range. */
bool view_set_range(struct view *view, struct range range);

/* Notes the current position in the history, for `back`. */
void view_remember(struct view *view);

/* Calls view_change(), and if that succeeds, remembers the position that it left. */
bool view_go(struct view *view, const struct settings *settings);

/* Whether the view is in a mode, or in one that stands in for it under the same name. */
bool view_is_in(const struct view *view, const struct mode *mode);

/* Whether an action has anything to do here. */
bool view_can_run(const struct view *view, const struct action *action);

/* Goes to another mode, or says why not. */
void view_open_mode(struct view *view, const struct mode *mode);

/* Goes one step back (-1) or forward (1) through the history. */
void view_step_history(struct view *view, int direction);

/* Takes the pattern, which may be NULL, as the search. If that is too costly there is no search,
 * and an error. */
bool view_search(struct view *view, struct pattern *pattern, struct error *error);

/* Each shows a message on the last row until the next key. An alert is highlighted, as when a key
 * is refused. A warning is an alert about the profile, and is also kept for the page of messages
 * and for reports. */
void view_say(struct view *view, const char *format, ...) PRINTF_LIKE(2, 3);
void view_alert(struct view *view, const char *format, ...) PRINTF_LIKE(2, 3);
void view_warn(struct view *view, const char *text);

/* Returns the name of what is shown on a side. That of BEFORE is NULL if one file holds both sides
 * and does not name them. */
const char *view_side_name(const struct view *view, enum side side);

/* Returns the key for an action, to name in a message. */
struct key_label view_key_for(const struct view *view, const char *action);

/* Returns a terminated copy of the text that lasts as long as the view. */
struct text view_keep(struct view *view, struct text text);

/* Returns a new filter that keeps or drops the lane under the cursor, which stays on that lane. */
struct filter *view_filter_for_lane(struct view *view, enum filter_kind kind);

/* Returns the figures of the frame under the cursor, whatever the mode. */
struct selected view_selected_frame(const struct view *view);

/* Returns the figures of what the mode has selected. */
struct selected view_selected(const struct view *view);

/* Returns the selected function; NAME_ROOT at the root. */
static inline name_id view_function(const struct view *view)
{
	return view_selected(view).function;
}

static inline struct pane *view_pane(const struct view *view)
{
	return scene_pane(view->scene);
}

static inline const struct mode *view_mode(const struct view *view)
{
	return view->scene->settings.mode;
}

/* Whether more input may come, even if it is paused. */
static inline bool view_is_live(const struct view *view)
{
	return view->input == INPUT_LIVE || view->input == INPUT_PAUSED;
}

/* Whether keys go to a prompt, and run no actions. */
static inline bool view_is_prompting(const struct view *view)
{
	return view->search.prompting || view->export.question != QUESTION_NONE ||
	       view->page.kind == PAGE_MENU;
}

/* Whether the lanes are in sight, and so have the keys that move. */
static inline bool view_is_in_lanes(const struct view *view)
{
	return view->timeline.open && view->page.kind == PAGE_NONE;
}

#endif
