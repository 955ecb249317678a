/* The state of the source mode: an annotation, a cursor in it, and the part that is in sight. */
#ifndef SERAC_MODES_SOURCE_SOURCE_VIEW_H
#define SERAC_MODES_SOURCE_SOURCE_VIEW_H

#include "modes/source/annotation.h"

/* Where the user is, in terms that hold in any layout and for any samples of the program. */
struct source_position {
	bool known;
	uint32_t body, line; /* the key of the cursor's body, and its line there */
	long rows_above;     /* on the screen, or ROWS_CENTRED */
};

enum { ROWS_CENTRED = -1 };

struct source_view {
	struct annotation annotation;
	size_t cursor, top; /* rows */
	int height;
	int shift; /* how many cells the code has been moved to the left */

	struct source_position position;
	struct buffer label; /* names the cursor's line */

	/* What the rows were laid out for. */
	bool stale;
	size_t room;
	unsigned searches;
};

/* The scene must be in this mode. */
static inline struct source_view *source_view_of(const struct scene *scene)
{
	return scene->state;
}

/* Returns the row after the last that is in sight. */
static inline size_t source_view_end(const struct source_view *source)
{
	return MIN_OF(source->annotation.rows.count, source->top + (size_t)source->height);
}

/* Lays out the rows for a height that includes the titles, and for the view's search, if anything
 * has changed. It then finds the cursor's line among them. The functions below need this done. */
void source_view_fit(struct source_view *source, const struct view *view, int rows, bool elide);

/* Returns the row under the cursor, or NULL if there are no rows. */
const struct annotation_row *source_view_row(const struct source_view *source);

/* All three move the cursor. The first scrolls as little as keeps it away from the edges. The
 * second brings a row that is out of sight to the middle. The third takes a row that is in sight,
 * and leaves it under the pointer for a second click. */
void source_view_select(struct source_view *source, long row);
void source_view_jump(struct source_view *source, size_t row);
void source_view_point(struct source_view *source, size_t row);

/* Scrolls down by some rows, or up, and takes the cursor along. */
void source_view_scroll(struct source_view *source, int rows);

/* Shows code further to the right (1) or to the left (-1). */
void source_view_shift(struct source_view *source, int direction);

#endif
