/* Rows of cells as lines of text. The canvas is one row high: each row is drawn on it, emitted,
 * and drawn over. */
#ifndef SERAC_WIDGETS_PRINTER_H
#define SERAC_WIDGETS_PRINTER_H

#include <stdio.h>

#include "widgets/canvas.h"

struct printer {
	FILE *out;
	struct canvas canvas;
	bool elide;   /* the picture must fit a height that the user gave */
	bool holding; /* rows wait in `held`, to come out last to first */
	string_list held;
};

/* Writes what has been drawn, or holds it, and blanks the canvas. */
void printer_emit(struct printer *printer);

/* Writes the rows that were held, and holds no more. */
void printer_release(struct printer *printer);

#endif
