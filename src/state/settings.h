/* The choices that decide what is shown. Options give them their first values; keys change them. */
#ifndef SERAC_STATE_SETTINGS_H
#define SERAC_STATE_SETTINGS_H

#include "analyze/chart.h"
#include "analyze/compare/parts.h"
#include "analyze/frames.h"
#include "analyze/functions.h"

struct mode;

/* The `c` key cycles through those before COLORS_CYCLED. */
enum colors {
	COLORS_HOT,
	COLORS_KIND,
	COLORS_MODULE,
	COLORS_SELF,
	COLORS_CYCLED,
	COLORS_MEM = COLORS_CYCLED,
	COLORS_IO,
	COLORS_RED,
	COLORS_YELLOW,
	COLORS_ORANGE,
	COLORS_AQUA,
	COLORS_PURPLE,
};

enum { FILTER_LIMIT = 64 };

/* A plain value: it owns nothing, so a change can be tried on a copy and thrown away. */
struct settings {
	const struct mode *mode;
	bool reverse, calls;
	struct text centre; /* the function of the callers or source view */
	bool instructions;  /* the source view shows those where it can */

	enum frames frames;
	const char *group; /* as struct frames_choice has it */
	bool verbatim;	   /* names stay as the input gave them, for a report that hands it on */
	bool roots_apart;  /* a comparison does not match its roots, for such a report */

	struct range range;	     /* the time that the chart shows and the other modes sum */
	size_t filters_before_range; /* how many there were when it was chosen, for undoing in
				      * order */

	const struct filter *filters[FILTER_LIMIT]; /* applied in order */
	size_t filter_count;

	struct against against; /* the part that the range or the tags are compared with */

	struct weighting_choice weighting;
	bool wall_if_idle; /* until a metric is chosen, a profile that mostly waits shows `wall` */
	enum sort sort;
	enum widths widths;
	enum basis basis;
	enum rank_by rank_by;
	bool dim_noise;

	bool flame, elide, negate;
	enum colors colors;
};

static inline bool range_equal(struct range a, struct range b)
{
	return a.from == b.from && a.to == b.to;
}

/* The result points into the settings. */
static inline struct parts_choice settings_parts(const struct settings *settings)
{
	return (struct parts_choice){settings->against, settings->range, settings->filters,
				     settings->filter_count};
}

struct settings settings_default(const struct mode *mode);

/* Returns false, and adds nothing, if there are FILTER_LIMIT filters already. */
bool settings_add_filter(struct settings *settings, const struct filter *filter);

/* Returns the index of the first filter of a kind, or filter_count if there is none. */
size_t settings_find_filter(const struct settings *settings, enum filter_kind kind);

/* Removes the filters of one kind, and tells whether there were any. */
bool settings_remove_filters(struct settings *settings, enum filter_kind kind);

void settings_remove_filter(struct settings *settings, size_t index);

/* The words for choices, as options take them and the screen shows them. Each ends with NULL. */
extern const char *const colors_names[];
extern const char *const sort_names[];
extern const char *const widths_names[];
extern const char *const basis_names[];
extern const char *const rank_by_names[];

#endif
