/* Choosing the style of each box in an icicle: by name, change, match or cursor. */
#ifndef SERAC_WIDGETS_BOX_STYLE_H
#define SERAC_WIDGETS_BOX_STYLE_H

#include "widgets/icicle.h"

/* Fills the icicle's `styles` and `lit` for its next row. The raster must still hold the previous
 * row, so that a box can be given a colour unlike its parent's. */
void box_style_row(struct icicle *icicle, const struct box *boxes, int count);

/* Whether a box is a band that no match or change lights up. */
bool box_style_is_plain_band(const struct pane *pane, const struct box *box);

/* In a comparison, the change that a frame is coloured by. */
struct change box_style_change(const struct icicle *icicle, node_id node);

#endif
