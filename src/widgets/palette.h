/* Every colour serac uses, in every gamut. A fill carries its own text colour, so frames read the
 * same on dark and light terminals. */
#ifndef SERAC_WIDGETS_PALETTE_H
#define SERAC_WIDGETS_PALETTE_H

#include "state/settings.h"
#include "widgets/grid.h"

enum role {
	ROLE_PLAIN,
	ROLE_STRONG,
	ROLE_FAINT,
	ROLE_KEY,
	ROLE_ALERT,
	ROLE_BAR, /* the header */
	ROLE_BAR_FAINT,
	ROLE_BAR_DIMMED,
	ROLE_BAR_ACTIVE,
	ROLE_CURSOR,
	ROLE_MATCH,
	ROLE_ROOT,
	ROLE_ELIDED,
	ROLE_BAND,
	ROLE_BREADCRUMB,
	ROLE_SELF_GAUGE,
	ROLE_TOTAL_GAUGE,
	ROLE_WAITING, /* the last frame of a stack that waits */
	ROLE_ACTIVITY,
	ROLE_ACTIVITY_WAITING,
	ROLE_ACTIVITY_LIT,
	ROLE_ACTIVITY_PARTLY_LIT,
	ROLE_ACTIVITY_OUTSIDE, /* outside the chosen range */
	ROLE_COUNT,
};

struct style palette_role(enum gamut gamut, enum role role);

/* The fill of a frame outside comparisons. Each `variant` gives another colour of the same family,
 * for a frame that would otherwise match its neighbour. */
struct style palette_frame(enum gamut gamut, enum colors colors, const struct graph *graph,
			   node_id node, unsigned variant);

/* Whether a frame's fill shows its kind, so that its label needs no suffix for that. */
static inline bool palette_shows_kind(enum gamut gamut, enum colors colors)
{
	return gamut != GAMUT_NONE && colors <= COLORS_KIND;
}

/* Whether two fills are too close to show an edge between them. */
bool palette_alike(paint a, paint b);

/* The fill for a shade of change. */
struct style palette_shade(enum gamut gamut, int shade, bool negate);

#endif
