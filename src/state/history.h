/* Where the user is and has been. A bookmark tells a place by names and not by node ids, so that
 * it can be found again in another scene: after a filter, a reload, a change of mode, or a step
 * back through the history. */
#ifndef SERAC_STATE_HISTORY_H
#define SERAC_STATE_HISTORY_H

#include "state/scene.h"

struct bookmark {
	const struct mode *mode;
	bool reverse;
	struct text centre;
	struct range range;

	size_t pane;
	name_list cursor;    /* from below the root; the ids are those of the caller's `words` */
	size_t zoom_depth;   /* how much of that path leads to the zoom */
	name_id function;    /* under the cursor; NAME_ROOT at the root */
	double position;     /* in a chart, of the middle of the cursor's box */
	uint32_t body, line; /* in the source, as in struct source_position */
	int scroll;
	bool scrolled_away; /* the wheel has left the cursor out of sight */
};

/* The bookmark's names are interned in `words`, a table that outlives the scenes. */
struct bookmark bookmark_capture(struct scene *scene, struct names *words);

void bookmark_free(struct bookmark *bookmark);

/* Brings only the scroll up to date. */
void bookmark_note_scroll(struct bookmark *bookmark, const struct pane *pane);

/* Puts the zoom and the cursor as near to the bookmark as the scene allows. */
void bookmark_restore(const struct bookmark *bookmark, struct scene *scene,
		      const struct names *words);

typedef ARRAY(struct bookmark) bookmark_list;

/* A position in one scene, which is cheap to take and to compare. */
struct position {
	size_t pane;
	node_id zoom, cursor;
	double left, width;
};

/* A zeroed one is empty. */
struct history {
	bookmark_list back, forward;

	/* The bookmark last restored, and where that put the user. Until they move, the next scene
	 * gets this bookmark again, so a change of settings and its undoing lose nothing. */
	struct bookmark current;
	struct position restored;
};

void history_free(struct history *history);

/* Brings the current bookmark up to date, before the scene is replaced. */
void history_leave_scene(struct history *history, struct scene *scene, struct names *words);

/* Puts the user at the current bookmark in a scene. */
void history_enter_scene(struct history *history, struct scene *scene, const struct names *words);

/* Takes a bookmark for going back to, and forgets the way forward. */
void history_remember(struct history *history, struct bookmark bookmark);

/* Returns the bookmark one step back (-1) or forward (1), or NULL. */
const struct bookmark *history_peek(const struct history *history, int direction);

/* Makes that bookmark the current one, and takes `left` for the opposite direction. */
void history_step(struct history *history, int direction, struct bookmark left);

#endif
