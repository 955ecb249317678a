/* Which subtrees hold something worth showing, such as a match or a change, however thin it is. */
#ifndef SERAC_ANALYZE_MARKS_H
#define SERAC_ANALYZE_MARKS_H

#include "analyze/graph.h"

struct marks {
	/* By node: the mark of greatest magnitude at or below it; 0 for none. */
	signed char *held;
	/* The graph's slots that hold a mark, so that a range of siblings needs no scan. */
	ARRAY(uint32_t) slots;
	size_t slots_seen;
};

/* Starts with no node marked. */
struct marks *marks_new(const struct graph *graph);
void marks_free(struct marks *marks);

/* Marks the last node of a segment, and passes what that holds up to the segment's parent. Call it
 * on children before parents. */
void marks_add(struct marks *marks, const struct segments *segments, segment_id id, int mark);

/* The first of the slots from `first` up to `end` that holds a mark, or else `end`.
 * `marks` may be NULL. */
size_t marks_first(struct marks *marks, const struct graph *graph, size_t first, size_t end);

#endif
