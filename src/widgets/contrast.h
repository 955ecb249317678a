/* Labels that would read like their neighbour's, once shortened, keep what tells them apart. */
#ifndef SERAC_WIDGETS_CONTRAST_H
#define SERAC_WIDGETS_CONTRAST_H

#include "base/buffer.h"

/* `label` is what label_fit() made of the name with the same width and suffix. If the neighbour's
 * would read the same, this replaces it and returns true:
 *
 *     churn<double>, not churn       what shortening took away
 *     Cart…run, not run
 *     …login, not handle…            what cutting would take away
 */
bool contrast_label(struct buffer *label, struct text name, struct text neighbour, int width,
		    const char *suffix);

#endif
