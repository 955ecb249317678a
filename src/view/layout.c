#include "view/layout.h"

#include <math.h>

/* A box, with what is needed to lay out the row under it. Positions are weights, measured from
 * the window's left edge. */
struct placed {
	struct box box;
	double left; /* a frame's edge; for a band, how far into its node the column is followed */
	size_t run_left; /* frames still to come of a run already judged */
	struct run run;	 /* of a fold, with its offset taken from the fold's own edge */
};

typedef ARRAY(struct placed) row_list;

struct builder {
	const struct folding *folding;
	struct graph *graph;
	double window, slice;
	int row; /* the one being filled */
	row_list next;
};

/* Adds what lies in the window of a box from `from` to `to`; returns it, or NULL if nothing does.
 */
static struct placed *place(struct builder *builder, enum box_kind kind, node_id node, double from,
			    double to)
{
	struct box box = {kind,
			  node,
			  builder->row,
			  fmax(from / builder->window, 0),
			  fmin(to / builder->window, 1),
			  0};
	if (box.end <= box.start)
		return NULL;
	array_push(&builder->next, (struct placed){.box = box, .left = from});
	return &array_last(&builder->next);
}

static node_id first_marked(const struct builder *builder, size_t first, size_t end)
{
	const struct search *search = builder->folding->search;
	node_id node = marks_first(search ? search->marks : NULL, builder->graph, first, end);
	return node != NODE_NONE
		       ? node
		       : marks_first(builder->folding->changes, builder->graph, first, end);
}

static double slot_end(const struct graph *graph, size_t slot)
{
	return graph->slots.at[slot].offset + graph->slots.at[slot].width;
}

/* Picks the child that stands for some thin ones: one that leads to a mark, else the one at
 * `*point`. Makes `*point` relative to it. */
static node_id representative(const struct builder *builder, struct family among, double *point)
{
	const struct graph *graph = builder->graph;
	node_id marked = first_marked(builder, among.first, among.end);
	struct slot slot = graph->slots.at[graph_slot_at(graph, among, *point)];
	node_id node = marked != NODE_NONE ? marked : slot.node;
	*point = node == slot.node ? *point - slot.offset : graph_width(graph, node) / 2;
	return node;
}

/* Bands the thin children from slot `first` that start in one slice. Returns the slot after them.
 */
static size_t place_band(struct builder *builder, struct family family, size_t first,
			 double parent_left)
{
	const struct graph *graph = builder->graph;
	double from = graph->slots.at[first].offset;
	double slice_end =
		(floor((parent_left + from) / builder->slice + 1e-9) + 1) * builder->slice;
	family.first = (uint32_t)first;
	size_t last = graph_slot_at(graph, family, slice_end - parent_left);
	/* Only the last can be wide, unless rounding has let one more in. */
	while (last > first && (graph->slots.at[last].width >= builder->slice ||
				graph->slots.at[last - 1].width >= builder->slice))
		last--;
	family.end = (uint32_t)last + 1;
	double to = slot_end(graph, last);
	double point = (from + to) / 2;
	node_id node = representative(builder, family, &point);
	struct placed *band = place(builder, BOX_BAND, node, parent_left + from, parent_left + to);
	if (band)
		band->left = CLAMP(point, 0, graph_width(graph, node) * 0.999);
	return family.end;
}

static void continue_run(struct placed *child, const struct placed *parent, struct run run)
{
	if (run.folded) {
		child->box.kind = BOX_FOLD;
		child->box.folded = run.length - 1;
		child->run = run;
		child->run.offset -= child->left - parent->left;
	} else if (run.length > 0 || parent->run_left > 0) {
		child->run_left = MAX_OF(run.length, parent->run_left) - 1;
	}
}

static void expand_frame(struct builder *builder, const struct placed *parent)
{
	struct graph *graph = builder->graph;
	struct family family = graph_children(graph, parent->box.node);
	if (family.first == family.end)
		return;
	struct run run = parent->run_left > 0
				 ? (struct run){0}
				 : fold_run(builder->folding, parent->box.node, parent->box.row);
	size_t slot = graph_slot_at(graph, family, -parent->left);
	while (slot < family.end && parent->left + graph->slots.at[slot].offset < builder->window) {
		node_id node = graph->slots.at[slot].node;
		if (graph->slots.at[slot].width < builder->slice) {
			slot = place_band(builder, family, slot, parent->left);
			continue;
		}
		struct placed *child =
			place(builder, BOX_FRAME, node, parent->left + graph->slots.at[slot].offset,
			      parent->left + slot_end(graph, slot));
		if (child && node == family.heaviest)
			continue_run(child, parent, run);
		slot++;
	}
}

static void place_side_band(struct builder *builder, node_id side, double from, double width)
{
	struct placed *band =
		side != NODE_NONE ? place(builder, BOX_BAND, side, from, from + width) : NULL;
	if (band)
		band->left = graph_width(builder->graph, side) / 2;
}

/* The branches that left a folded run show as bands beside its tail, lest they pass for self time.
 */
static void expand_fold(struct builder *builder, const struct placed *fold)
{
	const struct run *run = &fold->run;
	double tail_left = fold->left + run->offset;
	double tail_right = tail_left + graph_width(builder->graph, run->tail);
	double before = CLAMP(run->offset, 0, run->side_width);
	double room_after = fold->left + graph_width(builder->graph, fold->box.node) - tail_right;
	place_side_band(builder, run->side, tail_left - before, before);
	place(builder, BOX_FRAME, run->tail, tail_left, tail_right);
	place_side_band(builder, run->side, tail_right, fmin(run->side_width - before, room_after));
}

/* A band goes on down for as long as the stack at its sample point does. */
static void expand_band(struct builder *builder, const struct placed *band)
{
	const struct graph *graph = builder->graph;
	struct family family = graph_children(builder->graph, band->box.node);
	if (family.first == family.end)
		return;
	struct placed below = *band;
	below.box.row = builder->row;
	below.box.node = representative(builder, family, &below.left);
	if ((below.left >= 0 && below.left < graph_width(graph, below.box.node)) ||
	    first_marked(builder, family.first, family.end) != NODE_NONE)
		array_push(&builder->next, below);
}

static void expand(struct builder *builder, const struct placed *placed)
{
	if (placed->box.kind == BOX_FRAME)
		expand_frame(builder, placed);
	else if (placed->box.kind == BOX_FOLD)
		expand_fold(builder, placed);
	else
		expand_band(builder, placed);
}

void layout_build(struct layout *layout, const struct layout_request *request)
{
	struct builder builder = {
		.folding = &request->folding,
		.graph = request->folding.graph,
		.window = request->folding.window,
		/* A frame of exactly one slice is wide enough, whatever rounding says. */
		.slice = request->folding.window / request->slices * (1 - 1e-12),
	};
	layout->boxes.count = 0;
	place(&builder, BOX_FRAME, request->top, -request->left,
	      graph_width(builder.graph, request->top) - request->left);
	row_list current = {0};
	while (builder.next.count > 0 && builder.row < request->end_row) {
		row_list filled = builder.next;
		builder.next = current;
		builder.next.count = 0;
		current = filled;
		bool shown = builder.row++ >= request->first_row;
		for (size_t i = 0; i < current.count; i++) {
			if (shown)
				array_push(&layout->boxes, current.at[i].box);

			expand(&builder, &current.at[i]);
		}
	}
	layout->more = builder.next.count > 0;
	array_free(&current);
	array_free(&builder.next);
}
