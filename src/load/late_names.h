/* Naming frames after they have been read. A pprof profile may come from a machine that lacked the
 * debug files, and what to fetch first is known only once there are samples. So the binaries behind
 * any samples are looked for here, and their frames become what they would have been had those
 * files been at hand from the start. */
#ifndef SERAC_LOAD_LATE_NAMES_H
#define SERAC_LOAD_LATE_NAMES_H

#include "formats/reader.h"
#include "profile/samples.h"

/* It remembers what it has found and fetched, from one snapshot of a load to the next. */
struct late_names;

/* `watch` may be NULL. Returns NULL in a build without elfutils, and the rest then do nothing. */
struct late_names *late_names_new(const struct read_options *options, struct watch *watch);
void late_names_free(struct late_names *late);

/* Names the frames of samples that are not yet sealed, from what is on this machine now. */
void late_names_apply(struct late_names *late, struct samples *samples);

/* Under --debuginfod, fetches for the binaries of the samples that were last named, hottest first.
 * With `to_the_end` it waits for all; otherwise it only looks in. */
struct fetch_news {
	bool has_fetched, is_under_way;
};

struct fetch_news late_names_fetch(struct late_names *late, bool to_the_end);

/* Whether a binary has come that was missing when stacks were unwound through it. */
bool late_names_have_new_code(const struct late_names *late);

/* Tells what those samples still lack. */
void late_names_warn(const struct late_names *late, warning_list *warnings);

#endif
