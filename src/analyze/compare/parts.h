/* Comparing two parts of one profile. The range and the tag filters choose AFTER, and `against`
 * names BEFORE. What it does not name, the parts have in common: one thread's two ranges, or two
 * threads in one range.
 *
 * The parts are a table of samples like any comparison's. It borrows the rows of the whole, and
 * has each metric twice, with the weights of the other part and of the rest left at zero. */
#ifndef SERAC_ANALYZE_COMPARE_PARTS_H
#define SERAC_ANALYZE_COMPARE_PARTS_H

#include "analyze/filter.h"

enum against_kind {
	AGAINST_NOTHING,
	AGAINST_REST, /* the rest of the time if a range is chosen, and else the other tags */
	AGAINST_RANGE,
	AGAINST_PAST, /* a range too, but unless another is chosen, AFTER is all that follows it */
	AGAINST_TAG,
};

/* Zeroed, it compares nothing. */
struct against {
	enum against_kind kind;
	struct range range;
	const struct filter *tag; /* borrowed */
};

struct parts_choice {
	struct against against;
	struct range range;
	const struct filter *const *filters; /* of any kind; only those of tags count */
	size_t filter_count;
};

/* Whether AFTER is chosen too, by the same means as BEFORE. */
bool parts_are_chosen(const struct parts_choice *choice);

/* Whether they are chosen, and live input has brought AFTER some weight in a metric. */
bool parts_are_ready(const struct parts_choice *choice, const struct samples *whole, int metric);

/* Whether a filter is one of those that tell AFTER from BEFORE. */
bool parts_differ_in(const struct parts_choice *choice, const struct filter *filter);

/* Appends the name of a part: `2 s to 3 s`, `thread=main` or `the rest`. */
void parts_describe(const struct parts_choice *choice, const struct samples *whole, enum side side,
		    struct buffer *out);

/* Returns the table of two chosen parts. Returns NULL, with an error, if they overlap, or if one
 * has no weight in `metric`. */
struct samples *parts_split(struct samples *whole, const struct parts_choice *choice, int metric,
			    struct progress *progress, struct error *error);

/* Returns a profile of the whole as a profile of its parts. They share the tree. */
struct profile *parts_profile(const struct profile *whole, struct samples *parts);

#endif
