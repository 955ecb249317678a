#include "draw/dress.h"

enum { VARIANTS = 6 };

struct change dress_change(const struct icicle *icicle, node_id node)
{
	return change_of_node(icicle->pane->graph, node,
			      icicle->pane->reversed ? BASIS_TOTAL : icicle->scene->settings.basis);
}

static bool clashes(const struct dress *neighbour, paint fill, name_id name)
{
	return neighbour && neighbour->name != name && palette_alike(neighbour->own_fill, fill);
}

/* The name's own colour, unless the frame beside it or the one above has that. */
static struct style fill_by_name(const struct icicle *icicle, const struct box *box)
{
	const struct dress *left = icicle->dresses.count > 0 ? &array_last(&icicle->dresses) : NULL;
	int above = icicle->owners_above[(int)((box->start + box->end) / 2 *
					       (icicle->raster.columns - 1e-6))];
	const struct dress *parent = above != NO_BOX && icicle->dresses_above.count > 0
					     ? &icicle->dresses_above.at[above]
					     : NULL;
	name_id name = graph_name(icicle->pane->graph, box->node);
	struct style style = {0};
	for (unsigned variant = 0; variant < VARIANTS; variant++) {
		style = palette_frame(icicle->canvas->grid.medium.depth,
				      icicle->scene->settings.colors, icicle->pane->graph,
				      box->node, variant);
		if (!clashes(left, style.bg, name) && !clashes(parent, style.bg, name))
			break;
	}
	return style;
}

static bool holds_match(const struct pane *pane, node_id node)
{
	return pane->search && pane->search->marks->held[node] != 0;
}

bool dress_is_plain_band(const struct pane *pane, const struct box *box)
{
	return box->kind == BOX_BAND && !holds_match(pane, box->node) &&
	       !(pane->changes && pane->changes->held[box->node] != 0);
}

static struct dress dress_for(const struct icicle *icicle, const struct box *box)
{
	const struct pane *pane = icicle->pane;
	const struct settings *settings = &icicle->scene->settings;
	struct dress dress = {.name = box->kind == BOX_BAND ? NAME_ROOT
							    : graph_name(pane->graph, box->node)};
	if (box->kind == BOX_FRAME && pane->changes) {
		struct change change = dress_change(icicle, box->node);
		dress.shade = change_shade(&change, settings->dim_noise);
	} else if (box->kind == BOX_BAND && pane->changes) {
		dress.shade = (int)pane->changes->held[box->node];
	}
	if (dress.shade != 0 || (box->kind == BOX_FRAME && pane->changes))
		dress.style = palette_shade(icicle->canvas->grid.medium.depth, dress.shade,
					    settings->negate);
	else if (box->kind == BOX_FRAME)
		dress.style = fill_by_name(icicle, box);
	else
		dress.style =
			canvas_style(icicle->canvas, box->kind == BOX_FOLD ? ROLE_FOLD : ROLE_BAND);
	dress.own_fill = dress.style.bg;
	if (box->kind == BOX_BAND)
		dress.matched = holds_match(pane, box->node);
	else
		dress.matched = search_hits(pane->search, box->node);
	if (dress.matched)
		dress.style = canvas_style(icicle->canvas, ROLE_MATCH);
	if (box->kind == BOX_FRAME && box->node == icicle->cursor)
		dress.style = canvas_style(icicle->canvas, ROLE_CURSOR);
	return dress;
}

void dress_row(struct icicle *icicle, const struct box *boxes, int count)
{
	dress_list spent = icicle->dresses_above;
	icicle->dresses_above = icicle->dresses;
	icicle->dresses = spent;
	for (int x = 0; x < icicle->raster.columns; x++)
		icicle->owners_above[x] = raster_owner(&icicle->raster, x * EIGHTHS + EIGHTHS / 2);
	icicle->dresses.count = icicle->lit.count = 0;
	for (int i = 0; i < count; i++) {
		struct dress dress = dress_for(icicle, &boxes[i]);
		array_push(&icicle->dresses, dress);
		array_push(&icicle->lit, boxes[i].kind == BOX_BAND &&
						 !dress_is_plain_band(icicle->pane, &boxes[i]));
	}
}
