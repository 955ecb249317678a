#include "screen/status_line.h"

#include "base/unicode.h"
#include "screen/introduction.h"
#include "screen/timeline_drawing.h"
#include "widgets/label.h"

enum { ROOM_FOR_NAME = 16, FIGURE_LIMIT = 3 };

/* Figures in order of importance: the last go first when room is short. */
struct figures {
	char *at[FIGURE_LIMIT];
	size_t count;
};

static void add_profile_figures(struct figures *figures, const struct pane *pane,
				struct weight total, struct weight self, bool with_self)
{
	const struct weighting *weighting = &pane->graph->weighting;
	double all = pane->all.of[AFTER];
	struct numeral amount = weighting_amount(weighting, total.of[AFTER]);
	struct numeral share = number_percent(total.of[AFTER], all, 1);
	bool zoomed = pane->zoom != NODE_ROOT;
	figures->at[figures->count++] =
		zoomed ? string_printf(
				 "total %s (%s of zoom, %s of all)", amount.text,
				 number_percent(total.of[AFTER],
						graph_total(pane->graph, pane->zoom).of[AFTER], 1)
					 .text,
				 share.text)
		       : string_printf("total %s (%s)", amount.text, share.text);
	amount = weighting_amount(weighting, self.of[AFTER]);
	if (with_self && !zoomed && self.of[AFTER] > 0)
		figures->at[figures->count++] = string_printf(
			"self %s (%s)", amount.text, number_percent(self.of[AFTER], all, 1).text);
	else if (with_self)
		figures->at[figures->count++] = string_printf("self %s", amount.text);
}

static char *describe_change(const char *what, const struct weighting *weighting,
			     struct weight weight, struct weight total)
{
	struct change change = change_judge(weighting, weight, total);
	struct buffer text = {0};
	buffer_printf(&text, "%s ", what);
	change_add_sides(&text, weighting, &change, false);
	buffer_printf(&text, "  %s (%s)",
		      weighting_difference(weighting, change.after - change.before).text,
		      change_summary_with_doubt(&change).text);
	return buffer_release(&text);
}

static struct figures figures_of(const struct view *view)
{
	const struct pane *pane = view_pane(view);
	const struct settings *settings = &view->scene->settings;

	struct selected selected = view_selected(view);
	struct weight total = selected.total;
	struct weight self = selected.self;
	bool with_self = selected.has_self &&
			 (selected.function != NAME_ROOT || self.of[BEFORE] + self.of[AFTER] > 0);
	struct figures figures = {0};
	if (!range_is_whole(selected.when))
		figures.at[figures.count++] = xstrdup(timing_describe(selected.when).text);
	if (!pane->changes) {
		add_profile_figures(&figures, pane, total, self, with_self);
		return figures;
	}
	bool self_first = with_self && (settings->mode->is_table ? settings->rank_by != BY_TOTAL
								 : settings->basis == BASIS_SELF);
	for (int turn = 0; turn < 1 + with_self; turn++) {
		bool of_self = (turn == 0) == self_first;
		if (turn == 0 || self.of[BEFORE] + self.of[AFTER] > 0)
			figures.at[figures.count++] =
				describe_change(of_self ? "self" : "total", &pane->graph->weighting,
						of_self ? self : total, total);
	}
	return figures;
}

void status_line_draw(struct canvas *canvas, const struct view *view, int y)
{
	struct style style = canvas_style(canvas, ROLE_BAR);
	struct pen pen = pen_on(&canvas->grid, y);
	grid_fill(pen.grid, y, 0, pen.end, ' ', style);
	pen.x = 1;
	bool in_lanes = view_is_in_lanes(view);
	if (in_lanes)
		timeline_draw_status(canvas, view, &pen);
	if (in_lanes || view_selected(view).empty || scene_is_empty(view->scene))
		return;
	const struct pane *pane = view_pane(view);
	struct text label = view_selected(view).label;
	struct text name =
		label.length > 0 ? label : profile_name(pane->graph->profile, pane->cursor);
	int room = pen_room(&pen) - unicode_width(unicode_prefix(name, ROOM_FOR_NAME)) - 3;

	struct figures figures = figures_of(view);
	struct buffer text = {0};
	for (size_t i = 0; i < figures.count; i++) {
		room -= unicode_width(text_of(figures.at[i])) + (i > 0 ? 3 : 0);
		if (room >= 0 || i == 0)
			buffer_printf(&text, "%s%s", i > 0 ? " · " : "  ", figures.at[i]);
		free(figures.at[i]);
	}
	buffer_add_byte(&text, ' ');
	int figures_at =
		MAX_OF(pen.end - unicode_width(buffer_text(&text)),
		       pen.x + MIN_OF(unicode_width(unicode_prefix(name, ROOM_FOR_NAME)), 10));
	pen_write(&(struct pen){pen.grid, figures_at, y, pen.end}, style, buffer_text(&text));
	pen.end = MIN_OF(figures_at, pen.end);
	buffer_truncate(&text, 0);
	label_fit(&text, name, pen_room(&pen), "");
	style.attributes |= BOLD;
	pen_write(&pen, style, buffer_text(&text));
	buffer_free(&text);
	introduction_draw(canvas, view, &pen);
}
