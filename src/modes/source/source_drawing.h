/* Drawing an annotation: a row of titles, and for each line its figures, its number and its
 * code. */
#ifndef SERAC_MODES_SOURCE_SOURCE_DRAWING_H
#define SERAC_MODES_SOURCE_SOURCE_DRAWING_H

#include "state/view.h"
#include "widgets/printer.h"

/* The `draw` and the `print` of the source mode. */
void source_draw(struct canvas *canvas, const struct view *view, int top);
void source_print(struct printer *printer, struct view *view, int rows);

#endif
