#include "layout/layout.h"

#include <math.h>

/* A box, and what is needed to lay out the row under it. Positions are weights, measured from
 * the window's left edge. */
struct placed {
	struct box box;
	double left;	     /* the left edge of a frame or of an elided chain */
	double point;	     /* a band shows the stack that lies this far into its node */
	uint32_t chain_rest; /* how many frames below this one are in a chain that stays open */
	uint32_t chain;	     /* for an elided chain, its index in the placer's list */
	bool overrun;	     /* the band's stack has ended, and the band only leads on to a mark */
};

typedef ARRAY(struct placed) row_list;

struct placer {
	const struct elision *elision;
	struct graph *graph;
	double window, slice;
	int row; /* the row that `next` is for */
	row_list next;
	ARRAY(struct chain) chains; /* the elided ones, with offsets from their own boxes */
};

/* Adds the part of a box that lies in the window. Returns it, or NULL if there is no such part. */
static struct placed *place(struct placer *placer, enum box_kind kind, node_id node, double from,
			    double to)
{
	struct box box = {.kind = kind,
			  .node = node,
			  .row = placer->row,
			  .start = MAX_OF(from / placer->window, 0),
			  .end = MIN_OF(to / placer->window, 1)};
	if (box.end <= box.start)
		return NULL;
	array_push(&placer->next, (struct placed){.box = box, .left = from});
	return &array_last(&placer->next);
}

/* Returns the first of some slots that holds a match, or else a change; `among.end` if none
 * does. */
static size_t first_marked(const struct placer *placer, struct children among)
{
	const struct search *search = placer->elision->search;
	size_t slot =
		marks_first(search ? search->marks : NULL, placer->graph, among.first, among.end);
	return slot < among.end ? slot
				: marks_first(placer->elision->changes, placer->graph, among.first,
					      among.end);
}

static double slot_end(const struct graph *graph, size_t slot)
{
	return graph->slots.at[slot].offset + graph->slots.at[slot].width;
}

/* The child that stands for some thin ones in a band, and the band's point within that child. */
struct pick {
	struct slot slot;
	double point;
	bool marked;
};

/* Picks a child that leads to a mark, else the one at `point`. */
static struct pick pick_child(const struct placer *placer, struct children among, double point)
{
	const struct slot *slots = placer->graph->slots.at;
	size_t marked = first_marked(placer, among);
	size_t there = graph_slot_at(placer->graph, among, point);
	if (marked == among.end || marked == there)
		return (struct pick){slots[there], point - slots[there].offset, marked == there};
	return (struct pick){slots[marked], slots[marked].width / 2, true};
}

/* Makes one band of the thin children, from slot `first` on, that start in the same slice. Returns
 * the slot after them. */
static size_t place_band(struct placer *placer, struct children children, size_t first,
			 double parent_left)
{
	const struct graph *graph = placer->graph;
	double from = graph->slots.at[first].offset;
	double slice_end = (floor((parent_left + from) / placer->slice + 1e-9) + 1) * placer->slice;
	children.first = (uint32_t)first;
	size_t last = graph_slot_at(graph, children, slice_end - parent_left);
	/* A wide child is no part of the band. Only the last can be wide, or through rounding the
	 * last two. */
	while (last > first && (graph->slots.at[last].width >= placer->slice ||
				graph->slots.at[last - 1].width >= placer->slice))
		last--;
	children.end = (uint32_t)last + 1;
	double to = slot_end(graph, last);
	struct pick pick = pick_child(placer, children, (from + to) / 2);
	struct placed *band =
		place(placer, BOX_BAND, pick.slot.node, parent_left + from, parent_left + to);
	if (band)
		band->point = CLAMP(pick.point, 0, pick.slot.width * 0.999);
	return children.end;
}

static void continue_chain(struct placer *placer, struct placed *child, const struct placed *parent,
			   struct chain chain)
{
	if (chain.elided) {
		child->box.kind = BOX_ELIDED;
		child->box.elided = (uint32_t)chain.length - 1;
		child->chain = (uint32_t)placer->chains.count;
		chain.offset -= child->left - parent->left;
		array_push(&placer->chains, chain);
	} else if (chain.length > 0 || parent->chain_rest > 0) {
		child->chain_rest = (uint32_t)MAX_OF(chain.length, parent->chain_rest) - 1;
	}
}

static void expand_frame(struct placer *placer, const struct placed *parent)
{
	struct graph *graph = placer->graph;
	struct children children = graph_children(graph, parent->box.node);
	if (children.first == children.end)
		return;
	struct chain chain = parent->chain_rest > 0 ? (struct chain){0}
						    : elide_chain(placer->elision, parent->box.node,
								  parent->box.row);
	size_t slot = graph_slot_at(graph, children, -parent->left);
	while (slot < children.end &&
	       parent->left + graph->slots.at[slot].offset < placer->window) {
		node_id node = graph->slots.at[slot].node;
		if (graph->slots.at[slot].width < placer->slice) {
			slot = place_band(placer, children, slot, parent->left);
			continue;
		}
		struct placed *child =
			place(placer, BOX_FRAME, node, parent->left + graph->slots.at[slot].offset,
			      parent->left + slot_end(graph, slot));
		if (child && node == children.heaviest)
			continue_chain(placer, child, parent, chain);
		slot++;
	}
}

static void place_side_band(struct placer *placer, node_id side, double from, double width)
{
	struct placed *band =
		side != NODE_NONE ? place(placer, BOX_BAND, side, from, from + width) : NULL;
	if (band)
		band->point = graph_width(placer->graph, side) / 2;
}

/* The branches that leave an elided chain become bands beside its tail. A blank there would look
 * like self weight. */
static void expand_elided(struct placer *placer, const struct placed *elided)
{
	const struct chain *chain = &placer->chains.at[elided->chain];
	double tail_left = elided->left + chain->offset;
	double tail_right = tail_left + graph_width(placer->graph, chain->tail);
	double before = CLAMP(chain->offset, 0, chain->side_width);
	double room_after =
		elided->left + graph_width(placer->graph, elided->box.node) - tail_right;
	place_side_band(placer, chain->side, tail_left - before, before);
	place(placer, BOX_FRAME, chain->tail, tail_left, tail_right);
	place_side_band(placer, chain->side, tail_right,
			fmin(chain->side_width - before, room_after));
}

static struct placed *repeat_band(struct placer *placer, const struct placed *band, node_id node)
{
	array_push(&placer->next, *band);
	struct placed *below = &array_last(&placer->next);
	below->box.row = placer->row;
	below->box.node = node;
	return below;
}

/* A band continues downwards for as long as the stack at its point does. */
static void expand_band(struct placer *placer, const struct placed *band)
{
	node_id only = graph_only_child(placer->graph, band->box.node);
	if (only != NODE_NONE && !band->overrun) {
		repeat_band(placer, band, only);
		return;
	}
	struct children children = graph_children(placer->graph, band->box.node);
	if (children.first == children.end)
		return;
	struct pick pick = pick_child(placer, children, band->point);
	bool overrun = pick.point < 0 || pick.point >= pick.slot.width;
	if (overrun && !pick.marked)
		return;
	struct placed *below = repeat_band(placer, band, pick.slot.node);
	below->overrun = overrun;
	below->point = pick.point;
}

static void expand(struct placer *placer, const struct placed *placed)
{
	if (placed->box.kind == BOX_FRAME)
		expand_frame(placer, placed);
	else if (placed->box.kind == BOX_ELIDED)
		expand_elided(placer, placed);
	else
		expand_band(placer, placed);
}

void layout_build(struct layout *layout, const struct layout_request *request)
{
	struct placer placer = {
		.elision = &request->elision,
		.graph = request->elision.graph,
		.window = request->elision.window,
		/* A frame of exactly one slice is wide enough, whatever rounding says. */
		.slice = request->elision.window / request->slices * (1 - 1e-12),
	};
	layout->boxes.count = 0;
	place(&placer, BOX_FRAME, request->top, -request->left,
	      graph_width(placer.graph, request->top) - request->left);
	row_list current = {0};
	while (placer.next.count > 0 && placer.row < request->end_row) {
		row_list filled = placer.next;
		placer.next = current;
		placer.next.count = 0;
		current = filled;
		bool shown = placer.row++ >= request->first_row;
		for (size_t i = 0; i < current.count; i++) {
			if (shown)
				array_push(&layout->boxes, current.at[i].box);
			expand(&placer, &current.at[i]);
		}
	}
	layout->more = placer.next.count > 0;
	array_free(&current);
	array_free(&placer.next);
	array_free(&placer.chains);
}
