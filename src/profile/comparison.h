/* What a table of samples knows of the comparison that it holds, besides the sides' metrics. */
#ifndef SERAC_PROFILE_COMPARISON_H
#define SERAC_PROFILE_COMPARISON_H

#include "profile/metric.h"

/* One of the recordings on a side. */
struct run {
	char *name;
	enum side side;
	size_t first, end; /* its samples */
	double wall;	   /* how long its command took, in nanoseconds; 0 if that is unknown */
};

/* This is zeroed for a comparison of the files that the user has just named. */
struct comparison {
	char *names[SIDES];
	bool of_parts;	  /* the sides are parts of one profile */
	bool of_commands; /* the names are shell commands, which serac ran */
	double scale;	  /* brings BEFORE to the length in time of AFTER; 0 if it needs none */

	/* How it was weighed when it was saved. */
	bool normalized;
	char *unit; /* the user's name for bare numbers, or NULL */
};

/* Returns a copy that has strings of its own. */
static inline struct comparison comparison_copy(struct comparison comparison)
{
	for (int side = BEFORE; side < SIDES; side++)
		comparison.names[side] =
			comparison.names[side] ? xstrdup(comparison.names[side]) : NULL;
	comparison.unit = comparison.unit ? xstrdup(comparison.unit) : NULL;
	return comparison;
}

static inline void comparison_free(struct comparison *comparison)
{
	free(comparison->names[BEFORE]);
	free(comparison->names[AFTER]);
	free(comparison->unit);
}

#endif
