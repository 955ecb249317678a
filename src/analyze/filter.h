/* Filters and renames. Each makes a new profile of the same samples. */
#ifndef SERAC_ANALYZE_FILTER_H
#define SERAC_ANALYZE_FILTER_H

#include "base/pattern.h"
#include "base/progress.h"
#include "profile/profile.h"

/* What a frame stands for. */
enum frames {
	FRAMES_FUNCTION,
	FRAMES_LINE,
	FRAMES_FILE,
	FRAMES_MODULE,
	FRAMES_PACKAGE,
	FRAMES_KINDS
};

/* Filters given on the command line are applied in this order. */
enum filter_kind {
	FILTER_HIDE_IN,
	FILTER_NO_INLINE,
	FILTER_KEEP_TAG,
	FILTER_DROP_TAG,
	FILTER_STRIP_HEX,
	FILTER_STRIP_LINES,
	FILTER_STRIP_IDS,
	FILTER_RENAME,
	FILTER_FOCUS,
	FILTER_IGNORE,
	FILTER_OWN,
	FILTER_HIDE,
	FILTER_COLLAPSE,
	FILTER_KINDS,
};

struct filter {
	enum filter_kind kind;
	struct pattern *pattern; /* NULL for a kind that needs none */
	char *text;		 /* a rename's replacement, or a tag's key */

	/* The frames that were shown when it was made. A pattern also matches their names while
	 * others are shown, so `--ignore=f` still drops the stacks through f when frames are
	 * files. */
	enum frames frames;
	bool configured; /* it is from the configuration file, and not chosen for this profile */
};

/* Takes the pattern and copies the text. */
struct filter *filter_new(enum filter_kind kind, struct pattern *pattern, const char *text);
void filter_free(struct filter *filter);

/* Appends a filter as the header shows it: `only alloc`. */
void filter_describe(const struct filter *filter, struct buffer *out);

/* Whether a filter needs more of a frame than the name that it has among some frames, and so is
 * given to frames_apply(). */
static inline bool filter_is_for_frames(const struct filter *filter, enum frames frames)
{
	return filter->kind == FILTER_HIDE_IN || filter->kind == FILTER_NO_INLINE ||
	       (filter->kind == FILTER_HIDE && filter->frames != frames);
}

/* Whether a filter changes names, as opposed to choosing samples or frames. */
static inline bool filter_renames(const struct filter *filter)
{
	return filter->kind == FILTER_STRIP_HEX || filter->kind == FILTER_STRIP_LINES ||
	       filter->kind == FILTER_STRIP_IDS || filter->kind == FILTER_RENAME;
}

static inline bool filter_is_of_tags(const struct filter *filter)
{
	return filter->kind == FILTER_KEEP_TAG || filter->kind == FILTER_DROP_TAG;
}

/* Returns, by context and for free(), whether a filter of tags keeps it. It fails as filter_apply()
 * does. */
bool *filter_keep_contexts(const struct samples *samples, const struct filter *filter,
			   struct progress *progress, struct error *error);

/* Applies a focus or an ignore filter as filter_apply() does. A stack also counts as a match if
 * the same sample's does in `other`, which has frames of another kind. */
struct profile *filter_select_by_both(struct profile *profile, const struct profile *other,
				      const struct filter *filter, struct progress *progress,
				      struct error *error);

/* Returns NULL, with an error, if the filter's pattern fails or its key is unknown. A filter that
 * finds nothing to drop, hide or rename returns the same profile, retained. So does FILTER_OWN,
 * which is for own_code_keep(). */
struct profile *filter_apply(struct profile *profile, const struct filter *filter,
			     struct progress *progress, struct error *error);

/* Which frames to hide, by name, and what becomes of a stack that is left without any. */
struct hiding {
	const bool *hidden;
	const bool *counted; /* the names that keep a stack from being empty; NULL for all */
	const char *filler;  /* the frame that an empty stack gets */
};

struct profile *filter_hide(const struct profile *profile, const struct hiding *hiding,
			    struct progress *progress);

/* Appends a name's replacement. An empty one removes the frame and keeps its samples. */
typedef void renamer(const void *context, struct text name, struct buffer *out);

/* Frames that come to share a name and a parent merge. */
struct profile *filter_rename(struct profile *profile, renamer *rename, const void *context,
			      struct progress *progress);

/* The first turns `f (a.py:3)` into `f (a.py)`, and the second `0x1f` into `0x...`, but
 * `[app+0x1f]` into `[app]`. */
renamer filter_strip_lines, filter_strip_hex;

#endif
