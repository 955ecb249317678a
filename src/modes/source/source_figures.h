/* The columns of figures to the left of an annotation's code. */
#ifndef SERAC_MODES_SOURCE_SOURCE_FIGURES_H
#define SERAC_MODES_SOURCE_SOURCE_FIGURES_H

#include "modes/source/annotation.h"
#include "state/scene.h"
#include "widgets/canvas.h"

/* A width of 0 leaves a column out. */
struct figure_columns {
	const struct canvas *canvas;
	const struct scene *scene;
	bool shows[2]; /* by basis */
	int amount_width, gauge_width;
	double longest; /* the weight, or the change, that fills the gauge */
};

/* Chooses the columns that suit an annotation, and leave most of the canvas to its code. */
struct figure_columns figure_columns_choose(const struct canvas *canvas, const struct scene *scene,
					    const struct annotation *annotation);
int figure_columns_width(const struct figure_columns *columns);

void figure_columns_write_titles(const struct figure_columns *columns, struct pen pen);

/* Leaves a weight of zero blank. */
void figure_columns_write(const struct figure_columns *columns, const struct annotation_row *row,
			  struct pen pen, struct style style);

#endif
