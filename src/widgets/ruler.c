#include "widgets/ruler.h"

#include <math.h>

#include "analyze/time/timing.h"
#include "base/unicode.h"

enum { TICK_SPACING = 12, TIME_TICK_SPACING = 9 };

void ruler_draw(struct canvas *canvas, const struct pane *pane, int y)
{
	const struct weighting *weighting = &pane->graph->weighting;
	struct style style = canvas_style(canvas, ROLE_FAINT);
	int columns = canvas->grid.width;
	double step =
		number_round_step(pane->width / weighting->shown_period * TICK_SPACING / columns) *
		weighting->shown_period;
	/* The axis is labelled because its ticks could be mistaken for clock time. */
	struct pen rest = pen_on(&canvas->grid, y);
	if (columns > 4 * TICK_SPACING)
		pen_write_right(&rest, style, TEXT(" cumulative "));
	double first = ceil(pane->left / step);
	/* Far along the axis, three digits could not tell the ticks apart. */
	bool relative = first > 100;
	for (int tick = 0; (first + tick) * step < pane->left + pane->width; tick++) {
		int x = (int)(((first + tick) * step - pane->left) / pane->width * columns);
		struct numeral label = relative && tick > 0
					       ? weighting_difference(weighting, tick * step)
					       : weighting_amount(weighting, (first + tick) * step);
		struct pen pen = {&canvas->grid, x, y, rest.end};
		if (unicode_width(text_of(label.text)) < pen_room(&pen))
			pen_printf(&pen, style, "▏%s", label.text);
	}
}

void ruler_draw_time(struct canvas *canvas, struct pen pen, struct range window)
{
	int columns = pen_room(&pen);
	double width = window.to - window.from;
	double step = number_round_step(fmax(width * TIME_TICK_SPACING / MAX_OF(columns, 1), 1));
	int left = pen.x;
	for (int tick = 0; tick < columns; tick++) {
		double time = (ceil(window.from / step) + tick) * step;
		int x = left + (int)fmin((time - window.from) / width * columns, columns);
		struct numeral label = timing_label(time, step, window.to);
		if (x < pen.x || unicode_width(text_of(label.text)) >= pen.end - x)
			continue;
		pen.x = x;
		pen_printf(&pen, canvas_style(canvas, ROLE_FAINT), "▏%s", label.text);
	}
}
