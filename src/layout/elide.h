/* Straight chains of frames, which a graph that is too tall elides: it gives them one row. The
 * manual calls this folding, a word that the code keeps for folded stacks. */
#ifndef SERAC_LAYOUT_ELIDE_H
#define SERAC_LAYOUT_ELIDE_H

#include "analyze/owners.h"
#include "analyze/search.h"

/* What decides which chains are elided. */
struct elision {
	struct graph *graph;
	int height;		     /* the rows that the graph should fit in; 0 elides nothing */
	double window;		     /* the weight across the window */
	double grain;		     /* the least weight whose frame is legible */
	const struct search *search; /* may be NULL, like `changes` */
	struct marks *changes;
	const node_list *opened; /* heads of chains that the user has opened */
	struct owners *owners;	 /* NULL takes no code for the user's */
};

/* A frame, the head, and under it each heaviest child that has nearly the head's width. The last of
 * them is the tail. */
struct chain {
	size_t length; /* how many frames follow the head, the tail included */
	node_id tail;
	double offset;	   /* from the head's left edge to the tail's */
	double side_width; /* of the branches that leave the frames between the two */
	node_id side;	   /* the widest of those branches, or NODE_NONE */
	bool elided;	   /* the frames between head and tail take one row */
};

/* Returns the chain under a frame that is drawn on `row`. A chain ends before it would hide a
 * match, or a branch that holds a match or a change. What it hides is all the user's code or all
 * other code, and the user's is elided only if the graph is too tall even without the other. */
struct chain elide_chain(const struct elision *elision, node_id head, int row);

/* Returns the row of a node under `top`, which is on row 0. A chain that would hide the node is
 * added to `opened`, which must be the list that `elision` points at. */
int elide_reveal(const struct elision *elision, node_list *opened, node_id top, node_id node);

#endif
