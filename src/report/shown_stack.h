/* A sample's stack as a scene shows it, with the site behind each name. A profile's tree has only
 * names, so the sites are found by following the stack through the steps that made that tree. */
#ifndef SERAC_REPORT_SHOWN_STACK_H
#define SERAC_REPORT_SHOWN_STACK_H

#include "state/scene.h"

struct shown_frame {
	name_id name;
	frame_id frame; /* its site; or a name, if it has none or stands for several */
	bool is_root;	/* it is a thread or the like, and no function */
};

typedef ARRAY(struct shown_frame) shown_frame_list;

/* A frame of the samples' own stacks. */
struct named_node {
	node_id node;
	uint32_t named; /* how many names it and its callers give */
};

struct shown_stack {
	shown_frame_list frames; /* outermost first */
	size_t shared; /* how many of the first of them are known to be as for the last sample */

	const struct scene *scene;
	struct frame_names table;
	struct profile *renamed; /* by the scene's filters, but with nothing hidden or left out */
	ARRAY(struct named_node) path; /* the last sample's, outermost first */
	shown_frame_list named;	       /* the names that those give */
	node_id above;		       /* the unfiltered profile's node above those names */
	shown_frame_list spare;
	name_list names;
};

/* Fails as filter_apply() does. The stack needs shown_stack_free() even then. */
bool shown_stack_init(struct shown_stack *stack, const struct scene *scene,
		      struct progress *progress, struct error *error);
void shown_stack_free(struct shown_stack *stack);

/* Fills `frames` for a sample that the scene has selected. Unless filters have changed the tree,
 * this takes time only for the frames that differ from the last sample's. */
void shown_stack_find(struct shown_stack *stack, size_t sample);

#endif
