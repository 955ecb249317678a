#include "modes/source/source_figures.h"

#include <math.h>

#include "base/unicode.h"
#include "widgets/bars.h"

enum {
	SHARE_WIDTH = 7,
	CHANGE_WIDTH = 8,
	ARROW_WIDTH = 3,
	NARROWEST_WITH_GAUGE = 72,
	NARROWEST_WITH_AMOUNTS = 110,
};

static bool is_comparing(const struct figure_columns *columns)
{
	return columns->scene->weighting.comparing;
}

/* Returns the width of the self or the total, with the gap before it. */
static int weight_width(const struct figure_columns *columns)
{
	if (is_comparing(columns))
		return 2 + 2 * columns->amount_width + ARROW_WIDTH;
	return SHARE_WIDTH + (columns->amount_width > 0 ? 2 + columns->amount_width : 0);
}

int figure_columns_width(const struct figure_columns *columns)
{
	return weight_width(columns) * (columns->shows[BASIS_SELF] + columns->shows[BASIS_TOTAL]) +
	       (is_comparing(columns) ? 1 + CHANGE_WIDTH : 0) +
	       (columns->gauge_width > 0 ? 1 + columns->gauge_width : 0);
}

static struct weight weight_of(const struct annotation_row *row, enum basis basis)
{
	return basis == BASIS_SELF ? row->self : row->total;
}

static struct change change_of_row(const struct figure_columns *columns,
				   const struct annotation_row *row, enum basis basis)
{
	return change_judge(&columns->scene->weighting, weight_of(row, basis), row->total);
}

static struct numeral amount_of(const struct figure_columns *columns,
				const struct annotation_row *row, enum basis basis, int side)
{
	const struct weighting *weighting = &columns->scene->weighting;
	double weight = weight_of(row, basis).of[side];
	return weighting_amount(weighting, side == BEFORE ? weight * weighting->scale : weight);
}

static void measure_row(struct figure_columns *columns, const struct annotation_row *row)
{
	for (int basis = BASIS_TOTAL; basis <= BASIS_SELF; basis++) {
		for (int side = BEFORE; side < SIDES; side++) {
			int width = unicode_width(
				text_of(amount_of(columns, row, (enum basis)basis, side).text));
			columns->amount_width = MAX_OF(columns->amount_width, width);
		}
	}
}

struct figure_columns figure_columns_choose(const struct canvas *canvas, const struct scene *scene,
					    const struct annotation *annotation)
{
	struct figure_columns columns = {canvas, scene, {true, true}};
	int width = canvas->grid.width;
	for (size_t i = 0; i < annotation->rows.count; i++) {
		const struct annotation_row *row = &annotation->rows.at[i];
		columns.longest = fmax(columns.longest, row->heat);
		if (row->total.of[BEFORE] + row->total.of[AFTER] > 0 &&
		    (is_comparing(&columns) || width >= NARROWEST_WITH_AMOUNTS))
			measure_row(&columns, row);
	}
	if (!is_comparing(&columns) && width >= NARROWEST_WITH_GAUGE)
		columns.gauge_width = MIN_OF(width / 16, 12);
	if (is_comparing(&columns) && figure_columns_width(&columns) > width * 2 / 5)
		columns.shows[scene->settings.basis == BASIS_SELF ? BASIS_TOTAL : BASIS_SELF] =
			false;
	return columns;
}

static void write_right(struct pen *pen, struct style style, int width, const char *text)
{
	pen->x += MAX_OF(width - unicode_width(text_of(text)), 0);
	pen_write(pen, style, text_of(text));
}

void figure_columns_write_titles(const struct figure_columns *columns, struct pen pen)
{
	struct style style = canvas_style(columns->canvas, ROLE_STRONG);
	for (int basis = BASIS_SELF; basis >= BASIS_TOTAL; basis--)
		if (columns->shows[basis])
			write_right(&pen, style, weight_width(columns), basis_names[basis]);
	if (is_comparing(columns))
		write_right(&pen, style, CHANGE_WIDTH, "change");
}

static void write_weight(const struct figure_columns *columns, const struct annotation_row *row,
			 enum basis basis, struct pen pen, struct style style)
{
	struct weight weight = weight_of(row, basis);
	if (weight.of[BEFORE] + weight.of[AFTER] == 0)
		return;
	int width = columns->amount_width;
	if (is_comparing(columns)) {
		write_right(&pen, style, 2 + width, amount_of(columns, row, basis, BEFORE).text);
		pen_write(&pen, style, TEXT(" → "));
		write_right(&pen, style, width, amount_of(columns, row, basis, AFTER).text);
		return;
	}
	if (width > 0)
		write_right(&pen, style, 2 + width, amount_of(columns, row, basis, AFTER).text);
	double all = columns->scene->panes[PANE_MAIN].all.of[AFTER];
	write_right(&pen, style, SHARE_WIDTH, number_percent(weight.of[AFTER], all, 1).text);
}

static void write_change(const struct figure_columns *columns, const struct annotation_row *row,
			 struct pen pen, struct style style)
{
	const struct settings *settings = &columns->scene->settings;
	struct change change = change_of_row(columns, row, settings->basis);
	if (change.before + change.after == 0)
		return;
	int shade = change_shade(&change, settings->dim_noise);
	if (shade != 0) {
		style = palette_shade(columns->canvas->grid.medium.gamut, shade, settings->negate);
		grid_fill(pen.grid, pen.y, pen.x + 2, pen.x + 1 + CHANGE_WIDTH, ' ', style);
	} else if (!(style.attributes & REVERSE)) {
		style = canvas_style(columns->canvas, ROLE_FAINT);
	}
	write_right(&pen, style, CHANGE_WIDTH, shade != 0 ? change_summary(&change).text : "noise");
}

/* The gauge shows the line's heat, in the colour of self weight if that is most of it. */
static void write_gauge(const struct figure_columns *columns, const struct annotation_row *row,
			struct pen pen, struct style style)
{
	bool own = row->self.of[AFTER] * 2 >= row->heat;
	paint color = canvas_style(columns->canvas, own ? ROLE_SELF_GAUGE : ROLE_TOTAL_GAUGE).fg;
	gauge_write(&pen, style, color, columns->gauge_width, row->heat, columns->longest);
}

void figure_columns_write(const struct figure_columns *columns, const struct annotation_row *row,
			  struct pen pen, struct style style)
{
	for (int basis = BASIS_SELF; basis >= BASIS_TOTAL; basis--) {
		if (columns->shows[basis]) {
			write_weight(columns, row, (enum basis)basis, pen, style);
			pen.x += weight_width(columns);
		}
	}
	if (is_comparing(columns))
		write_change(columns, row, pen, style);
	else if (row->hot)
		write_gauge(columns, row, pen, style);
}
