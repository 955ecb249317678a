/* A mode is one way of showing a scene: graph, chart, functions, callers or source. The manual
 * calls it a view, a word that the code keeps for the state of the whole viewer. The modes are in
 * modes/, and the rest of the viewer uses them through this table of operations. */
#ifndef SERAC_STATE_MODE_H
#define SERAC_STATE_MODE_H

#include "state/history.h"
#include "state/motion.h"

struct canvas;
struct printer;
struct svg_sheet;
struct view;

/* The figures of whatever is selected. */
struct selected {
	name_id function; /* NAME_ROOT at the root, and when nothing is selected */
	struct weight total, self;
	bool has_self;
	struct range when; /* in a chart on the clock; else whole */
	bool empty;	   /* nothing is selected */
	struct text label; /* names what is selected, if that is only a part of the function */
};

/* A reminder on the last row: the keys of some actions, by name, and what they do there. */
struct hint {
	const char *meaning; /* NULL leaves the hint out */
	const char *actions[4];
};

/* The most useful come first, since the last may not fit. */
struct hints {
	struct hint at[12];
};

/* Only `name`, `explanation`, `build`, `draw` and `hints` are required, and `fallback` if
 * `refusal`, `suits` or `build` can say no. A key whose operation is NULL works as it does in the
 * graph. */
struct mode {
	const char *name;	 /* on its tab, and of the action that opens it */
	const char *explanation; /* what the picture means, in a sentence or two for the help */

	bool has_own_tree; /* its panes are built around settings.centre */
	bool merges_tiers; /* it shows functions rather than frames; see analyze/tiers.h */
	bool is_table;	   /* its rows are ranked by settings.rank_by, and a search narrows them */
	bool has_figures;  /* each row shows its change in a comparison */
	bool is_chart;	   /* left to right is time */
	bool shows_window; /* it keeps all samples, and its pane's window stands for the range */
	bool on_clock;	   /* its axis is the clock, and its zoom is the range */

	/* Returns why the samples cannot be shown in this mode, or NULL if they can. */
	const char *(*refusal)(const struct samples *samples);

	/* Whether the mode serves a scene that has only its samples and settings yet. If it does
	 * not, `fallback` stands in for it. */
	bool (*suits)(const struct scene *scene);

	/* Whether the mode has enough to show. If not, its tab is dimmed. NULL means always. */
	bool (*is_offered)(const struct samples *samples);

	/* Adds the panes to a scene, and perhaps a state of its own, which `release` frees. Returns
	 * false, having added nothing, if the scene must be shown in `fallback` instead. */
	bool (*build)(struct scene *scene, const struct scene_request *request);
	void (*release)(void *state);
	const struct mode *fallback;

	/* Add to a bookmark what a path of names cannot say, and go back there. `function` is the
	 * bookmark's, among the scene's names. */
	void (*capture)(struct scene *scene, struct bookmark *bookmark);
	void (*restore)(struct scene *scene, const struct bookmark *bookmark, name_id function);

	/* Completes the settings with which the user is about to enter this mode. Returns false,
	 * having said why, to stay out. */
	bool (*open)(struct view *view, struct settings *settings);

	/* Says what the user should know on entering. Only an `interactive` view may name keys. */
	void (*review)(struct view *view, bool interactive);

	/* Fits the mode to the view's size. The rest of this group needs that done. */
	void (*prepare)(struct view *view);
	void (*draw)(struct canvas *canvas, const struct view *view, int top);
	struct hints (*hints)(const struct view *view);
	struct selected (*selected)(const struct view *view);

	/* These serve the screen and the reports alike. The first draws the axis above a chart. The
	 * second returns a few words for the header, or NULL. */
	void (*draw_ruler)(struct canvas *canvas, const struct view *view, int y);
	const char *(*remark)(const struct scene *scene);

	/* Each lays the mode out for its own page, and leaves the user where they were. A mode that
	 * cannot be printed is saved as the function table, and one with no SVG as the graph. */
	void (*print)(struct printer *printer, struct view *view, int rows);
	void (*write_svg)(struct svg_sheet *sheet, struct view *view);

	/* What the keys and the mouse do. */
	void (*move)(struct view *view, enum motion motion);
	void (*enter)(struct view *view);
	void (*scale)(struct view *view, int direction);
	void (*pan)(struct view *view, int direction);
	void (*sort)(struct view *view);
	void (*elide)(struct view *view); /* settings.elide has just changed */
	void (*scroll)(struct view *view, int rows);
	void (*click_row)(struct view *view, size_t row);

	/* Goes to the next (1) or previous (-1) match, or to the first for 0. */
	void (*step)(struct view *view, int direction);
	void (*step_unsearched)(struct view *view, int direction);

	/* For a mode in which the search is not for frames. */
	size_t (*count_matches)(const struct view *view);
};

#endif
