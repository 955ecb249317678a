#include "widgets/box_style.h"

enum { VARIANTS = 6 };

struct change box_style_change(const struct icicle *icicle, node_id node)
{
	return change_of_node(icicle->pane->graph, node,
			      icicle->pane->reversed ? BASIS_TOTAL : icicle->scene->settings.basis);
}

static bool clashes(const struct box_style *neighbour, paint fill, name_id name)
{
	return neighbour && neighbour->name != name && palette_alike(neighbour->own.bg, fill);
}

/* The name's own colour, unless the frame beside it or the one above has that. */
static struct style fill_by_name(const struct icicle *icicle, const struct box *box)
{
	const struct box_style *left =
		icicle->styles.count > 0 ? &array_last(&icicle->styles) : NULL;
	int above = icicle->owners_above[(int)((box->start + box->end) / 2 *
					       (icicle->raster.columns - 1e-6))];
	const struct box_style *parent = above != NO_BOX && icicle->styles_above.count > 0
						 ? &icicle->styles_above.at[above]
						 : NULL;
	name_id name = graph_name(icicle->pane->graph, box->node);
	struct style style = {0};
	for (unsigned variant = 0; variant < VARIANTS; variant++) {
		style = palette_frame(icicle->canvas->grid.medium.gamut,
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

bool box_style_is_plain_band(const struct pane *pane, const struct box *box)
{
	return box->kind == BOX_BAND && !holds_match(pane, box->node) &&
	       !(pane->changes && pane->changes->held[box->node] != 0);
}

static struct box_style box_style_for(const struct icicle *icicle, const struct box *box)
{
	const struct pane *pane = icicle->pane;
	const struct settings *settings = &icicle->scene->settings;
	struct box_style box_style = {
		.name = box->kind == BOX_BAND ? NAME_ROOT : graph_name(pane->graph, box->node)};
	if (box->kind == BOX_FRAME && pane->changes) {
		struct change change = box_style_change(icicle, box->node);
		box_style.shade = change_shade(&change, settings->dim_noise);
	} else if (box->kind == BOX_BAND && pane->changes) {
		box_style.shade = (int)pane->changes->held[box->node];
	}
	if (box_style.shade != 0 || (box->kind == BOX_FRAME && pane->changes))
		box_style.style = palette_shade(icicle->canvas->grid.medium.gamut, box_style.shade,
						settings->negate);
	else if (box->kind == BOX_FRAME)
		box_style.style = fill_by_name(icicle, box);
	else
		box_style.style = canvas_style(icicle->canvas,
					       box->kind == BOX_ELIDED ? ROLE_ELIDED : ROLE_BAND);
	box_style.own = box_style.style;
	if (box->kind == BOX_BAND)
		box_style.matched = holds_match(pane, box->node);
	else
		box_style.matched = search_hits(pane->search, box->node);
	if (box_style.matched)
		box_style.style = canvas_style(icicle->canvas, ROLE_MATCH);
	if (box->kind == BOX_FRAME && box->node == icicle->cursor)
		box_style.style = canvas_style(icicle->canvas, ROLE_CURSOR);
	return box_style;
}

void box_style_row(struct icicle *icicle, const struct box *boxes, int count)
{
	box_style_list spent = icicle->styles_above;
	icicle->styles_above = icicle->styles;
	icicle->styles = spent;
	for (int x = 0; x < icicle->raster.columns; x++)
		icicle->owners_above[x] = raster_owner(&icicle->raster, x * EIGHTHS + EIGHTHS / 2);
	icicle->styles.count = icicle->lit.count = 0;
	for (int i = 0; i < count; i++) {
		struct box_style box_style = box_style_for(icicle, &boxes[i]);
		array_push(&icicle->styles, box_style);
		array_push(&icicle->lit, boxes[i].kind == BOX_BAND &&
						 !box_style_is_plain_band(icicle->pane, &boxes[i]));
	}
}
