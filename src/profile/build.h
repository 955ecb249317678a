/* Filling a profile, which is all that a reader does with one:
 *
 *	node = build_frame(profile, NODE_ROOT, outermost);
 *	node = build_frame(profile, node, next); ...
 *	build_record(profile, node);
 *	build_weigh(profile, column, weight);
 *
 * A profile is fit to be read only after build_settle(). */
#ifndef SERAC_PROFILE_BUILD_H
#define SERAC_PROFILE_BUILD_H

#include "profile/profile.h"

/* The column of that name and side, added if need be. */
int build_column(struct profile *profile, struct text name, struct text unit, enum side side);

/* The same for the metric `samples`, which is its own counter. */
int build_samples_column(struct profile *profile);

/* The callee of `parent` by that name, without surrounding blanks; `parent` if that is empty. */
static inline node_id build_frame(struct profile *profile, node_id parent, struct text name)
{
	name = text_trim(name);
	if (name.length == 0)
		return parent;
	return tree_child(&profile->tree, parent, names_intern(profile->names, name));
}

/* Starts the next record, which weighs nothing yet. One at the root goes to NO_STACK. */
void build_record(struct profile *profile, node_id leaf);

/* The same from a whole stack of names, outermost first. In a large tree this is much faster, and
 * more so if `shared` says how many the last such stack began with too; 0 is always right. */
void build_record_stack(struct profile *profile, const name_id *stack, size_t depth, size_t shared);

/* Gives the latest record its weight, a number_is_weight(), in one column. */
void build_weigh(struct profile *profile, int column, double weight);

/* The frame for a function's line under `parent` in profile->lines, which is made if need be.
 * It is named `FUNCTION (FILE:LINE)`. */
node_id build_line(struct profile *profile, node_id parent, name_id function, struct text file,
		   uint32_t line);

/* Repeats the latest record, with the weights it has, at a node of profile->lines. */
void build_record_lines(struct profile *profile, node_id leaf);

/* Brings every node's weights up to date. More may be built afterwards. */
void build_settle(struct profile *profile);

/* Appends the records of `more`, which has all of its own, exactly as if they had been read into
 * `profile`. Columns are matched by name and side. */
void build_append(struct profile *profile, struct profile *more);

/* Adds another input's weights. Both were settled after their last record. The sum has no time
 * order, and until it is settled again only its columns' `sum` is up to date. */
void build_add(struct profile *profile, const struct profile *other);

/* Makes `before` the comparison of itself with `after`, on the same terms. */
void build_comparison(struct profile *before, const struct profile *after);

/* A settled copy, without source lines, that shares nothing and so may go to another thread. */
struct profile *build_snapshot(struct profile *profile);

#endif
