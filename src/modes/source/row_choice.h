/* What the layouts of lines and of instructions share: which rows are hot, and which are elided. */
#ifndef SERAC_MODES_SOURCE_ROW_CHOICE_H
#define SERAC_MODES_SOURCE_ROW_CHOICE_H

#include "modes/source/annotation.h"

/* Returns the larger of a weight's two sides. */
double row_choice_size(const struct annotation *annotation, struct weight total);

/* Returns the least size of a hot row in a body. */
double row_choice_least_hot(const struct annotation *annotation, const struct cost *body);

/* Replaces each long run of rows, from `start` on, by one. Rows stay if they are within `context`
 * of a hot one, are marked to stay, match the search or were opened. SIZE_MAX keeps all. */
void row_choice_elide(const struct annotation *annotation, annotation_rows *all, size_t start,
		      size_t context);

#endif
