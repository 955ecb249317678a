/* Gives a chunk's events their contexts: the process, the thread, and the tag that the rule for the
 * event names. An event without a rule of its own has its name as the tag `event`, and as its
 * root. */
#ifndef SERAC_FORMATS_JFR_JFR_TAGS_H
#define SERAC_FORMATS_JFR_JFR_TAGS_H

#include "formats/jfr/jfr_metrics.h"

/* The values of two tags. Either may be NAME_ROOT, for unknown. */
struct jfr_task {
	name_id name, id;
};

/* Starts zeroed, but for the first two. */
struct jfr_tags {
	const struct jfr_chunk *chunk;
	struct builder *builder;

	struct jfr_task process;
	struct id_map thread_numbers; /* from a constant's key to an index of `threads`, plus 1 */
	ARRAY(struct jfr_task) threads;
	ARRAY(struct jfr_tag_cache) caches; /* by type of event */
	struct buffer text;
};

/* Takes the process from a JVMInformation event. */
void jfr_tags_set_process(struct jfr_tags *tags, const struct jfr_object *information);

context_id jfr_context_of(struct jfr_tags *tags, const struct jfr_type *type,
			  const struct jfr_rule *rule, const struct jfr_object *event);

void jfr_tags_free(struct jfr_tags *tags);

#endif
