/* The order in which a frame's children are drawn. */
#ifndef SERAC_ANALYZE_SIBLINGS_H
#define SERAC_ANALYZE_SIBLINGS_H

#include "profile/segments.h"

/* The lower rank goes further left, and the name breaks ties. */
struct sibling {
	uint64_t rank;
	const struct text *name; /* a pointer, since fetching it is slow and only ties need it */
	segment_id segment;
	uint32_t initials; /* for the sort, which needs it to be 0 */
};

typedef ARRAY(struct sibling) sibling_list;

/* The rank that puts the widest first. */
uint64_t siblings_rank(double width);

/* As for qsort(). */
int siblings_compare(const void *left, const void *right);

void siblings_sort(sibling_list *siblings);

#endif
